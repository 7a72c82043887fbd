"""Named sets of a player's own cards: choosing, copying, renaming, sharing and deleting them."""

from itertools import count
from pathlib import Path

from flagboss.content.editing.writing import HEADER, rewritten
from flagboss.content.load import Loaded, lay_checked, lay_files, published
from flagboss.content.loading.card_file import CardFile, Raw, parse, read_file
from flagboss.content.loading.folder import IN_USE, SETS, loose_files, set_files, set_in_use
from flagboss.content.loading.overlay import BOOKKEEPING, PLAYER
from flagboss.content.loading.retired import BASED_ON, base_for
from flagboss.content.model.library import Content
from flagboss.content.model.mistakes import Mistake
from flagboss.errors import BadInput
from flagboss.files.decoding import read_bytes
from flagboss.files.journal import Contents, recover, save_together
from flagboss.files.names import file_stem
from flagboss.files.refusals import why_refused
from flagboss.files.saving import save_file

LONGEST_NAME = 60


def set_text(path: Path) -> CardFile:
    """Reads a set's file. A set with no file yet is an empty one."""
    return read_file(path) if path.is_file() else parse(path, HEADER)


def write_set(path: Path, data: bytes) -> None:
    recover(path.parents[1])
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{path.parent}: cannot be made: {error.strerror or error}") from error
    save_file(path, data)


def use_set(path: Path) -> None:
    save_together(path.parents[1], _putting_in_use(path))


def _putting_in_use(path: Path) -> dict[Path, bytes | None]:
    """The set that it takes over from keeps its place in the list, even if it is empty."""
    unsaved = (each for each in (set_in_use(path.parents[1]), path) if not each.is_file())
    return {each: set_bytes(each) for each in unsaved} | _naming_in_use(path)


def _naming_in_use(path: Path) -> dict[Path, bytes | None]:
    return {path.with_name(IN_USE): f"{path.stem}\n".encode()}


def new_set(folder: Path, name: str, text: str | None = None) -> Path:
    """Makes a set, empty unless `text` is given, and puts it in use."""
    path, contents = planned_set(folder, name, text)
    save_together(folder, contents)
    return path


def planned_set(folder: Path, name: str, text: str | None) -> tuple[Path, Contents]:
    """Where `new_set` would put it, and all that it would write."""
    path = _free_path(folder, name)
    return path, _putting_in_use(path) | {path: set_bytes(path) if text is None else text.encode()}


def rename_set(path: Path, name: str) -> Path:
    folder = path.parents[1]
    if _file_name(name) == path.stem:
        return path
    renamed = _free_path(folder, name)
    in_use = _naming_in_use(renamed) if path == set_in_use(folder) else {}
    save_together(folder, {renamed: set_bytes(path), **in_use, path: None})
    return renamed


def delete_set(path: Path) -> None:
    if path == set_in_use(path.parents[1]):
        raise BadInput(f"{path.stem} is in use. Use another set first, or reset this one.")
    _remove(path)


def empty_set(path: Path) -> None:
    write_set(path, HEADER.encode())


def is_empty(path: Path) -> bool:
    """True if the set holds nothing of the player's, not even a comment."""
    return set_bytes(path) == HEADER.encode()


def restore_set(folder: Path, name: str, data: bytes) -> Path:
    """Writes a set back under its name or, if a set of that name now holds anything, beside it."""
    emptied = (path for path in set_files(folder) if path.stem == name and is_empty(path))
    path = next(emptied, _free_path(folder, name))
    write_set(path, data)
    return path


def put_entries(path: Path, entries: Raw) -> None:
    """Adds entries to a set, in place of any with the same ids. Refused if the set would have a mistake."""
    write_set(path, with_entries(path, entries))


def with_entries(path: Path, entries: Raw) -> bytes:
    """What `put_entries` would write."""
    file = set_text(path)
    sections = {each: file.sections.get(each, {}) | entries.get(each, {}) for each in file.sections | entries}
    text = rewritten(file.text, sections)
    try:
        lay_checked(lay_files(published(path.parents[1]), loose_files(path.parents[1]))[0], parse(path, text))
    except Mistake as mistake:
        cause = f"{mistake.explained}. If it needs something else that was deleted, restore that first."
        raise BadInput(f"It does not fit in the set {path.stem}: {cause}") from mistake
    return text.encode()


def load_set(folder: Path, path: Path | None) -> Loaded:
    """The cards as they would be with that set in use, or with none."""
    named = [path] if path and path.is_file() else []
    return lay_files(published(folder), loose_files(folder) + named)[1]


def share_set(folder: Path, to: Path) -> None:
    """Writes one file with all that is in use: the set, and any loose files under it."""
    in_use = set_text(set_in_use(folder))
    if to.resolve().is_relative_to(folder.resolve()):
        raise BadInput(f"{to}: in the data folder it would be laid over your cards; save it somewhere else")
    text = in_use.text
    if loose := loose_files(folder):
        under = lay_files(published(folder), loose)[0]
        text = rewritten(text, players_figures(laid(under, in_use)[0], published(folder)))
    save_file(to, text.encode())


def receive_set(folder: Path, path: Path) -> Path:
    """Becomes a set of its own, in use. One with a mistake is refused."""
    file = read_file(path)
    if not any(file.sections.values()):
        raise BadInput(f"{path}: it has no cards in it")
    laid(lay_files(published(folder), loose_files(folder))[0], file)
    return new_set(folder, path.stem, file.text)


def laid(under: Raw, file: CardFile) -> tuple[Raw, Content]:
    try:
        return lay_checked(under, file)
    except Mistake as mistake:
        raise file.refusal(mistake) from mistake


def players_figures(raw: Raw, base: Raw) -> Raw:
    """The figures that are the player's, or that `base` has otherwise or not at all."""
    theirs: Raw = {}
    for section, entries in raw.items():
        for entry_id, entry in entries.items():
            was, sources = base.get(section, {}).get(entry_id, {}), entry.get("sources", {})
            if section == "datacards":
                was = base_for(entry_id, entry, was) | {BASED_ON: ""}
            figures = {
                key: False if value is None else value
                for key, value in entry.items()
                if key not in BOOKKEEPING and (sources.get(key) == PLAYER or value != was.get(key))
            }
            if entry_id not in base.get(section, {}) and sources:
                figures["sources"] = sources
            if figures:
                theirs.setdefault(section, {})[entry_id] = figures
    return theirs


def _file_name(name: str) -> str:
    safe = file_stem(name, LONGEST_NAME)
    if not safe:
        raise BadInput("A set needs a name.")
    return safe


def _free_path(folder: Path, name: str) -> Path:
    safe, taken = _file_name(name), {path.stem.casefold() for path in set_files(folder)}
    names = (f"{safe} {number}" if number > 1 else safe for number in count(1))
    return folder / SETS / f"{next(each for each in names if each.casefold() not in taken)}.toml"


def set_bytes(path: Path) -> bytes:
    return read_bytes(path) if path.is_file() else set_text(path).text.encode()


def _remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"{path}: cannot be removed: {why_refused(error)}") from error
