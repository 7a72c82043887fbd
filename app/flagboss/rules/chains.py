"""Long chains of chance, on whole numbers: they are several times quicker than fractions."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb, gcd, lcm
from operator import mul
from typing import Generic, TypeVar

from flagboss.rules.odds import Effort

K = TypeVar("K", bound=Hashable)
Ratio = tuple[int, int]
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


class Chain(Generic[K]):
    """The states within `most` steps of `start`, found once and then weighed for any mix of moves.

    `moves` gives the kind, end and chance of each move from a state; what is missing leaves the chain.
    `worth` is what a state counts for at the end.
    """

    def __init__(
        self,
        start: K,
        moves: Callable[[K], Iterable[tuple[int, K, Ratio]]],
        worth: Callable[[K], Fraction],
        most: int,
        effort: Effort,
    ) -> None:
        self.effort = effort
        self.reached: list[int] = []
        """How many of the states, in the order found, are within each number of steps."""
        places, states = {start: 0}, [start]
        found: list[list[tuple[int, int, tuple[int, int]]]] = []
        for _ in range(most):
            for state in states[len(found) :]:
                effort.spend()
                found.append(edges := [])
                for kind, after, chance in moves(state):
                    if (place := places.setdefault(after, len(states))) == len(states):
                        states.append(after)
                    edges.append((kind, place, chance))
            self.reached.append(len(states))
        self.unit = unit = lcm(*{out_of for edges in found for _, _, (_, out_of) in edges})
        self.edges = [
            [(kind, place, ways * unit // out_of) for kind, place, (ways, out_of) in edges] for edges in found
        ]
        worths = [worth(state).as_integer_ratio() for state in states]
        self.scale = lcm(*{out_of for _, out_of in worths})
        self.worths = [ways * self.scale // out_of for ways, out_of in worths]
        self._weighed: dict[tuple[int, ...], list[int]] = {}

    def weigh(self, mix: Sequence[Fraction]) -> Series:
        """The worth that is left after each number of steps, when each kind of move has this chance."""
        base = lcm(*(chance.denominator for chance in mix))
        weights = tuple(chance.numerator * base // chance.denominator for chance in mix)
        # Mixes in the same proportions differ only by a factor for each step.
        factor = gcd(*weights) or 1
        weights = tuple(weight // factor for weight in weights)
        if weights not in self._weighed:
            self._weighed[weights] = self._run(weights)
        terms = [term * factor**steps for steps, term in enumerate(self._weighed[weights])]
        return Series(terms, base * self.unit, self.scale)

    def _run(self, weights: Sequence[int]) -> list[int]:
        spread, terms = [1], [self.worths[0]]
        for reached in self.reached:
            self.effort.spend(len(spread) // STATES_PER_WORK)
            before, spread = spread, [0] * reached
            for ways, edges in zip(before, self.edges, strict=False):
                if ways:
                    for kind, after, weight in edges:
                        spread[after] += ways * (weights[kind] * weight)
            terms.append(sum(map(mul, spread, self.worths)))
        return terms
