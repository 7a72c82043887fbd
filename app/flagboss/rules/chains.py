"""Long chains of chance, on whole numbers: they are several times quicker than fractions."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb, lcm
from typing import Generic, TypeVar

from flagboss.rules.odds import Effort

K = TypeVar("K", bound=Hashable)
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

    `moves` gives a state's successors for each kind of move; what is missing from them leaves the chain.
    `worth` is what a state counts for at the end.
    """

    def __init__(
        self,
        start: K,
        moves: Callable[[K], Sequence[Mapping[K, Fraction]]],
        worth: Callable[[K], Fraction],
        most: int,
        effort: Effort,
    ) -> None:
        self.most, self.effort = most, effort
        places, states = {start: 0}, [start]
        found: list[Sequence[Mapping[K, Fraction]]] = []
        for _ in range(most):
            for state in states[len(found) :]:
                effort.spend()
                found.append(kinds := moves(state))
                for after in (after for kind in kinds for after in kind):
                    if after not in places:
                        places[after] = len(states)
                        states.append(after)
        self.unit = lcm(
            *{chance.denominator for kinds in found for kind in kinds for chance in kind.values()}
        )
        self.edges = [
            [
                (number, places[after], chance.numerator * self.unit // chance.denominator)
                for number, kind in enumerate(kinds)
                for after, chance in kind.items()
            ]
            for kinds in found
        ]
        worths = [worth(state) for state in states]
        self.scale = lcm(*{each.denominator for each in worths})
        self.worths = [each.numerator * self.scale // each.denominator for each in worths]
        self._weighed: dict[tuple[int, ...], list[int]] = {}

    def weigh(self, mix: Sequence[Fraction]) -> Series:
        """The worth that is left after each number of steps, when each kind of move has this chance."""
        base = lcm(*(chance.denominator for chance in mix))
        weights = tuple(chance.numerator * base // chance.denominator for chance in mix)
        if weights not in self._weighed:
            self._weighed[weights] = self._run(weights)
        return Series(self._weighed[weights], base * self.unit, self.scale)

    def _run(self, weights: Sequence[int]) -> list[int]:
        spread, terms = {0: 1}, [self.worths[0]]
        for _ in range(self.most):
            self.effort.spend(len(spread) // STATES_PER_WORK)
            before, spread = spread, {}
            for state, ways in before.items():
                shares = [ways * weight for weight in weights]
                for kind, after, weight in self.edges[state]:
                    spread[after] = spread.get(after, 0) + shares[kind] * weight
            terms.append(sum(ways * self.worths[state] for state, ways in spread.items()))
        return terms
