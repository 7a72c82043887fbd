"""How the players of one side are written in one cell."""

import re
from collections.abc import Collection, Iterable

from flagboss.rules.core.words import same_name

TEAM = " + "
MAYBE_A_TEAM = re.compile(r"(?<!\s)\s*(?:[&/,;+\n]|\band\b)\s*")
MEMBER = re.compile(r'(?:"((?:[^"]|"")++)"|(.+?))(?: \+ |\Z)', re.DOTALL)


def write_team(players: Iterable[str]) -> str:
    """Joins them with a plus. A name that could be taken for a team goes in quotes."""
    return TEAM.join(_quoted(name) if _needs_quotes(name) else name for name in players)


def read_team(text: str, known: Collection[str]) -> list[str]:
    """Splits `Red & Blue` only if each is `known` alone: `Gork & Mork` may be one player's name."""
    if same_name(text) in known and not quoted_names(text):
        return [text]
    if '"' in text:
        return [_unquoted(member) or member[0].removesuffix(TEAM) for member in MEMBER.finditer(text)]
    if TEAM in text:
        return text.split(TEAM)
    parts = MAYBE_A_TEAM.split(text)
    return parts if all(part and same_name(part) in known for part in parts) else [text]


def known_players(cells: Collection[str], players: Iterable[str]) -> set[str]:
    """The campaign's players and those who stand alone in a cell, as `same_name` gives them.

    A sheet that puts `"Red + Green"` in quotes means a team wherever it does not.
    """
    alone = (text for text in cells if text and not MAYBE_A_TEAM.search(text))
    quoted = (name for text in cells for name in quoted_names(text))
    return set(map(same_name, (*alone, *players))) - set(map(same_name, quoted))


def quoted_names(text: str) -> list[str]:
    return list(filter(None, map(_unquoted, MEMBER.finditer(text)))) if '"' in text else []


def _needs_quotes(name: str) -> bool:
    parts = MAYBE_A_TEAM.split(name)
    return name.startswith('"') or TEAM in f" {name} " or (len(parts) > 1 and all(parts))


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _unquoted(member: re.Match[str]) -> str:
    """A name without the quotes that we put round it, or else empty. A nickname's quotes are part of it."""
    name = (member[1] or "").replace('""', '"')
    return name if _needs_quotes(name) else ""
