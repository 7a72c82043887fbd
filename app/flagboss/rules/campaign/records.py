"""What is stored of a campaign and of its battles."""

import datetime
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from pydantic import Field

from flagboss import limits
from flagboss.content.model.figures import Model, Name
from flagboss.rules.campaign.options import Options
from flagboss.rules.core.ids import new_id
from flagboss.rules.core.words import same_name

SideNumber = Literal[0, 1]
Outcome = Literal["won", "drawn", "lost"]
Task = Literal["salvage", "write-off", "mend", "car", "stands", "honour", "scar"]
SIDES: tuple[SideNumber, SideNumber] = (0, 1)
NO_CAMPAIGN = ""
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
MOST_VP = 999_999


@lru_cache(maxsize=1024)
def day(date: datetime.date) -> str:
    """Write out a date.

    In English whatever the locale, like the rest of the page, so that a form can read it back.
    """
    return f"{date.day} {MONTHS[date.month - 1]} {date.year}"


class Player(Model):
    name: Name
    armies: tuple[Name, ...] = ()
    """A battle that one of these fights is filed under this player."""


class Points(Model):
    win: int = 3
    draw: int = 1
    loss: int = 0


class Campaign(Model):
    id: str = Field(default_factory=new_id)
    name: Name
    notes: str = ""
    players: tuple[Player, ...] = ()
    points: Points = Points()
    options: Options = Field(default_factory=Options)

    def players_of(self, army: str) -> tuple[str, ...]:
        """Nobody, if the army is shared: then only the players know whose turn it was."""
        owners = [each.name for each in self.players if same_name(army) in map(same_name, each.armies)]
        return tuple(owners) if len(owners) == 1 else ()

    def joined_by(self, sides: Iterable["Side"]) -> "Campaign":
        """The campaign with every player of these sides on its list, and their armies."""
        players = {same_name(each.name): each for each in self.players}
        for names, army in dict.fromkeys(pair for side in sides for pair in side.commands):
            for name in names:
                player = players.setdefault(same_name(name), Player(name=name))
                if len(names) == 1 and army and same_name(army) not in map(same_name, player.armies):
                    players[same_name(name)] = Player(name=player.name, armies=(*player.armies, army))
        return self.model_copy(update={"players": tuple(players.values())})


class Ally(Model):
    """One of several armies on a side."""

    army: Name
    player: Name = ""


def alliance_name(allies: Iterable[Ally]) -> str:
    return " & ".join(each.army for each in allies)[: limits.NAME_LENGTH]


class Side(Model):
    players: tuple[Name, ...] = ()
    army: Name = ""
    vp: int = 0
    allies: tuple[Ally, ...] = Field(default=(), exclude_if=lambda allies: not allies)
    """Its armies, if it had several. They count only for as long as `army` names them all."""

    @property
    def armies(self) -> tuple[str, ...]:
        if self.allies and alliance_name(self.allies) == self.army:
            return tuple(each.army for each in self.allies)
        return (self.army,) if self.army else ()

    @property
    def commands(self) -> list[tuple[tuple[str, ...], str]]:
        """Players, and the army that they are known to have led; no army if that is not known."""
        if len(self.armies) < 2:
            return [(self.players, self.army)]
        led = [((each.player,), each.army) for each in self.allies if each.player in self.players]
        return [(self.players, ""), *led]

    @property
    def names(self) -> tuple[str, ...]:
        """Whom the standings credit: its armies, until somebody says who played."""
        return self.players or self.armies

    @property
    def title(self) -> str:
        return " & ".join(self.names) or "Unknown"


class Decision(Model):
    """One choice in an aftermath. Its cost and outcome are not stored, so that they follow a correction."""

    fighter: str
    name: str
    """The fighter's. This and `words` name the choice if its battle is corrected under it."""
    words: str
    task: Task
    part: str = ""
    """Which damage, or which car."""
    roll: int = Field(default=0, ge=0, le=6)

    @property
    def key(self) -> tuple[str, Task, str]:
        return self.fighter, self.task, self.part

    @property
    def title(self) -> str:
        return f"{self.name} · {self.words}"


class Aftermath(Model):
    """What one army chose after a battle."""

    army: Name
    decisions: tuple[Decision, ...] = ()
    done: bool = False


class Result(Model):
    """The headline of one battle: all that standings and lists need."""

    id: str = Field(default_factory=new_id)
    """For a battle played in the app, the battle's own id: so it cannot be filed twice."""
    campaign: str = NO_CAMPAIGN
    logged: bool = False
    """It was played in the app."""
    finished: bool = True
    """Only a finished battle counts. One that is reopened keeps its notes and photos meanwhile."""
    date: datetime.date
    name: Name = ""
    place: Name = ""
    scenario: Name = ""
    notes: str = ""
    sides: tuple[Side, Side] = (Side(), Side())
    winner: SideNumber | None = None
    stake: str = ""
    """The id of the territory that its winner takes."""
    aftermaths: tuple[Aftermath, ...] = ()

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

    def army_of(self, fighter: "Fighter") -> str:
        return fighter.army or self.sides[fighter.side].army

    def aftermath_of(self, army: str) -> Aftermath:
        own = (each for each in self.aftermaths if same_name(each.army) == same_name(army))
        return next(own, None) or Aftermath(army=army)

    def with_aftermath(self, aftermath: Aftermath) -> "Result":
        """In order of army, so that two tablets which hold the same choices hold the same result."""
        by_army = {same_name(each.army): each for each in (*self.aftermaths, aftermath)}
        return self.model_copy(update={"aftermaths": tuple(by_army[army] for army in sorted(by_army))})

    def joined(self, other: "Result") -> "Result | None":
        """With the other's aftermaths too. None if anything else differs, or both chose for one army."""
        if other.model_copy(update={"id": self.id, "aftermaths": self.aftermaths}) != self:
            return None
        both = self
        for theirs in other.aftermaths:
            ours = self.aftermath_of(theirs.army)
            if ours.decisions and theirs.decisions and ours.decisions != theirs.decisions:
                return None
            chosen = ours if ours.decisions else theirs
            both = both.with_aftermath(chosen.model_copy(update={"done": ours.done or theirs.done}))
        return both

    def on_both_sides(self) -> str:
        """A player who would be their own opponent, if there is one."""
        return _in_both(self.sides[0].players, self.sides[1].players)


@lru_cache(maxsize=4096)
def _in_both(first: tuple[str, ...], second: tuple[str, ...]) -> str:
    known = set(map(same_name, first))
    return next((name for name in second if same_name(name) in known), "")


def ahead(first: int, second: int) -> SideNumber | None:
    return None if first == second else SIDES[second > first]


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
    mounts: tuple[str, ...] = ()
    """Where each of those weapons is, for its picture. Older records do not say."""
    models: int = 1
    figure: str = ""
    """What its game draws it by."""
    state: str = ""
    """The damage that it ended with, in words."""
    tag: str = ""
    """What followed its name in this battle, to tell it from an enemy's namesake."""
    army: str = ""
    """Its own, if its side had several."""


def paper_id(side: Side, name: str) -> str:
    """Make an id for a fighter known only by its name and its army's, so that its next battle finds it."""
    return same_name(f"paper/{side.army or side.title}/{name}")


class Kill(Model):
    """Models of one kind that one enemy destroyed in one turn."""

    side: SideNumber
    """The side that lost them."""
    what: str
    count: int = 1
    titan: bool = False
    """A Titan or another war machine, which earns a kill mark."""
    victim: str = ""
    """The fighter that they were, or were part of."""
    fatal: bool = False
    """It was the end of that fighter."""
    by: str = ""
    """The fighter that has the credit."""
    turn: int = 0
    """0 if nobody noted it."""

    @property
    def title(self) -> str:
        return self.what if self.count == 1 else f"{self.count} × {self.what}"

    @property
    def car(self) -> str:
        """The kind of car that a train lost, if its victim is a train and this was not the end of it."""
        return "" if self.fatal else self.what.rpartition("’s ")[2]


class Damage(Model):
    """Lasting harm that a machine took in one battle: a wrecked location, or a mark that limits it."""

    fighter: str
    name: str
    location: str = ""
    mark: str = ""
    value: int = 1

    @classmethod
    def at(cls, fighter: str, location: str, location_name: str) -> "Damage":
        return cls(fighter=fighter, name=f"{location_name} wrecked", location=location)

    @property
    def key(self) -> str:
        return self.location or f"mark {self.mark}"


class Detail(Model):
    """The rest of a result, read only for service records and reports."""

    vp_by_turn: tuple[tuple[int, int], ...] = ()
    fighters: tuple[Fighter, ...] = ()
    kills: tuple[Kill, ...] = ()
    damage: tuple[Damage, ...] = ()

    def losses(self, side: int) -> int:
        return sum(kill.count for kill in self.kills if kill.side == side)

    def tagged_name_of(self, fighter_id: str) -> str:
        """A fighter's name for a sentence that may name both sides' fighters."""
        return next((each.name + each.tag for each in self.fighters if each.id == fighter_id), "")

    def name_of(self, fighter_id: str) -> str:
        return next((each.name for each in self.fighters if each.id == fighter_id), "")


Entry = tuple[Result, Detail]


class Photo(Model):
    id: str = Field(default_factory=new_id)
    result: str
    caption: Name = ""
    width: int
    height: int
