"""Makes data sheets of unit profiles."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from flagboss import limits
from flagboss.content.model.units import Unit, UnitType
from flagboss.exchange.battlescribe.catalogue.abilities import bare, number_of, void_shields_in, wounds_in
from flagboss.exchange.battlescribe.catalogue.conversion import Conversion, prose
from flagboss.exchange.battlescribe.catalogue.entries import Entry, Profile
from flagboss.exchange.battlescribe.catalogue.weapon_text import (
    Reading,
    penetration,
    profile_weapon,
    unit_weapons,
)
from flagboss.exchange.battlescribe.catalogue.weapons import (
    IGNORES_COVER,
    add_profile_weapon,
    add_rules,
    add_weapon,
)
from flagboss.exchange.names import key

TYPES: dict[str, UnitType] = {
    "titan": "titan",
    "praetorian": "super-heavy",
    "superheavy": "super-heavy",
    "knight": "super-heavy",
    "infantry": "infantry",
    "cavalry": "cavalry",
    "walker": "walker",
    "light artillery": "artillery",
}
"""The first that a profile's type names. Skimmers, flyers and heavy artillery are vehicles."""
NOT_GIVEN = re.compile(r"(?i)(n[/.]?a\.?|none|-)?")
SAVE = re.compile(r"(?i)\d\+(, \d\+ fixed| fixed.*)?")
CAF = re.compile(r"([+-]?)(\d{1,2})\+?")
MORALE = re.compile(r"\+?([1-6])\+?")
POINT_DEFENCE = re.compile(r"(?i)point defen[cs]e \((\d{1,2})\)")
STAND_IN_SAVE = "1+ all round"
"""For a Praetorian, whose save is on a hit template that no catalogue has."""


def usual_abilities(cards: Iterable[Entry]) -> dict[str, frozenset[str]]:
    """Abilities are on a model's entry, so one profile may stand for several data sheets."""
    seen: dict[str, Counter[frozenset[str]]] = defaultdict(Counter)
    for entry in (each for card in cards for each in card.walk()):
        if entry.model:
            seen[entry.model.id][_ability_ids(entry)] += 1
    return {profile: counts.most_common(1)[0][0] for profile, counts in seen.items()}


def morale_of(profile: Profile) -> int | None:
    found = MORALE.fullmatch(profile["morale"])
    return int(found[1]) if found else None


def is_machine(entry: Entry) -> bool:
    return bool(entry.model and re.search(r"(?i)titan|praetorian", entry.model["type"]))


def fixed_weapons(entry: Entry) -> list[Entry]:
    """The weapons that a model always has, of those that are entries of their own."""
    offered = (each for child in entry.children for each in (child.children if child.is_group else [child]))
    return [each for each in offered if each.is_weapon and each.least and not each.points]


def add_unit(made: Conversion, entry: Entry, profile: Profile, armed_with: Entry | None = None) -> str:
    """The id of the model's data sheet. `armed_with` is a further weapon that was chosen for it."""
    ours = None if armed_with else made.our_units.get(key(entry.name))
    return ours or add_own_unit(made, entry, profile, armed_with)


def add_own_unit(made: Conversion, entry: Entry, profile: Profile, armed_with: Entry | None = None) -> str:
    """As `add_unit`, with the catalogue's figures even if we ship that data sheet."""
    usual = _ability_ids(entry) == made.usual_abilities.get(profile.id)
    name = profile.name if usual or key(entry.name) == key(profile.name) else entry.name
    theirs = profile.id if usual else f"{profile.id} {name} {' '.join(sorted(_ability_ids(entry)))}"
    if armed_with:
        name, theirs = f"{name} ({armed_with.name})"[: limits.NAME_LENGTH], f"{theirs} {armed_with.id}"
    unit_id = made.id_of("units", theirs, name)
    if unit_id in made.sections["units"]:
        return unit_id
    names = [each.name for each in entry.abilities]
    own = [*fixed_weapons(entry), *([armed_with] if armed_with else [])]
    weapons = [*(add_profile_weapon(made, each) for each in own), *_weapons(made, profile, names)]
    figures = _Figures(made, profile, name, unit_id)
    rules = list(add_rules(made, entry.abilities))
    if profile.is_off_table:
        rules.append("no-orders")
    # A war machine's shields are on its datacard.
    shields = 0 if is_machine(entry) else void_shields_in(names, profile["special rules"])
    if shields and "void-shields" not in rules:
        rules.append("void-shields")
    made.make(
        "units",
        Unit,
        id=unit_id,
        name=name,
        race=made.race.id,
        type=next((ours for word, ours in TYPES.items() if word in profile["type"].lower()), "vehicle"),
        move=figures.move(),
        save=figures.save(all_round="All-Around Armour" in names),
        caf=figures.caf(),
        weapons=tuple(dict.fromkeys(weapons)),
        rules=tuple(rules),
        wounds=wounds_in(names, profile["special rules"]),
        void_shields=shields,
        carries=number_of("Transport", names),
        note=prose(*_notes(profile)),
        sources=figures.sources,
    )
    return unit_id


def _ability_ids(entry: Entry) -> frozenset[str]:
    return frozenset(each.id for each in entry.abilities)


def _notes(profile: Profile) -> Iterator[str]:
    for figure in ("mind", "instinctive behaviour"):
        if profile[figure]:
            yield f"{figure.capitalize()}: {profile[figure]}."
    yield profile["special rules"]


def _weapons(made: Conversion, profile: Profile, abilities: Sequence[str]) -> Iterator[str]:
    """Those in the profile's own text, then its point defence."""
    if profile.is_off_table:
        weapons, shared = [profile_weapon(profile, profile.name)], "One Shot"
    else:
        weapons, shared = unit_weapons(profile["weapons"]), _for_every_weapon(profile, abilities)
    namesakes = Counter[str]()
    for modes in weapons:
        name = modes[0].name
        namesakes[name] += 1
        if namesakes[name] > 1:
            name = f"{name} {namesakes[name]}"
            modes = [replace(each, name=name) for each in modes]
        weapon_id = made.id_of("weapons", f"{profile.id} {name}", f"{profile.name[:30]} {name}")
        if weapon_id not in made.sections["weapons"]:
            add_weapon(made, weapon_id, modes, shared, owner=profile.name)
        yield weapon_id
    if found := POINT_DEFENCE.search(" ".join((*abilities, profile["weapons"]))):
        weapon_id = made.id_of("weapons", found[0], f"point defence {found[1]}")
        gun = Reading("Point Defence", found[0], "15cm", found[1], "6+", "0", "direct")
        add_weapon(made, weapon_id, [gun], rules=("point-defence",))
        yield weapon_id


def _for_every_weapon(profile: Profile, abilities: Sequence[str]) -> str:
    """A model's ability is for all its weapons, unless the text of one claims it."""
    claimed = {
        "Ignores Cover": IGNORES_COVER.search(profile["weapons"]),
        "Penetrating": penetration(profile["weapons"]),
    }
    return ", ".join(each for each in abilities if not claimed.get(bare(each), True))


class _Figures:
    """Reads a profile's move, save and CAF, and keeps as text any that it cannot."""

    def __init__(self, made: Conversion, profile: Profile, name: str, unit_id: str) -> None:
        self.made, self.profile, self.name, self.unit_id = made, profile, name, unit_id
        self.sources: dict[str, str] = {}

    def move(self) -> str:
        move = self._text("move")
        return "-" if NOT_GIVEN.fullmatch(move) else re.sub(r"^(\d+)\s*(xm|cn|c)?$", r"\1cm", move)

    def save(self, all_round: bool) -> str:
        save, kind = self._text("save"), self.profile["type"].lower()
        if NOT_GIVEN.fullmatch(save):
            return "None"
        if SAVE.fullmatch(save):
            return save.lower() + (" all round" if all_round or "praetorian" in kind else "")
        if "titan" in kind:
            return "Template"
        if "praetorian" in kind:
            self.sources["save"] = "stand-in"
            self._remark("save", f"the catalogue has no hit template, so it saves on {STAND_IN_SAVE}")
            return STAND_IN_SAVE
        self._remark("save", "its save is kept as text, so none is rolled")
        return save

    def caf(self) -> str:
        caf = self._text("caf")
        if found := CAF.fullmatch(caf):
            return f"{found[1] or '+'}{found[2]}" if int(found[2]) else "0"
        if NOT_GIVEN.fullmatch(caf):
            return "0"
        self._remark("caf", "its CAF is kept as text, and counts as 0")
        return caf

    def _text(self, figure: str) -> str:
        return " ".join(self.profile[figure].replace("−", "-").split())[: limits.NAME_LENGTH - 20]

    def _remark(self, figure: str, text: str) -> None:
        self.made.remark(self.name, text, self.profile[figure], ("units", self.unit_id))
