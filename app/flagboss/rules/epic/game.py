"""Epic as a plug-in to the core."""

from random import Random

from flagboss.content.library import Content

# Each of these registers its rules as it is imported.
from flagboss.rules.epic import (  # noqa: F401
    big_guns,
    by_hand,
    debris,
    events,
    fights,
    morale,
    orks,
    score,
    squats,
    transports,
    turn,
)
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.registry import ACTIONS
from flagboss.rules.epic.state import Battle, Setup, opening_state, set_up
from flagboss.rules.events import Json, kinds_in
from flagboss.rules.play import Play, Rules


def _opening(content: str, setup: str) -> Battle:
    return opening(Content.model_validate_json(content), Setup.model_validate_json(setup))


def opening(content: Content, setup: Setup) -> Battle:
    battle = opening_state(content, setup)
    if not setup.scenario:
        return battle
    # Imported here, so that a battle with no scenario pays nothing for them.
    from flagboss.rules.epic.scenario import with_scenario

    return with_scenario(battle)


def _summary(battle: Battle) -> Json:
    sides = [battle.side_name(0), battle.side_name(1)]
    standing = {"turn": battle.turn, "vp": score.scores(battle), "winner": battle.winner}
    named = {"scenario": battle.scenario.name} if battle.scenario else {}
    return {"sides": sides, "finished": battle.finished, **standing, **named}


EPIC = Rules[Battle](
    id="epic",
    opening=_opening,
    summary=_summary,
    events=kinds_in(events),
    actions=ACTIONS,
    uses_app_dice=lambda battle, side: battle.app_dice[side],
    moving_on=frozenset(each.__name__ for each in (turn.next_phase, turn.go_to_phase)),
)


def unsaved_battle(content: Content, first: Army, second: Army, dice: Random) -> Play[Battle]:
    """A battle that lives in memory only."""
    return Play(EPIC, opening_state(content, set_up(content, first, second)), dice)
