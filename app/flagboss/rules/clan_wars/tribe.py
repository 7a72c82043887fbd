"""A tribe: who is in it, what they carry, and the ledger of its Waagh and Teef."""

from collections import Counter
from typing import Literal

from pydantic import Field

from flagboss.content.clan_wars.catalogue import Catalogue, Purse
from flagboss.content.model.figures import Model, Name
from flagboss.rules.core.ids import new_id

GAME = "clan-wars"
GROT, ORK = "grot", "ork"
FACINGS = ("front", "left", "right")
MOST_MEMBERS, MOST_ITEMS = 200, 60


class Item(Model):
    gear: str
    holds: str = ""
    """The weapon on an 'Ardpoint or in a Kombi-Weppon, or the one that a Kustom Shoota improves."""
    facing: str = ""
    paid: int = 0
    """What it will sell for."""


class Member(Model):
    """A Boy, a Bot or a Kart."""

    id: str = Field(default_factory=new_id)
    kind: str
    name: Name = ""
    oddboy: str = ""
    items: tuple[Item, ...] = ()


class Entry(Model):
    """A line of the ledger."""

    what: str
    waagh: int = 0
    teef: int = 0
    sort: Literal["income", "exchange", "trade"] = "income"
    promotion: bool = False
    """Earned for promotions only, or spent on one."""
    fight: str = ""
    """The id of the fight that earned it."""


class Tribe(Model):
    id: str = Field(default_factory=new_id)
    name: Name = ""
    clan: str
    members: tuple[Member, ...] = ()
    stikkbomz: tuple[Item, ...] = ()
    ledger: tuple[Entry, ...] = ()
    earlier_fights: int = 0
    """Those that it fought before it came to the app."""

    @property
    def title(self) -> str:
        return self.name or "Unnamed tribe"

    @property
    def purse(self) -> Purse:
        return Purse(waagh=sum(e.waagh for e in self.ledger), teef=sum(e.teef for e in self.ledger))

    @property
    def fights(self) -> int:
        return self.earlier_fights + len({entry.fight for entry in self.ledger if entry.fight})

    @property
    def kept_for_promotion(self) -> int:
        """The Goffs' extra Waagh that no promotion has used yet."""
        kept = 0
        for entry in self.ledger:
            if entry.promotion:
                kept = max(kept + entry.waagh, 0)
        return kept

    def is_known_to(self, catalogue: Catalogue) -> bool:
        items = [*self.stikkbomz, *(item for member in self.members for item in member.items)]
        return (
            self.clan in catalogue.clans
            and all(m.kind in catalogue.kinds and m.oddboy in ("", *catalogue.oddboyz) for m in self.members)
            and all(each in catalogue.gear for item in items for each in (item.gear, item.holds or item.gear))
        )

    def member(self, member_id: str) -> Member:
        return next(each for each in self.members if each.id == member_id)


def rank_name(catalogue: Catalogue, member: Member) -> str:
    return (catalogue.oddboyz[member.oddboy] if member.oddboy else catalogue.kinds[member.kind]).name


def names(catalogue: Catalogue, tribe: Tribe) -> dict[str, str]:
    """Each member's name, by id. Those who would share a name are numbered."""
    plain = {each.id: each.name or rank_name(catalogue, each) for each in tribe.members}
    total, seen = Counter(plain.values()), Counter[str]()
    for member_id, name in plain.items():
        seen[name] += 1
        plain[member_id] = f"{name} {seen[name]}" if total[name] > 1 else name
    return plain


def item_name(catalogue: Catalogue, item: Item) -> str:
    facing = f" ({item.facing})" if item.facing else ""
    held = f" with {catalogue.gear[item.holds].name}" if item.holds else ""
    return f"{catalogue.gear[item.gear].name}{facing}{held}"
