"""White and red dice, written as the game writes them: `OOo+1`."""

import re
from dataclasses import dataclass
from functools import cache

from flagboss.content.model.figures import signed

WHITE = (0, 0, 0, 0, 1, 2)
RED = (0, 0, 0, 1, 2, 3)


@dataclass(frozen=True)
class Handful:
    white: int = 0
    red: int = 0
    plus: int = 0

    @property
    def count(self) -> int:
        return self.white + self.red

    @property
    def each(self) -> tuple[tuple[int, ...], ...]:
        """The faces of each die, the red ones first."""
        return (RED,) * self.red + (WHITE,) * self.white

    @property
    def words(self) -> str:
        """ "2 red, 1 white +1": in a narrow typeface, OO looks too much like a number."""
        dice = (f"{self.red} red" if self.red else "", f"{self.white} white" if self.white else "")
        return ", ".join(filter(None, dice)) + (f" {signed(self.plus)}" if self.plus else "")

    def __add__(self, other: "Handful") -> "Handful":
        return Handful(self.white + other.white, self.red + other.red, self.plus + other.plus)

    def __str__(self) -> str:
        return "O" * self.red + "o" * self.white + (signed(self.plus) if self.plus else "")


@cache
def handful(printed: str) -> Handful:
    found = re.fullmatch(r"([Oo]*)([+-]\d+)?", printed.replace("−", "-"))
    if not found:
        raise ValueError(f"'{printed}' is not dice such as oo, Oo or OOO+2")
    return Handful(found[1].count("o"), found[1].count("O"), int(found[2] or 0))
