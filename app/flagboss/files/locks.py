"""Locks on a data folder, and the guard that keeps them from being dropped.

They are all SQLite's, which work on every system and cannot outlive their process. On Linux and macOS,
closing a file cancels every lock that the process has on it, so only SQLite may ever open one of these files.
"""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from enum import Enum
from pathlib import Path

from flagboss.errors import BadInput
from flagboss.paths import DATABASE_FILES, data_folder

WINDOW_LOCK, WORK_LOCK = ".window-lock", ".work-lock"


class Busy(BadInput):
    """Another holds the lock."""


class Mode(Enum):
    SHARED = "DEFERRED"
    """Any number can hold it at once."""
    RESERVED = "IMMEDIATE"
    """One at a time, beside those who share it."""
    EXCLUSIVE = "EXCLUSIVE"


@contextmanager
def locked(file: Path, mode: Mode, seconds: float = 5) -> Iterator[None]:
    """Locks an empty file, or raises `Busy`. A disk that cannot be locked does not keep the player out."""
    with ExitStack() as held:
        try:
            lock = held.enter_context(closing(sqlite3.connect(file, isolation_level=None, timeout=seconds)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute(f"BEGIN {mode.value}")
            lock.execute("PRAGMA schema_version")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Busy(f"Another Flagboss is busy with {file.parent}. Try again in a moment.") from error
        yield


def is_locked_file(path: Path, folder: Path) -> bool:
    """Whether it is a data folder's database or one of its locks, under any name or through any link."""
    for name in (*DATABASE_FILES, WINDOW_LOCK, WORK_LOCK):
        with suppress(OSError):
            if (folder / name).samefile(path):
                return True
    return False


def refuse_locked_file(path: Path) -> None:
    """Raises `OSError` for a file that holds our locks. Call it before opening one that a player named."""
    if is_locked_file(path, data_folder()):
        cause = "this is part of Flagboss's own database; to copy or restore that, use a backup"
        raise PermissionError(errno.EPERM, cause, str(path))
