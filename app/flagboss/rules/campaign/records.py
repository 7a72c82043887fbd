"""What is stored of a campaign and of its battles."""

import datetime
from typing import Annotated, Literal
from uuid import uuid4

from pydantic import Field

from flagboss import limits
from flagboss.content.figures import Model

Name = Annotated[str, Field(max_length=limits.NAME_LENGTH)]
SideNumber = Literal[0, 1]
Outcome = Literal["won", "drawn", "lost"]
SIDES: tuple[SideNumber, SideNumber] = (0, 1)
NO_CAMPAIGN = ""


def _new_id() -> str:
    return str(uuid4())


def same_name(name: str) -> str:
    """Equal for two spellings that differ only in case, spacing or the curl of an apostrophe."""
    return " ".join(name.casefold().replace("’", "'").split())


class Player(Model):
    name: Name
    armies: tuple[Name, ...] = ()
    """A battle that one of these fights is filed under this player."""


class Points(Model):
    win: int = 3
    draw: int = 1
    loss: int = 0


class Campaign(Model):
    id: str = Field(default_factory=_new_id)
    name: Name
    notes: str = ""
    players: tuple[Player, ...] = ()
    points: Points = Points()


class Side(Model):
    players: tuple[Name, ...] = ()
    army: Name = ""
    vp: int = 0

    @property
    def title(self) -> str:
        return " & ".join(self.players) or self.army or "Unknown"


class Result(Model):
    """The headline of one battle: all that standings and lists need."""

    id: str = Field(default_factory=_new_id)
    """For a battle played in the app, the battle's own id: so it cannot be filed twice."""
    campaign: str = NO_CAMPAIGN
    logged: bool = False
    """It was played in the app."""
    finished: bool = True
    """Only a finished battle counts. One that is reopened keeps its notes and photos meanwhile."""
    date: datetime.date
    name: Name = ""
    place: Name = ""
    notes: str = ""
    sides: tuple[Side, Side] = (Side(), Side())
    winner: SideNumber | None = None
    imported: str = ""
    """The fingerprint of the spreadsheet row that it came from, which outlives any correction."""

    @property
    def title(self) -> str:
        return self.name or f"{self.sides[0].title} against {self.sides[1].title}"

    @property
    def verdict(self) -> str:
        if self.winner is None:
            return f"Drawn, {self.sides[0].vp}–{self.sides[1].vp}"
        won, lost = self.sides[self.winner], self.sides[1 - self.winner]
        return f"{won.title} won, {won.vp}–{lost.vp}"

    def outcome(self, side: int) -> Outcome:
        return "drawn" if self.winner is None else "won" if self.winner == side else "lost"


class Fighter(Model):
    """A war machine or a formation, as it fought one battle."""

    id: str
    """The same from battle to battle."""
    side: SideNumber
    name: str
    kind: str = ""
    machine: bool = False
    fit: tuple[str, ...] = ()
    """Its weapons or cars. A change from one battle to the next is a refit."""
    models: int = 1
    lost: int = 0


class Kill(Model):
    """Models of one kind that one enemy destroyed in one turn."""

    side: SideNumber
    """The side that lost them."""
    what: str
    count: int = 1
    titan: bool = False
    """A Titan or another war machine, which earns a kill mark."""
    victim: str = ""
    """The fighter that this finished off, if it did."""
    by: str = ""
    """The fighter that has the credit."""
    turn: int = 0
    """0 if nobody noted it."""


class Detail(Model):
    """The rest of a result, read only for service records and reports."""

    vp_by_turn: tuple[tuple[int, int], ...] = ()
    fighters: tuple[Fighter, ...] = ()
    kills: tuple[Kill, ...] = ()


class Photo(Model):
    id: str = Field(default_factory=_new_id)
    result: str
    caption: Name = ""
    width: int
    height: int
