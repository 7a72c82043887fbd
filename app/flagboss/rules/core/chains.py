"""Long chains of chance, on whole numbers: they are several times quicker than fractions."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce
from itertools import repeat
from math import comb, gcd, lcm
from operator import add, mul, or_
from typing import NamedTuple

from flagboss.rules.core.odds import Effort

STATES_PER_WORK = 8
Terms = dict[int, list[int]]
"""For each kind of state, a worth for each number of steps."""


@dataclass(slots=True)
class Spread:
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
        after: dict[int, int] = {}
        for state, ways in self.ways.items():
            state = change(state)
            after[state] = after.get(state, 0) + ways
        return Spread(after, self.out_of)

    def masked(self, mask: int) -> "Spread":
        after: dict[int, int] = {}
        for state, ways in self.ways.items():
            state &= mask
            after[state] = after.get(state, 0) + ways
        return Spread(after, self.out_of)

    def parted(self, bit: int) -> tuple["Spread", "Spread"]:
        """The states with that bit, and those without."""
        having = {state: ways for state, ways in self.ways.items() if state & bit}
        lacking = {state: ways for state, ways in self.ways.items() if not state & bit}
        return Spread(having, self.out_of), Spread(lacking, self.out_of)


def mixed(parts: Sequence[tuple[int, int, Spread]], out_of: int) -> Spread:
    """One spread from several, each with an amount to add to its states and its ways out of `out_of`."""
    unit = lcm(*{part.out_of for _, _, part in parts})
    after: dict[int, int] = {}
    for added, weight, part in parts:
        weight *= unit // part.out_of
        for state, ways in part.ways.items():
            state += added
            after[state] = after.get(state, 0) + weight * ways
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
        self.mask, self._outcomes = mask, outcomes
        self.ways: dict[int, list[tuple[int, int]]] = {}
        """For each masked state that it has learnt: the amounts, with their ways out of `out_of`."""
        self.out_of = 1

    def learn(self, states: Iterable[int]) -> None:
        for part in set(map(self.mask.__and__, states)).difference(self.ways):
            spread = self._outcomes(part)
            if (finer := lcm(self.out_of, spread.out_of) // self.out_of) > 1:
                self.ways = {known: _times(finer, ways) for known, ways in self.ways.items()}
                self.out_of *= finer
            self.ways[part] = _times(self.out_of // spread.out_of, spread.ways.items())


def _times(factor: int, ways: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    return [(added, each * factor) for added, each in ways]


class Hidden(NamedTuple):
    """A part of the state that only one move touches, and mostly without touching any other.

    Those quiet steps fit anywhere among the rest, so they are only counted at its first loud one, or at
    the end. Until then, states that differ only in that part are one.
    """

    mask: int
    quiet: Sequence[Spread]
    """The part after each number of steps, if all were quiet."""
    loud: Mapping[Move, Sequence[Spread]]
    """Each other thing that the move can do: the ways to come to it after each number of quiet steps."""
    shown: int
    """The bit that a state has once a loud step has been taken."""

    def caught_up(self, spreads: Sequence[Spread], weight: int, loud: Move) -> Spread:
        """Shows the part in each spread, after the quiet steps that make it as late as the last."""
        parts, steps = [], len(spreads) - 1
        for more, (spread, quiet) in enumerate(zip(reversed(spreads), self.loud[loud], strict=False)):
            orders = comb(steps, more) * weight**more
            before = Spread(spread.ways, spread.out_of * quiet.out_of)
            parts += [(part | self.shown, orders * ways, before) for part, ways in quiet.ways.items()]
        return mixed(parts, 1)

    def all_quiet(self, weight: int) -> Series:
        scale = lcm(*(each.out_of for each in self.quiet))
        terms = [_out_of(scale, each.chance) * weight**steps for steps, each in enumerate(self.quiet)]
        return Series(terms, 1, scale)


@dataclass
class Chain:
    """Up to `most` steps from `start`, each of them one of the `moves`."""

    start: int
    moves: Sequence[Move]
    settled: Callable[[Spread], Spread]
    """Ends each step, once equal states have merged."""
    worth: Callable[[int], Fraction]
    """What a state counts for at the end."""
    worth_masks: Sequence[int]
    """All that bears on the worth of a state, settled or not: at the end, with one step left, and so on."""
    most: int
    effort: Effort
    hidden: Mapping[Move, Hidden] = field(default_factory=dict)
    unordered: Collection[Move] = ()
    """Moves whose place among the rest cannot matter."""
    _weighed: dict[tuple[int, ...], Series] = field(default_factory=dict)

    def weigh(self, mix: Sequence[Fraction]) -> Series:
        """The worth that is left after each number of steps, when each move has this chance."""
        base = lcm(*(chance.denominator for chance in mix))
        weights = tuple(_out_of(base, chance) for chance in mix)
        # Mixes in the same proportions differ only by a factor for each step.
        factor = gcd(*weights) or 1
        weights = tuple(weight // factor for weight in weights)
        if weights not in self._weighed:
            self._weighed[weights] = self._run(dict(zip(self.moves, weights, strict=True)))
        series = self._weighed[weights]
        return Series([term * factor**steps for steps, term in enumerate(series.terms)], base, series.scale)

    def _run(self, weights: Mapping[Move, int]) -> Series:
        shown = sum(each.shown for each in self.hidden.values())
        last = [move for move in self.moves if move in self.unordered]
        needed = [reduce(or_, (move.mask for move in last[nth:]), shown) for nth in range(len(last) + 1)]
        spreads = self._in_order({move: weights[move] for move in self.moves if move not in last}, needed[0])
        for move, kept in zip(last, needed[1:], strict=True):
            spreads = self._all_at_once(spreads, move, weights[move], kept | self.worth_masks[0])
        by_shown, scale = self._worths(spreads, shown)
        for move, hidden in self.hidden.items():
            quiet = hidden.all_quiet(weights[move])
            by_shown, scale = _with_quiet_steps(by_shown, hidden.shown, quiet), scale * quiet.scale
        return Series(by_shown[0], 1, scale)

    def _in_order(self, weights: Mapping[Move, int], needed: int) -> list[Spread]:
        """The spread after each number of steps. The last few keep only what is `needed`, or has worth."""
        spreads = [Spread({self.start: 1})]
        waiting: dict[Move, list[Spread]] = {move: [] for move in self.hidden}
        for steps_left in reversed(range(self.most)):
            self.effort.spend(len(spreads[-1].ways) // STATES_PER_WORK)
            starts = []
            for move, weight in weights.items():
                start = spreads[-1]
                if hidden := self.hidden.get(move):
                    start, unshown = start.parted(hidden.shown)
                    waiting[move].append(unshown.masked(~hidden.mask))
                    for loud in hidden.loud:
                        starts.append((loud, weight, hidden.caught_up(waiting[move], weight, loud)))
                starts.append((move, weight, start))
            if steps_left < len(self.worth_masks):
                kept = needed | self.worth_masks[steps_left]
                starts = [(move, weight, start.masked(move.mask | kept)) for move, weight, start in starts]
                spreads.append(self.settled(_step(starts).masked(kept)))
            else:
                spreads.append(self.settled(_step(starts)))
        return spreads

    def _all_at_once(self, spreads: Sequence[Spread], move: Move, weight: int, kept: int) -> list[Spread]:
        """Takes one move's steps after the others, and counts every order that they could have come in."""
        parts: list[list[tuple[int, int, Spread]]] = [[] for _ in spreads]
        for taken, spread in enumerate(spreads):
            spread = spread.masked(move.mask | kept)
            for steps in range(taken, self.most + 1):
                if steps > taken:
                    self.effort.spend(len(spread.ways) // STATES_PER_WORK)
                    spread = _step([(move, weight, spread)])
                parts[steps].append((0, comb(steps, taken), spread.masked(kept)))
        return [mixed(each, 1) for each in parts]

    def _worths(self, spreads: Sequence[Spread], apart: int = 0) -> tuple[Terms, int]:
        """The worth of each spread, out of so much, by the bits that its states have of `apart`."""
        worth_mask = self.worth_masks[0]
        spreads = [each.masked(worth_mask | apart) for each in spreads]
        states = {state & worth_mask for spread in spreads for state in spread.ways}
        worths = {state: self.worth(state) for state in states}
        scale = lcm(*{worth.denominator for worth in worths.values()})
        whole = {state: _out_of(scale, worth) for state, worth in worths.items()}
        unit = lcm(*(each.out_of for each in spreads))
        terms: Terms = defaultdict(lambda: [0] * len(spreads))
        for steps, spread in enumerate(spreads):
            for state, ways in spread.ways.items():
                terms[state & apart][steps] += ways * whole[state & worth_mask]
        factors = [unit // each.out_of for each in spreads]
        return {bits: list(map(mul, each, factors)) for bits, each in terms.items()}, scale * unit


def _step(starts: Sequence[tuple[Move, int, Spread]]) -> Spread:
    """Where each move, with its weight, leads from its spread."""
    for move, _, start in starts:
        move.learn(start.ways)
    out_of = lcm(*(start.out_of * move.out_of for move, _, start in starts))
    after: dict[int, int] = {}
    for move, weight, start in starts:
        mask, outcomes, weight = move.mask, move.ways, weight * (out_of // (start.out_of * move.out_of))
        for state, ways in start.ways.items():
            ways *= weight
            for added, each in outcomes[state & mask]:
                added += state
                after[added] = after.get(added, 0) + ways * each
    return Spread(after, out_of)


def _with_quiet_steps(by_shown: Terms, shown: int, quiet: Series) -> Terms:
    """Counts in the quiet steps where the bit `shown` is missing, and drops that bit."""
    after: Terms = {}
    for bits, terms in by_shown.items():
        counted = (
            [each * quiet.scale for each in terms] if bits & shown else Series(terms, 1).beside(quiet).terms
        )
        after[bits & ~shown] = list(map(add, counted, after.get(bits & ~shown, repeat(0))))
    return after


def _out_of(unit: int, chance: Fraction) -> int:
    return chance.numerator * (unit // chance.denominator)
