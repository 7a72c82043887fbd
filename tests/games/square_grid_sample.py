"""Square-grid Epic for the conformance suite."""

from flagboss.content.square_grid import load_troops
from flagboss.rules.square_grid.game import SQUARE_GRID, both_forces, moves
from flagboss.sheets import pdf
from flagboss.sheets.layout.paper import A4
from flagboss.sheets.square_grid.cards import unit_cards
from flagboss.store.battles import create_battle
from tests.games.skirmish import random_tap


def start(store, dice):
    deck = load_troops()
    return SQUARE_GRID, create_battle(store, SQUARE_GRID, deck, both_forces(deck))


def random_move(play, rng):
    random_tap(play, rng, moves)


def write_pdf(play, path):
    pdf.write_pdf(unit_cards(play.state), A4, path)
