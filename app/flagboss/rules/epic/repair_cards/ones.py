"""Attack dice on which a 1 matters: first how many hit, then how many models rolled a 1."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from math import comb
from random import Random

from flagboss.rules.core.requests import Answer, Pool, Throw


@dataclass(frozen=True)
class RiskyPool(Pool):
    """The app shows only the dice that hit, since `Ones` goes on to show the rest."""

    kind = "riskypool"

    def throw(self, dice: Random) -> tuple[int, tuple[int, ...]]:
        hits, faces = super().throw(dice)
        return hits, tuple(face for face in faces if face >= self.needs)


@dataclass(frozen=True)
class Ones(Throw):
    """Of attack dice that are already rolled, answered with how many models had a 1 among theirs."""

    kind = "ones"
    _: KW_ONLY
    dice: int
    needs: int
    hits: int
    models: int

    def answers(self) -> Sequence[int]:
        return range(min(self.models, self.dice - self.hits) + 1)

    def throw(self, dice: Random) -> tuple[int, tuple[int, ...]]:
        missed = dice.sample(range(self.dice), self.dice - self.hits)
        faces = {die: dice.randint(1, self.needs - 1) for die in missed}
        return len({die % self.models for die, face in faces.items() if face == 1}), tuple(faces.values())

    def weights(self) -> Mapping[int, int]:
        # Model by model: the ways to have so many misses, and so many models with a 1.
        misses, ways = self.dice - self.hits, Counter({(0, 0): 1})
        for model in range(self.models):
            held = len(range(model, self.dice, self.models))
            before, ways = ways, Counter()
            for (missed, unlucky), weight in before.items():
                for more in range(min(held, misses - missed) + 1):
                    placed, clean = weight * comb(held, more), (self.needs - 2) ** more
                    ways[missed + more, unlucky] += placed * clean
                    ways[missed + more, unlucky + 1] += placed * ((self.needs - 1) ** more - clean)
        return {unlucky: ways[misses, unlucky] for unlucky in self.answers()}

    def show(self, answer: Answer) -> str:
        return f"{answer} of {self.models}"
