"""Adding, listing and removing the player's catalogues. Each change is all or nothing."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from flagboss.content.editing.sharing import reached
from flagboss.content.load import checked, shipped
from flagboss.content.loading.card_file import read_file
from flagboss.content.loading.catalogues import (
    CARDS,
    ORIGINAL,
    READ_BY,
    READER,
    any_outdated,
    lay_catalogue,
    read_part,
    read_stored,
    zipped,
)
from flagboss.content.loading.folder import CATALOGUES, catalogue_files, loose_files, set_files
from flagboss.content.model.catalogues import Catalogue
from flagboss.content.model.mistakes import Mistake
from flagboss.content.model.races import slug
from flagboss.errors import BadInput
from flagboss.exchange.battlescribe.catalogue.documents import SUFFIXES, Document, read_documents
from flagboss.exchange.battlescribe.catalogue.reader import read_catalogue
from flagboss.files.decoding import read_bytes
from flagboss.files.journal import save_together
from flagboss.files.names import file_stem
from flagboss.rules.core.words import listed

WHERE_TO_GET = "github.com/SamwiseOfCat/NetEpic"
GAME_SYSTEM = "NetEpic Gold.gst"
KEPT_GAME_SYSTEM = "game-system.gstz"


class NoGameSystem(BadInput):
    """Catalogues came without the file that they all lean on."""


@dataclass(frozen=True)
class Added:
    catalogues: tuple[Catalogue, ...]
    notes: tuple[str, ...]
    """What was passed over, and why."""


def list_catalogues(folder: Path) -> list[Catalogue]:
    return sorted((each for each in _stored(folder).values() if not each.removed), key=lambda each: each.name)


def has_game_system(folder: Path) -> bool:
    return (folder / CATALOGUES / KEPT_GAME_SYSTEM).is_file()


def add_catalogues(folder: Path, paths: Sequence[Path]) -> Added:
    """Reads files, zips or folders of them. A catalogue takes the place of the one that its race had.

    The game system is kept for next time, and a new one has every catalogue read again. Raises `BadInput`.
    """
    documents = [each for path in _files(paths) for each in read_documents(read_bytes(path), str(path))]
    documents.sort(key=lambda each: each.revision)
    given = [each for each in documents if not each.is_game_system]
    game_system, is_new = _game_system(folder, documents, paths)
    stored, base = _stored(folder), shipped()
    content, notes = checked(base), []
    for document in given:
        if document.game_system not in ("", game_system.id):
            raise BadInput(f"{document.where}: it is for another game than {game_system.name}")
    added: dict[Path, tuple[Catalogue, Document]] = {}
    for document in [*(_originals(stored) if is_new or any_outdated(folder) else ()), *given]:
        race = content.race_called(document.name)
        path = (
            folder
            / CATALOGUES
            / f"{file_stem(race.id if race else slug(document.name), 60) or 'unnamed'}.zip"
        )
        path = next((place for place, each in stored.items() if each.id == document.id), path)
        before = stored.get(path)
        catalogue = stored[path] = read_catalogue(document, game_system, content, before)
        try:
            checked(lay_catalogue(base, catalogue))
        except Mistake as mistake:
            raise BadInput(f"{document.where}: {mistake.explained}") from mistake
        if before and not before.removed and before.revision > catalogue.revision:
            notes.append(
                f"{catalogue.name} has gone back from revision {before.revision} to {document.revision}."
            )
        added[path] = catalogue, document
    files = {
        path: zipped(
            {
                CARDS: catalogue.model_dump_json(exclude_defaults=True),
                ORIGINAL: document.text,
                READ_BY: READER,
            }
        )
        for path, (catalogue, document) in added.items()
    }
    files[folder / CATALOGUES / KEPT_GAME_SYSTEM] = zipped({GAME_SYSTEM: game_system.text})
    _make_folder(folder)
    save_together(folder, dict(files))
    if not added:
        notes.append(f"The game system {game_system.name} is kept. Now add a race's catalogue (.cat).")
    return Added(
        tuple(sorted((each for each, _ in added.values()), key=lambda each: each.name)), tuple(notes)
    )


def read_again(folder: Path) -> None:
    """Reads every catalogue again from its kept file. One that cannot be goes on as it was read before."""
    if has_game_system(folder):
        with suppress(BadInput):
            add_catalogues(folder, [])


def remove_catalogue(folder: Path, name: str) -> tuple[Catalogue, Path, bytes]:
    """Returns it, with the place and contents of its file as it was. Raises `BadInput`.

    What the player's own cards correct or use stays behind, unlisted, so that those still load.
    """
    path, catalogue = _called(folder, name)
    was = read_bytes(path)
    rest = _what_is_needed(folder, catalogue)
    save_together(
        folder, {path: zipped({CARDS: rest.model_dump_json(exclude_defaults=True)}) if rest else None}
    )
    return catalogue, path, was


def catalogue_called(folder: Path, name: str) -> Catalogue:
    """The added catalogue of that name. Raises `BadInput` if there is none."""
    return _called(folder, name)[1]


def _called(folder: Path, name: str) -> tuple[Path, Catalogue]:
    stored = {path: each for path, each in _stored(folder).items() if not each.removed}
    race = checked(shipped()).race_called(name)
    for path, each in stored.items():
        if slug(name) in (slug(each.name), each.race) or (race and race.id == each.race):
            return path, each
    names = listed(sorted(each.name for each in stored.values())) or "none"
    raise BadInput(f"no catalogue is called '{name}'; you have {names}")


def _stored(folder: Path) -> dict[Path, Catalogue]:
    """Those that can be read. Loading the cards names any other."""
    found = {}
    for path in catalogue_files(folder):
        with suppress(BadInput):
            found[path] = read_stored(path)
    return found


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
        elif inside := _inside(path, SUFFIXES):
            yield from inside
        else:
            raise BadInput(f"{path}: the folder holds no .cat or .gst file")


def _inside(folder: Path, suffixes: Sequence[str]) -> list[Path]:
    shown = (each for each in folder.glob("*") if not each.name.startswith("."))
    return sorted(each for each in shown if each.suffix.lower() in suffixes)


def _game_system(folder: Path, documents: list[Document], paths: Sequence[Path]) -> tuple[Document, bool]:
    """The one given, else the one kept, else one beside the files; and whether it replaces another."""
    kept = _game_systems([folder / CATALOGUES / KEPT_GAME_SYSTEM])
    given = [each for each in reversed(documents) if each.is_game_system]
    for each in given:
        if not each.root.findall(".//characteristicType[@name='CAF']"):
            raise BadInput(f"{each.where}: {each.name} is not NetEpic's game system; expected {GAME_SYSTEM}")
    if given or kept:
        return [*given, *kept][0], bool(given and kept and given[0].text != kept[0].text)
    wanted = {each.game_system for each in documents}
    nearby = (each for path in {each.parent for each in paths} for each in _inside(path, (".gst", ".gstz")))
    for each in _game_systems(list(nearby)):
        if each.id in wanted:
            return each, False
    raise NoGameSystem(
        f"{documents[0].where}: it needs its game system too; add {GAME_SYSTEM}, from {WHERE_TO_GET}"
    )


def _game_systems(paths: Sequence[Path]) -> list[Document]:
    found = []
    for path in paths:
        with suppress(BadInput):
            found += [each for each in read_documents(read_bytes(path), str(path)) if each.is_game_system]
    return found


def _originals(stored: dict[Path, Catalogue]) -> Iterator[Document]:
    for path, catalogue in stored.items():
        if not catalogue.removed:
            yield from read_documents(read_part(path, ORIGINAL), str(path))


def _make_folder(folder: Path) -> None:
    try:
        (folder / CATALOGUES).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{folder / CATALOGUES}: cannot be made: {error.strerror or error}") from error


def _what_is_needed(folder: Path, catalogue: Catalogue) -> Catalogue | None:
    """Of the catalogue, only what any of the player's card files leads to."""
    players = []
    for path in (*loose_files(folder), *set_files(folder)):
        with suppress(BadInput):
            players.append(read_file(path).sections)
    sections: dict[str, dict[str, dict[str, object]]] = {}
    with suppress(Mistake):
        for section, entry_id in reached(checked(lay_catalogue(shipped(), catalogue)), players):
            if entry := catalogue.sections.get(section, {}).get(entry_id):
                unlisted = {"listed": False} if section == "cards" else {}
                sections.setdefault(section, {})[entry_id] = entry | unlisted
    left = {"sections": sections, "more_options": {}, "remarks": (), "removed": True}
    return catalogue.model_copy(update=left) if sections else None
