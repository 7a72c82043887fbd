"""Which of a catalogue's abilities are our special rules. Any other is shown in the catalogue's words."""

import re
from collections.abc import Container

RULES = {
    "Command": "command-unit",
    "Transport": "transport",
    "Skimmer": "skimmer",
    "Fires Twice": "fires-twice",
    "Void Shields": "void-shields",
    "Fearless": "fearless",
    "Elite": "elite",
    "Point Defence": "point-defence",
    "Holofields": "holo-field",
    "Agile": "agile",
    "Terror": "terror",
    "Bio-Titan Regeneration": "regeneration",
    "Regeneration": "regenerates",
}
"""By the ability's name, less any number. One counts only if the content has that rule."""
VOID_SHIELDS = re.compile(r"(?i)void shields? \((\d{1,2})\)|\b(\d{1,2}) void shields?")
WOUNDS = re.compile(r"(?i)(\d{1,2}) wounds\b")
NUMBER = re.compile(r"\s*(?:\(\+?(\d{1,3})\)|: (\d{1,3}))$")


def bare(ability: str) -> str:
    """The "Transport" of "Transport (2)"."""
    return NUMBER.sub("", ability)


def rule_for(ability: str, known: Container[str]) -> str:
    """The id of our special rule; empty if we have none."""
    rule = RULES.get(bare(ability), "")
    return rule if rule in known else ""


def number_of(wanted: str, abilities: list[str]) -> int:
    """The 2 of "Transport (2)" or "Wounds : 2"; 0 if no ability is that one."""
    found = (NUMBER.search(each) for each in abilities if bare(each) == wanted)
    return next((int(each[1] or each[2]) for each in found if each), 0)


def void_shields_in(abilities: list[str], note: str) -> int:
    """They may be an ability, or only words in the profile's note."""
    found = VOID_SHIELDS.search(" ".join((*abilities, note)))
    return int(found[1] or found[2]) if found else 0


def wounds_in(abilities: list[str], note: str) -> int:
    found = WOUNDS.match(note)
    return number_of("Wounds", abilities) or (int(found[1]) if found else 0) or 1
