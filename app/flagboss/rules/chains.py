"""Long chains of chance, on whole numbers: they are several times quicker than fractions."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import comb, gcd, lcm

from flagboss.rules.odds import Effort

STATES_PER_WORK = 8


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
        """When the number of steps is itself a matter of chance."""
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

    def __init__(self, mask: int, outcomes: Callable[[int], Mapping[int, Fraction]]) -> None:
        """`outcomes` gives the chance of each amount added to a state; what is missing leaves the chain."""
        self.mask, self.outcomes = mask, outcomes
        self.unit = 1
        self.edges: dict[int, list[tuple[int, int]]] = {}
        """By the masked state: each amount, with its chance out of `unit`."""

    def learn(self, states: Iterable[int]) -> None:
        """Work out the edges from these states."""
        mask = self.mask
        new = {key: self.outcomes(key) for key in {state & mask for state in states} - self.edges.keys()}
        unit = lcm(self.unit, *{chance.denominator for each in new.values() for chance in each.values()})
        if (factor := unit // self.unit) > 1:
            for key, edges in self.edges.items():
                self.edges[key] = [(added, ways * factor) for added, ways in edges]
        self.unit = unit
        for key, outcomes in new.items():
            self.edges[key] = [(added, _out_of(unit, chance)) for added, chance in outcomes.items()]


@dataclass
class Chain:
    """Up to `most` steps from `start`, each of them one of the `moves`."""

    start: int
    moves: Sequence[Move]
    simplified: Callable[[int], int]
    """Gives one state for all that have the same future."""
    worth_mask: int
    worth: Callable[[int], Fraction]
    """What a state counts for at the end. It reads only `worth_mask`."""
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
        spread, unit, out_of = {self.simplified(self.start): 1}, 1, 1
        totals = [(_merged(spread, self.worth_mask), out_of)]
        for steps_left in reversed(range(self.most)):
            self.effort.spend(len(spread) // STATES_PER_WORK)
            for move in self.moves:
                move.learn(spread)
            unit = lcm(*(move.unit for move in self.moves))
            after: defaultdict[int, int] = defaultdict(int)
            for move, weight in zip(self.moves, weights, strict=True):
                # The last step need not keep apart the states that are worth the same.
                before = spread if steps_left else _merged(spread, move.mask | self.worth_mask)
                _step(before, move, weight * unit // move.unit, after)
            out_of *= unit
            totals.append((_merged(after, self.worth_mask), out_of))
            spread = defaultdict(int)
            for state, ways in after.items() if steps_left else ():
                spread[self.simplified(state)] += ways
        return self._series(totals, unit)

    def _series(self, totals: Sequence[tuple[Mapping[int, int], int]], unit: int) -> Series:
        worths = {state: self.worth(state) for state in {each for spread, _ in totals for each in spread}}
        scale = lcm(*{worth.denominator for worth in worths.values()})
        whole = {state: _out_of(scale, worth) for state, worth in worths.items()}
        terms = [
            sum(ways * whole[state] for state, ways in spread.items()) * (unit**steps // out_of)
            for steps, (spread, out_of) in enumerate(totals)
        ]
        return Series(terms, unit, scale)


def _step(spread: Mapping[int, int], move: Move, weight: int, after: defaultdict[int, int]) -> None:
    mask, edges = move.mask, move.edges
    for state, ways in spread.items():
        ways *= weight
        for added, chance in edges[state & mask]:
            after[state + added] += ways * chance


def _merged(spread: Mapping[int, int], mask: int) -> Mapping[int, int]:
    merged: defaultdict[int, int] = defaultdict(int)
    for state, ways in spread.items():
        merged[state & mask] += ways
    return merged


def _out_of(unit: int, chance: Fraction) -> int:
    return chance.numerator * (unit // chance.denominator)
