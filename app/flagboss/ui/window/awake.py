"""Keeps the screen on during a battle."""

from threading import Event, Thread

from flagboss.startup import libraries

SETTLE_SECONDS = 3
"""wakepy is slow to import and may wait on the desktop, so it starts late and in a thread."""


class KeepAwake:
    def __init__(self) -> None:
        self._release: Event | None = None

    def __call__(self, on: bool) -> None:
        if on and not self._release:
            self._release = Event()
            Thread(target=_hold, args=(self._release,), daemon=True).start()
        elif not on and self._release:
            self._release.set()
            self._release = None


def _hold(release: Event) -> None:
    if not release.wait(SETTLE_SECONDS):
        with libraries.keep.presenting(on_fail="pass"):
            release.wait()
