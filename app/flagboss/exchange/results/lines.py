"""One row of a sheet, read by its headings."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from flagboss import limits
from flagboss.errors import BadInput
from flagboss.exchange.results import dates
from flagboss.exchange.results.cells import UNCOMPUTED
from flagboss.exchange.results.teams import TEAM
from flagboss.rules.campaign.records import MOST_VP, SIDES, Side, SideNumber
from flagboss.rules.core.words import same_name

NUMBERED_SIDE = re.compile(r"(?:player|side|team|p)? ?(?:(1|a|one)|2|b|two)")
NUMBER = re.compile(r"([+-]?) ?(\d{1,9})(?:[.,](0{1,2}|0{4,}))?\s*(?:vps?|pts?\.?|points)?")
SCIENTIFIC = re.compile(r"-?\d([.,]\d+)?[eE]\+?0?\d")


@dataclass(slots=True)
class Line:
    where: str
    row: int
    cells: Mapping[str, str]

    @property
    def place(self) -> str:
        return f"{self.where}: row {self.row}"

    def text(self, heading: str) -> str:
        return self.cells.get(heading, "")

    def name(self, heading: str, part: str | None = None) -> str:
        name = " ".join((self.cells.get(heading, "") if part is None else part).split())
        if len(name) > limits.NAME_LENGTH:
            raise self.wrong(f"{heading} is past the limit of {limits.NAME_LENGTH} characters a name")
        return name

    def number(self, heading: str, text: str, example: int) -> int:
        if SCIENTIFIC.fullmatch(text) and (value := float(text.replace(",", "."))).is_integer():
            text = str(int(value))
        found = NUMBER.fullmatch(text.casefold().replace("−", "-").replace("–", "-").lstrip("'"))
        if not found:
            plainly = f"write a whole number with no separator, such as {example}"
            raise self.wrong(f"{heading} is '{text[:60]}'; {plainly}" if text else f"{heading} is missing")
        if int(found[2]) > MOST_VP:
            raise self.wrong(f"{heading} is past the limit of {MOST_VP:,}")
        return int(found[1] + found[2])

    def side(self, said: str, sides: tuple[Side, Side]) -> SideNumber | None:
        """The one side that a player, an army or a number stands for."""
        side = self.named_side(said, sides)
        if side is None and (numbered := NUMBERED_SIDE.fullmatch(said)):
            return 0 if numbered[1] else 1
        return side

    def named_side(self, said: str, sides: tuple[Side, Side]) -> SideNumber | None:
        """The one side that has a player, an army or a team of this name."""
        for names in (
            [
                [*side.players, TEAM.join(side.players), side.title, self.text(f"Player {n}")]
                for n, side in enumerate(sides, 1)
            ],
            [[side.army, self.text(f"Team {n}")] for n, side in enumerate(sides, 1)],
        ):
            meant = [side for side in SIDES if said in map(same_name, names[side])]
            if said and len(meant) == 1:
                return meant[0]
        return None

    def refuse_uncomputed(self, headings: Iterable[str]) -> None:
        for heading in headings:
            if self.text(heading) == UNCOMPUTED:
                remedy = "open the workbook in a spreadsheet program and save it again"
                raise self.wrong(f"{heading} is a formula with no stored value; {remedy}")

    def wrong(self, cause: str) -> BadInput:
        return BadInput(f"{self.place}: {cause}")


def days_of(lines: Iterable[Line], order: str) -> tuple[dict[str, date], str]:
    """The day that each text under Date stands for, and the order if only the other rows showed it."""
    firsts: dict[str, Line] = {}
    for line in lines:
        firsts.setdefault(line.text("Date"), line)
    days, shown = dates.settle([(line.place, text) for text, line in firsts.items()], order)
    return dict(zip(firsts, days, strict=True)), shown
