"""A war machine's datacard: shields, mounts, hit templates and the tables that they lead to."""

from functools import cached_property
from typing import Literal, Self

from pydantic import model_validator

from flagboss.content.figures import Model, Sourced, read_dice
from flagboss.content.tables import range_faults, read_span

MISS = "."
BANDS_ACROSS = 4


class Shields(Sourced):
    kind: Literal["power", "kustom", "void"]
    number: str = "0"
    """A number, or the dice rolled before the battle."""
    per_car: int = 0
    table: str = ""
    """Rolled on when a kustom field overheats."""

    @property
    def noun(self) -> str:
        return {"power": "power field", "kustom": "kustom force field", "void": "void shield"}[self.kind]

    @model_validator(mode="after")
    def _number_is_dice(self) -> Self:
        read_dice(self.number)
        return self


class Option(Sourced):
    """A weapon that a mount can take."""

    weapon: str
    points: int = 0
    carries: str = ""
    """A second weapon that comes with it, as a Mork head's turret does."""
    save_penalty: int = 0


class Mount(Model):
    id: str
    """Also the id of its location."""
    name: str
    arc: str
    options: tuple[Option, ...]
    required: bool = False

    def option(self, weapon: str) -> Option | None:
        return next((option for option in self.options if option.weapon == weapon), None)


class Location(Model):
    id: str
    name: str
    short: str
    """Fits in a square of the template."""
    save: int
    rear_save: int | None = None
    table: str
    solid: bool = False
    """Still there to be hit when its mount is empty, as a head is."""
    leg: bool = False


class View(Model):
    """Where hits from one side land: a template of squares or, with `dice`, a location table."""

    id: str
    name: str
    dice: str = ""
    rows: tuple[str, ...]
    """Location ids as the firer sees them, parted by spaces; a dot is a miss. In a table: "2-5 hull"."""

    @cached_property
    def bands(self) -> tuple[tuple[str, str], ...]:
        """A location table's ranges, each with its location."""
        parts = (row.strip().rpartition(" ") for row in self.rows if self.dice)
        return tuple((printed.strip(), location) for printed, _, location in parts)

    @cached_property
    def grid(self) -> tuple[tuple[str, ...], ...]:
        """A location table has a square for each band, so that it is picked as a template is."""
        if not self.dice:
            return tuple(tuple(row.split()) for row in self.rows)
        squares = [location for _, location in self.bands]
        padded = squares + [MISS] * (-len(squares) % BANDS_ACROSS)
        return tuple(tuple(padded[at : at + BANDS_ACROSS]) for at in range(0, len(padded), BANDS_ACROSS))

    def square_rolled(self, total: int) -> tuple[int, int]:
        """A total off either end of a location table reads as that end's band."""
        reached = (place for place, (printed, _) in enumerate(self.bands) if total <= read_span(printed)[1])
        return divmod(next(reached, len(self.bands) - 1), BANDS_ACROSS)

    @model_validator(mode="after")
    def _bands_follow_on(self) -> Self:
        if self.dice:
            read_dice(self.dice)
        for _, fault in range_faults([printed for printed, _ in self.bands]):
            raise ValueError(fault)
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
    name: str
    unit: str
    """Its data sheet; for a train, the engine's."""
    figure: str = "titan"
    """Which drawing shows it."""
    size: int = 0
    """The biggest of a Big Mob is its Boss."""
    shields: Shields | None = None
    mounts: tuple[Mount, ...] = ()
    locations: tuple[Location, ...] = ()
    views: tuple[View, ...] = ()
    fire_table: str = ""
    cars: tuple[Car, ...] = ()
    blast: str = ""
    """The dice for the radius, in cm, of the explosion that ends it."""

    def location(self, location_id: str) -> Location:
        return next(location for location in self.locations if location.id == location_id)

    def mount(self, mount_id: str) -> Mount | None:
        return next((mount for mount in self.mounts if mount.id == mount_id), None)

    def view(self, view_id: str) -> View:
        return next(view for view in self.views if view.id == view_id)

    @property
    def tables(self) -> tuple[str, ...]:
        """Every table that its card shows, damage first."""
        ids = [location.table for location in self.locations]
        ids += [self.shields.table if self.shields else "", self.fire_table]
        return tuple(dict.fromkeys(filter(None, ids)))

    @model_validator(mode="after")
    def _templates_name_locations(self) -> Self:
        known = {location.id for location in self.locations} | {MISS}
        for view in self.views:
            if len({len(row) for row in view.grid}) != 1 or not view.grid[0]:
                raise ValueError(f"the rows of the {view.id} template must be of one length")
            if unknown := {square for row in view.grid for square in row} - known:
                raise ValueError(f"the {view.id} template names '{min(unknown)}', which is no location")
        if self.blast:
            read_dice(self.blast)
        return self
