"""Opens the window."""

import os
import sys
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from random import Random
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QIcon, QImage
from PySide6.QtWidgets import QApplication

from flagboss.content.loading.folder import card_files
from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.paths import bundled
from flagboss.startup import late, tuning
from flagboss.store.database import LOSS, Store, StoreError
from flagboss.store.deleted.deletions import count_today
from flagboss.store.lock import WindowLock
from flagboss.store.opening import open_or_start_again
from flagboss.ui import battles
from flagboss.ui.home import RUN_BEFORE, HomeScreen
from flagboss.ui.kit.theme import load_fonts
from flagboss.ui.opening import open_ours
from flagboss.ui.router import screen_for
from flagboss.ui.window.awake import KeepAwake
from flagboss.ui.window.shell import Shell

if TYPE_CHECKING:
    from flagboss.content.load import Loaded

SETTLE_MS = 200
"""The battle is on the screen before anything to do with backups is even imported."""


def application() -> QApplication:
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        app = QApplication(["flagboss", "-style", "fusion"])
        app.setApplicationDisplayName("Flagboss")
        # Wayland finds the window's icon and menu entry by this.
        app.setDesktopFileName("flagboss")
    load_fonts()
    return app


def open_window(
    store: Store, loaded: "Loaded | None", dice: Random, demo: bool = False, awake: bool = False
) -> Shell:
    """Goes straight to the battle in progress, if there is one. Cards not given are read when needed."""
    shell = Shell(store, loaded.content if loaded else None, dice, screen_for)
    if awake:
        shell.stay_awake = KeepAwake()
    shell.on_drop = partial(_dropped, shell)
    shell.fit(shell.screen().availableSize())
    shell.screens.append(home := HomeScreen(shell))
    home.hide()
    shell.run(partial(_first_screen, shell, demo))
    if shell.current is home:
        # A list that cannot be read is no reason to keep the window shut.
        with suppress(StoreError):
            home.enter()
        shell.refresh()
        home.show()
        home.setFocus()
    shell.show()
    return shell


def _first_screen(shell: Shell, demo: bool) -> None:
    if loss := shell.store.setting(LOSS):
        shell.push(late.RecoveryScreen(shell, loss, lost=True))
    elif demo:
        battles.demo(shell)
    elif latest := shell.host.unfinished():
        battles.resume_listed(shell, latest)


def launch(folder: Path, demo: bool) -> int:
    """The whole life of the app's process."""
    app, lock = application(), WindowLock(folder)
    with ExitStack() as leaving:
        try:
            if not lock.take() and late.hand_over(lock, demo):
                return 0
            leaving.callback(lock.release)
            store = leaving.enter_context(closing(open_or_start_again(folder)))
            shell = open_window(store, None, Random(), demo, awake=True)
        except BadInput as error:
            # With no screen there is nobody to close the box.
            if app.platformName() not in ("offscreen", "minimal"):
                late.refusal(str(error)).exec()
            raise
        sys.excepthook = partial(report, shell)
        QTimer.singleShot(SETTLE_MS, shell, partial(_start_watching, shell, leaving))
        QTimer.singleShot(SETTLE_MS, shell, partial(settle_in, shell))
        return app.exec()


def settle_in(shell: Shell) -> None:
    """What need not hold up the first screen."""
    QApplication.setWindowIcon(QIcon(str(bundled() / "resources" / "icon.svg")))
    with suppress(StoreError):
        if not shell.store.setting(RUN_BEFORE):
            shell.store.set_setting(RUN_BEFORE, "yes")
        count_today(shell.store)


def _start_watching(shell: Shell, leaving: ExitStack) -> None:
    if card_files(shell.store.folder):
        # Reading them now names a mistake in the player's files at launch.
        shell.content  # noqa: B018
        shell.refresh()
    leaving.callback(late.Watch(shell).close)
    leaving.callback(late.SingleInstance(shell, shell.store.folder, partial(come_forward, shell)).close)
    tuning.finish_start()


def come_forward(shell: Shell, demo: bool) -> None:
    shell.setWindowState(shell.windowState() & ~Qt.WindowState.WindowMinimized)
    shell.raise_()
    shell.activateWindow()
    if demo:
        shell.run(partial(battles.demo, shell))


def report(
    shell: Shell, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """Logs and shows an unexpected error. The battle goes on from its last saved tap."""
    if isinstance(error, KeyboardInterrupt):
        shell.close()
        return
    details = ""
    with suppress(OSError):
        details = f" Details are in {late.log_error(shell.store, error)}."
    shell.tell(f"Something went wrong ({error!r:.200}). Everything shown is saved.{details}", problem=True)


def draw_battle(store: Store, content: Content, battle_id: str) -> QImage:
    """Draws every unit of a battle with no screen, and returns the last picture."""
    if not QApplication.instance():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()
    shell = Shell(store, content, Random(), screen_for)
    shell.resize(1280, 800)
    shell.push(HomeScreen(shell))
    seat = battles.resume(shell, battle_id).seat.view
    image = shell.grab()
    for who in seat.battle.pieces:
        seat.showing = who
        shell.refresh()
        image = shell.grab()
    shell.close()
    return image.toImage()


def _dropped(shell: Shell, path: Path) -> None:
    if not open_ours(shell, path, dropped_in=True):
        getattr(shell.current, "dropped", partial(late.open_file, shell))(path)
