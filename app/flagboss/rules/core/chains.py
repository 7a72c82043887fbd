"""Long chains of chance, on whole numbers: they are several times quicker than fractions."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import comb, gcd, lcm
from typing import NamedTuple

from flagboss.rules.core.odds import Effort

STATES_PER_WORK = 8


class Spread(NamedTuple):
    """The ways to reach each state, out of so many. Ways that are missing have left the chain."""

    ways: Mapping[int, int]
    out_of: int = 1

    @property
    def chance(self) -> Fraction:
        """Of being in any state at all."""
        return Fraction(sum(self.ways.values()), self.out_of)

    def then(self, step: Callable[[int], "Spread"]) -> "Spread":
        """`step` gives the amounts that may be added to a state."""
        return mixed([(state, ways, step(state)) for state, ways in self.ways.items()], self.out_of)

    def changed(self, change: Callable[[int], int]) -> "Spread":
        after: defaultdict[int, int] = defaultdict(int)
        for state, ways in self.ways.items():
            after[change(state)] += ways
        return Spread(after, self.out_of)

    def masked(self, mask: int) -> "Spread":
        after: defaultdict[int, int] = defaultdict(int)
        for state, ways in self.ways.items():
            after[state & mask] += ways
        return Spread(after, self.out_of)


def mixed(parts: Sequence[tuple[int, int, Spread]], out_of: int) -> Spread:
    """One spread from several, each with an amount to add to its states and its ways out of `out_of`."""
    unit = lcm(*[part.out_of for _, _, part in parts])
    after: defaultdict[int, int] = defaultdict(int)
    for added, weight, part in parts:
        weight *= unit // part.out_of
        for state, ways in part.ways.items():
            after[state + added] += weight * ways
    return Spread(after, out_of * unit)


@dataclass(frozen=True)
class Series:
    """A chance for each number of steps: for n, `terms[n] / (scale * base ** n)`."""

    terms: Sequence[int]
    base: int
    scale: int = 1

    @classmethod
    def powers(cls, chance: Fraction, most: int) -> "Series":
        return cls([chance.numerator**steps for steps in range(most + 1)], chance.denominator)

    def at(self, steps: int) -> Fraction:
        return Fraction(self.terms[steps], self.scale * self.base**steps)

    def over(self, steps: Mapping[int, Fraction]) -> Fraction:
        """The chance when the number of steps is itself a matter of chance."""
        return sum((chance * self.at(number) for number, chance in steps.items()), Fraction())

    def beside(self, other: "Series") -> "Series":
        """Two chains that share no state, when each step falls to one or the other."""
        base = lcm(self.base, other.base)
        mine, theirs = (
            [term * (base // each.base) ** steps for steps, term in enumerate(each.terms)]
            for each in (self, other)
        )
        terms = [sum(comb(n, k) * mine[k] * theirs[n - k] for k in range(n + 1)) for n in range(len(mine))]
        return Series(terms, base, self.scale * other.scale)


class Move:
    """One kind of step. A state is a whole number, of which a move reads and changes only `mask`."""

    def __init__(self, mask: int, outcomes: Callable[[int], Spread]) -> None:
        """`outcomes` gives the amounts that may be added to a state."""
        self.mask, self.outcomes = mask, outcomes
        self.unit = 1
        self.edges: dict[int, list[tuple[int, int]]] = {}
        """By the masked state: each amount, with its chance out of `unit`."""

    def learn(self, states: Iterable[int]) -> None:
        """Work out the edges from these states."""
        mask = self.mask
        new = {key: self.outcomes(key) for key in {state & mask for state in states}.difference(self.edges)}
        unit = lcm(self.unit, *{each.out_of for each in new.values()})
        if (factor := unit // self.unit) > 1:
            for key, edges in self.edges.items():
                self.edges[key] = [(added, ways * factor) for added, ways in edges]
        self.unit = unit
        for key, outcomes in new.items():
            factor = unit // outcomes.out_of
            self.edges[key] = [(added, ways * factor) for added, ways in outcomes.ways.items()]


@dataclass
class Chain:
    """Up to `most` steps from `start`, each of them one of the `moves`."""

    start: int
    moves: Sequence[Move]
    settled: Callable[[Spread], Spread]
    """Ends each step, once equal states have merged."""
    worth_mask: int
    worth: Callable[[int], Fraction]
    """What a state counts for at the end. Nothing outside `worth_mask` bears on it, settled or not."""
    most: int
    effort: Effort
    _weighed: dict[tuple[int, ...], Series] = field(default_factory=dict)

    def weigh(self, mix: Sequence[Fraction]) -> Series:
        """The worth that is left after each number of steps, when each move has this chance."""
        base = lcm(*(chance.denominator for chance in mix))
        weights = tuple(_out_of(base, chance) for chance in mix)
        # Mixes in the same proportions differ only by a factor for each step.
        factor = gcd(*weights) or 1
        weights = tuple(weight // factor for weight in weights)
        if weights not in self._weighed:
            self._weighed[weights] = self._run(weights)
        series = self._weighed[weights]
        terms = [term * factor**steps for steps, term in enumerate(series.terms)]
        return Series(terms, base * series.base, series.scale)

    def _run(self, weights: Sequence[int]) -> Series:
        spread, unit = Spread({self.start: 1}), 1
        spreads = [spread]
        for steps_left in reversed(range(self.most)):
            self.effort.spend(len(spread.ways) // STATES_PER_WORK)
            after = self.settled(self._step(spread, weights, is_last=not steps_left))
            spread, unit = after, lcm(unit, after.out_of // spread.out_of)
            spreads.append(spread)
        return self._series([each.masked(self.worth_mask) for each in spreads], unit)

    def _step(self, spread: Spread, weights: Sequence[int], is_last: bool) -> Spread:
        # The last step need not keep apart the states that are worth the same.
        starts = [spread.masked(move.mask | self.worth_mask) if is_last else spread for move in self.moves]
        for move, start in zip(self.moves, starts, strict=True):
            move.learn(start.ways)
        unit = lcm(*(move.unit for move in self.moves))
        after: defaultdict[int, int] = defaultdict(int)
        for move, weight, start in zip(self.moves, weights, starts, strict=True):
            weight *= unit // move.unit
            mask, edges = move.mask, move.edges
            for state, ways in start.ways.items():
                ways *= weight
                for added, then in edges[state & mask]:
                    after[state + added] += ways * then
        return Spread(after, spread.out_of * unit)

    def _series(self, spreads: Sequence[Spread], unit: int) -> Series:
        worths = {state: self.worth(state) for state in {each for spread in spreads for each in spread.ways}}
        scale = lcm(*{worth.denominator for worth in worths.values()})
        whole = {state: _out_of(scale, worth) for state, worth in worths.items()}
        terms = [
            sum(ways * whole[state] for state, ways in spread.ways.items()) * (unit**steps // spread.out_of)
            for steps, spread in enumerate(spreads)
        ]
        return Series(terms, unit, scale)


def _out_of(unit: int, chance: Fraction) -> int:
    return chance.numerator * (unit // chance.denominator)
