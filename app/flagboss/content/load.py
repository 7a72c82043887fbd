"""Reads the shipped TOML, then lays the player's catalogues and files over it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from flagboss.content.loading.card_file import CardFile, Raw, parse, read_file
from flagboss.content.loading.folder import card_files, catalogue_files
from flagboss.content.loading.overlay import lay
from flagboss.content.model.figures import SOURCE_MARKS, Model
from flagboss.content.model.library import Content
from flagboss.content.model.mistakes import Mistake, Place, did_you_mean, mistake_in
from flagboss.errors import BadInput
from flagboss.paths import bundled
from flagboss.startup import late

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Loaded:
    content: Content
    problems: tuple[str, ...]
    """One line for each of the player's files that was left out."""


def load_content(data_folder: Path | None = None) -> Loaded:
    """Loads the shipped cards with the player's own laid over them.

    A player's file with a mistake is named and skipped, so that the app still opens.
    """
    if not data_folder:
        return Loaded(checked(shipped()), ())
    under, problems = _with_catalogues(data_folder)
    try:
        loaded = lay_files(under, card_files(data_folder))[1]
    except Mistake:
        under, problems = _with_catalogues(data_folder, check_each=True)
        loaded = lay_files(under, card_files(data_folder))[1]
    return Loaded(loaded.content, (*problems, *loaded.problems))


def published(data_folder: Path) -> Raw:
    """All that lies under the player's own cards: the shipped ones, and their catalogues'."""
    under = _with_catalogues(data_folder)[0]
    try:
        if catalogue_files(data_folder):
            checked(under)
    except Mistake:
        return _with_catalogues(data_folder, check_each=True)[0]
    return under


def _with_catalogues(data_folder: Path, check_each: bool = False) -> tuple[Raw, list[str]]:
    """A catalogue was checked when it was added, so only a fault makes it worth checking each again."""
    raw, problems = shipped(), []
    for path in catalogue_files(data_folder):
        try:
            laid = late.lay_catalogue(raw, late.read_stored(path))
            if check_each:
                checked(laid)
            raw = laid
        except Mistake as mistake:
            problems.append(f"{path}: {mistake.explained}; add that catalogue again")
        except BadInput as error:
            problems.append(str(error))
    return raw, problems


def shipped() -> Raw:
    root = bundled()
    return _merged([*root.glob("resources/epic/*.toml"), *root.glob("datacards/*.toml")])


def with_races(content: Content) -> Content:
    """Gives the shipped races to a battle's copy of the content that was stored before there were any."""
    return content.plus(read_shipped(Content, "epic/races.toml"))


def read_shipped(model: type[M], *patterns: str) -> M:
    """Another game's content, from the files under `resources` that match."""
    paths = (path for pattern in patterns for path in (bundled() / "resources").glob(pattern))
    try:
        return model.model_validate(_merged(paths))
    except ValidationError as error:
        raise BadInput(f"resources/{patterns[0]}: {first_mistake(error)}") from error


def _merged(paths: Iterable[Path]) -> Raw:
    raw: Raw = {}
    for path in sorted(paths):
        raw = lay(raw, parse(path, path.read_text(encoding="utf-8"), players=False), players=False)
    return raw


def lay_files(under: Raw, paths: Iterable[Path]) -> tuple[Raw, Loaded]:
    """All at once if that is sound, since one file may need another; else as many as can be used."""
    files, problems = [], []
    for path in paths:
        try:
            files.append(read_file(path))
        except BadInput as error:
            problems.append(str(error))
    with suppress(Mistake):
        raw = under
        for file in files:
            _check_sources(file)
            raw = lay(raw, file, players=True)
        return raw, Loaded(checked(raw), tuple(problems))
    refused: list[str] = []
    for _ in range(2):
        waiting, files, refused = files, [], []
        for file in waiting:
            try:
                under = lay_checked(under, file)[0]
            except Mistake as mistake:
                files.append(file)
                refused.append(str(file.refusal(mistake)))
        if len(files) == len(waiting):
            break
    return under, Loaded(checked(under), (*problems, *refused))


def lay_checked(under: Raw, file: CardFile) -> tuple[Raw, Content]:
    """Lays a file over the cards under it, and checks the result. Raises `Mistake`."""
    for section in file.sections.keys() - Content.model_fields:
        raise Mistake(f"not a known section{did_you_mean(section, Content.model_fields)}", section)
    _check_sources(file)
    raw = lay(under, file, players=True)
    with naming_new_entries(under):
        return raw, checked(raw)


@contextmanager
def naming_new_entries(under: Raw) -> Iterator[None]:
    """A missing figure in an entry that is not in `under` may mean a misspelt id, so the mistake says so."""
    try:
        yield
    except Mistake as mistake:
        section, entry_id, *inside = map(str, mistake.place)
        if mistake.cause == "missing" and len(inside) == 1 and entry_id not in under.get(section, {}):
            hint = did_you_mean(entry_id, under.get(section, {}))
            raise Mistake(f"a new entry needs its {inside[0]}{hint}", section, entry_id) from mistake
        raise


def _check_sources(file: CardFile) -> None:
    """The overlay replaces them, so a misspelt one would silently confirm nothing."""
    claims: dict[Place, object] = {("source",): file.source}
    for section, entries in file.sections.items():
        for entry_id, entry in entries.items():
            named = entry.get("sources", {})
            claims[section, entry_id, "source"] = entry.get("source")
            for figure, source in named.items() if isinstance(named, dict) else [("", "")]:
                claims[section, entry_id, "sources", figure] = source
    for place, source in claims.items():
        if source not in (None, *SOURCE_MARKS):
            raise Mistake(f"a source is one of {', '.join(SOURCE_MARKS)}", *place)


def checked(raw: Raw) -> Content:
    """Turns raw entries into checked content. Raises `Mistake`."""
    content = _validated(raw)
    for mistake in content.broken_references():
        raise mistake
    return content


def checked_again(raw: Raw, old_raw: Raw, old: Content) -> Content:
    """As `checked`, but an entry that is the very one in `old_raw` is taken as it stands in `old`."""
    changes = {
        section: {key: each for key, each in entries.items() if each is not was.get(key)}
        for section, entries in raw.items()
        for was in [old_raw.get(section, {})]
    }
    part, sections = _validated(changes), {}
    shrunk = {name for name, entries in old_raw.items() if not entries.keys() <= raw.get(name, {}).keys()}
    for name in shrunk.union(filter(changes.get, changes)):
        entries = getattr(old, name) | getattr(part, name)
        sections[name] = {key: entries[key] for key in raw.get(name, ())}
    content = old.model_copy(update=sections)
    # Only the loss of an entry, or a race's new spelling, can spoil an entry that has not changed.
    for mistake in content.broken_references(None if shrunk or part.races else part):
        raise mistake
    return content


def _validated(raw: Raw) -> Content:
    try:
        return Content.model_validate(raw)
    except ValidationError as error:
        raise mistake_in(error) from error


def first_mistake(error: ValidationError) -> str:
    return mistake_in(error).explained
