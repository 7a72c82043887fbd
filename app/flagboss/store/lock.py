"""Tells whether a window is open on a data folder."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from flagboss.store.faults import code_of
from flagboss.store.folder import LOCK


class WindowLock:
    """SQLite's lock on an empty file, which works on every system and cannot outlive its process."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._held: sqlite3.Connection | None = None

    def take(self) -> bool:
        """False only if another holds it. A disk that cannot be locked does not keep the player out."""
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
        try:
            self._held = sqlite3.connect(self.folder / LOCK, isolation_level=None, timeout=0.05)
            self._held.execute("PRAGMA journal_mode = OFF")
            self._held.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self.release()
            return code_of(error) != sqlite3.SQLITE_BUSY
        return True

    def release(self) -> None:
        if self._held:
            self._held.close()
            self._held = None
