"""A war machine's datacard: shields, mounts, hit templates and the tables that they lead to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from flagboss.content.model.figures import (
    SOURCE_MARKS,
    Model,
    Name,
    Points,
    Small,
    Source,
    Sourced,
    check_dice,
    read_dice,
)
from flagboss.content.model.mistakes import Mistake, Place, did_you_mean
from flagboss.content.model.tables import MOST_ROWS, range_faults, read_span

MISS = "."
BANDS_ACROSS = 4
MOST_SQUARES = 12
"""Across a template, and down it."""
MOST_LOCATIONS = 60
MOST_VIEWS = 8


def _one_word(part_id: str) -> str:
    if part_id.split() != [part_id] or part_id == MISS or {":", "/"} & {*part_id}:
        raise ValueError(f"'{part_id}' must be one word, such as left-arm")
    return part_id


PartId = Annotated[Name, AfterValidator(_one_word)]
Save = Annotated[int, Field(ge=0, le=7)]
"""7 is none at all."""


def location_of(square: str) -> str:
    """The "hull" of "hull:4"."""
    return square.partition(":")[0]


def own_save(square: str) -> int | None:
    """The 4 of "hull:4"; None for a square that has its location's usual save."""
    found = re.fullmatch(r"[^:]*:([0-7])\+?", square)
    return int(found[1]) if found else None


class Shields(Sourced):
    kind: Literal["power", "kustom", "void"]
    number: str = "0"
    """A number, or the dice rolled before the battle."""
    per_car: int = Field(default=0, ge=0, le=10)
    table: str = ""
    """Rolled on when a kustom field overheats."""

    @property
    def noun(self) -> str:
        return {"power": "power field", "kustom": "kustom force field", "void": "void shield"}[self.kind]

    @model_validator(mode="after")
    def _number_is_dice(self) -> Self:
        check_dice(self.number, "number")
        if read_dice(self.number).lowest < 0:
            raise Mistake("it cannot come to less than 0", "number")
        return self


class Option(Sourced):
    """A weapon that a mount can take."""

    weapon: str
    points: Points = 0
    carries: str = ""
    """A second weapon that comes with it, as a Mork head's turret does."""
    save_penalty: Small = 0


class Mount(Model):
    id: PartId
    """Also the id of its location."""
    name: Name
    arc: Name
    options: tuple[Option, ...]
    required: bool = False

    @model_validator(mode="after")
    def _takes_something(self) -> Self:
        if not self.options:
            raise Mistake("a mount needs at least one weapon", "options")
        return self

    def option(self, weapon: str) -> Option | None:
        return next((option for option in self.options if option.weapon == weapon), None)


class Location(Model):
    id: PartId
    name: Name
    short: Name
    """Fits in a square of the template."""
    save: Save
    """Of each of its squares that gives none of its own."""
    rear_save: Save | None = None
    table: str = Field(min_length=1)
    solid: bool = False
    """Still there to be hit when its mount is empty, as a head is."""
    leg: bool = False
    beside: str = ""
    """The location that its blast reaches, as a magazine's does its weapon."""
    weapons: tuple[str, ...] = ()
    """The weapons of the data sheet that it houses, on a machine that has no mount for them."""

    def save_from(self, view_id: str) -> int:
        return self.rear_save if view_id == "rear" and self.rear_save else self.save


@dataclass(frozen=True)
class Armour:
    """What one square of a template puts in a shot's way."""

    location: Location
    save: int
    critical: int | None = None
    """On a creature: the D6 roll on which a wound also rolls on the location's table."""

    @property
    def printed(self) -> int:
        """The number in its square."""
        return self.save if self.critical is None else self.critical


class View(Model):
    """Where hits from one side land: a template of squares or, with `dice`, a location table."""

    id: PartId
    name: Name
    dice: str = ""
    rows: tuple[str, ...] = Field(max_length=MOST_ROWS)
    """Squares as the firer sees them, parted by spaces: "hull", "hull:4" with its own save, or a dot.

    A location table has one square a row, after its range: "2-5 hull".
    """
    source: Source | None = None
    """If it is not that of the datacard's other views."""
    save: Save | None = None
    """One save for the whole view. The number in each square is then its roll for a critical hit."""

    @property
    def caption(self) -> str:
        return self.name if self.save is None else f"{self.name}: save {self.save}+"

    def armour(self, location: Location, printed: int) -> Armour:
        """What a square with that number in it stands for."""
        return Armour(location, printed) if self.save is None else Armour(location, self.save, printed)

    @cached_property
    def bands(self) -> tuple[tuple[str, str], ...]:
        """A location table's ranges, each with its location."""
        parts = (row.strip().rpartition(" ") for row in self.rows if self.dice)
        return tuple((printed.strip(), location_of(square)) for printed, _, square in parts)

    @cached_property
    def grid(self) -> tuple[tuple[str, ...], ...]:
        """The location id of each square."""
        return tuple(tuple(map(location_of, row)) for row in self.squares)

    @cached_property
    def squares(self) -> tuple[tuple[str, ...], ...]:
        """Each square as written. A location table has one for each band, to be picked as a template's is."""
        if not self.dice:
            return tuple(tuple(row.split()) for row in self.rows)
        squares = [row.strip().rpartition(" ")[2] for row in self.rows]
        padded = squares + [MISS] * (-len(squares) % BANDS_ACROSS)
        return tuple(tuple(padded[at : at + BANDS_ACROSS]) for at in range(0, len(padded), BANDS_ACROSS))

    def square_rolled(self, total: int) -> tuple[int, int]:
        """A total off either end of a location table reads as that end's band."""
        reached = (place for place, (printed, _) in enumerate(self.bands) if total <= read_span(printed)[1])
        return divmod(next(reached, len(self.bands) - 1), BANDS_ACROSS)

    @model_validator(mode="after")
    def _has_a_shape(self) -> Self:
        if not self.grid or not self.grid[0]:
            raise Mistake("it needs at least one row", "rows")
        if self.dice:
            check_dice(self.dice, "dice", rolled=True)
        elif max(len(self.grid), len(self.grid[0])) > MOST_SQUARES:
            raise Mistake(f"past the limit of {MOST_SQUARES} squares each way", "rows")
        for place, fault in range_faults([printed for printed, _ in self.bands]):
            raise Mistake(fault, "rows", place)
        for place, row in enumerate(self.grid):
            if len(row) != len(self.grid[0]):
                raise Mistake(
                    f"it has {len(row)} squares, and the first row {len(self.grid[0])}", "rows", place
                )
        for place, text in enumerate(self.rows):
            for square in text.split():
                if ":" in square and (own_save(square) is None or location_of(square) == MISS):
                    cause = f"'{square}' should be a location and a save from 0 to 7, such as hull:4"
                    raise Mistake(cause, "rows", place)
        return self

    def at(self, row: int, column: int) -> str:
        inside = 0 <= row < len(self.grid) and 0 <= column < len(self.grid[row])
        return self.grid[row][column] if inside else MISS


class Car(Model):
    unit: str
    name: str
    """The short name, as in army text."""
    crew: str = ""
    """The army card of the detachment that rides in it for free."""


class Datacard(Sourced):
    id: str
    name: Name
    unit: str
    """Its data sheet; for a train, the engine's."""
    figure: str = "titan"
    """Which drawing shows it."""
    size: int = 0
    """The biggest of a Big Mob is its Boss."""
    shields: Shields | None = None
    mounts: tuple[Mount, ...] = ()
    locations: tuple[Location, ...] = Field(default=(), max_length=MOST_LOCATIONS)
    views: tuple[View, ...] = Field(default=(), max_length=MOST_VIEWS)
    wreckage: str = ""
    """The location that is hit in place of a destroyed one, unless that was a weapon or a head."""
    fire_table: str = ""
    cars: tuple[Car, ...] = ()
    blast: str = ""
    """The dice for the radius, in cm, of the explosion that ends it."""
    wounds: int = Field(default=0, ge=0, le=30)
    """For a creature: how many wounds make it collapse. Each unsaved hit is one."""
    price_step: int = Field(default=0, ge=0, le=1000)
    """If set, its price with weapons is rounded up to a multiple of this, and its VP follow the price."""
    replaces: str = ""
    """The datacard whose place it takes in a battle that is played with `option`."""
    option: str = ""
    based_on: Literal["", "stand-in"] = ""
    """Set on a player's Gargant that was changed before the published cards came; see `retired`."""

    def location(self, location_id: str) -> Location:
        return next(location for location in self.locations if location.id == location_id)

    def mount(self, mount_id: str) -> Mount | None:
        return next((mount for mount in self.mounts if mount.id == mount_id), None)

    def housing(self, weapon: str) -> str:
        """The id of the location that houses a weapon of the data sheet, if any does."""
        return next((location.id for location in self.locations if weapon in location.weapons), "")

    def view(self, view_id: str) -> View:
        return next(view for view in self.views if view.id == view_id)

    def save_at(self, view: View, row: int, column: int) -> int:
        """The save printed on a square that is not a miss."""
        own = own_save(view.squares[row][column])
        return self.location(view.at(row, column)).save_from(view.id) if own is None else own

    def view_mark(self, view: View) -> str:
        return SOURCE_MARKS[view.source or self.source_of("views")]

    @property
    def tables(self) -> tuple[str, ...]:
        """Every table that its card shows, damage first."""
        ids = [location.table for location in self.locations]
        ids += [self.shields.table if self.shields else "", self.fire_table]
        return tuple(dict.fromkeys(filter(None, ids)))

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        for figure in ("locations", "mounts", "views"):
            ids = [each.id for each in getattr(self, figure)]
            for place, part in enumerate(ids):
                if part in ids[:place]:
                    raise Mistake(f"'{part}' is there twice", figure, place)
        known = {location.id for location in self.locations}
        for name, where in self._locations_named():
            if name not in (*known, MISS, ""):
                raise Mistake(f"'{name}' is no location{did_you_mean(name, known)}", *where)
        if self.views and not known:
            raise Mistake("a template needs at least one location", "views")
        if self.blast:
            check_dice(self.blast, "blast")
        return self

    def _locations_named(self) -> Iterator[tuple[str, Place]]:
        for place, view in enumerate(self.views):
            lines = [(location,) for _, location in view.bands] or view.grid
            for row, line in enumerate(lines):
                yield from ((name, ("views", place, "rows", row)) for name in sorted(line))
        for place, mount in enumerate(self.mounts if self.views else ()):
            yield mount.id, ("mounts", place)
        for place, location in enumerate(self.locations):
            yield location.beside, ("locations", place, "beside")
        yield self.wreckage, ("wreckage",)
