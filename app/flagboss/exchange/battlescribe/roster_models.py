"""Finds the models in a roster's entry, and turns their profiles into data sheets."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from flagboss import limits
from flagboss.exchange.battlescribe.roster_file import Profile, Selection
from flagboss.rules.epic.army.custom import MOST_WEAPONS, NOTE_LENGTH

Figures = dict[str, Any]
TYPES = {
    "titan": "titan",
    "gargant": "titan",
    "praetorian": "super-heavy",
    "super": "super-heavy",
    "knight": "walker",
    "walker": "walker",
    "artillery": "artillery",
    "cavalry": "cavalry",
    "vehicle": "vehicle",
    "flyer": "vehicle",
    "floater": "vehicle",
    "skimmer": "vehicle",
}
# Our figure, and what the games call it.
MODEL_FIGURES = {"move": ("move", "m", "movement"), "save": ("save", "sv"), "caf": ("caf",)}
GUN_FIGURES = {
    "range": ("range", "rng"),
    "dice": ("attack dice", "atk", "attacks", "a"),
    "to_hit": ("to hit", "hit", "bs"),
    "save_mod": ("tsm", "save modifier", "ap"),
}
BARRAGE = re.compile(
    r"(?<!\d)(\d{0,3}d\d{1,3}(?:\+\d{1,3})?|\d{1,3}) ?(?:BP|SB)\b(?: \(?\d\+(?:\))?)?", re.IGNORECASE
)
SHOTS = re.compile(r"(?<![\w+])(\d{0,3}d\d{1,3}(?:\+\d{1,3})?|\d{1,3}) ?d (\d\+)", re.IGNORECASE)
SAVE_MOD = re.compile(r"\(([+-]?\d)\)|([+-]\d) ?TSM")


@dataclass(frozen=True)
class Found:
    """A number of like models in a roster."""

    selection: Selection
    profile: Profile | None

    @property
    def count(self) -> int:
        return self.selection.number


def models_in(entry: Selection, above: Sequence[Profile] = ()) -> list[Found]:
    """The models under an entry: selections that say so or have a Unit profile, with no models below."""
    if not entry.number:
        return []
    own = [profile for profile in entry.profiles if _is_unit(profile)]
    known = [*own, *above]
    below = [found for each in entry.selections for found in models_in(each, known)]
    if not below and entry.type == "unit":
        # Some catalogues list a squad's members as upgrades that carry weapons.
        armed = (each for each in entry.selections if not each.profiles and any(_weapon_profiles(each)))
        below = [Found(each, _profile_for(each, known)) for each in armed if own and each.selections]
    itself = Found(entry, _profile_for(entry, own or known))
    if below:
        return [itself, *below] if own and entry.type == "model" else below
    return [itself] if own or entry.type == "model" else []


def merged(models: Sequence[Found]) -> list[Found]:
    """Counts as one lot the models that a roster lists one by one, if they are armed alike."""
    lots: dict[str, Found] = {}
    for found in models:
        likeness = repr((found.profile, _equipment(found.selection)))
        if first := lots.get(likeness):
            found = Found(replace(first.selection, number=first.count + found.count), first.profile)
        lots[likeness] = found
    return list(lots.values())


def _equipment(selection: Selection) -> list[object]:
    return [(each.name, each.custom_name, each.profiles, each.rules) for each in selection.walk()]


def figure(profile: Profile | None, name: str) -> str:
    return (
        next((value for key, value in profile.figures.items() if key.lower() == name), "") if profile else ""
    )


def troops_figures(found: Found, entry: Selection, models: set[int], first: bool) -> tuple[Figures, bool]:
    """Figures for a `Troops`, and whether any had to be cut short.

    `models` are the ids of the selections that are models. Weapons that none holds go to the `first`.
    """
    selection, profile = found.selection, found.profile
    holders = [selection, entry] if first and id(entry) not in models else [selection]
    held = [each for holder in holders for each in _profiles(holder, models)]
    guns = [_gun_of_line(line) for line in figure(profile, "weapons").splitlines() if ":" in line]
    guns += [_gun(each) for each in {each.name: each for each in held if _is_weapon(each)}.values()]
    figures, rest = _sort_figures(profile, MODEL_FIGURES, skip=("type", "weapons", "morale"))
    rest += [line for line in figure(profile, "weapons").splitlines() if line and ":" not in line]
    rest += dict.fromkeys(each.name for each in held if not _is_weapon(each) and not _is_unit(each))
    rest += selection.rules
    if figures.get("save", "").upper() in ("N/A", "-"):
        del figures["save"]
    kind = f"{figure(profile, 'type')}|{' '.join(selection.categories or entry.categories)}".lower()
    words = (ours for part in kind.split("|") for word, ours in TYPES.items() if word in part)
    figures |= {
        "name": selection.custom_name if selection is not entry and selection.custom_name else selection.name,
        "count": found.count,
        "type": "infantry" if kind.startswith("infantry") else next(words, "infantry"),
        "note": "; ".join(dict.fromkeys(rest)),
    }
    cut = [_shorten(each) for each in (figures, *guns)]
    return figures | {"weapons": guns[:MOST_WEAPONS]}, any(cut) or len(guns) > MOST_WEAPONS


def _is_unit(profile: Profile) -> bool:
    return profile.type.lower() in ("unit", "model", "operative", "profile")


def _is_weapon(profile: Profile) -> bool:
    return "weapon" in profile.type.lower() or "ordnance" in profile.type.lower()


def _weapon_profiles(selection: Selection) -> Iterator[Profile]:
    return (profile for each in selection.walk() for profile in each.profiles if _is_weapon(profile))


def _profiles(selection: Selection, models: set[int]) -> Iterator[Profile]:
    """A selection's profiles and its upgrades', but not those of the models under it."""
    yield from selection.profiles
    for each in selection.selections:
        if id(each) not in models:
            yield from _profiles(each, models)


def _profile_for(selection: Selection, profiles: Sequence[Profile]) -> Profile | None:
    words = set(selection.name.lower().split())
    return max(profiles, key=lambda each: len(words & set(each.name.lower().split())), default=None)


def _sort_figures(
    profile: Profile | None, wanted: dict[str, tuple[str, ...]], skip: tuple[str, ...]
) -> tuple[Figures, list[str]]:
    """Those that a data sheet has a place for, and the rest as text for its note."""
    figures: Figures = {}
    rest = []
    for name, value in profile.figures.items() if profile else ():
        ours = next((ours for ours, theirs in wanted.items() if name.lower() in theirs), None)
        if ours and value and ours not in figures:
            figures[ours] = value
        elif value not in ("", "-", "N/A") and name.lower() not in skip:
            rest.append(value if name.lower() in ("special rules", "abilities") else f"{name} {value}")
    return figures, rest


def _gun(profile: Profile) -> Figures:
    figures, rest = _sort_figures(profile, GUN_FIGURES, skip=("shooting profile",))
    shooting, unread = _shooting(figure(profile, "shooting profile"))
    barrage = BARRAGE.search(f"{figures.get('dice')} {figures.get('to_hit')}")
    if barrage:
        figures |= {"dice": f"{barrage[1]} barrage pts", "to_hit": "-"}
    return {"name": profile.name, "dice": "-", **figures, **shooting, "note": "; ".join([*unread, *rest])}


def _gun_of_line(line: str) -> Figures:
    """NetEpic writes "Bolters : 50cm, 2d 5+ (-2)"."""
    name, _, rest = line.partition(":")
    reach, _, rest = rest.partition(",")
    shooting, unread = _shooting(rest)
    return {"name": name, "range": reach.strip() or "-", "dice": "-", **shooting, "note": "; ".join(unread)}


def _shooting(text: str) -> tuple[Figures, list[str]]:
    figures: Figures = {}
    if found := SHOTS.search(text[:NOTE_LENGTH]):
        figures = {"dice": found[1].upper(), "to_hit": found[2]}
    elif found := BARRAGE.search(text[:NOTE_LENGTH]):
        figures = {"dice": f"{found[1].upper()} barrage pts"}
    if mod := SAVE_MOD.search(text):
        figures["save_mod"] = mod[1] or mod[2]
    left = SAVE_MOD.sub("", text.replace(found[0], "") if found else text).strip(" ,.\n")
    return figures, [text.strip()] if left else []


def _shorten(figures: Figures) -> bool:
    figures["name"] = figures["name"].strip() or "Unnamed"
    cut = False
    for name, value in figures.items():
        if isinstance(value, str):
            most, value = NOTE_LENGTH if name == "note" else limits.NAME_LENGTH, " ".join(value.split())
            # A name that is too long is refused, with the limit, when the card is checked.
            short = name == "name" or len(value) <= most
            figures[name], cut = value if short else f"{value[: most - 1]}…", cut or not short
    return cut
