"""Makes weapons of what `weapon_text` has read."""

import re
from collections.abc import Sequence

from pydantic import ValidationError

from flagboss.content.model.races import id_within
from flagboss.content.model.units import SpecialRule, Weapon
from flagboss.exchange.battlescribe.catalogue.abilities import rule_for
from flagboss.exchange.battlescribe.catalogue.conversion import LONGEST_ID, Conversion, prose
from flagboss.exchange.battlescribe.catalogue.entries import Ability, Entry
from flagboss.exchange.battlescribe.catalogue.weapon_text import (
    Reading,
    penetration,
    profile_weapon,
    shots_a_battle,
)

GAME_SYSTEM = "netepic"
"""Stands for a race in the ids of the abilities that every race shares."""
LONGEST_NOTE = 100
"""A weapon's longer text becomes a special rule, since a table of weapons has no room for it."""
IGNORES_COVER = re.compile(r"(?i)ignores? cover")
FIGHT_DICE = re.compile(r"(?i)\+\s?(\d?)D6 (?:to )?CAF")


def add_rules(made: Conversion, abilities: Sequence[Ability]) -> tuple[str, ...]:
    """The id of each ability: our special rule, or else a reminder in the catalogue's words."""
    ids = []
    for ability in abilities:
        rule = rule_for(ability.name, made.shipped.rules)
        if not rule:
            common = id_within(GAME_SYSTEM, ability.name[:LONGEST_ID])
            rule = common if ability.common else made.id_of("rules", ability.id, ability.name)
            made.make("rules", SpecialRule, id=rule, name=ability.name, text=prose(ability.text))
        ids.append(rule)
    return tuple(dict.fromkeys(ids))


def add_profile_weapon(made: Conversion, entry: Entry) -> str:
    """A weapon that is an entry of its own, as a Titan's is."""
    profile = entry.profiles[0]
    weapon_id = made.id_of("weapons", entry.name + profile.id, entry.name)
    if weapon_id not in made.sections["weapons"]:
        said = ", ".join(each.name for each in entry.abilities)
        modes = profile_weapon(profile, _plain_name(entry.name))
        note, abilities = profile["special rules"], entry.abilities
        if len(note) > LONGEST_NOTE:
            note, abilities = "", (*abilities, Ability(profile.id, profile.name, note, common=False))
        add_weapon(made, weapon_id, modes, said, note, add_rules(made, abilities))
        made.sections["weapons"][weapon_id] = made.sections["weapons"][weapon_id].model_copy(
            update={"added_vp": entry.vp}
        )
    return weapon_id


def _as_alternative(mode: Reading) -> str:
    """For the note of the weapon, since a data sheet has room for only its first figures."""
    figures = (mode.range, mode.dice, mode.to_hit, f"save {mode.save_mod}")
    return f"Or {mode.mode}: {', '.join(each for each in figures if each not in ('-', mode.mode))}"


def _plain_name(name: str) -> str:
    """Without what army text would take for the next weapon, or for a mount."""
    return re.sub(r"[(),;]", "", name.replace(" / ", "/")) or name


def add_weapon(
    made: Conversion,
    weapon_id: str,
    modes: Sequence[Reading],
    abilities: str = "",
    note: str = "",
    rules: tuple[str, ...] = (),
    owner: str = "",
) -> None:
    """`abilities` names those that it has beside what its own text says. A further mode is a weapon too."""
    ids = [weapon_id, *(f"{weapon_id}-mode-{number}" for number in range(2, len(modes) + 1))]
    for mode_id, mode in zip(ids, modes, strict=True):
        said = f"{mode.note}, {abilities}"
        texts = (made.sections["rules"][each].text for each in rules if each in made.sections["rules"])
        fight = FIGHT_DICE.search(" ".join((mode.note, note, *texts)))
        others = map(_as_alternative, modes[1:] if mode_id == weapon_id else ())
        about = prose(*(part.rstrip(".") + "." for part in (mode.mode, mode.note, *others) if part), note)
        text = {"id": mode_id, "name": mode.name, "range": mode.range, "note": about.removesuffix(".")}
        doubt = mode.doubt
        try:
            weapon = made.make(
                "weapons",
                Weapon,
                **text,
                dice=mode.dice,
                to_hit=mode.to_hit,
                save_mod=mode.save_mod,
                way=mode.way,
                rules=(*rules, *mode.rules),
                ignores_cover=bool(IGNORES_COVER.search(said)),
                damage_bonus=penetration(said),
                shots=shots_a_battle(said),
                fight_dice=int(fight[1] or 1) if fight else 0,
                profile=mode.mode,
                profiles=tuple(ids[1:]) if mode_id == weapon_id else (),
            )
        except ValidationError:
            weapon = made.make("weapons", Weapon, **text | {"note": prose(mode.text, note)}, way="none")
            doubt = "its dice cannot be rolled, so it cannot be fired"
        if mode.range != "-":
            made.fired[mode_id] = weapon.way != "none"
        if doubt:
            made.remark(
                f"{mode.name} ({owner})" if owner not in ("", mode.name) else mode.name,
                doubt,
                mode.text,
                ("weapons", mode_id),
            )
