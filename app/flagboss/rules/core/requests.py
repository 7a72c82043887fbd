"""What a rule asks for. A rule never rolls: taps, the app's dice or a test's script answer it.

Every answer is plain JSON, so that a half-answered procedure can be stored and run again.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from math import comb
from random import Random
from typing import Any, ClassVar

from flagboss.content.model.figures import Dice, signed
from flagboss.content.model.tables import Effect, Table
from flagboss.rules.core.dice import ways_to_roll

Answer = Any
D6 = Dice()
FIGURES = re.compile(r"[\d+−]")


class Skipped(Exception):
    """Raised inside a procedure when the player skips its request."""


@dataclass(frozen=True)
class Request:
    title: str
    """What it is for, and what is needed: "Hull save: 3+ after −2"."""
    _: KW_ONLY
    side: int
    """The side that answers."""
    about: str = ""
    hint: str = ""
    optional: bool = False
    """An offer at the end of a procedure, which lapses when the player does anything else."""

    def answers(self) -> Sequence[Answer]:
        raise NotImplementedError

    def accepts(self, answer: Answer) -> bool:
        return answer in self.answers()

    def show(self, answer: Answer) -> str:
        """An answer in words, for the log and for undo."""
        return str(answer)


@dataclass(frozen=True)
class Throw(Request):
    """A request that dice can answer."""

    kind: ClassVar[str]
    """As the log stores it, to draw the dice by. It never changes."""
    _: KW_ONLY
    secret: bool = False
    """Drawn by the app whoever owns the dice, and left out of the log."""
    series: str = ""
    """Names a run of like rolls, all of which one tap can hand to the app."""

    def throw(self, dice: Random) -> tuple[Answer, tuple[int, ...]]:
        """The answer, and the faces that gave it."""
        raise NotImplementedError

    def weights(self) -> Mapping[Answer, int]:
        """How likely each answer is. Faces that lead to the same answer are one outcome."""
        raise NotImplementedError


@dataclass(frozen=True)
class Roll(Throw):
    """Answered with the dice's own total, before any `plus`."""

    kind = "roll"
    dice: Dice = D6
    _: KW_ONLY
    needs: int | None = None
    """The total, before any `plus`, from which it succeeds."""

    def answers(self) -> Sequence[int]:
        return range(self.dice.count, self.dice.count * self.dice.sides + 1)

    def throw(self, dice: Random) -> tuple[int, tuple[int, ...]]:
        faces = tuple(dice.randint(1, self.dice.sides) for _ in range(self.dice.count))
        return sum(faces), faces

    def weights(self) -> Mapping[int, int]:
        return ways_to_roll(self.dice.count, self.dice.sides)

    def show(self, answer: Answer) -> str:
        plus = self.dice.plus
        return f"{answer} {signed(plus)} = {answer + plus}" if plus else str(answer)


@dataclass(frozen=True)
class TableRoll(Roll):
    """May also be answered with a list of effects, by a player who reads their own card."""

    kind = "tableroll"
    _: KW_ONLY
    table: Table
    own_effects: Mapping[str, tuple[str, Effect]]
    """What such a player can pick from: key to label and effect."""

    def accepts(self, answer: Answer) -> bool:
        if isinstance(answer, list):
            return bool(self.own_effects) and all(key in self.own_effects for key in answer)
        return super().accepts(answer)

    def show(self, answer: Answer) -> str:
        return "read from their own card" if isinstance(answer, list) else super().show(answer)


@dataclass(frozen=True)
class Pool(Throw):
    """D6s rolled together, answered with how many reach `needs`."""

    kind = "pool"
    count: int = 1
    needs: int = 4

    def answers(self) -> Sequence[int]:
        return range(self.count + 1)

    def throw(self, dice: Random) -> tuple[int, tuple[int, ...]]:
        faces = tuple(dice.randint(1, 6) for _ in range(self.count))
        return sum(face >= self.needs for face in faces), faces

    def weights(self) -> Mapping[int, int]:
        good, bad = 7 - self.needs, self.needs - 1
        return {n: comb(self.count, n) * good**n * bad ** (self.count - n) for n in self.answers()}

    def show(self, answer: Answer) -> str:
        return f"{answer} of {self.count}"


@dataclass(frozen=True)
class Choice(Request):
    options: Mapping[str, str]
    """Answer to label."""

    def answers(self) -> Sequence[str]:
        return list(self.options)

    def show(self, answer: Answer) -> str:
        """A subclass may accept a list, which stands for several taps and has no label."""
        return self.options.get(answer, answer) if isinstance(answer, str) else "Your choice"


class AnythingElse(Choice):
    """Asked round after round at the end of a procedure. No round depends on an earlier one."""


@dataclass(frozen=True)
class Count(Request):
    """A number that only the table knows, such as how many stands lie under a template."""

    most: int
    least: int = 0

    def answers(self) -> Sequence[int]:
        return range(self.least, self.most + 1)


def wording(text: str) -> list[str]:
    """Its words, without figures, capitals or punctuation."""
    return re.findall(r"\w+", FIGURES.sub("", text).casefold())


def subject(title: str) -> list[str]:
    """What a question is about: "hull save", for "Hull save: 3+ after −2"."""
    head, _, tail = title.partition(":")
    return wording(head if FIGURES.search(tail) else title)
