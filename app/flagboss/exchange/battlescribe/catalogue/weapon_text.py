"""Reads weapons as the catalogues type them: `Lascannon : 75cm, 2d 5+ (-1) - Turret` and the like."""

import re
from dataclasses import dataclass, replace

from flagboss import limits
from flagboss.exchange.battlescribe.catalogue.entries import Profile

LONGEST_LINE = 600
LONGEST_NAME = 40
RANGE = re.compile(
    r"""(?ix) \(? (?:
        minimum \s* \d+cm/\d+cm
      | (?:\d+cm \s* \+ \s*)? \d*d6x10cm
      | \d+ (?:-\d+)? \s* (?:c[mn]?|xm) \b
      | (?:unlimited \s+ in \s+)? los \b
      | special (?=,)
    ) [\s,:]*"""
)
TEMPLATE = re.compile(r"\b(?:LT|ST|SB|LB)\b|(?i:template|teardrop)")
FLAME = re.compile(r"\b[LS]T\b")
ARTILLERY_DIE = re.compile(r"(?i)\b2-10\s*(d|SB|BP)\b")
D3_HITS = re.compile(r"(?i)D3 hits")
BARRAGE = re.compile(r"(?i)\b(\d?D\d(?:\s*\+\s*\d{1,2})?|\d{1,2})\s*=?\s*(?:L?BP|SB|LB)\b")
ATTACK_DICE = re.compile(r"(?i)\b(\d{1,2})\s?d(?![a-z])(?!\d[^+])|^(D[36]),|^(\d{1,2}) (?=\d\+)")
TO_HIT = re.compile(r"(?<![\w+-])([1-6])\+(?!\d)|(?i:auto[ -]?hit)")
SAVE_MODIFIER = re.compile(r"\(([+-]?\d)[)_,]|([+-]\d)\s*(?:to )?TSM|(?<=\+ )(-\d)\)")
TIMES = re.compile(r"\b([2-4])x\s+")
SHOTS = re.compile(r"(?i)\b(one|two|\d{1,2}) shots?(?: per game|\s*(?:$|[,.;]))")
PENETRATING = re.compile(r"(?i)penetrating \(?\+(\d)(?!\)? in CC)")
HAND_TO_HAND = re.compile(r"(?i)close combat|\bCC\b")
NOT_A_WEAPON = re.compile(
    r"(?i)(none|n/?\.?a|-)\.?$|(choose|pick|see|\+\d)\b|close combat( weapons)?( only)?( -.*)?$|point defence"
)
"""What stands in a unit's list of weapons and names none."""
SEE_PROFILE = re.compile(r"(?i)see weapon profile")
NAMED = re.compile(r"(.{1,80}?)\s*(?::|\s-\s)\s*(.*)")


@dataclass(frozen=True)
class Reading:
    """One way of firing a weapon, in the figures of a data sheet."""

    name: str
    text: str
    """As the catalogue has it."""
    range: str = "-"
    dice: str = "-"
    to_hit: str = "-"
    save_mod: str = "-"
    way: str = "none"
    note: str = ""
    rules: tuple[str, ...] = ()
    mode: str = ""
    """Tells it from the weapon's other ways of firing."""
    doubt: str = ""
    """What the player should know of it; empty if it was read with confidence."""


def unit_weapons(text: str) -> list[list[Reading]]:
    """The weapons in a unit's profile, one to a line, each with its fire modes."""
    weapons: list[list[Reading]] = []
    for line in _lines(text):
        if NOT_A_WEAPON.match(line) or SEE_PROFILE.search(line):
            continue
        name, figures = _named(line)
        if weapons and len(name) > LONGEST_NAME and not TO_HIT.search(line):
            # It goes on about the weapon above.
            weapons[-1] = [replace(each, note=f"{each.note} {line}".strip()) for each in weapons[-1]]
            continue
        # "Profile 2 : Heavy Weapons : 75cm".
        if re.match(r"[^:\d]+:", figures):
            name, figures = _named(figures)
        times = TIMES.match(name) or TIMES.search(figures)
        name, figures = TIMES.sub("", name), TIMES.sub("", figures)
        reach, figures = _take_range(figures)
        modes = [_read(name, reach, each, line) for each in figures.split(" OR ")]
        if len(modes) > 1:
            modes = [replace(each, mode=_mode_name(each)) for each in modes]
        weapons += [modes] * (int(times[1]) if times else 1)
    return weapons


def profile_weapon(profile: Profile, name: str) -> list[Reading]:
    """The fire modes of a weapon that has a profile of its own, as a Titan's has."""
    ranges = _lines(profile["range"])
    lines = _lines(profile["shooting profile"]) or [_joined(profile)]
    if ranges and all(RANGE.match(each) and TO_HIT.search(each) for each in ranges):
        lines = [f"{RANGE.findall(each)[0].strip(' :')} : {_take_range(each)[1]}" for each in ranges]
    modes: list[Reading] = []
    for number, line in enumerate(lines):
        mode, figures = _named(line) if len(lines) > 1 else ("", line)
        printed = ranges[min(number, len(ranges) - 1)] if ranges else ""
        reach, rest = _take_range(printed if RANGE.match(printed) else printed.rpartition(":")[2].strip())
        if TEMPLATE.search(mode) or mode.startswith("If "):
            mode, figures = "", "" if modes else line
        reading = _read(name, reach, figures if reach else f"{rest} {figures}".strip(), f"{printed} {line}")
        modes.append(replace(reading, mode=mode))
    fired = [each for each in modes if each.way != "none"]
    if len(fired) > 1:
        return fired
    # The other lines only explain it.
    note = "; ".join(lines) if len(lines) > 1 else modes[0].note
    return [replace((fired or modes)[0], mode="", note=note)]


def shots_a_battle(text: str) -> int:
    """How many shots the text allows a weapon in one battle; 0 for no limit."""
    found = SHOTS.search(text)
    word = found[1].lower() if found else "0"
    return {"one": 1, "two": 2}.get(word) or int(word)


def penetration(text: str) -> int:
    found = PENETRATING.search(text)
    return int(found[1]) if found else 0


def _lines(text: str) -> list[str]:
    plain = re.sub("[−–—]", "-", text)
    return [" ".join(line.split())[:LONGEST_LINE] for line in plain.splitlines() if line.strip()]


def _named(line: str) -> tuple[str, str]:
    found = NAMED.fullmatch(line)
    if found:
        return found[1], found[2]
    return (line, "") if len(line) <= LONGEST_NAME else (f"{line[:LONGEST_NAME]}…", line)


def _joined(profile: Profile) -> str:
    """A profile with a column for each figure, as one line."""
    dice, to_hit, save_mod = (
        " ".join(figure.split())[:LONGEST_LINE] if figure not in ("", "N/A", "Varies") else ""
        for figure in (profile["attack dice"], profile["to hit"], profile["tsm"] or profile["save modifier"])
    )
    parts = (f"{dice}d" if dice.isdigit() else dice, to_hit, f"({save_mod})" if save_mod else "")
    return " ".join(filter(None, parts))


def _take_range(text: str) -> tuple[str, str]:
    found = RANGE.match(text)
    if not found:
        return "", text
    reach = re.sub(r"(?<=\d)\s*(c[mn]?|xm)$", "cm", found[0].strip("(,: "))
    reach = re.sub(r"(?i)minimum (\d+)cm/", r"\1-", reach)
    return re.sub(r"(?i).*los", "In sight", reach)[: limits.NAME_LENGTH], text[found.end() :]


def _mode_name(mode: Reading) -> str:
    return "Barrage" if "barrage" in mode.way else "Aimed"


def _read(name: str, reach: str, figures: str, text: str) -> Reading:
    kept = Reading(name[: limits.NAME_LENGTH - 10], text.strip(), reach or "-", note=figures)
    if HAND_TO_HAND.match(figures) or not (reach or figures.replace("N/A", "").strip()):
        return replace(kept, note=figures.replace("N/A", "").strip())
    if artillery := ARTILLERY_DIE.search(figures):
        return _with_artillery_die(kept, artillery, figures)
    barrage, dice = BARRAGE.search(figures), ATTACK_DICE.search(figures)
    after_dice = figures[dice.end() :] if dice and not barrage else figures
    to_hit, save_mod = TO_HIT.search(after_dice), SAVE_MODIFIER.search(figures)
    if not (to_hit or barrage):
        return replace(kept, doubt="it has no score to hit, so it cannot be fired")
    if FLAME.search(figures) or (TEMPLATE.search(figures) and not barrage):
        way, attack = "template", "Template"
    elif barrage:
        # A barrage with no score of its own adds its points to its battery's.
        way, attack = "own-barrage" if to_hit else "barrage", f"{barrage[1].upper()} barrage pts"
    else:
        way, attack = "direct", next(filter(None, dice.groups())).upper() if dice else "1"
    modifier, doubt = _save_modifier(save_mod)
    if way == "direct" and not dice and to_hit and to_hit[1]:
        doubt = "it gives no attack dice, so it rolls 1"
    if way == "direct" and len(TO_HIT.findall(after_dice)) > 1:
        doubt = "it gives several scores to hit, and the first is used"
    rules = ("d3-hits",) if way == "direct" and D3_HITS.search(figures) else ()
    ends = max(figures.rfind(each[0]) + len(each[0]) for each in (to_hit, save_mod, barrage) if each)
    plain = way != "template" and not doubt and not re.search("LB", figures[:ends])
    return replace(
        kept,
        dice=attack,
        to_hit=(f"{to_hit[1]}+" if to_hit[1] else "Auto") if to_hit else "-",
        save_mod=modifier,
        way=way,
        rules=rules,
        note=figures[ends:].strip(" -,)") if plain and save_mod else figures,
        doubt=doubt or ("it gives no range" if way == "direct" and not reach else ""),
    )


def _with_artillery_die(kept: Reading, die: re.Match[str], figures: str) -> Reading:
    """For `2-10d 5+ (-1)`, or the barrage `2-10SB (-1)`."""
    is_barrage, to_hit = die[1].lower() != "d", TO_HIT.search(figures, die.end())
    if not (is_barrage or to_hit):
        return replace(kept, doubt="it has no score to hit, so it cannot be fired")
    modifier, doubt = _save_modifier(SAVE_MODIFIER.search(figures))
    return replace(
        kept,
        dice="Artillery die",
        to_hit=f"{to_hit[1]}+" if to_hit and to_hit[1] else "-",
        save_mod=modifier,
        way="barrage" if is_barrage else "direct",
        rules=("artillery-dice",),
        doubt=doubt,
    )


def _save_modifier(found: re.Match[str] | None) -> tuple[str, str]:
    """With a doubt, if it has one."""
    if not found:
        return "0", "it gives no plain save modifier, so 0 is used"
    modifier = next(filter(None, found.groups()))
    if modifier.isdigit() and modifier != "0":
        return f"-{modifier}", f"its save modifier has no sign, and is read as -{modifier}"
    return modifier, ""
