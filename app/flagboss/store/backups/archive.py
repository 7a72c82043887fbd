"""A backup file: a zip of the whole database and the player's files, streamed both ways."""

import json
import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from pydantic import AwareDatetime, BaseModel, ValidationError

from flagboss.errors import BadInput
from flagboss.files.formats import BACKUP, HEAD, kind_of
from flagboss.files.journal import recover
from flagboss.files.locks import is_locked_file, refuse_locked_file
from flagboss.files.refusals import why_refused
from flagboss.files.saving import replacing, scratch_in
from flagboss.files.zips import ZIP_FAULTS, open_zip
from flagboss.progress import Progress, ignore_progress
from flagboss.rules.core.words import listed, many
from flagboss.store.backups.file_names import fitted_names
from flagboss.store.faults import NO_ROOM, Damaged, StoreError, code_of, explain
from flagboss.store.folder import DATABASE, is_players, make_durable, players_files, read_only

FORMAT = 1
LABEL, FILES = "flagboss-backup.json", "files/"
LITTER = re.compile(r"^__MACOSX/|(^|/)\.DS_Store$")
CHUNK = 1024 * 1024
COUNTED = {"battle": "", "army": "", "campaign": "", "result": "AND finished", "tribe": ""}


class Label(BaseModel, frozen=True):
    """The first entry: what a list of backups shows of one, without unpacking it."""

    format: int
    made: AwareDatetime
    records: dict[str, int]
    files: int

    @property
    def holds(self) -> str:
        counts = self.records | {"card file": self.files}
        plurals = {"army": "armies"}
        words = [many(count, noun, plurals.get(noun, "")) for noun, count in counts.items() if count]
        return listed(words) or "no battles or armies"


@dataclass(frozen=True)
class Unpacked:
    label: Label
    files: dict[str, Path]
    """Each file's place in the data folder, and where it lies now."""
    renamed: dict[str, str]
    """The new names of those whose own will not do on this system."""


def write_backup(folder: Path, path: Path, now: datetime, progress: Progress = ignore_progress) -> Label:
    """Writes a backup under a temporary name, checks it and renames it. A window may go on saving."""
    try:
        _refuse_to_replace(folder, path)
        recover(folder)
        files = files_to_back_up(folder)
        with replacing(path) as draft, scratch_in(path.parent) as scratch:
            progress("Copying the database", 0.1)
            records = _snapshot(folder / DATABASE, scratch / DATABASE)
            progress("Packing the backup", 0.4)
            label = Label(format=FORMAT, made=now, records=records, files=len(files))
            with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as out:
                out.writestr(ZipInfo(LABEL), label.model_dump_json(), ZIP_STORED)
                out.write(scratch / DATABASE, DATABASE)
                for file in files:
                    # A file's name may hold bytes that are not text.
                    name = os.fsencode(file.relative_to(folder).as_posix()).decode(errors="replace")
                    out.write(file, FILES + name)
            progress("Checking the backup", 0.8)
            check_backup(draft)
    except (OSError, sqlite3.Error) as error:
        fault = explain(error, "write", path)
        raise explain(error, "read", folder / DATABASE) if isinstance(fault, Damaged) else fault from error
    return label


def files_to_back_up(folder: Path) -> list[Path]:
    files = players_files(folder, follow_links=True)
    return [each for each in files if not is_locked_file(each, folder) and not is_backup(each)]


def _refuse_to_replace(folder: Path, path: Path) -> None:
    real, home = path.resolve(), folder.resolve()
    apps_own = real.parent == home and not is_players(real.name)
    if apps_own or (real.is_relative_to(home) and real.is_file() and not is_backup(real)):
        raise StoreError(f"{path}: the backup would replace a file of the data folder itself")
    if real.exists() and not real.is_file():
        raise StoreError(f"{path}: expected the name of a file to write")


def _snapshot(database: Path, copy: Path) -> dict[str, int]:
    try:
        _copy_database(database, copy, "NORMAL")
    except sqlite3.Error as error:
        if code_of(error) not in NO_ROOM or copy.exists():
            raise
        # Sharing a database takes a file beside it, for which a full disk has no room.
        _copy_database(database, copy, "EXCLUSIVE")
    if problem := database_problem(copy):
        raise Damaged(f"{database} is damaged: {problem}.")
    with closing(read_only(copy)) as file:
        tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master")}
        return {
            table: file.execute(f"SELECT count(*) FROM {table} WHERE NOT deleted {also}").fetchone()[0]
            for table, also in COUNTED.items()
            if table in tables
        }


def _copy_database(database: Path, copy: Path, locking: str) -> None:
    with closing(sqlite3.connect(database, isolation_level=None)) as source:
        source.execute(f"PRAGMA locking_mode = {locking}")
        # The copy is about to be zipped and deleted, and flushing it would hold up a tap's own flush.
        source.execute("PRAGMA synchronous = OFF")
        source.execute("VACUUM INTO ?", (str(copy.absolute()),))
        make_durable(source)


def database_problem(database: Path) -> str:
    """Reads every page. Empty if all is well; raises `sqlite3.Error` if the disk is what failed."""
    try:
        with closing(read_only(database)) as file:
            verdict = str(file.execute("PRAGMA integrity_check(1)").fetchone()[0])
            if file.execute("PRAGMA user_version").fetchone()[0] < 1:
                return "it is not a Flagboss database"
    except sqlite3.Error as error:
        if isinstance(explain(error, "read", database), Damaged):
            return str(error)
        raise
    return "" if verdict == "ok" else verdict.splitlines()[-1]


def is_backup(path: Path) -> bool:
    return first_entry_is(path, LABEL)


def first_entry_is(path: Path, name: str) -> bool:
    """A zip names it 30 bytes in, so this works on one that is cut short."""
    return _head(path, 30 + len(name))[30:] == name.encode()


def _head(path: Path, size: int) -> bytes:
    try:
        refuse_locked_file(path)
        with path.open("rb") as file:
            return file.read(size)
    except OSError:
        return b""


def unwrap(archive: ZipFile, mark: str) -> bool:
    """Undoes what unzipping and zipping again does to the entries' names.

    False unless there is an entry called `mark`. Safari unzips what it downloads, and zipping the folder puts
    it, and some litter, round everything.
    """
    if mark not in archive.namelist():
        names = {each: each.filename.replace("\\", "/") for each in archive.infolist()}
        tops = [name.removesuffix(mark) for name in names.values() if name.endswith(f"/{mark}")]
        if len(tops) != 1:
            return False
        archive.filelist = [
            each for each, name in names.items() if name.startswith(tops[0]) and name != tops[0]
        ]
        for each in archive.filelist:
            each.filename = names[each].removeprefix(tops[0])
        archive.NameToInfo = {each.filename: each for each in archive.filelist}
    return True


def _no_backup(path: Path) -> str:
    if (kind := kind_of(_head(path, HEAD))) not in ("", BACKUP):
        return f"this is {kind}, not a backup"
    return "not a Flagboss backup"


@contextmanager
def _opened(path: Path) -> Iterator[tuple[ZipFile, Label]]:
    try:
        with open_zip(path, path) as archive:
            if not unwrap(archive, LABEL):
                raise BadInput(f"{path}: {_no_backup(path)}")
            with archive.open(LABEL) as entry:
                raw = json.loads(entry.read(CHUNK))
            if isinstance(raw, dict) and isinstance(raw.get("format"), int) and raw["format"] > FORMAT:
                raise BadInput(f"{path}: made by a newer Flagboss; update to restore it")
            yield archive, Label.model_validate(raw)
    except ValidationError as error:
        raise BadInput(f"{path}: {LABEL} is damaged") from error
    except ZIP_FAULTS as error:
        cause = f"the backup is damaged or cut short ({error})" if is_backup(path) else _no_backup(path)
        raise BadInput(f"{path}: {cause}") from error
    except OSError as error:
        raise BadInput(f"{path}: {why_refused(error)}") from error


def read_label(path: Path) -> Label:
    with _opened(path) as (_, label):
        return label


def check_backup(path: Path) -> None:
    """Reads every entry against its checksum."""
    with _opened(path) as (archive, _):
        if broken := archive.testzip():
            raise BadInput(f"{path}: {broken} is damaged")


def unpacked_sizes(path: Path) -> tuple[int, int]:
    """The bytes in a backup's database, and in its other files."""
    with _opened(path) as (archive, _):
        sizes = [(each.filename, each.file_size) for each in archive.infolist()]
    database = sum(size for name, size in sizes if name == DATABASE)
    return database, sum(size for _, size in sizes) - database


def unpack(path: Path, scratch: Path) -> Unpacked:
    """Checks all of it. The database goes to `scratch`, and so do the files, under numbers for names."""
    with _opened(path) as (archive, label):
        entries = [each for each in archive.infolist() if each.filename != LABEL and not each.is_dir()]
        if len(entries) != label.files + 1:
            entries = [each for each in entries if not LITTER.search(each.filename)]
        names = {each: _place(path, each.filename) for each in entries if each.filename != DATABASE}
        if len(names) != label.files or len(entries) != len(names) + 1:
            raise BadInput(f"{path}: the backup is damaged: it does not hold the files that it lists")
        places = dict(zip(names, fitted_names(list(names.values())), strict=True))
        files = {}
        for number, entry in enumerate(entries):
            target = scratch / (f"new-{number}" if entry in names else DATABASE)
            with archive.open(entry) as source, target.open("wb") as copy:
                shutil.copyfileobj(source, copy, CHUNK)
            if entry in names:
                files[places[entry]] = target
    if problem := database_problem(scratch / DATABASE):
        raise BadInput(f"{path}: its database is damaged: {problem}")
    renamed = {name: places[entry] for entry, name in names.items() if name != places[entry]}
    return Unpacked(label, files, renamed)


def _place(path: Path, entry: str) -> str:
    name = entry.removeprefix(FILES)
    parts = name.replace("\\", "/").split("/")
    if name == entry or {"", ".", ".."} & set(parts) or not is_players(parts[0]):
        raise BadInput(f"{path}: {entry!r} is not a place for a player's file")
    return name
