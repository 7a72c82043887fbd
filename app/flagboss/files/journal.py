"""Changes several files of a data folder, and perhaps its database, as one.

A journal keeps the old files until the change is done. If the process is killed, the next start finds the
journal and puts them back. Where the database changes too, its commit decides: the transaction writes the
journal's token into the database's header, so the files stay new exactly if the rows are.
"""

import json
import os
import shutil
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from random import SystemRandom

from flagboss.errors import BadInput
from flagboss.files.locks import WORK_LOCK, Busy, Mode, locked
from flagboss.files.saving import DRAFT, discard, explained, flush_file, flush_folder, replacing
from flagboss.paths import DATABASE

JOURNAL = ".flagboss-journal"
PLAN = "plan.json"
"""The change is unfinished while this is in the journal. Beside it lie the old files, by their numbers."""
PLACING = "placing"
"""While this is in the journal, every old file is safe there, and new ones may be in their places."""

Contents = Mapping[Path, bytes | None]
"""What each file is to hold. None removes it."""
Execute = Callable[[str], object]
"""Runs SQL in an open transaction."""


def save_together(folder: Path, contents: Contents) -> None:
    with files_rewritten(folder, contents):
        pass


@contextmanager
def files_rewritten(folder: Path, contents: Contents, execute: Execute | None = None) -> Iterator[None]:
    """Writes small files, through any links. Given `execute`, the block must commit its transaction."""
    folder = folder.resolve()
    real = {_real(file, data): data for file, data in contents.items()}
    with explained(next(iter(contents))), _journal(folder, list(real), list(real), execute) as journal:
        for number, file in enumerate(real):
            if file.exists():
                with replacing(journal / str(number)) as copy:
                    shutil.copyfile(file, copy)
        _begin_placing(journal)
        for file, data in real.items():
            if data is None:
                file.unlink(missing_ok=True)
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                with replacing(file) as draft:
                    draft.write_bytes(data)
        _flush_folders(folder, real)
        yield


def _real(file: Path, data: bytes | None) -> Path:
    """The path to change. A link is written through, but is itself what is removed."""
    return file.parent.resolve() / file.name if data is None else file.resolve()


@contextmanager
def files_swapped(
    folder: Path, old: Sequence[Path], new: Mapping[Path, Path], execute: Execute
) -> Iterator[None]:
    """Moves `old` out, then each of `new` in from where it lies. The block must commit the transaction.

    Links are moved away like files, so nothing is ever written through one. Raises `OSError`.
    """
    with _journal(folder, old, list(new), execute) as journal:
        for number, file in enumerate(old):
            file.rename(journal / str(number))
            _remove_empty_parents(folder, file)
        _flush_folders(folder, old)
        for file in new:
            if file.is_file():
                raise FileExistsError(0, f"{file} is in the way")
        _begin_placing(journal)
        for file, source in new.items():
            flush_file(source)
            file.parent.mkdir(parents=True, exist_ok=True)
            with suppress(OSError):
                file.rmdir()
            source.rename(file)
        _flush_folders(folder, new)
        yield


def recover(folder: Path) -> None:
    """Finishes or undoes a change whose process was killed, and waits for one that is under way."""
    if os.path.lexists(folder / JOURNAL):
        with locked(folder / WORK_LOCK, Mode.RESERVED):
            _settle(folder)


def tidy_up(folder: Path) -> None:
    """For each start: recovers, then deletes what killed processes left half-written.

    The drafts stay while a live process is writing, since any of them may be its own.
    """
    recover(folder)
    with suppress(Busy, OSError):
        if drafts := [*folder.glob(f"{DRAFT}*"), *folder.glob(f"[!.]*/{DRAFT}*")]:
            with locked(folder / WORK_LOCK, Mode.EXCLUSIVE, seconds=0):
                for draft in drafts:
                    discard(draft)


@contextmanager
def _journal(
    folder: Path, old: Sequence[Path], new: Sequence[Path], execute: Execute | None
) -> Iterator[Path]:
    journal, token = folder / JOURNAL, SystemRandom().randrange(1, 2**31)
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder / WORK_LOCK, Mode.RESERVED):
        _settle(folder)
        try:
            journal.mkdir()
            plan = {
                "token": token if execute else None,
                "old": _names(folder, old),
                "new": _names(folder, new),
            }
            with replacing(journal / PLAN) as draft:
                draft.write_text(json.dumps(plan), encoding="ascii")
            flush_folder(folder)
            if execute:
                execute(f"PRAGMA application_id = {token}")
            yield journal
            if not execute:
                _remove_for_good(journal / PLAN)
        finally:
            _settle(folder)


def _names(folder: Path, files: Iterable[Path]) -> list[str]:
    """Relative where they can be, as the folder may be moved or copied before the next start."""
    return [str(file.relative_to(folder) if file.is_relative_to(folder) else file) for file in files]


def _begin_placing(journal: Path) -> None:
    flush_folder(journal)
    (journal / PLACING).touch()
    flush_folder(journal)


def _settle(folder: Path) -> None:
    """Empties the journal. Hold the lock. It can itself be killed at any point, and run again."""
    journal = folder / JOURNAL
    try:
        if (journal / PLAN).exists():
            plan = json.loads((journal / PLAN).read_bytes())
            if plan["token"] is None or plan["token"] != _committed_token(folder / DATABASE):
                _roll_back(folder, *([folder / name for name in plan[side]] for side in ("old", "new")))
            _remove_for_good(journal / PLAN)
    except (OSError, ValueError, sqlite3.Error) as error:
        raise BadInput(
            f"Could not tidy up after a change that was cut short: {error}. "
            f"Your files from before it are in {journal}. Put that right, and start Flagboss again."
        ) from error
    discard(journal)


def _committed_token(database: Path) -> int:
    """0 if the database is gone or damaged, since its old files are then the better guess."""
    if not database.exists():
        return 0
    try:
        with closing(sqlite3.connect(database)) as file:
            return int(file.execute("PRAGMA application_id").fetchone()[0])
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return 0
        raise


def _roll_back(folder: Path, old: Sequence[Path], new: Sequence[Path]) -> None:
    journal = folder / JOURNAL
    if (journal / PLACING).exists():
        for file in new:
            if os.path.isfile(file):  # noqa: PTH113 - `Path.is_file` raises for a name that is too long
                file.unlink()
            _remove_empty_parents(folder, file)
        _flush_folders(folder, new)
        _remove_for_good(journal / PLACING)
    for number, file in enumerate(old):
        if os.path.lexists(kept := journal / str(number)):
            file.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(kept, file)
    _flush_folders(folder, old)


def _remove_for_good(file: Path) -> None:
    file.unlink()
    flush_folder(file.parent)


def _parents_within(folder: Path, file: Path) -> list[Path]:
    return [each for each in file.parents if folder in each.parents]


def _remove_empty_parents(folder: Path, file: Path) -> None:
    for parent in _parents_within(folder, file):
        with suppress(OSError):
            parent.rmdir()


def _flush_folders(folder: Path, files: Iterable[Path]) -> None:
    for each in {folder, *(parent for file in files for parent in _parents_within(folder, file))}:
        flush_folder(each)
