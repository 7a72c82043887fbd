"""Hands jobs from other threads to the window's."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid


class Mailbox(QObject):
    """It outlives every window, because emitting a signal of one that is being deleted crashes."""

    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def post(self, window: QObject, job: Callable[[], object]) -> None:
        """Call from any thread. The job is dropped if the window has gone by then."""
        self._posted.emit((window, job))

    def _deliver(self, letter: tuple[QObject, Callable[[], object]]) -> None:
        window, job = letter
        if isValid(window):
            # A delay of 0 would come before the repaint.
            QTimer.singleShot(1, window, job)


@cache
def mailbox() -> Mailbox:
    """The only one. Call it first from the window's thread."""
    return Mailbox()
