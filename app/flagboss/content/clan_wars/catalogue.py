"""Everything that a tribe can be or buy."""

from typing import Annotated, Any, Literal

import tomli
from pydantic import AfterValidator

from flagboss.content.clan_wars.handful import handful
from flagboss.content.model.figures import Model, minus
from flagboss.paths import bundled

Printed = Annotated[str, AfterValidator(lambda dice: str(handful(dice)))]
Cabin = Literal["", "open", "closed"]
KINDS = {"boy": "Boyz", "bot": "Botz and Petz", "kart": "Kartz"}
GEAR = {
    "melee": "Melee",
    "gun": "Guns",
    "eavy": "'Eavy",
    "mega": "Mega",
    "stikkbom": "Stikkbomz",
    "bitz": "Bitz",
    "ardpoint": "'Ardpoints",
    "gubbinz": "Gubbinz",
}
WEAPONS = {"melee": "melee weapon", "gun": "gun", "eavy": "'Eavy weapon", "mega": "Mega weapon"}


class Entry(Model):
    id: str
    name: str
    aliases: tuple[str, ...] = ()
    text: str = ""
    traits: tuple[str, ...] = ()
    """Keywords that the rules act on."""


class Purse(Model):
    waagh: int = 0
    teef: int = 0

    def __str__(self) -> str:
        parts = (f"{self.waagh} Waagh" if self.waagh else "", teef(self.teef) if self.teef else "")
        return minus(", ".join(filter(None, parts))) or "free"


def teef(number: int) -> str:
    return f"{number} {'Toof' if abs(number) == 1 else 'Teef'}"


class Clan(Entry):
    oddboy: str
    trait: str = ""
    discounts: dict[str, int] = {}
    """By the id or the group of what is cheaper."""


class Oddboy(Entry):
    cost: int
    discounts: dict[str, int] = {}


class Arms(Model):
    groups: tuple[str, ...]
    most: int


class Kind(Entry):
    """A rank of Boy, a Bot or a Kart."""

    group: Literal["boy", "bot", "kart", "bomm", "wild"]
    cost: int
    move: str
    armour: int = 0
    hits: int = 0
    melee: Printed
    shoutin: int = 0
    only: str = ""
    """The one clan that may have it."""
    keepers: tuple[str, ...] = ()
    per_keeper: int = 1
    arms: tuple[Arms, ...] = ()
    driva: Cabin = ""
    open: int = 0
    closed: int = 0


class Harm(Entry):
    """Anything that is rolled against armour."""

    dice: Printed = ""
    graze: str = ""


class Gear(Harm):
    group: str
    cost: int
    waagh: bool = False
    """Its cost is in Waagh."""
    melee_dice: Printed = ""
    fail: str = ""
    reach: int = 0
    """In inches; 0 where the text gives none."""
    spared: tuple[str, ...] = ()
    only: str = ""
    """The one Oddboy who may have it."""
    most: int = 1
    holds: str = ""
    """The group of the weapon that is bought with it."""
    crew: Cabin = ""
    space: int = 0
    arc: int = 0
    move: int = 0
    armour: int = 0
    hits: int = 0
    melee: Printed = ""

    @property
    def needs_facing(self) -> bool:
        return self.arc == 180


class Catalogue(Model):
    purse: Purse
    clans: dict[str, Clan]
    oddboyz: dict[str, Oddboy]
    kinds: dict[str, Kind]
    gear: dict[str, Gear]
    hazards: dict[str, Harm]
    traits: dict[str, str]

    def kinds_of(self, group: str) -> list[Kind]:
        return [kind for kind in self.kinds.values() if kind.group == group]

    def gear_of(self, group: str) -> list[Gear]:
        return [gear for gear in self.gear.values() if gear.group == group]


def load_catalogue() -> Catalogue:
    raw: dict[str, Any] = {}
    for path in sorted(bundled().glob("resources/clan-wars/*.toml")):
        raw |= tomli.loads(path.read_text(encoding="utf-8"))
    for section in raw.values():
        for entry_id, entry in section.items():
            if isinstance(entry, dict):
                entry["id"] = entry_id
    return Catalogue.model_validate(raw)
