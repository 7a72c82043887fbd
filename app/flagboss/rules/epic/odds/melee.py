"""One round of close combat, before the dice are rolled."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from flagboss.rules.core.odds import Effort
from flagboss.rules.core.procedures import Live
from flagboss.rules.epic.battle.state import Battle
from flagboss.rules.epic.combat.fights import Pair, fighter_score
from flagboss.rules.epic.combat.rounds import CombatRoll
from flagboss.rules.epic.shooting.attack import Target

ROLL_WORK = 8
"""Setting a fighter up costs about as much as this many requests."""


class Duel(NamedTuple):
    win: Fraction
    draw: Fraction
    lose: Fraction


def duel(mine: CombatRoll, theirs: CombatRoll | int) -> Duel:
    """Against another roll, or a score that is already in."""
    others = _scores(theirs) if isinstance(theirs, CombatRoll) else {theirs: 1}
    ways: Counter[int] = Counter()
    for score, weight in _scores(mine).items():
        for other, against in others.items():
            ways[1 if score > other else -1 if score < other else 0] += weight * against
    return Duel(*(Fraction(ways[result], ways.total()) for result in (1, 0, -1)))


def _scores(roll: CombatRoll) -> Mapping[int, int]:
    return {roll.score(total): weight for total, weight in roll.weights().items()}


def melee(battle: Battle, effort: Effort, mine: Target, theirs: Target) -> Duel:
    """With every extra die, reroll and change of CAF that the two models have now."""
    effort.spend(2 * ROLL_WORK)
    return duel(_roll_of(battle, mine, theirs), _roll_of(battle, theirs, mine))


def melees(battle: Battle, effort: Effort, pairs: tuple[Pair, ...]) -> list[Duel]:
    effort.spend(ROLL_WORK * len(pairs))
    return [melee(battle, effort, *pair) for pair in pairs]


def _roll_of(battle: Battle, model: Target, foe: Target) -> CombatRoll:
    return next(each for each in fighter_score(Live(battle), model, foe) if isinstance(each, CombatRoll))
