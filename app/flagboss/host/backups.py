"""Makes the automatic backups in the background."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import date
from pathlib import Path

from flagboss.store.backups.automatic import Reason, keep_backup, list_backups
from flagboss.store.database import News, Store


class AutomaticBackups:
    """It has no timer: a day's backup is made at the launch, or at the first save of that day.

    A thread will do, since SQLite and zlib do the work and both let go of the interpreter.
    """

    def __init__(self, store: Store, failed: Callable[[BaseException], object]) -> None:
        """`failed` is called in the backups' own thread."""
        self.store, self.failed = store, failed
        self._worker = ThreadPoolExecutor(1, "backups")
        self._day: date | None = None

    def hear(self, news: News) -> None:
        if news is News.BATTLE_FINISHED:
            self._start(Reason.BATTLE)
        elif news is News.SAVED:
            self.daily()

    def daily(self) -> None:
        today = self.store.clock().astimezone().date()
        if today != self._day:
            self._day = today
            backups = list_backups(self.store.folder)
            if not backups or backups[0].made.astimezone().date() != today:
                self._start(Reason.DAILY)

    def wait(self) -> None:
        """Until every backup asked for so far is done."""
        self._worker.submit(lambda: None).result()

    def close(self) -> None:
        self._worker.shutdown()

    def _start(self, reason: Reason) -> None:
        job = self._worker.submit(keep_backup, self.store.folder, reason, self.store.clock())
        job.add_done_callback(self._done)

    def _done(self, job: Future[Path]) -> None:
        if error := job.exception():
            self.failed(error)
