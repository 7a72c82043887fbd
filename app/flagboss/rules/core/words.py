"""Plurals, lists, verbs that agree and names that match, for the log and the screens."""

import re
from collections.abc import Sequence

PLURAL_NAME = re.compile(r"(?<![su])(?<!orp)[sz]( \d+)?( \[.*\])?$")
"""Warriors, Goff Boyz [Green Tide] and Mole Mortars 2; but not a Warboss, a Colossus or a Korps."""
IRREGULAR = {"is": "are", "has": "have", "rallies": "rally", "unhitches": "unhitch", "hitches": "hitch"}


def many(number: int, noun: str, plural: str = "") -> str:
    """ "1 fire", "2 fires", "no fires"."""
    return f"{number or 'no'} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def a_or_an(word: str) -> str:
    return f"an {word}" if word[:1].casefold() in "aeiou" else f"a {word}"


def same_name(name: str) -> str:
    """Equal for two spellings that differ only in case, spacing or the curl of an apostrophe."""
    return " ".join(name.casefold().replace("’", "'").split())


def doing(name: str, deed: str) -> str:
    """ "Gork's Boot fires", "Warriors fire". The deed begins with its verb, written for one."""
    if not PLURAL_NAME.search(name):
        return f"{name} {deed}"
    verb, space, rest = deed.partition(" ")
    return f"{name} {IRREGULAR.get(verb, verb.removesuffix('s'))}{space}{rest}"
