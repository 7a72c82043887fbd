"""The panes of a Square-grid battle."""

from flagboss.rules.games import GAMES
from flagboss.rules.square_grid.game import moves
from flagboss.sheets.square_grid.pictures import picture
from flagboss.views.nodes import Column, Node
from flagboss.views.skirmish.pages import card_pages
from flagboss.views.skirmish.seat_view import Cards, CardView
from flagboss.views.square_grid import scenario
from flagboss.views.square_grid.tray import initiative


def _tray(seat: CardView) -> Node:
    if not seat.battle.scenario:
        return initiative(seat)
    return Column(bool(seat.battle.turn) and initiative(seat), scenario.tray(seat, seat.battle.scenario))


def _scenario_page(seat: CardView) -> Node | None:
    return scenario.page(seat, seat.battle.scenario) if seat.battle.scenario else None


CARDS = Cards(GAMES["square-grid"].name, picture, moves, in_tray=_tray, scenario_page=_scenario_page)
PAGES = card_pages(CARDS)
