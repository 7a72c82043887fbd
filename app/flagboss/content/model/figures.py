"""Figures are kept as they are printed ("1+ all round", "D6+3 barrage pts"); this reads them."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from flagboss import limits
from flagboss.content.model.mistakes import Mistake, did_you_mean

Source = Literal["rulebook", "netepic", "stand-in", "player"]
SOURCE_MARKS: dict[Source, str] = {"rulebook": "", "netepic": "†", "stand-in": "*", "player": "‡"}
SOURCE_KEY = "* stand-in, not the published figure   † from NetEpic   ‡ your own"
Name = Annotated[str, Field(max_length=limits.NAME_LENGTH)]
Points = Annotated[int, Field(ge=0, le=1_000_000)]
Small = Annotated[int, Field(ge=-99, le=99)]
Prose = Annotated[str, Field(max_length=2000)]


class Model(BaseModel):
    # Deferred, so that a command pays only for the models it uses.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, coerce_numbers_to_str=True)


class Sourced(Model):
    """`source` covers every figure but those named in `sources`."""

    source: Source
    sources: dict[str, Source] = Field(default_factory=dict)

    def source_of(self, figure: str) -> Source:
        return self.sources.get(figure, self.source)

    def mark(self, figure: str = "") -> str:
        """The sign that follows a figure on screen and paper; none for the rulebook's."""
        return SOURCE_MARKS[self.source_of(figure)]

    @field_validator("sources")
    @classmethod
    def _name_figures(cls, sources: dict[str, Source]) -> dict[str, Source]:
        for figure in sources:
            if figure not in cls.model_fields:
                raise Mistake(f"not a figure here{did_you_mean(figure, cls.model_fields)}", figure)
        return sources


@dataclass(frozen=True)
class Dice:
    """`nDm+k`. A plain number is no dice and a `plus`."""

    count: int = 1
    sides: int = 6
    plus: int = 0

    @property
    def lowest(self) -> int:
        return self.count + self.plus

    @property
    def highest(self) -> int:
        return self.count * self.sides + self.plus

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        return f"{self.count if self.count > 1 else ''}D{self.sides}{signed(self.plus) if self.plus else ''}"


def minus(figure: object) -> str:
    """The figure with a real minus sign."""
    return str(figure).replace("-", "−")


def signed(number: int) -> str:
    return minus(f"{number:+d}") if number else "0"


@cache
def find_dice(printed: str) -> Dice | None:
    """The dice, or else the number, that a figure begins with."""
    printed = printed.replace("−", "-")
    if found := re.match(r"\s*(\d{0,6})[dD](\d{1,6})(?:\s*([+-])\s*(\d{1,6}))?", printed):
        count, sides, sign, plus = found.groups()
        return Dice(int(count or 1), int(sides), int(sign + plus) if plus else 0)
    if found := re.match(r"\s*(\d{1,6})(?![\d-])", printed):
        return Dice(0, 6, int(found[1]))
    return None


def read_dice(printed: str) -> Dice:
    dice = find_dice(printed)
    if dice is None or dice.sides < 2:
        raise ValueError(f"'{printed[:40]}' is not dice such as D6, 2D6 or D3+3")
    if dice.count > limits.DICE or dice.sides > limits.DICE:
        raise ValueError(f"'{printed}' is past the limit of {limits.DICE} dice, or sides, a roll")
    return dice


def check_dice(printed: str, figure: str, rolled: bool = False) -> None:
    """Checks that a figure is dice and nothing else. Unless it is `rolled`, a plain number will do."""
    try:
        dice = read_dice(printed)
    except ValueError as error:
        raise Mistake(str(error), figure) from error
    whole = re.fullmatch(r"\s*(\d*[dD]\d+(\s*[+−-]\s*\d+)?|\d+)\s*(cm)?", printed)
    if not whole or (rolled and not dice.count):
        raise Mistake(f"'{printed[:40]}' is not dice such as D6, 2D6 or D3+3", figure)
    if abs(dice.plus) > limits.DICE:
        raise Mistake(f"'{printed}' is past the limit of {limits.DICE}", figure)


def score(printed: str) -> int | None:
    """The 5 of "5+"; None for "None" or "Special"."""
    found = re.match(r"\s*(\d{1,2})\s*(\+|$)", printed)
    return int(found[1]) if found else None


def modifier(printed: str) -> int:
    found = re.match(r"\s*([+-]?\d{1,3})", printed.replace("−", "-").replace("–", "-"))
    return int(found[1]) if found else 0
