"""Starts a battle of Epic."""

from typing import TYPE_CHECKING

from flagboss.host.host import Host
from flagboss.host.seats import OpenBattle
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.battle.state import set_up
from flagboss.rules.epic.game import EPIC
from flagboss.rules.epic.turn import sequence

if TYPE_CHECKING:
    from flagboss.content.scenarios.model import Scenario


def start_battle(
    host: Host,
    armies: tuple[Army, Army],
    phases: bool = True,
    app_dice: tuple[bool, ...] = (False, False),
    scenario: "Scenario | None" = None,
) -> OpenBattle:
    battle = host.create(EPIC, host.content, set_up(host.content, *armies, scenario))
    if not phases:
        battle.play.act(sequence.switch_phases, on=False)
    for side, app in enumerate(app_dice):
        if app:
            battle.play.act(by_hand.choose_dice, side=side, app=True)
    battle.play.act(sequence.begin_battle)
    return battle
