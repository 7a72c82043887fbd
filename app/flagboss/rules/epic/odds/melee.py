"""Close combat before the dice are rolled: one round, or a whole fight between formations."""

from collections import Counter
from collections.abc import Hashable, Mapping
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from flagboss.rules.core.events import Event
from flagboss.rules.core.odds import Effort, tally
from flagboss.rules.core.procedures import Live
from flagboss.rules.epic.abilities.tough_models import wounds_left
from flagboss.rules.epic.battle.acting import able
from flagboss.rules.epic.battle.state import Battle
from flagboss.rules.epic.combat.fights import Pair, fighter_roll
from flagboss.rules.epic.combat.mob_fights import line_up
from flagboss.rules.epic.combat.rounds import BLOWN_UP, CombatRoll, count_fight
from flagboss.rules.epic.shooting.attack import Target

ROLL_WORK = 8
"""Setting a fighter up costs about as much as this many requests."""
SUMS_IN_A_REQUEST = 4

Tolls = dict[tuple[int, int], Fraction]
"""The chance of each pair of losses: the first formation's, then its foe's."""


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
    return duel(fighter_roll(battle, mine, theirs), fighter_roll(battle, theirs, mine))


def melees(battle: Battle, effort: Effort, pairs: tuple[Pair, ...]) -> list[Duel]:
    effort.spend(ROLL_WORK * len(pairs))
    return [melee(battle, effort, *pair) for pair in pairs]


def mob_fight(battle: Battle, effort: Effort, who: str, foe: str, mine: int, theirs: int) -> Tolls:
    """The fighters lost in `fight_it_out`. It leaves out what follows a loss, such as a Mad Boy roll,
    and wounds that add up over several rounds.
    """
    tolls: Tolls = {(0, 0): Fraction(1)}
    known: dict[Hashable, Tolls] = {}
    for bout in line_up(battle, who, foe, mine, theirs):
        bout_tolls = _bout(battle, effort, bout, known)
        effort.spend(len(tolls) * len(bout_tolls) // SUMS_IN_A_REQUEST)
        tolls = tally(
            ((ours + more, others + further), chance * then)
            for (ours, others), chance in tolls.items()
            for (more, further), then in bout_tolls.items()
        )
    return tolls


def _bout(battle: Battle, effort: Effort, bout: list[Pair], known: dict[Hashable, Tolls]) -> Tolls:
    """One model meets its foes one after another, until it falls."""
    lone = 0 if bout[0][0] == bout[-1][0] else 1
    tolls: Tolls = {(0, 0): Fraction(1)}
    for pair in bout:
        effort.spend(ROLL_WORK // 2)
        losses = _round(battle, effort, pair, known)
        over = {toll: chance for toll, chance in tolls.items() if toll[lone]}
        going_on = (
            ((ours + more, others + further), chance * then)
            for (ours, others), chance in tolls.items()
            if (ours, others) not in over
            for (more, further), then in losses.items()
        )
        tolls = tally((*over.items(), *going_on))
        for event in count_fight(Live(battle), pair[lone].who, pair[lone].model):
            battle = event.apply(battle) if isinstance(event, Event) else battle
    return tolls


def _round(battle: Battle, effort: Effort, pair: Pair, known: dict[Hashable, Tolls]) -> Tolls:
    """Most pairs of a fight roll alike, so each kind of round is counted once and kept in `known`."""
    rolls = fighter_roll(battle, *pair), fighter_roll(battle, *pair[::-1])
    strikes = [each.model in able(battle.pieces[each.who]) for each in pair]
    margins = [max(wounds_left(battle.pieces[each.who], each.model), 1) for each in pair]
    kind = (*((roll.kind, roll.dice, roll.reroll, roll.times) for roll in rolls), *strikes, *margins)
    if kind not in known:
        effort.spend(2 * ROLL_WORK)
        ways: Counter[tuple[int, int]] = Counter()
        for (first, weight), (second, against) in product(*(_scores(roll).items() for roll in rolls)):
            if first == BLOWN_UP or (second - first >= margins[0] and strikes[1]):
                ways[1, 0] += weight * against
            elif second == BLOWN_UP or (first - second >= margins[1] and strikes[0]):
                ways[0, 1] += weight * against
            else:
                ways[0, 0] += weight * against
        known[kind] = {toll: Fraction(number, ways.total()) for toll, number in ways.items() if number}
    return known[kind]
