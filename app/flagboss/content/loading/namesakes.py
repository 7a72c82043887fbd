"""Keeps apart a player's own Titan of format version 1 and the one of that id that now ships.

The player's entry was whole, so none of ours may show through it. It is marked `whole = true` as it is read.
"""

from functools import cache
from typing import Any

from flagboss.content.loading import toml
from flagboss.paths import bundled

WHOLE = "whole"
SHIPPED_SINCE = (
    "datacards/*-titan.toml",
    "datacards/hiero*.toml",
    "datacards/netepic-templates.toml",
    "resources/epic/bio-titans.toml",
    "resources/epic/titan-damage-tables.toml",
    "resources/epic/titan-rules.toml",
    "resources/epic/titan-weapons.toml",
)


def mark_namesakes(sections: dict[str, dict[str, dict[str, Any]]]) -> None:
    """Mark, in place, the new entries of a version 1 file whose ids have since been taken."""
    for section, entries in sections.items():
        for entry_id, entry in entries.items():
            # A new entry had to give its name; a change to a few figures does not.
            if "name" in entry and (section, entry_id) in _taken():
                entry[WHOLE] = True


@cache
def _taken() -> frozenset[tuple[str, str]]:
    paths = (path for pattern in SHIPPED_SINCE for path in bundled().glob(pattern))
    sections = (each for path in paths for each in toml.loads(path.read_text("utf-8")).items())
    return frozenset(
        (name, key) for name, entries in sections if isinstance(entries, dict) for key in entries
    )
