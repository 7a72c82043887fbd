"""Tables as data: rows with a range, a short text and effects from a closed vocabulary."""

import re
from functools import cached_property
from itertools import pairwise
from typing import Literal, Self

from pydantic import model_validator

from flagboss.content.figures import Dice, Model, Sourced, read_dice

FAR = 10**6

Verb = Literal[
    "bonus",  # n more on later damage rolls at the location
    "fires",  # n fires start, or go out if n is negative
    "destroy-location",
    "half-move",
    "immobilise",
    "roll",  # on `table`; "fire" is the machine's own Fire Table
    "destroy",
    "lose-shields",  # for the rest of the battle
    "rolled-orders",
    "remind",  # `text`, until the end of the turn n turns on; for good if n is negative
]


class Effect(Model):
    do: Verb
    n: int = 1
    table: str = ""
    text: str = ""


class Row(Model):
    range: str
    title: str
    text: str = ""
    effects: tuple[Effect, ...] = ()
    key: str = ""
    """Names the row for a procedure that does more than the effects can say."""

    @cached_property
    def span(self) -> tuple[int, int]:
        found = re.fullmatch(r"(\d{1,5})(?:\s*[-–]\s*(\d{1,5})|(\+))?", self.range.strip())
        if not found:
            raise ValueError(f"range '{self.range}' should look like 3, 2-5 or 6+")
        return int(found[1]), FAR if found[3] else int(found[2] or found[1])


class Table(Sourced):
    id: str
    name: str
    dice: str = "D6"
    note: str = ""
    rows: tuple[Row, ...]

    @property
    def roll(self) -> Dice:
        return read_dice(self.dice)

    def row(self, total: int) -> Row:
        """A total off either end of the table reads as that end's row."""
        return next((row for row in self.rows if total <= row.span[1]), self.rows[-1])

    @model_validator(mode="after")
    def _rows_follow_on(self) -> Self:
        read_dice(self.dice)
        if not self.rows:
            raise ValueError("a table needs at least one row")
        for row in self.rows:
            if row.span[0] > row.span[1]:
                raise ValueError(f"row {row.range} runs backwards")
        for above, below in pairwise(self.rows):
            if below.span[0] != above.span[1] + 1:
                fault = "leave a gap" if below.span[0] > above.span[1] else "overlap"
                raise ValueError(f"rows {above.range} and {below.range} {fault}")
        return self
