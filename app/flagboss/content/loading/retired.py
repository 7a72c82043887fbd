"""Keeps the meaning of own cards that were written for the invented Gargants of format version 1.

Such a file may change only a Gargant's saves or only its squares, and lean on the invented card for the
rest. Its entry is marked `based_on = "stand-in"` as it is read, and the invented parts are laid under it.
"""

from functools import cache
from typing import Any

from flagboss.content.loading import toml
from flagboss.paths import bundled

BASED_ON, STAND_IN = "based_on", "stand-in"
GARGANTS = ("great-gargant", "slasher-gargant", "mekboy-gargant")


def mark_version_1(datacards: dict[str, dict[str, Any]]) -> None:
    """Mark, in place, the Gargants of a version 1 file that lean on the invented cards."""
    for entry in (datacards[each] for each in GARGANTS if each in datacards):
        if "locations" in entry or "views" in entry or "magazine" in _ids(entry.get("mounts")):
            entry[BASED_ON] = STAND_IN
        if "locations" in entry and "hull" not in _ids(entry["locations"]):
            entry["wreckage"] = ""


def _ids(parts: object) -> list[object]:
    """The ids of these parts, which are not checked yet and may be anything."""
    return [part.get("id") for part in parts if isinstance(part, dict)] if isinstance(parts, list) else []


def base_for(entry_id: str, entry: dict[str, Any], under: dict[str, Any]) -> dict[str, Any]:
    """`under`, with the invented locations and squares in place of its own if `entry` asks for them."""
    if entry.get(BASED_ON) != STAND_IN or under.get(BASED_ON) or entry_id not in GARGANTS:
        return under
    parts = _stand_ins()[entry_id]
    sources = under.get("sources", {}) | dict.fromkeys(parts, STAND_IN)
    return under | parts | {BASED_ON: STAND_IN, "sources": sources}


@cache
def _stand_ins() -> dict[str, dict[str, Any]]:
    text = (bundled() / "datacards" / "retired" / "stand-in-gargants.toml").read_text("utf-8")
    datacards: dict[str, dict[str, Any]] = toml.loads(text)["datacards"]
    return datacards
