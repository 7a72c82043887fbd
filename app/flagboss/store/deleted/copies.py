"""Deletes sets, cards and scenarios, which are not records, and leaves a copy in Recently deleted."""

from collections.abc import Callable, Iterable
from pathlib import Path

from flagboss.content.editing import sets
from flagboss.content.editing.draft import Draft, Key
from flagboss.content.editing.writing import HEADER, rewritten
from flagboss.content.loading.card_file import Raw, parse
from flagboss.content.loading.folder import set_files, set_in_use
from flagboss.content.scenarios import files as scenarios
from flagboss.errors import BadInput
from flagboss.files.decoding import read_bytes
from flagboss.rules.epic.army.custom import Custom, custom_content
from flagboss.store.custom_cards import keep_cards
from flagboss.store.database import Store
from flagboss.store.deleted.deletions import CopyKind, Deletion, drop_copy, keep_copy


def delete_set(store: Store, path: Path) -> Deletion:
    return _delete(store, lambda: sets.delete_set(path), "set", path.stem, sets.set_bytes(path))


def empty_set(store: Store, path: Path) -> Deletion:
    return _delete(store, lambda: sets.empty_set(path), "set", path.stem, sets.set_bytes(path))


def reset_cards(store: Store, draft: Draft, keys: list[Key], name: str) -> Deletion:
    """Takes entries out of the set in use: a new one goes, and a shipped one gets its own figures back."""
    data = _as_toml(draft.sound_entries(keys))
    return _delete(store, lambda: draft.reset(*keys), "card", name, data, draft.path.stem)


def delete_scenario(store: Store, filed: scenarios.ScenarioFile) -> Deletion:
    name, data = filed.scenario.name, read_bytes(filed.path)
    place = filed.path.relative_to(store.folder).as_posix()
    return _delete(store, lambda: scenarios.delete_scenario(filed.path), "scenario", name, data, place)


def _delete(
    store: Store, delete: Callable[[], object], kind: CopyKind, name: str, data: bytes, place: str = ""
) -> Deletion:
    copy = keep_copy(store, kind, name, data, place)
    try:
        delete()
    except BadInput:
        drop_copy(store, copy)
        raise
    return copy


def put_back(store: Store, copy: Deletion) -> str:
    """Restores a copy and takes it off the list. Returns a sentence on where it went, if that is news."""
    where = ""
    if copy.kind == "set":
        path = sets.restore_set(store.folder, copy.name, copy.data)
        where = "" if path.stem == copy.name else f"It is now called {path.stem}."
    elif copy.kind == "card":
        where = _put_back_card(store, copy)
    elif copy.kind == "scenario":
        scenarios.restore_scenario(store.folder, copy.place, copy.data)
    else:
        # Only the first release made copies of this kind.
        keep_cards(store.folder, custom_content(Custom.model_validate_json(copy.data)))
    drop_copy(store, copy)
    return where


def is_back(store: Store, copy: Deletion) -> bool:
    """True for a card that its set has again, as after the editor's own Undo."""
    if copy.kind != "card":
        return False
    try:
        entries = _entries_of(copy)
        return _entries_in(_set_of(store, copy), entries) == entries
    except BadInput:
        return False


def _put_back_card(store: Store, copy: Deletion) -> str:
    """Restores a deleted card.

    Whatever the set has gained under the same ids takes the copy's place in the list.
    """
    path, entries = _set_of(store, copy), _entries_of(copy)
    displaced = _entries_in(path, entries)
    if displaced in ({}, entries):
        sets.put_entries(path, entries)
        return f"It is in the set {path.stem}."
    _delete(store, lambda: sets.put_entries(path, entries), "card", copy.name, _as_toml(displaced), path.stem)
    return f"It is in the set {path.stem}. The version that was there is now in Recently deleted."


def _set_of(store: Store, copy: Deletion) -> Path:
    """The set that a card came from or, if that is gone, the one in use."""
    named = (path for path in set_files(store.folder) if path.stem == copy.place)
    return next(named, set_in_use(store.folder))


def _entries_of(copy: Deletion) -> Raw:
    return _nonempty(parse(Path(copy.name), copy.data.decode(errors="replace")).sections.items())


def _entries_in(path: Path, wanted: Raw) -> Raw:
    """A set's own entries with the same ids as those `wanted`."""
    return _nonempty(
        (section, {key: entry for key, entry in entries.items() if key in wanted.get(section, {})})
        for section, entries in sets.set_text(path).sections.items()
    )


def _nonempty(sections: Iterable[tuple[str, dict[str, dict[str, object]]]]) -> Raw:
    return {section: entries for section, entries in sections if entries}


def _as_toml(entries: Raw) -> bytes:
    return rewritten(HEADER, entries).encode()
