"""Break points and victory points. They are worked out from the losses, never stored."""

from collections.abc import Sequence
from math import ceil

from flagboss.content.model.library import Content
from flagboss.memo import memoised
from flagboss.rules.epic.army.muster import ScoreCard
from flagboss.rules.epic.battle.setup import Setup
from flagboss.rules.epic.battle.state import Battle

POINTS_BAND = 1000


def losses(battle: Battle, card: ScoreCard) -> int:
    pieces = battle.pieces
    return len([model for who, model in card.members if model in pieces[who].lost])


def is_broken(battle: Battle, card: ScoreCard) -> bool:
    return losses(battle, card) >= card.break_point


def cards_of(battle: Battle, who: str) -> Sequence[ScoreCard]:
    return battle.setup.cards_by_unit.get(who, ())


def broken_by(battle: Battle, side: int) -> Sequence[ScoreCard]:
    return _broken(
        1 - side, battle.setup, {who: each.lost for who, each in battle.pieces.items() if each.lost}
    )


@memoised
def _broken(side: int, setup: Setup, lost: dict[str, frozenset[int]]) -> Sequence[ScoreCard]:
    fallen = {(who, model) for who, models in lost.items() for model in models}
    return [card for card in setup.cards(side) if len(fallen.intersection(card.members)) >= card.break_point]


def by_objectives(battle: Battle) -> bool:
    """Whether the scenario counts only objectives. Each is then 1 VP, and a card none."""
    return bool(battle.scenario and battle.scenario.by_objectives)


def card_vp(battle: Battle, card: ScoreCard) -> int:
    return 0 if by_objectives(battle) else card.vp


def objective_vp(battle: Battle, side: int) -> int:
    worth = 1 if by_objectives(battle) else battle.content.figure("objective-vp")
    return battle.objectives.count(side) * worth


def victory_points(battle: Battle, side: int) -> int:
    from_cards = 0 if by_objectives(battle) else sum(card.vp for card in broken_by(battle, side))
    return from_cards + objective_vp(battle, side) + battle.extra_vp[side]


def scores(battle: Battle) -> tuple[int, int]:
    return victory_points(battle, 0), victory_points(battle, 1)


def vp_to_win(battle: Battle) -> int:
    """Reinforcements do not change it."""
    if agreed := battle.setup.terms.vp_to_win:
        return agreed
    starting = [force for force in battle.setup.forces if force.arrived is None]
    sizes = (sum(each.army.limit or each.points for each in starting if each.side == side) for side in (0, 1))
    return usual_vp_to_win(battle.content, max(sizes))


def usual_vp_to_win(content: Content, points: int) -> int:
    """For a battle whose larger side has so many points."""
    further = max(ceil(points / POINTS_BAND) - 1, 0)
    return content.figure("victory-vp") + further * content.figure("victory-vp-step")


def is_last_turn(battle: Battle) -> bool:
    """Whether the agreed turn limit is reached, or passed."""
    limit = battle.setup.terms.turns
    return limit is not None and battle.turn >= limit


def is_a_race(battle: Battle) -> bool:
    """Whether reaching `vp_to_win` ends the battle."""
    if by_objectives(battle) or (battle.scenario and battle.scenario.length):
        return False
    return battle.setup.terms.vp_to_win != 0


def goal(battle: Battle) -> str:
    """What wins: "50* VP", or "Most objectives"."""
    if is_a_race(battle):
        mark = "" if battle.setup.terms.vp_to_win else battle.content.core["victory-vp"].mark("value")
        return f"{vp_to_win(battle)}{mark} VP"
    return "Most objectives" if by_objectives(battle) else "Most VP"


def leader(battle: Battle) -> int | None:
    first, second = scores(battle)
    return None if first == second else int(second > first)
