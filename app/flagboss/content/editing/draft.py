"""The set in use while it is being changed. An entry with a mistake waits, and the rest are saved."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from flagboss.content.editing.sets import laid, set_bytes, set_text, write_set
from flagboss.content.editing.writing import rewritten
from flagboss.content.load import checked_again, lay_files, naming_new_entries, published
from flagboss.content.loading.card_file import Entry, Raw
from flagboss.content.loading.folder import loose_files, set_in_use
from flagboss.content.loading.overlay import BOOKKEEPING, MAY_BE_NONE, PLAYER, lay
from flagboss.content.model.figures import Model, Source
from flagboss.content.model.library import Content
from flagboss.content.model.mistakes import Mistake
from flagboss.errors import BadInput
from flagboss.history import History

Key = tuple[str, str]
"""A section and an id."""


class Draft:
    """The set in use, while it is edited. Entries are replaced and never changed, so undo can keep them."""

    def __init__(self, folder: Path) -> None:
        """Refuses a set with a mistake in its file, which saving would otherwise bury."""
        self.folder, self.path = folder, set_in_use(folder)
        self._file = set_text(self.path)
        self._under, below = lay_files(published(folder), loose_files(folder))
        self.under = below.content
        """The cards as they would be without this set."""
        self._raw, self.content = laid(self._under, self._file)
        self.own = self._sound = self._saved = _flat(self._file.sections)
        self._last_laid, self._last_checked = (self.own, self._raw), (self._raw, self.content)
        self.mistakes: dict[Key, Mistake] = {}
        self.history = History[dict[Key, Entry]]()
        self._grouping = False
        self._written: bytes | None = None
        """The file as last saved, unless that also held an edit made by hand."""

    def figures(self, section: str, entry_id: str) -> Entry:
        """As they stand, mistakes and all, with every figure that was left out filled in."""
        sound: Model | None = getattr(self.content, section).get(entry_id)
        defaults = sound.model_dump(mode="json", exclude=set(sound.model_fields_set)) if sound else {}
        return defaults | self._raw[section][entry_id]

    def figure(self, section: str, entry_id: str, name: str) -> Any:
        """One of its `figures`, or None."""
        given = self._raw[section][entry_id]
        return given[name] if name in given else self.figures(section, entry_id).get(name)

    def source_of(self, section: str, entry_id: str, figure: str) -> Source:
        entry = self._raw[section][entry_id]
        source: Source = entry.get("sources", {}).get(figure, entry["source"])
        return source

    def ids(self, section: str) -> Collection[str]:
        return self._raw.get(section, {}).keys()

    def sound_entries(self, keys: Collection[Key]) -> Raw:
        """What the set says of these entries, each in its last form that had no mistake."""
        return _nested({key: entry for key, entry in self._sound.items() if key in keys})

    def is_new(self, section: str, entry_id: str) -> bool:
        return entry_id not in self._under.get(section, {})

    def change(
        self, section: str, entry_id: str, figures: Entry, typing: str = "", claim: bool = True
    ) -> None:
        """Sets figures of an entry, as one step for all the keys typed in one box.

        With `claim` they become the player's even if unchanged.
        """
        entry: Entry = self.own.get((section, entry_id), {}) | {
            key: False if value is None and key in MAY_BE_NONE else _plain(value)
            for key, value in figures.items()
            if key not in BOOKKEEPING
        }
        named = entry.pop("sources", {}) | {
            key: PLAYER if claim else self.source_of(section, entry_id, key)
            for key in figures.keys() - BOOKKEEPING
        }
        usual = entry.get("source", self._file.source)
        if unusual := {key: source for key, source in named.items() if source != usual}:
            entry["sources"] = unusual
        self._step(self.own | {(section, entry_id): entry}, typing)

    def forget(self, section: str, entry_id: str, *figures: str) -> None:
        """Takes these figures out of the set or, with none named, the whole entry."""
        own = dict(self.own)
        entry = own.pop((section, entry_id), {})
        kept = {key: value for key, value in entry.items() if key not in (*figures, "sources")}
        if sources := {key: each for key, each in entry.get("sources", {}).items() if key not in figures}:
            kept["sources"] = sources
        if figures and kept.keys() - BOOKKEEPING:
            own[section, entry_id] = kept
        self._step(own)

    def reset(self, *keys: Key) -> None:
        """Back to what came with the app; a new entry goes altogether, unless another needs it."""
        own = {key: entry for key, entry in self.own.items() if key not in keys}
        try:
            self._check({key: entry for key, entry in self._sound.items() if key not in keys})
        except Mistake as mistake:
            name = self.figures(*_key_of(mistake)).get("name")
            raise BadInput(f"{name} still needs it. Change that first.") from mistake
        self._step(own)

    @contextmanager
    def one_step(self, typing: str = "") -> Iterator[None]:
        """Groups changes that need each other, so that they are checked and undone together."""
        before, outer, self._grouping = self.own, self._grouping, True
        try:
            yield
            after = self.own
        finally:
            self.own, self._grouping = before, outer
            self._raw = self._laid(before)
        self._step(after, typing)

    def drop_mistakes(self) -> None:
        self._step(self._sound)

    def undo(self) -> None:
        self.history.undo(self.own, self._become)

    def redo(self) -> None:
        self.history.redo(self.own, self._become)

    @property
    def unsaved(self) -> bool:
        return self._sound != self._saved

    def is_stale(self) -> bool:
        """True once another set is in use, or this one's file says something else."""
        try:
            if set_in_use(self.folder) != self.path:
                return True
            untouched = set_bytes(self.path) == self._written
            return not untouched and _flat(set_text(self.path).sections) != self._saved
        except BadInput:
            return True

    def save(self) -> None:
        """Writes what has changed here to the set's file. An edit made by hand in the meantime stays."""
        if not self.unsaved:
            return
        file = set_text(self.path)
        entries = _flat(file.sections)
        for key in self._saved.keys() - self._sound.keys():
            entries.pop(key, None)
        for key, entry in self._sound.items():
            was = self._saved.get(key, {})
            if entry != was:
                kept = {
                    name: v for name, v in entries.get(key, was).items() if name in entry or name not in was
                }
                entries[key] = kept | {
                    name: v for name, v in entry.items() if name not in was or was[name] != v
                }
        write_set(self.path, written := rewritten(file.text, _nested(entries)).encode())
        self._saved, self._written = self._sound, written if entries == self._sound else None

    def _step(self, own: dict[Key, Entry], typing: str = "") -> None:
        if self._grouping:
            self.own, self._raw = own, self._laid(own)
        elif own != self.own:
            self.history.record(self.own, typing or None)
            self._become(own)

    def _become(self, own: dict[Key, Entry]) -> None:
        """Takes on these entries. Each one with a mistake falls back to its last sound form."""
        self.own, self._raw, self.mistakes, trial = own, self._laid(own), {}, own
        while True:
            try:
                self.content, self._sound = self._check(trial), trial
                return
            except Mistake as mistake:
                if (key := _key_of(mistake)) in self.mistakes:
                    return
                self.mistakes[key] = mistake
                trial = {each: entry for each, entry in trial.items() if each != key}
                trial |= {key: self._sound[key]} if key in self._sound else {}

    def _laid(self, own: dict[Key, Entry]) -> Raw:
        """Only the entries that have been replaced since the last time are laid again."""
        old_own, old = self._last_laid
        changed = {key: entry for key, entry in own.items() if entry is not old_own.get(key)}
        new = lay(self._under, replace(self._file, sections=_nested(changed)), players=True)
        raw = {section: dict(entries) for section, entries in self._under.items()}
        for section, key in own:
            raw.setdefault(section, {})[key] = (new if (section, key) in changed else old)[section][key]
        self._last_laid = own, raw
        return raw

    def _check(self, own: dict[Key, Entry]) -> Content:
        raw = self._laid(own)
        with naming_new_entries(self._under):
            content = checked_again(raw, *self._last_checked)
        self._last_checked = raw, content
        return content


def _key_of(mistake: Mistake) -> Key:
    return str(mistake.place[0]), str(mistake.place[1])


def _flat(sections: Raw) -> dict[Key, Entry]:
    return {(section, key): entry for section, entries in sections.items() for key, entry in entries.items()}


def _nested(entries: dict[Key, Entry]) -> Raw:
    sections: Raw = {}
    for (section, entry_id), entry in entries.items():
        sections.setdefault(section, {})[entry_id] = entry
    return sections


def _plain(value: Any) -> Any:
    """As TOML holds it, and no longer than it need be."""
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items() if each is not None and each != {}}
    return [_plain(each) for each in value] if isinstance(value, list | tuple) else value
