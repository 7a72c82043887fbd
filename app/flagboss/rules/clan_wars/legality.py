"""Every restriction on a tribe. The app advises, and an illegal tribe can still fight."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from flagboss.content.clan_wars.catalogue import WEAPONS, Catalogue, Gear, teef
from flagboss.rules.clan_wars.profile import Profile, profile
from flagboss.rules.clan_wars.tribe import GROT, ORK, Item, Member, Tribe, names
from flagboss.rules.core.words import many

GROTS_A_RUNTHERD = 2
FITS = {
    "boy": ("melee", "gun", "eavy", "bitz"),
    "bot": ("melee", "gun", "eavy"),
    "kart": ("ardpoint", "gubbinz"),
}
"""The groups of gear that each group of members can be bought."""


@dataclass(frozen=True)
class Problem:
    text: str
    member: str = ""


def problems(catalogue: Catalogue, tribe: Tribe) -> list[Problem]:
    found = [Problem(text) for text in (*_purse(catalogue, tribe), *number_faults(catalogue, tribe.members))]
    called = names(catalogue, tribe)
    for member in tribe.members:
        faults = member_faults(catalogue, tribe.clan, member)
        found += (Problem(f"{called[member.id]}: {fault}", member.id) for fault in faults)
    return found


def _purse(catalogue: Catalogue, tribe: Tribe) -> Iterator[str]:
    purse, kept = tribe.purse, tribe.kept_for_promotion
    if purse.waagh < 0:
        yield f"Overspent by {-purse.waagh} Waagh."
    elif purse.waagh < kept:
        yield f"{kept - purse.waagh} Waagh that was earned for promotion has gone on something else."
    if purse.teef < 0:
        yield f"Overspent by {teef(-purse.teef)}."
    if catalogue.clans[tribe.clan].trait != "exchange" and any(e.sort == "exchange" for e in tribe.ledger):
        yield "Only Bad Moons trade Waagh for Teef."


def number_faults(catalogue: Catalogue, members: Sequence[Member]) -> Iterator[str]:
    kinds = Counter(member.kind for member in members)
    oddboyz = Counter(member.oddboy for member in members if member.oddboy)
    orks = sum(number for kind, number in kinds.items() if "tough" in catalogue.kinds[kind].traits)
    herders = sum(number for odd, number in oddboyz.items() if "herd" in catalogue.oddboyz[odd].traits)
    if kinds[GROT] > (room := orks + GROTS_A_RUNTHERD * herders):
        yield f"{many(kinds[GROT], 'Grot')}, with room for {room}: 1 for each Ork, 2 more for a Runtherd."
    if (odd := oddboyz.total()) > orks - odd:
        yield f"{many(odd, 'Oddboy', 'Oddboyz')} and {many(orks - odd, 'regular Ork')}: each needs one."
    for kind in catalogue.kinds_of("bot"):
        if kinds[kind.id] > (room := kind.per_keeper * sum(oddboyz[each] for each in kind.keepers)):
            keepers = " or ".join(catalogue.oddboyz[each].name for each in kind.keepers)
            have = many(kinds[kind.id], kind.name)
            yield f"{have}, with room for {room}: {kind.per_keeper} for each {keepers}."


def member_faults(catalogue: Catalogue, clan: str, member: Member) -> list[str]:
    shape = profile(catalogue, member)
    kind, faults = shape.kind, []
    if kind.only not in ("", clan):
        faults.append(f"Only {catalogue.clans[kind.only].name} have a {kind.name}.")
    if kind.group == "boy" and not any(not weapon.mount for weapon in shape.weapons):
        faults.append("Needs a weapon.")
    for item in member.items:
        faults += _item(catalogue, member, shape, item)
    for gear_id, number in Counter(item.gear for item in member.items).items():
        gear = catalogue.gear[gear_id]
        if gear.group in ("bitz", "gubbinz") and number > gear.most:
            faults.append(f"No more than {gear.most} {gear.name}.")
    faults += {"boy": _boy, "bot": _bot, "kart": _kart}[kind.group](member, shape)
    return list(dict.fromkeys(faults))


def _item(catalogue: Catalogue, member: Member, shape: Profile, item: Item) -> Iterator[str]:
    gear, held = catalogue.gear[item.gear], catalogue.gear.get(item.holds)
    if gear.group not in FITS[shape.kind.group]:
        yield _misplaced(gear, shape)
    elif gear.group == "bitz":
        yield from _bitz(catalogue, member, shape, gear, item)
    elif gear.group == "ardpoint" and "no-mounts" in shape.traits:
        yield f"A {shape.kind.name} takes no mounted weapons."
    if gear.holds and (held.group != gear.holds if held else gear.group == "bitz"):
        yield f"{gear.name} takes one {WEAPONS[gear.holds]}" + (f", not {held.name}." if held else ".")
    if gear.needs_facing and held and not item.facing:
        yield f"{gear.name} needs a facing: front, left or right."


def _misplaced(gear: Gear, shape: Profile) -> str:
    if gear.group == "mega" or (gear.group in WEAPONS and shape.kind.group == "kart"):
        return (
            f"{gear.name} is not for a Kart."
            if gear.group == "melee"
            else f"{gear.name} needs a Kart's 'Ardpoint."
        )
    return f"{gear.name} is only for {'Nobz, Bosses and Oddboyz' if gear.group == 'bitz' else 'Kartz'}."


def _bitz(catalogue: Catalogue, member: Member, shape: Profile, gear: Gear, item: Item) -> Iterator[str]:
    if gear.only and gear.only != member.oddboy:
        yield f"{gear.name} is only for a {catalogue.oddboyz[gear.only].name}."
    elif not (member.oddboy or "leader" in shape.traits):
        yield f"{gear.name} is only for Nobz, Bosses and Oddboyz."
    if "storma" in gear.traits and {"heavy", "big"} & set(shape.traits):
        yield f"{gear.name} cannot lift a Heavy or Big Boy."
    if "kustom" in gear.traits and item.holds not in kustom_choices(shape):
        yield f"{gear.name} needs one of his weapons that has a white die."


def kustom_choices(shape: Profile) -> list[str]:
    with_white = (each.gear.id for each in shape.weapons if each.dice.white or "o" in each.gear.dice)
    return list(dict.fromkeys(with_white))


def _boy(member: Member, shape: Profile) -> Iterator[str]:
    for weapon in (each for each in shape.weapons if not each.mount):
        gear, most = weapon.gear, shape.melee.count
        if gear.group == "eavy" and not (
            member.kind == ORK and (not member.oddboy or "eavy" in shape.traits)
        ):
            yield f"{gear.name} is only for Orks, Kommandoz and Mekboyz."
        elif weapon.dice.count > most and not {member.kind, member.oddboy} & set(gear.spared):
            yield f"{gear.name} rolls {weapon.dice.count} dice, and his base melee only {most}."


def _bot(member: Member, shape: Profile) -> Iterator[str]:
    kind = shape.kind
    groups = Counter(weapon.gear.group for weapon in shape.weapons)
    for arms in kind.arms:
        if sum(groups.pop(group, 0) for group in arms.groups) > arms.most:
            yield f"No more than {arms.most} {' or '.join(WEAPONS[each] + 's' for each in arms.groups)}."
    for group in groups.keys() & FITS["bot"]:
        yield f"A {kind.name} takes no {WEAPONS[group]}."


def _kart(member: Member, shape: Profile) -> Iterator[str]:
    if (short := -shape.seats["open"]) > 0:
        yield f"Its 'Ardpoints take {many(short, 'space')} more than it has."
    elif shape.traits.count("closes") > max(shape.seats["closed"] - shape.kind.closed, 0):
        yield "An 'Ard Top has no open space left to close."
