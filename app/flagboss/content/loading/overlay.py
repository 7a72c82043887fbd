"""Lays one file's entries over others, figure by figure, and works out whose each figure is."""

from typing import Any

from flagboss.content.loading.card_file import CardFile, Entry, Raw
from flagboss.content.loading.namesakes import WHOLE
from flagboss.content.loading.retired import base_for
from flagboss.content.model.figures import Source
from flagboss.content.model.races import is_within_a_race

PLAYER: Source = "player"
STAND_IN: Source = "stand-in"
UNSOURCED = ("clans",)
BOOKKEEPING = ("id", "source", "sources")
MAY_BE_NONE = ("break_point", "morale", "machine_vp", "hull_vp", "added_vp", "shields")
"""TOML has no word for none, so these take `false`."""
FIXED = {"core": ("least", "most")}
"""What the rules can cope with is not the player's to widen."""
INNER = {"mounts": "points", "locations": "table"}
"""What lies inside a figure and has a source of its own: a weapon's price, a location's table."""


def lay(under: Raw, file: CardFile, players: bool) -> Raw:
    merged = {section: dict(entries) for section, entries in under.items()}
    for section, entries in file.sections.items():
        laid = merged.setdefault(section, {})
        for entry_id, entry in entries.items():
            old = None if entry.get(WHOLE) is True else laid.get(entry_id)
            if WHOLE in entry:
                entry = {key: value for key, value in entry.items() if key != WHOLE}
            if old and section == "datacards":
                old = base_for(entry_id, entry, old)
            if section not in UNSOURCED:
                entry = {"source": file.source} | entry if file.source else entry
                if players and old is None and is_from_catalogue(entry_id, entry):
                    entry = _with_nones(entry)
                elif players:
                    entry = _as_players(old, entry, FIXED.get(section, ()))
            laid[entry_id] = (old or {}) | entry | {"id": entry_id}
    return merged


def is_from_catalogue(entry_id: str, entry: Entry) -> bool:
    """Such an entry keeps its marks when it comes with an army to a tablet that lacks the catalogue."""
    return is_within_a_race(entry_id) and entry.get("source") == "netepic"


def _with_nones(figures: Entry) -> Entry:
    return figures | {key: None for key in MAY_BE_NONE if figures.get(key) is False}


def _as_players(old: Entry | None, new: Entry, fixed: tuple[str, ...] = ()) -> Entry:
    """A figure is theirs if they changed it or say that it is; a mere copy keeps its source."""
    figures = _with_nones({key: value for key, value in new.items() if key not in (*BOOKKEEPING, *fixed)})
    was, source = old or {}, new.get("source")
    if isinstance(shields := figures.get("shields"), dict):
        fitted = was["shields"] if isinstance(was.get("shields"), dict) else None
        figures["shields"] = (fitted or {}) | _as_players(fitted, {"source": source} | shields)
    if _is_list_of_entries(figures.get("mounts")):
        figures["mounts"] = [
            _mount(_entries(was.get("mounts")), mount, source) for mount in figures["mounts"]
        ]
    named = new["sources"] if isinstance(new.get("sources"), dict) else {}
    stand_ins = {key: STAND_IN for key in figures if old is None and named.get(key) == STAND_IN}
    if _is_list_of_entries(figures.get("views")) and "views" not in stand_ins:
        figures["views"] = [
            _view(_entries(was.get("views")), view, named.get("views", source)) for view in figures["views"]
        ]
    if old is None:
        return figures | {"source": PLAYER, "sources": stand_ins}
    theirs = (
        key
        for key, value in figures.items()
        if named.get(key, source) == PLAYER
        or _layout(old.get(key), INNER.get(key, "")) != _layout(value, INNER.get(key, ""))
    )
    sources = dict.fromkeys(theirs, PLAYER)
    # The views keep their mark, as a whole, until the last of them is the player's.
    if any(view.get("source") != PLAYER for view in _entries(figures.get("views"))):
        sources.pop("views", None)
    return figures | {"sources": (old.get("sources") or {}) | sources}


def _view(old_views: list[Entry], view: Entry, source: Any) -> Entry:
    was = _find(old_views, "id", view)
    if not old_views and view.get("source") == STAND_IN:
        return view
    same = was and _layout(was) == _layout(view) and view.get("source", source) != PLAYER
    return was if same else view | {"source": PLAYER}


def _mount(old_mounts: list[Entry], mount: Entry, source: Any) -> Entry:
    """A mount, with its sources filled in. Each weapon's price on a mount has a source of its own."""
    if not _is_list_of_entries(mount.get("options")):
        return mount
    old = _entries(_find(old_mounts, "id", mount).get("options"))

    def option(new: Entry) -> Entry:
        was = _find(old, "weapon", new)
        same = _layout(was) == _layout(new) and new.get("source", source) != PLAYER
        return was if was and same else new | {"source": PLAYER, "sources": {}}

    return mount | {"options": [option(each) for each in mount["options"]]}


def _find(entries: list[Entry], key: str, like: Entry) -> Entry:
    return next((each for each in entries if each.get(key) == like.get(key)), {})


def _entries(value: Any) -> list[Entry]:
    """The entries in a list, which is not checked yet and may be anything."""
    return value if _is_list_of_entries(value) else []


def _is_list_of_entries(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _layout(value: Any, without: str = "") -> Any:
    """What it says, without who says so, and with a key that is blank the same as one left out."""
    if isinstance(value, dict):
        left_out = ("source", "sources", without)
        return {key: _layout(each, without) for key, each in value.items() if each and key not in left_out}
    return [_layout(each, without) for each in value] if isinstance(value, list) else value
