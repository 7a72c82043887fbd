"""The smaller games' cards, for `flagboss print`."""

from flagboss.content.old_world import load_glossary, load_monsters
from flagboss.content.square_grid import load_troops
from flagboss.rules.skirmish.state import opening_state
from flagboss.rules.square_grid.game import both_forces
from flagboss.sheets.layout.booklet import Booklet
from flagboss.sheets.old_world.cards import glossary_pages, reference_cards
from flagboss.sheets.square_grid.cards import unit_cards


def square_grid_cards() -> Booklet:
    deck = load_troops()
    return unit_cards(opening_state(deck, both_forces(deck)))


def old_world_cards() -> Booklet:
    cards = reference_cards(load_monsters())
    return Booklet(cards.title, cards.sections + glossary_pages(load_glossary()).sections)
