"""The shipped scenarios, and the player's own: one TOML file each."""

import re
from collections.abc import MutableMapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from flagboss.content.loading.card_file import loaded, read_toml, unsourced
from flagboss.content.model import mistakes
from flagboss.content.scenarios.model import Part, Scenario
from flagboss.errors import BadInput
from flagboss.files.refusals import why_refused
from flagboss.files.saving import save_file
from flagboss.paths import SCENARIOS, bundled
from flagboss.startup import libraries

Raw = dict[str, Any]
CAUSES = mistakes.CAUSES | {
    "extra_forbidden": "not a known setting",
    "string_too_short": "cannot be empty",
    "model_type": "must be a section, in [ ]",
}


@dataclass(frozen=True)
class ScenarioFile:
    scenario: Scenario
    path: Path
    players: bool


@dataclass(frozen=True)
class ScenarioFiles:
    scenarios: tuple[ScenarioFile, ...]
    problems: tuple[str, ...]
    """One line for each of the player's files that was left out."""


def load_scenarios(data_folder: Path | None = None) -> ScenarioFiles:
    shipped = sorted((bundled() / "resources" / SCENARIOS).glob("*.toml"))
    found, problems = [ScenarioFile(read_scenario(path, players=False), path, False) for path in shipped], []
    own = (data_folder / SCENARIOS).rglob("*.[tT][oO][mM][lL]") if data_folder else ()
    for path in sorted(each for each in own if not each.name.startswith(".")):
        try:
            found.append(ScenarioFile(read_scenario(path), path, True))
        except BadInput as error:
            problems.append(str(error))
    return ScenarioFiles(tuple(found), tuple(problems))


def read_scenario(path: Path, players: bool = True) -> Scenario:
    """Reads and checks a scenario.

    Every figure in a player's file is theirs, whatever source it was copied with.
    """
    raw = loaded(path, read_toml(path) if players else path.read_text(encoding="utf-8"), players)
    try:
        return from_settings(unsourced(raw) if players else raw)
    except (ValueError, BadInput) as error:
        raise BadInput(f"{path}: {error}") from error


def from_settings(raw: Raw) -> Scenario:
    try:
        return Scenario.model_validate(raw)
    except ValidationError as error:
        raise BadInput(mistakes.mistake_in(error, CAUSES).explained) from error


def settings_of(part: Part) -> Raw:
    """What a player's file would say."""
    settings: Raw = unsourced(part.model_dump(mode="json", exclude_none=True))
    return settings


def save_scenario(scenario: Scenario, data_folder: Path, path: Path | None = None) -> Path:
    """Writes a scenario to a new file, or over `path`, whose comments are kept."""
    path, document = path or _new_path(data_folder / SCENARIOS, scenario.name), libraries.tomlkit.document()
    with suppress(BadInput, ValueError):
        document = libraries.tomlkit.parse(read_toml(path))
    _update(document, {key: value for key, value in settings_of(scenario).items() if value != []})
    with suppress(OSError):  # Saving then fails, and says why.
        path.parent.mkdir(parents=True, exist_ok=True)
    save_file(path, libraries.tomlkit.dumps(document).encode())
    return path


def delete_scenario(path: Path) -> None:
    try:
        path.unlink()
    except OSError as error:
        raise BadInput(f"{path}: cannot be deleted: {why_refused(error)}") from error


def restore_scenario(data_folder: Path, place: str, data: bytes) -> None:
    """Writes a deleted file back to its `place` in the data folder or, if that is taken, to a new one."""
    folder, path = data_folder / SCENARIOS, data_folder / place
    if path.exists() or not path.resolve().is_relative_to(folder.resolve()):
        path = _new_path(folder, path.stem.removeprefix("my-"))
    with suppress(OSError):  # Saving then fails, and says why.
        path.parent.mkdir(parents=True, exist_ok=True)
    save_file(path, data)


def _new_path(folder: Path, name: str) -> Path:
    # The prefix keeps clear of the names that Windows reserves.
    stem = "-".join(["my", *re.findall(r"[a-z0-9]+", name.lower().replace("’", ""))])[:60]
    paths = (folder / (f"{stem}-{n}.toml" if n > 1 else f"{stem}.toml") for n in count(1))
    return next(path for path in paths if not path.exists())


def _update(document: MutableMapping[str, Any], settings: Raw) -> None:
    for key in set(document) - set(settings):
        del document[key]
    for key, value in settings.items():
        old = document.get(key)
        if isinstance(value, dict) and isinstance(old, MutableMapping):
            _update(old, value)
        elif isinstance(old, list) and old and isinstance(old[0], MutableMapping) and len(old) == len(value):
            for entry, changed in zip(old, value, strict=True):
                _update(entry, changed)
        elif old != value:
            document[key] = value
