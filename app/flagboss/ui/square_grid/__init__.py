"""The screens of Square-grid Epic."""

from functools import partial

from flagboss.content.square_grid import load_troops
from flagboss.rules.skirmish.state import Battle
from flagboss.rules.square_grid.game import SQUARE_GRID, both_forces, moves
from flagboss.sheets.square_grid.cards import unit_cards
from flagboss.sheets.square_grid.pictures import picture
from flagboss.ui.kit import Column, Node
from flagboss.ui.printing.offers import AS_IT_STANDS, Offer
from flagboss.ui.shell import Screen, Shell
from flagboss.ui.skirmish.battle import SkirmishScreen
from flagboss.ui.skirmish.desk import CardGame, Desk
from flagboss.ui.skirmish.front import FrontScreen
from flagboss.ui.square_grid.tray import initiative

NAME = "Square-grid Epic"


def _papers(battle: Battle) -> list[Offer]:
    return [
        Offer("cards", NAME, "Unit cards", "Eight to a page", {AS_IT_STANDS: partial(unit_cards, battle)})
    ]


def _tray(desk: Desk) -> Node:
    if not desk.battle.scenario:
        return initiative(desk)
    from flagboss.ui.square_grid.scenario import tray

    return Column(bool(desk.battle.turn) and initiative(desk), tray(desk, desk.battle.scenario))


def _scenario_page(desk: Desk) -> Node | None:
    if not desk.battle.scenario:
        return None
    from flagboss.ui.square_grid.scenario import page

    return page(desk, desk.battle.scenario)


GAME = CardGame(
    NAME,
    SQUARE_GRID,
    load_troops,
    both_forces,
    picture,
    moves,
    _papers,
    in_tray=_tray,
    scenario_page=_scenario_page,
)


def front(shell: Shell) -> Screen:
    return FrontScreen(shell, GAME)


def battle(shell: Shell, battle_id: str) -> Screen:
    return SkirmishScreen(shell, GAME, battle_id)
