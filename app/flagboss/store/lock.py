"""Tells whether a window is open on a data folder."""

from contextlib import ExitStack, suppress
from pathlib import Path

from flagboss.files.locks import WINDOW_LOCK, Busy, Mode, locked


class WindowLock:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._held = ExitStack()

    def take(self) -> bool:
        """Tries to take the lock. False only if another holds it."""
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
        try:
            self._held.enter_context(locked(self.folder / WINDOW_LOCK, Mode.EXCLUSIVE, seconds=0.05))
        except Busy:
            return False
        return True

    def release(self) -> None:
        self._held.close()
