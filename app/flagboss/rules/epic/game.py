"""Epic as a plug-in to the core."""

from random import Random

from flagboss.content.model.library import Content
from flagboss.rules.core.actions import stored_name
from flagboss.rules.core.events import Json, kinds_in
from flagboss.rules.core.play import Play, Rules
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.battle import events, score
from flagboss.rules.epic.battle.reach import content_for
from flagboss.rules.epic.battle.scenario import with_scenario
from flagboss.rules.epic.battle.secrets import masked  # noqa: F401 (importing it registers Epic's mask)
from flagboss.rules.epic.battle.setup import Setup
from flagboss.rules.epic.battle.state import Battle, opening_state, set_up
from flagboss.rules.epic.registry import ACTIONS
from flagboss.rules.epic.rulebook import install_rules
from flagboss.rules.epic.turn import sequence
from flagboss.startup import late


def _opening(content: str, setup: str) -> Battle:
    cards = Content.model_validate_json(content)
    return opening(cards if cards.races else late.with_races(cards), Setup.model_validate_json(setup))


def opening(content: Content, setup: Setup) -> Battle:
    battle = opening_state(content, setup)
    return with_scenario(battle) if setup.scenario else battle


def _summary(battle: Battle) -> Json:
    sides = [battle.side_name(0), battle.side_name(1)]
    standing = {"turn": battle.turn, "vp": score.scores(battle), "winner": battle.winner}
    named: Json = {"scenario": battle.scenario.name} if battle.scenario else {}
    forces = battle.setup.forces
    if len(forces) > 2 or any(force.player for force in forces):
        named["armies"] = [
            [[battle.army_name(number), forces[number].player] for number in battle.setup.numbers(side)]
            for side in (0, 1)
        ]
    return {"sides": sides, "finished": battle.finished, **standing, **named}


install_rules()
EPIC = Rules[Battle](
    id="epic",
    opening=_opening,
    summary=_summary,
    events=kinds_in(events),
    actions=ACTIONS,
    uses_app_dice=lambda battle, side: battle.app_dice[side],
    fallen=lambda battle: {who: piece.name for who, piece in battle.pieces.items() if piece.destroyed},
    moving_on=frozenset(stored_name(each) for each in (sequence.next_phase, sequence.go_to_phase)),
)


def unsaved_battle(content: Content, first: Army, second: Army, dice: Random) -> Play[Battle]:
    """A battle that lives in memory only."""
    setup = set_up(content, first, second)
    return Play(EPIC, opening_state(content_for(content, setup.armies), setup), dice)
