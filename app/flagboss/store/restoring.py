"""Puts a backup back, keeping what it replaces."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from flagboss.errors import BadInput
from flagboss.paths import DATABASE, DATABASE_FILES
from flagboss.progress import Progress, unwatched
from flagboss.store.archive import Label, database_problem, is_backup, read_label, unpack
from flagboss.store.backups import STAMP, Reason, keep_backup
from flagboss.store.database import Store, utc_now
from flagboss.store.faults import Damaged, StoreError, explain
from flagboss.store.folder import SET_ASIDE, players_files, scratch_in
from flagboss.store.lock import WindowLock
from flagboss.store.migrations import MIGRATIONS, Migration

Clock = Callable[[], datetime]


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


def restore(
    folder: Path,
    path: Path,
    clock: Clock = utc_now,
    migrations: Sequence[Migration] = MIGRATIONS,
    window: Window | None = None,
    progress: Progress = unwatched,
) -> Restored:
    """All or nothing, and safe while a window is open."""
    read_label(path)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with scratch_in(folder) as scratch:
            progress("Checking the backup", 0.1)
            unpacked = unpack(path, scratch)
            _bring_up_to_date(path, scratch, migrations)
            damaged = _make_sound(folder, clock, migrations, window)
            with closing(sqlite3.connect(folder / DATABASE, isolation_level=None, timeout=30)) as live:
                live.execute("PRAGMA synchronous = FULL")
                live.execute("ATTACH ? AS backup", (str((scratch / DATABASE).absolute()),))
                # Locked first, so that no tap can fall between the last backup and the restore.
                live.execute("BEGIN IMMEDIATE")
                progress("Putting it back", 0.4)
                _copy_tables(path, live)
                progress("Keeping what it replaces", 0.7)
                replaced = keep_backup(folder, Reason.RESTORE, clock())
                with _files_swapped(folder, unpacked.files, scratch):
                    live.execute("COMMIT")
    except (OSError, sqlite3.Error) as error:
        raise explain(error, "restore", path) from error
    return Restored(unpacked.label, replaced, damaged)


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


def _bring_up_to_date(path: Path, scratch: Path, migrations: Sequence[Migration]) -> None:
    try:
        Store(scratch, migrations=migrations).close()
    except StoreError as error:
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


@contextmanager
def _files_swapped(folder: Path, files: Mapping[str, Path], scratch: Path) -> Iterator[None]:
    """Links are moved away like files, so nothing is ever written through one. A failure moves all back."""
    old = [each for each in players_files(folder, follow_links=False) if not is_backup(each)]
    moves = [(each, scratch / f"old-{number}") for number, each in enumerate(old)]
    moves += [(unpacked, folder / name) for name, unpacked in files.items()]
    with ExitStack() as undo:
        for source, target in moves:
            if target.exists() and not target.is_dir():
                raise BadInput(f"{target}: the backup has two files of this name")
            _move(source, target, (folder, scratch))
            undo.callback(_move, target, source, (folder, scratch))
        yield
        undo.pop_all()


def _move(source: Path, target: Path, roots: tuple[Path, ...]) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.rename(target)
    with suppress(OSError):
        for emptied in source.parents:
            if emptied in roots:
                break
            emptied.rmdir()
