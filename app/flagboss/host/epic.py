"""Starts a battle of Epic, and brings on its reinforcements."""

from flagboss.host.host import Host
from flagboss.host.seats import OpenBattle
from flagboss.rules.epic.army.sides import Entrant
from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.battle.reach import content_for
from flagboss.rules.epic.battle.setup import Setup
from flagboss.rules.epic.game import EPIC
from flagboss.rules.epic.turn import sequence
from flagboss.rules.epic.turn.reinforcements import arrival, reinforce


def start_battle(
    host: Host, setup: Setup, phases: bool = True, app_dice: tuple[bool, ...] = (False, False)
) -> OpenBattle:
    battle = host.create(EPIC, content_for(host.content, setup.armies), setup)
    if not phases:
        battle.play.act(sequence.switch_phases, on=False)
    for side, app in enumerate(app_dice):
        if app:
            battle.play.act(by_hand.choose_dice, side=side, app=True)
    battle.play.act(sequence.begin_battle)
    return battle


def bring_on(host: Host, battle: OpenBattle, entrant: Entrant) -> None:
    """Add an army to a battle that has begun, as one step that can be undone."""
    battle.play.act(reinforce, **arrival(battle.play.state, host.content, entrant))
    battle.after_step(battle)
    for seat in battle.seats:
        seat.on_change()
