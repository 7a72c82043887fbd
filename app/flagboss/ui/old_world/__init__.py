"""The screens of the Old World monsters."""

from functools import partial

from flagboss.content.old_world import Monsters, load_glossary, load_monsters
from flagboss.rules.old_world.game import OLD_WORLD
from flagboss.rules.skirmish.state import Setup, Skirmish
from flagboss.sheets.old_world.cards import glossary_pages, monster_cards, reference_cards
from flagboss.ui.old_world.glossary import GlossaryScreen
from flagboss.ui.printing.offers import AS_IT_STANDS, BLANK, Offer
from flagboss.ui.printing.screen import PrintScreen
from flagboss.ui.skirmish.front import CardGame, FrontScreen
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.battle.taps import Go, Place
from flagboss.views.nodes import Button, Node
from flagboss.views.old_world.pages import CARDS
from flagboss.views.skirmish.seat_view import CardView

NAME = CARDS.name


def _papers(battle: Skirmish[Monsters]) -> list[Offer]:
    yours = Offer(
        "yours", NAME, "Your monsters", "With their figures", {AS_IT_STANDS: partial(monster_cards, battle)}
    )
    return [
        *([yours] if battle.units else []),
        Offer(
            "blank",
            NAME,
            "Reference cards",
            "All five, blank",
            {BLANK: partial(reference_cards, battle.deck)},
        ),
        Offer(
            "glossary",
            NAME,
            "Glossary",
            "Rules and weapons",
            {BLANK: lambda: glossary_pages(load_glossary())},
        ),
    ]


def _tools(shell: Shell) -> list[Node]:
    return [Button(icon="book", under="Glossary", on_tap=lambda: shell.push(GlossaryScreen(shell)))]


GAME = CardGame(CARDS, OLD_WORLD, load_monsters, lambda deck: Setup(), _papers, _tools)


def front(shell: Shell) -> Screen:
    return FrontScreen(shell, GAME)


def go(shell: Shell, seat: CardView, tap: Go) -> None:
    """Opens a screen that a battle leads to."""
    shell.push(
        PrintScreen(shell, _papers(seat.battle)) if tap.place is Place.PRINT else GlossaryScreen(shell)
    )
