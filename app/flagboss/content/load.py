"""Reads the shipped TOML, then lays the player's files over it."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from flagboss.content.figures import Model
from flagboss.content.library import Content
from flagboss.content.text import decode, read_bytes
from flagboss.errors import BadInput
from flagboss.paths import bundled

Raw = dict[str, Any]
M = TypeVar("M", bound=Model)
UNSOURCED = {"clans"}


@dataclass(frozen=True)
class Loaded:
    content: Content
    problems: tuple[str, ...]
    """One line for each of the player's files that was left out."""


def load_content(data_folder: Path | None = None) -> Loaded:
    """A player's file with a mistake is named and skipped, so that the app still opens."""
    root = bundled()
    raw: Raw = {}
    for path in sorted([*root.glob("resources/epic/*.toml"), *root.glob("datacards/*.toml")]):
        raw = _overlay(raw, _read(path), player=False)
    content = _validate(raw, "the shipped cards")
    problems = []
    for path in _player_files(data_folder):
        try:
            changed = _overlay(raw, _read(path), player=True)
            content, raw = _validate(changed, str(path)), changed
        except BadInput as error:
            problems.append(str(error))
    return Loaded(content, tuple(problems))


def read_shipped(kind: type[M], *patterns: str) -> M:
    """A smaller game's content, from the files in `resources` that match."""
    raw: Raw = {}
    for pattern in patterns:
        for path in sorted((bundled() / "resources").glob(pattern)):
            raw = _overlay(raw, _read(path), player=False)
    try:
        return kind.model_validate(raw)
    except ValidationError as error:
        raise BadInput(f"resources/{patterns[0]}: {first_mistake(error)}") from error


def first_mistake(error: ValidationError) -> str:
    mistake = error.errors()[0]
    cause = {"extra_forbidden": "not a known figure", "missing": "missing"}.get(mistake["type"])
    place = ".".join(map(str, mistake["loc"]))
    return f"{place}: {cause or mistake['msg'].removeprefix('Value error, ')}".removeprefix(": ")


def _player_files(folder: Path | None) -> list[Path]:
    if folder is None:
        return []
    found = [*folder.glob("*.[tT][oO][mM][lL]"), *folder.glob("*/**/*.[tT][oO][mM][lL]")]
    return sorted(path for path in found if not path.name.startswith("."))


def _read(path: Path) -> Raw:
    try:
        raw = tomllib.loads(decode(read_bytes(path)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadInput(f"{path}: {error}") from error
    default = raw.pop("source", None)
    for section, entries in raw.items():
        if not isinstance(entries, dict) or not all(isinstance(each, dict) for each in entries.values()):
            raise BadInput(f"{path}: {section}: expected entries such as [units.ork-nobz]")
        for entry_id, entry in entries.items():
            entry["id"] = entry_id
            if default and section not in UNSOURCED:
                entry.setdefault("source", default)
    return raw


def _overlay(under: Raw, over: Raw, player: bool) -> Raw:
    merged = {section: dict(entries) for section, entries in under.items()}
    for section, entries in over.items():
        for entry_id, entry in entries.items():
            old = merged.setdefault(section, {}).get(entry_id)
            if player and section not in UNSOURCED:
                entry = _as_players(old, entry)
            merged[section][entry_id] = (old or {}) | entry
    return merged


def _as_players(old: Raw | None, new: Raw) -> Raw:
    """A figure that the player changed is theirs, whatever source their copy of the file still names."""
    if old is None:
        return _with_sources(new | {"source": "player", "sources": {}})
    figures = {key: value for key, value in new.items() if key not in ("source", "sources")}
    if isinstance(figures.get("shields"), dict):
        shields = old.get("shields")
        figures["shields"] = (shields or {}) | _as_players(shields, figures["shields"])
    figures = _with_sources(figures)
    changed = {key: "player" for key, value in figures.items() if old.get(key) != value}
    return figures | {"sources": old.get("sources", {}) | changed}


def _with_sources(entry: Raw) -> Raw:
    """Spares the player from naming a source for a datacard's shields and each weapon option."""

    def fill(value: Any, key: str) -> Any:
        if isinstance(value, list):
            return [fill(each, key) for each in value]
        if isinstance(value, dict):
            inner = {name: fill(each, name) for name, each in value.items()}
            return {"source": "player"} | inner if key in ("shields", "options") else inner
        return value

    return {key: fill(value, key) for key, value in entry.items()}


def _validate(raw: Raw, where: str) -> Content:
    try:
        content = Content.model_validate(raw)
    except ValidationError as error:
        raise BadInput(f"{where}: {first_mistake(error)}") from error
    for problem in content.broken_references():
        raise BadInput(f"{where}: {problem}")
    return content
