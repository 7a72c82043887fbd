"""What the window does about news from the store: backups, damage, and a restore by command."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal

from flagboss.errors import BadInput
from flagboss.files.journal import recover
from flagboss.startup import late
from flagboss.store.database import News
from flagboss.store.faults import Damaged
from flagboss.ui.window.shell import Shell


class Watch(QObject):
    _heard = Signal(object)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.shell, self.store = shell, shell.store
        self.backups = shell.host.start_backups(self._backup_failed)
        self._warned = False
        # Queued, so that the tap which caused it is saved and shown first.
        self._heard.connect(self._act_on, Qt.ConnectionType.QueuedConnection)
        self.store.listener = self._heard.emit
        shell.windowHandle().activeChanged.connect(self._look_for_restore)
        if self.store.damage:
            self._damaged(self.store.damage)

    def close(self) -> None:
        """Waits for a backup that is under way."""
        self.store.listener = lambda news: None
        self.backups.close()

    def _look_for_restore(self) -> None:
        """Any transaction notices one, and the player may be back from wherever they ran it."""
        if self.shell.windowHandle().isActive():
            with suppress(BadInput), self.store.plain_sql(writing=False):
                recover(self.store.folder)

    def _act_on(self, news: News) -> None:
        if news is News.DAMAGED:
            self._damaged(self.store.damage)
        elif news is News.RESTORED:
            self.shell.run(partial(late.start_afresh, self.shell, "A backup has been restored."))
        else:
            self.backups.hear(news)

    def _backup_failed(self, error: BaseException) -> None:
        if isinstance(error, Damaged):
            self._damaged(str(error))
        else:
            self.shell.tell(f"The automatic backup failed. {error}", problem=True)
            self.shell.refresh()

    def _damaged(self, cause: str) -> None:
        if cause and not self._warned:
            self._warned = True
            self.shell.run(lambda: self.shell.push(late.RecoveryScreen(self.shell, cause)))
