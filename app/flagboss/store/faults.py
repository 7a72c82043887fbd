"""What the disk or the database can refuse, in words for a player."""

import json
import re
import sqlite3
from contextlib import suppress
from errno import ENOSPC
from pathlib import Path

from flagboss.errors import BadInput
from flagboss.files.refusals import why_refused

PLAIN_WORDS = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the disk or the file is read-only",
    sqlite3.SQLITE_IOERR: "the disk refused, and may be full or unplugged",
    sqlite3.SQLITE_CANTOPEN: "its folder is missing, read-only or full",
    sqlite3.SQLITE_BUSY: "another Flagboss is busy with it, so try again in a moment",
}
NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
"""What SQLite may say of a full disk."""
BAD_HEADER = "unsupported file format"
"""Damage for which SQLite has no code of its own."""


class StoreError(BadInput):
    """The disk or the database refused. Nothing was changed."""


class Damaged(StoreError):
    """The database file itself is broken, not just one record in it."""


class Unwritable(StoreError):
    """A save failed. The disk may be full, so what only reads may still work."""


def code_of(error: object) -> int:
    """SQLite's primary result code, or 0."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def explain(error: Exception, verb: str, path: Path) -> StoreError:
    cause = getattr(error, "orig", None) or error
    if code_of(cause) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or str(cause) == BAD_HEADER:
        return Damaged(f"{path} is damaged: {cause}.")
    words = why_refused(cause) if isinstance(cause, OSError) else PLAIN_WORDS.get(code_of(cause), cause)
    kind = Unwritable if code_of(cause) in NO_ROOM or getattr(cause, "errno", 0) == ENOSPC else StoreError
    return kind(f"Could not {verb} {path}: {words}. Nothing was changed.")


def salvaged(data: object, key: str, before: str) -> str:
    """A text from the start of a record that cannot be read, where it outlives most damage."""
    start = str(data).partition(f'"{before}"')[0]
    with suppress(ValueError):
        if found := re.search(rf'"{key}": ?("(?:[^"\\]|\\.){{1,200}}")', start):
            return str(json.loads(found[1]))
    return ""


def left_as_it_is(what: str) -> str:
    return f"{what} is damaged. It is left as it is, and a backup may have it."
