"""Makes datacards for Titans and Praetorians. A catalogue has their weapons, but no hit templates."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from flagboss.content.model.datacards import Datacard, Location, Mount, Option, Shields
from flagboss.content.model.races import slug
from flagboss.exchange.battlescribe.catalogue.abilities import void_shields_in
from flagboss.exchange.battlescribe.catalogue.conversion import Conversion
from flagboss.exchange.battlescribe.catalogue.entries import Entry, Profile
from flagboss.exchange.battlescribe.catalogue.units import add_own_unit, fixed_weapons
from flagboss.exchange.battlescribe.catalogue.weapons import add_profile_weapon
from flagboss.exchange.names import Names, key
from flagboss.rules.epic.army.custom_titan import WEAPON_MOUNTS, titan_datacard

PLACES = {
    "arm": "arm",
    "carapace": "carapace",
    "wing": "wing",
    "turret": "turret",
    "centerline": "belly",
    "head": "head",
    "tail": "tail",
    "miscellaneous": "banner",
}
"""From a word in the name of a group of weapons to our word for its mounts."""
MOST_MOUNTS = 6
"""For one group of weapons."""
POWER_FIELDS = re.compile(r"(?i)\b((?:D[36] ?\+ ?)?\d{1,2}) power fields")


@dataclass(frozen=True)
class _Rack:
    """So many mounts that take the same weapons."""

    place: str
    """Empty if the catalogue does not say where they are."""
    mounts: int
    weapons: tuple[Entry, ...]


def add_machine(made: Conversion, entry: Entry, profile: Profile) -> str:
    """The id of its datacard, which is ours or a copy of ours if we ship that machine."""
    racks, ours = list(_racks(entry)), _namesake(made, entry, profile)
    if ours and (made.shipped.units[ours.unit].race == made.race.id or not racks):
        _offer_more(made, ours, racks)
        return ours.id
    datacard_id = made.id_of("datacards", profile.id, profile.name)
    if datacard_id not in made.sections["datacards"]:
        datacard = (
            _refitted(made, ours, racks) if ours else _stand_in(made, entry, profile, racks, datacard_id)
        )
        made.make("datacards", Datacard, **dict(datacard) | {"id": datacard_id})
    return datacard_id


def _namesake(made: Conversion, entry: Entry, profile: Profile) -> Datacard | None:
    names = {key(entry.name), key(profile.name)}
    usual = (each for each in made.shipped.datacards.values() if not each.replaces)
    return next((each for each in usual if key(each.name) in names), None)


def _racks(entry: Entry) -> Iterator[_Rack]:
    fixed = fixed_weapons(entry)
    for child in entry.children:
        offered = child.children if child.is_group else (child,)
        weapons = tuple(
            replace(each, name=each.name.removeprefix(f"{entry.name} "))
            for each in offered
            if each.is_weapon and each not in fixed
        )
        if weapons:
            words = re.findall(r"[a-z]+", child.name.lower())
            place = next((ours for word, ours in PLACES.items() if {word, f"{word}s"} & {*words}), "")
            yield _Rack(place, min(child.most or child.least or 1, MOST_MOUNTS), weapons)


def _mounts_of(datacard: Datacard, rack: _Rack) -> list[Mount]:
    if rack.place:
        words = {rack.place, "top"} if rack.place == "carapace" else {rack.place}
        return [each for each in datacard.mounts if words & {*slug(f"{each.id} {each.name}").split("-")}]
    return [mount for mount in datacard.mounts if not mount.required][: rack.mounts]


def _option(made: Conversion, weapon: Entry, ours: str | None = None) -> Option:
    weapon_id = ours or add_profile_weapon(made, weapon)
    return Option(weapon=weapon_id, points=round(weapon.points), source="netepic")


def _offer_more(made: Conversion, ours: Datacard, racks: Sequence[_Rack]) -> None:
    """Adds to a shipped machine the weapons that it lacks. Those that it has keep our figures and prices."""
    names = Names(made.shipped)
    for rack in racks:
        mounts = _mounts_of(ours, rack)
        for weapon in rack.weapons:
            known = names.loose_part(ours, weapon.name)
            if known and any(mount.option(known) for mount in ours.mounts):
                continue
            if not mounts:
                made.remark(ours.name, f"our card has no mount for the {weapon.name}, so it is left out")
            for mount in mounts:
                option = _option(made, weapon, known)
                made.more_options.setdefault(ours.id, {}).setdefault(mount.id, {})[option.weapon] = option


def _refitted(made: Conversion, ours: Datacard, racks: Sequence[_Rack]) -> Datacard:
    """Our template and tables, with the catalogue's weapons and prices."""
    names, mounts, spare = Names(made.shipped), {mount.id: mount for mount in ours.mounts}, []
    for rack in racks:
        options = tuple(_option(made, each, names.part(ours, each.name)) for each in rack.weapons)
        places = _mounts_of(ours, rack)
        for mount in places:
            # Our own option may carry a second weapon, or weaken a save.
            priced = (
                (mount.option(each.weapon) or each).model_copy(update={"points": each.points})
                for each in options
            )
            mounts[mount.id] = mount.model_copy(update={"options": tuple(priced)})
        spare += [(rack.place or "weapon", options)] * (rack.mounts - len(places))
    return _with_hidden_mounts(
        ours.model_copy(update={"mounts": tuple(mounts.values()), "price_step": 0}), spare
    )


def _stand_in(
    made: Conversion, entry: Entry, profile: Profile, racks: Sequence[_Rack], datacard_id: str
) -> Datacard:
    unit = add_own_unit(made, entry, profile)
    plain = Datacard(id=datacard_id, name=profile.name, unit=unit, source="netepic")
    plain = plain.model_copy(update={"shields": _shields(made, entry, profile, unit)})
    mounts = [
        (rack.place or "weapon", tuple(_option(made, each) for each in rack.weapons))
        for rack in sorted(racks, key=lambda rack: rack.place not in ("arm", ""))
        for _ in range(rack.mounts)
    ]
    if made.sections["units"][unit].type != "titan":
        return _with_hidden_mounts(plain.model_copy(update={"figure": "leviathan"}), mounts)
    _give_rule(made, unit, "titan")
    made.remark(profile.name, "its hit template is a stand-in", place=("datacards", datacard_id))
    sheet = made.sections["units"][unit]
    if "holo-field" in sheet.rules:
        plain = plain.model_copy(update={"figure": "slender-titan"})
    shown = mounts[: len(WEAPON_MOUNTS)]
    titan = titan_datacard(plain, [options[0].weapon for _, options in shown])
    armed = tuple(
        mount.model_copy(update={"options": options, "required": False, "name": _renamed(mount.name, place)})
        for mount, (place, options) in zip(titan.mounts, shown, strict=True)
    )
    return _with_hidden_mounts(titan.model_copy(update={"mounts": armed}), mounts[len(shown) :])


def _renamed(mount: str, place: str) -> str:
    """An Eldar Titan has wings where the stand-in has a carapace."""
    return mount.replace("carapace", "wing") if place == "wing" else mount


def _with_hidden_mounts(datacard: Datacard, more: Sequence[tuple[str, tuple[Option, ...]]]) -> Datacard:
    """With further mounts, which no square of its template shows."""
    mounts, locations = list(datacard.mounts), list(datacard.locations)
    tables = (each.table for each in locations if datacard.mount(each.id))
    table = next(tables, "weapon-damage")
    for place, options in more:
        taken = {each.id for each in mounts} | {each.id for each in locations}
        names = (place.capitalize(), *(f"{place.capitalize()} {n}" for n in range(2, len(taken) + 3)))
        name = next(each for each in names if slug(each) not in taken)
        mounts.append(Mount(id=slug(name), name=name, arc="As its weapon", options=options))
        if datacard.views:
            locations.append(Location(id=slug(name), name=name, short=name, save=2, table=table))
    return datacard.model_copy(update={"mounts": tuple(mounts), "locations": tuple(locations)})


def _shields(made: Conversion, entry: Entry, profile: Profile, unit_id: str) -> Shields | None:
    """They may be an ability, or only words in the profile. The data sheet gains their rule."""
    abilities, note = [each.name for each in entry.abilities], profile["special rules"]
    if void := void_shields_in(abilities, note):
        shields, rule = Shields(kind="void", number=str(void), source="netepic"), "void-shields"
    elif found := POWER_FIELDS.search(" ".join((*abilities, note))):
        number = found[1].replace(" ", "")
        shields, rule = Shields(kind="power", number=number, source="netepic"), "power-fields"
    else:
        return None
    _give_rule(made, unit_id, rule)
    return shields


def _give_rule(made: Conversion, unit_id: str, rule: str) -> None:
    unit = made.sections["units"][unit_id]
    made.sections["units"][unit_id] = unit.model_copy(
        update={"rules": tuple(dict.fromkeys((*unit.rules, rule)))}
    )
