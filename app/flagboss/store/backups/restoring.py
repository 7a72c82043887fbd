"""Puts a backup back, keeping what it replaces."""

import math
import shutil
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from flagboss.content.loading.folder import IN_USE, SETS
from flagboss.errors import BadInput
from flagboss.files.journal import files_swapped, recover
from flagboss.files.saving import scratch_in
from flagboss.paths import DATABASE, DATABASE_FILES
from flagboss.progress import Progress, ignore_progress
from flagboss.store.backups.archive import (
    Label,
    Unpacked,
    database_problem,
    files_to_back_up,
    is_backup,
    read_label,
    unpack,
    unpacked_sizes,
)
from flagboss.store.backups.automatic import STAMP, Reason, keep_backup
from flagboss.store.database import Store, utc_now
from flagboss.store.faults import Damaged, StoreError, code_of, explain
from flagboss.store.folder import SET_ASIDE, make_durable, players_files
from flagboss.store.lock import WindowLock
from flagboss.store.migrations import MIGRATIONS, Migration

Clock = Callable[[], datetime]
MB = 2**20
BLOCK = 4096
"""The most that a disk usually wastes on a file."""


class Window(NamedTuple):
    """Closes and opens the store of the window that asks, in case its database must be set aside."""

    close: Callable[[], None]
    open: Callable[[], None]


@dataclass(frozen=True)
class Restored:
    label: Label
    replaced: Path
    """A backup of how things stood just before."""
    damaged: Path | None
    """The folder that a damaged database was moved to."""
    renamed: dict[str, str]
    """The new names of files whose own will not do on this system."""

    @property
    def renamings(self) -> list[str]:
        return [f"{old} is now {new}" for old, new in self.renamed.items()]


def restore(
    folder: Path,
    path: Path,
    clock: Clock = utc_now,
    migrations: Sequence[Migration] = MIGRATIONS,
    window: Window | None = None,
    progress: Progress = ignore_progress,
) -> Restored:
    """All or nothing, even if the process is killed, and safe while a window is open."""
    label = read_label(path)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        recover(folder)
        _check_room(folder, path, label)
        with scratch_in(folder) as scratch:
            progress("Checking the backup", 0.1)
            unpacked = unpack(path, scratch)
            _follow_renamed_set(unpacked)
            _bring_up_to_date(path, scratch, migrations)
            damaged = _make_sound(folder, clock, migrations, window)
            with closing(sqlite3.connect(folder / DATABASE, isolation_level=None, timeout=30)) as live:
                make_durable(live)
                live.execute("ATTACH ? AS backup", (str((scratch / DATABASE).absolute()),))
                # Locked first, so that no tap can fall between the last backup and the restore.
                live.execute("BEGIN IMMEDIATE")
                progress("Putting it back", 0.4)
                _copy_tables(path, live)
                progress("Keeping what it replaces", 0.7)
                replaced = keep_backup(folder, Reason.RESTORE, clock())
                old = [each for each in players_files(folder, follow_links=False) if not is_backup(each)]
                new = {folder / name: file for name, file in unpacked.files.items()}
                with files_swapped(folder, old, new, live.execute):
                    live.execute("COMMIT")
    except (OSError, sqlite3.Error) as error:
        raise explain(error, "restore", path) from error
    return Restored(label, replaced, damaged, unpacked.renamed)


def set_aside(folder: Path, now: datetime) -> Path:
    """Moves the database to a new folder of its own. No store may have it open."""
    names = (f"{now:{STAMP}}{f'-{number}' if number else ''}" for number in count())
    place = next(each for name in names if not (each := folder / SET_ASIDE / name).exists())
    try:
        place.mkdir(parents=True)
        for name in DATABASE_FILES:
            with suppress(FileNotFoundError):
                (folder / name).rename(place / name)
    except OSError as error:
        raise explain(error, "set aside", folder / DATABASE) from error
    return place


def _check_room(folder: Path, path: Path, label: Label) -> None:
    """Refuses a restore that might fill the disk, with a figure that is enough for the whole job."""
    new_database, new_files = unpacked_sizes(path)
    old_database = sum(each.stat().st_size for each in folder.glob(f"{DATABASE}*"))
    old_files = sum(each.stat().st_size for each in files_to_back_up(folder))
    # The new rows are unpacked, logged and stored. The old ones are copied, then zipped.
    needed = 3 * new_database + new_files + 2 * old_database + old_files + label.files * BLOCK + MB
    if needed > (free := shutil.disk_usage(folder).free):
        raise StoreError(
            f"Could not restore {path}: with a backup of what it replaces, it needs "
            f"{math.ceil(needed / MB):,} MB free in {folder}, which has {free // MB:,} MB. "
            "Nothing was changed."
        )


def _follow_renamed_set(unpacked: Unpacked) -> None:
    """Keeps the card set that was in use in use, under its new name."""
    if in_use := unpacked.files.get(f"{SETS}/{IN_USE}"):
        name = in_use.read_text(encoding="utf-8", errors="replace").strip()
        if renamed := unpacked.renamed.get(f"{SETS}/{name}.toml"):
            in_use.write_text(f"{Path(renamed).stem}\n", encoding="utf-8")


def _bring_up_to_date(path: Path, scratch: Path, migrations: Sequence[Migration]) -> None:
    try:
        Store(scratch, migrations=migrations).close()
    except StoreError as error:
        # The unpacked copy is ours to write, so only its own header can forbid that.
        if code_of(error.__cause__) == sqlite3.SQLITE_READONLY:
            raise BadInput(f"{path}: the backup is damaged: its database’s header is wrong") from error
        raise BadInput(str(error).replace(str(scratch / DATABASE), str(path))) from error


def _make_sound(
    folder: Path, clock: Clock, migrations: Sequence[Migration], window: Window | None
) -> Path | None:
    """Leaves a database that can be written to: the one there, or a new one in place of a damaged one."""
    with suppress(Damaged):
        Store(folder, clock, migrations).close()
        if not database_problem(folder / DATABASE):
            return None
    with ExitStack() as after:
        if window:
            window.close()
            after.callback(window.open)
        elif (lock := WindowLock(folder)).take():
            after.callback(lock.release)
        else:
            raise StoreError(f"{folder / DATABASE} is damaged and in use; restore in the window, or close it")
        place = set_aside(folder, clock())
        Store(folder, clock, migrations).close()
    return place


def _copy_tables(path: Path, live: sqlite3.Connection) -> None:
    """Rows only: the tables stay the app's own, whatever else the file holds."""
    tables = "SELECT name FROM main.sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    for (table,) in live.execute(tables).fetchall():
        ours, theirs = (
            {row[1] for row in live.execute(f'PRAGMA {where}.table_info("{table}")')}
            for where in ("main", "backup")
        )
        if ours != theirs:
            raise BadInput(f"{path}: its table '{table}' is missing or is not as Flagboss writes it")
        columns = ", ".join(f'"{each}"' for each in ours)
        live.execute(f'DELETE FROM main."{table}"')
        rows = f'SELECT {columns} FROM backup."{table}" ORDER BY rowid'
        live.execute(f'INSERT INTO main."{table}" ({columns}) {rows}')
    # A change of schema is how every open store learns of a restore: see `Store.edition`.
    live.execute("CREATE TABLE main.restoring (now)")
    live.execute("DROP TABLE main.restoring")
