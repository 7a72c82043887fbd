"""Opens the window."""

import os
import sys
import traceback
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from types import TracebackType

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from flagboss.content.library import Content
from flagboss.content.load import Loaded
from flagboss.store.battles import list_battles
from flagboss.store.database import Store
from flagboss.ui import battles, places
from flagboss.ui.awake import Awake
from flagboss.ui.home import HomeScreen
from flagboss.ui.kit.theme import load_fonts
from flagboss.ui.shell import Shell

ERROR_LOG = "errors.log"


def application() -> QApplication:
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        app = QApplication(["flagboss"])
        app.setApplicationDisplayName("Flagboss")
        app.setStyle("Fusion")
    load_fonts()
    return app


def open_window(store: Store, loaded: Loaded, dice: Random, demo: bool = False, awake: bool = False) -> Shell:
    """Goes straight to the battle in progress, if there is one."""
    shell = Shell(store, loaded.content, dice)
    if awake:
        shell.stay_awake = Awake()
    shell.on_drop = partial(_dropped, shell)
    shell.resize(shell.screen().availableSize().boundedTo(QSize(1280, 800)))
    shell.screens.append(home := HomeScreen(shell))
    home.hide()
    latest = [each for each in list_battles(store, limit=1) if not each.summary["finished"]]
    if demo or latest:
        shell.run(partial(battles.demo, shell) if demo else partial(battles.resume_listed, shell, latest[0]))
    if shell.current is home:
        shell.back()
    if loaded.problems:
        shell.tell("\n".join(f"Left out {problem}" for problem in loaded.problems), problem=True)
    shell.showFullScreen() if store.setting("full-screen") else shell.show()
    return shell


def run(store: Store, loaded: Loaded, demo: bool) -> int:
    app = application()
    shell = open_window(store, loaded, Random(), demo, awake=True)
    sys.excepthook = partial(report, shell)
    return app.exec()


def report(
    shell: Shell, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """An unexpected error is logged and shown, and the battle goes on from its last saved tap."""
    if isinstance(error, KeyboardInterrupt):
        shell.close()
        return
    log = shell.store.folder / ERROR_LOG
    with suppress(OSError), log.open("a", encoding="utf-8") as file:
        file.write(f"\n{shell.store.now()}\n{''.join(traceback.format_exception(kind, error, trace))}")
    shell.tell(
        f"Something went wrong ({error!r}). Everything shown is saved. Details are in {log}.", problem=True
    )


def draw_battle(store: Store, content: Content, battle_id: str) -> QImage:
    """Draws every unit of a battle with no screen, and returns the last picture."""
    if not QApplication.instance():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()
    shell = Shell(store, content, Random())
    shell.resize(1280, 800)
    shell.push(HomeScreen(shell))
    desk = battles.resume(shell, battle_id).desk
    image = shell.grab()
    for who in desk.battle.pieces:
        desk.showing = who
        shell.refresh()
        image = shell.grab()
    shell.close()
    return image.toImage()


def _dropped(shell: Shell, path: Path) -> None:
    getattr(shell.current, "dropped", partial(places.open_army, shell))(path)
