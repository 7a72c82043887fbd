"""A handful of D6s in which one face matters, besides the hits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import comb
from random import Random
from typing import Literal

from flagboss.rules.core.procedures import Procedure
from flagboss.rules.core.requests import Answer, Throw
from flagboss.rules.core.words import many


@dataclass(frozen=True)
class Handful(Throw):
    """Answered with "3 1": three hits, and one die that shows the `face`. A 6 is a hit and a 1 is not."""

    kind = "handful"
    count: int
    needs: int
    face: Literal[1, 6]

    def could_show(self, hits: int) -> range:
        """How many can show the face, given the hits."""
        among, faces = (hits, 7 - self.needs) if self.face == 6 else (self.count - hits, self.needs - 1)
        return range(among if faces == 1 else 0, among + 1)

    def answers(self) -> Sequence[str]:
        return [f"{hits} {n}" for hits in range(self.count + 1) for n in self.could_show(hits)]

    def throw(self, dice: Random) -> tuple[str, tuple[int, ...]]:
        faces = tuple(dice.randint(1, 6) for _ in range(self.count))
        return f"{sum(face >= self.needs for face in faces)} {faces.count(self.face)}", faces

    def weights(self) -> Mapping[str, int]:
        return {answer: self._ways(*read(answer)) for answer in self.answers()}

    def _ways(self, hits: int, showing: int) -> int:
        kinds = [(hits, 7 - self.needs), (self.count - hits, self.needs - 1)]
        (among, faces), (others, other_faces) = kinds if self.face == 6 else kinds[::-1]
        ways: int = comb(among, showing) * (faces - 1) ** (among - showing) * other_faces**others
        return comb(self.count, hits) * ways

    def show(self, answer: Answer) -> str:
        hits, showing = read(answer)
        shown = many(showing, "six", "sixes") if self.face == 6 else many(showing, "one")
        return f"{hits} of {self.count}" + (f", with {shown}" if showing else "")


def read(answer: str) -> tuple[int, int]:
    hits, showing = map(int, answer.split())
    return hits, showing


def handful(
    title: str, count: int, needs: int, face: Literal[1, 6], side: int, about: str
) -> Procedure[tuple[int, int]]:
    """Ask for the dice, and return the hits and how many show the face."""
    hint = f"Roll {many(count, 'die', 'dice')}."
    return read((yield Handful(title, count, needs, face, side=side, about=about, hint=hint)))
