"""Runs a long job in a thread, under a meter, so that the window stays alive."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from queue import SimpleQueue
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog

from flagboss.errors import BadInput
from flagboss.progress import Progress
from flagboss.store.database import Store
from flagboss.ui.kit import View
from flagboss.ui.kit.fingers import Fingers
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Column, Grow, Meter, Row, Text

T = TypeVar("T")
UNNOTICED_SECONDS = 0.15
"""A job that ends within this shows no meter."""
TICK_MS = 100
WIDTH = 520


class Waiting(QDialog):
    """Modal, so that no tap can change what the job is working on. It serves one job."""

    def __init__(self, shell: Shell, doing: str, can_cancel: bool = True) -> None:
        super().__init__(shell, Qt.WindowType.Dialog | Qt.WindowType.FramelessWindowHint)
        self.shell, self.doing, self.can_cancel = shell, doing, can_cancel
        self._stage, self._cancelled = (doing, 0.0), False
        self._errands = SimpleQueue[tuple[Callable[[], None], Future[None]]]()
        self._view = View(shell, self, "raised", 24)
        self._view.stand_ins()
        self._fingers = Fingers(self)

    def until_done(self, work: Callable[[Progress], T]) -> T:
        """Runs `work` in a thread, and returns or raises as it does.

        It must touch no widget, and not the window's store.
        """
        with ThreadPoolExecutor(1, "waiting") as worker:
            job = worker.submit(work, self._report)
            if not wait([job], UNNOTICED_SECONDS).done:
                timer = QTimer(self, interval=TICK_MS)
                timer.timeout.connect(lambda: self.accept() if job.done() else self._tick())
                timer.start()
                self._tick()
                self.exec()
                timer.stop()
            # Quitting ends the dialog early, and the job may still need this thread.
            while not wait([job], UNNOTICED_SECONDS).done:
                self._run_errands()
        self.deleteLater()
        return job.result()

    def with_store(self, work: Callable[[Store, Progress], T]) -> T:
        """As `until_done`, with a store of its own: a connection belongs to one thread."""
        ours = self.shell.store

        def connected(progress: Progress) -> T:
            with closing(Store(ours.folder, ours.clock, ours.migrations)) as store:
                store.listener = ours.listener
                return work(store, progress)

        return self.until_done(connected)

    def in_window(self, errand: Callable[[], None]) -> None:
        """Lets the job run something in the window's own thread, and waits for it."""
        self._errands.put((errand, outcome := Future[None]()))
        outcome.result()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.windowHandle().installEventFilter(self._fingers)

    def reject(self) -> None:
        """The job stops at its next report, and the dialog stays until then."""
        self._cancelled = self.can_cancel

    def _report(self, doing: str, share: float) -> None:
        if self._cancelled:
            raise BadInput(f"{self.doing} was cancelled.")
        self._stage = doing, share

    def _run_errands(self) -> None:
        while not self._errands.empty():
            errand, outcome = self._errands.get()
            try:
                outcome.set_result(errand())
            except Exception as error:
                outcome.set_exception(error)

    def _tick(self) -> None:
        self._run_errands()
        doing, share = self._stage
        cancel = self.can_cancel and Button(
            "Cancel", icon="close", enabled=not self._cancelled, on_tap=self.reject
        )
        self._view.node = Row(
            Grow(Column(Text(f"{doing}…", "strong", lines=1), Meter(share, 1))), cancel, gap=16
        )
        size = WIDTH, self._view.wanted_height(WIDTH)
        self.setFixedSize(*size)
        self._view.resize(*size)
        self._view.lay_out()
