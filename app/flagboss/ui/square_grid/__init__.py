"""The screens of Square-grid Epic."""

from functools import partial

from flagboss.content.square_grid import load_troops
from flagboss.rules.skirmish.state import Battle
from flagboss.rules.square_grid.game import SQUARE_GRID, both_forces
from flagboss.sheets.square_grid.cards import unit_cards
from flagboss.ui.printing.offers import AS_IT_STANDS, Offer
from flagboss.ui.printing.screen import PrintScreen
from flagboss.ui.skirmish.front import CardGame, FrontScreen
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.battle.taps import Go
from flagboss.views.skirmish.seat_view import CardView
from flagboss.views.square_grid.pages import CARDS

NAME = CARDS.name


def _papers(battle: Battle) -> list[Offer]:
    return [
        Offer("cards", NAME, "Unit cards", "Eight to a page", {AS_IT_STANDS: partial(unit_cards, battle)})
    ]


GAME = CardGame(CARDS, SQUARE_GRID, load_troops, both_forces, _papers)


def front(shell: Shell) -> Screen:
    return FrontScreen(shell, GAME)


def go(shell: Shell, seat: CardView, tap: Go) -> None:
    """Opens the one screen that a battle leads to."""
    shell.push(PrintScreen(shell, _papers(seat.battle)))
