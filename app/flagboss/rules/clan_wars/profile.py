"""A member's figures, with all that its gear adds."""

from dataclasses import dataclass, replace

from flagboss.content.clan_wars.catalogue import WEAPONS, Catalogue, Gear, Kind
from flagboss.content.clan_wars.handful import Handful, handful
from flagboss.content.model.figures import minus
from flagboss.rules.clan_wars.tribe import Member, Tribe, rank_name
from flagboss.rules.core.words import many


@dataclass(frozen=True)
class Weapon:
    slot: str
    """Tells it from a twin."""
    gear: Gear
    dice: Handful
    mount: str = ""
    once: bool = False

    @property
    def name(self) -> str:
        return self.gear.name

    @property
    def melee_dice(self) -> Handful:
        return handful(self.gear.melee_dice) if self.gear.melee_dice else self.dice

    @property
    def shoots(self) -> bool:
        return self.gear.group != "melee" or "chuck" in self.gear.traits

    @property
    def strikes(self) -> bool:
        return not self.mount and (self.gear.group == "melee" or "pistol" in self.gear.traits)


@dataclass(frozen=True)
class Profile:
    kind: Kind
    rank: str
    move: str
    armour: int
    hits: int
    melee: Handful
    weapons: tuple[Weapon, ...]
    traits: tuple[str, ...]
    """Its kind's, its Oddboy's and its gear's, once for each."""
    seats: dict[str, int]
    """A Kart's spaces, by the keys of `SEATS`. Too much gear makes one negative."""
    notes: tuple[str, ...]

    @property
    def figures(self) -> dict[str, str]:
        rider = "rider" in self.traits
        armour, hits = ("Rider's", "Rider's +1") if rider else (str(self.armour), str(self.hits))
        return {"Move": self.move, "Armour": armour, "Hits": hits, "Melee": self.melee.words}

    @property
    def seating(self) -> str:
        driva = [f"Driva ({self.kind.driva})"] if self.kind.driva else []
        rest = (f"{n} {SEATS[seat].lower()}" for seat, n in self.seats.items() if n and seat != "driva")
        return minus(", ".join((*driva, *rest)))


SEATS = {
    "driva": "Driva",
    "open-crew": "Open crew",
    "closed-crew": "Closed crew",
    "open": "Open",
    "closed": "Closed",
}


def profile(catalogue: Catalogue, member: Member) -> Profile:
    kind, oddboy = catalogue.kinds[member.kind], catalogue.oddboyz.get(member.oddboy)
    gear = [catalogue.gear[item.gear] for item in member.items]
    melee = sum((handful(each.melee) for each in gear), handful(kind.melee))
    weapons = _weapons(catalogue, member, melee)
    burdened = kind.group == "boy" and any(each.group == "eavy" for each in gear)
    faster = sum(each.move for each in gear) - (1 if burdened else 0)
    sources = [kind, *filter(None, [oddboy]), *gear]
    traits = [trait for each in sources for trait in each.traits]
    traits += ["grabby" for weapon in weapons if "grabby" in weapon.gear.traits]
    notes = (
        kind.text,
        oddboy.text if oddboy else "",
        *(catalogue.traits.get(trait, "") for trait in kind.traits),
        many(kind.shoutin, "more Shoutin' card") + "." if kind.shoutin else "",
    )
    return Profile(
        kind,
        rank_name(catalogue, member),
        str(int(kind.move) + faster) if kind.move.isdigit() else kind.move,
        max([kind.armour, *(each.armour for each in gear)]),
        kind.hits + sum(each.hits for each in gear),
        melee,
        weapons,
        tuple(traits),
        _seats(kind, gear) if kind.group == "kart" else {},
        tuple(filter(None, notes)),
    )


def _weapons(catalogue: Catalogue, member: Member, melee: Handful) -> tuple[Weapon, ...]:
    kustom = [item.holds for item in member.items if "kustom" in catalogue.gear[item.gear].traits]
    weapons = []
    for slot, item in enumerate(member.items):
        bought = catalogue.gear[item.gear]
        gear = catalogue.gear[item.holds] if bought.holds and item.holds else bought
        if not (gear.dice or gear.group in WEAPONS):
            continue
        dice = replace(melee, plus=0) if "base-dice" in gear.traits else handful(gear.dice)
        if gear.id in kustom and dice.white:
            kustom.remove(gear.id)
            dice += Handful(white=-1, red=1)
        facing = item.facing or ("front" if bought.arc == 90 else "")
        arc = f", {bought.arc}° {facing}".rstrip() if bought.arc else ""
        mount = bought.name + arc if gear is not bought else ""
        weapons.append(Weapon(str(slot), gear, dice, mount, "once" in (*gear.traits, *bought.traits)))
    return tuple(weapons)


def _seats(kind: Kind, gear: list[Gear]) -> dict[str, int]:
    """A mount takes open space before closed, and an 'Ard Top closes what is left."""
    spare = kind.open + sum(each.space for each in gear)
    taken = min(max(-spare, 0), kind.closed)
    tops = min(sum("closes" in each.traits for each in gear), max(spare, 0))
    return {
        "driva": int(bool(kind.driva)),
        "open-crew": sum(each.crew == "open" for each in gear),
        "closed-crew": sum(each.crew == "closed" for each in gear),
        "open": spare + taken - tops,
        "closed": kind.closed - taken + tops,
    }


def shoutin_cards(catalogue: Catalogue, tribe: Tribe) -> int:
    """Those that its Boyz and clan add to what the scenario gives."""
    profiles = [profile(catalogue, member) for member in tribe.members]
    own = sum(each.kind.shoutin + each.traits.count("shoutin") for each in profiles)
    return own + 1 if catalogue.clans[tribe.clan].trait == "shoutin" else own


def gear_line(gear: Gear, dice: Handful | None = None, brief: bool = False) -> str:
    """Its figures and what it does, in one line."""
    rolled = (dice or handful(gear.dice)).words
    figures = [
        rolled,
        gear.graze and f"graze {gear.graze}",
        gear.fail and f"fail {gear.fail}",
        f'{gear.reach}"' if gear.reach else "",
    ]
    if gear.arc:
        crew = f"{gear.crew} crew for {many(-gear.space, 'space')}" if gear.crew else "the Driva fires it"
        figures = [f"Any {WEAPONS[gear.holds]}", f"{gear.arc}°" + (" front" if gear.arc == 90 else ""), crew]
    return " · ".join(filter(None, (*figures, "" if brief else gear.text)))
