"""The panes of a battle of Old World monsters."""

from dataclasses import replace

from flagboss.rules.games import GAMES
from flagboss.rules.old_world.game import moves
from flagboss.sheets.old_world.pictures import picture
from flagboss.startup import late
from flagboss.views.battle.taps import Go, Place
from flagboss.views.nodes import Button
from flagboss.views.skirmish.pages import card_pages
from flagboss.views.skirmish.seat_view import Cards

GLOSSARY = Button(icon="book", under="Glossary", on_tap=Go(Place.RULES))
CARDS = Cards(GAMES["old-world"].name, picture, moves, (GLOSSARY,))
PAGES = replace(
    card_pages(CARDS), detours={Place.RULES: lambda seat, about: late.glossary_detour(seat.search)}
)
