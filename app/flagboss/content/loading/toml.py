"""Reads TOML. The parser is slow on a huge file and slower on a deep one, so a player's may be neither."""

import re
from typing import Any

import tomli

from flagboss import limits

MOST_MARKS = 50_000
"""Lines and commas: about ten times those of all the shipped cards."""
PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
DEEP_KEY = re.compile(rf"(?m)(?:^|[{{,\[])(?:{PART}\.){{{limits.NESTING}}}")


def loads(text: str, players: bool = True) -> dict[str, Any]:
    """Parses TOML, or raises `ValueError`. tomli is tomllib compiled, and takes a third of the time."""
    if not players:
        return tomli.loads(text)
    if text.count("\n") + text.count(",") > MOST_MARKS:
        raise ValueError(f"past the limit of {MOST_MARKS:,} lines and figures a file")
    if DEEP_KEY.search(text):
        raise ValueError(limits.TOO_DEEP)
    try:
        document = tomli.loads(text)
    except RecursionError as error:
        raise ValueError(limits.TOO_DEEP) from error
    level: list[Any] = [document]
    for _ in range(limits.NESTING + 1):
        holders = (each for each in level if isinstance(each, (dict, list)))
        level = [inner for each in holders for inner in (each.values() if isinstance(each, dict) else each)]
    if level:
        raise ValueError(limits.TOO_DEEP)
    return document
