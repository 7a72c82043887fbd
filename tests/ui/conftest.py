from pathlib import Path
from random import Random

import pytest
from PySide6.QtWidgets import QApplication

from flagboss.content.load import load_content
from flagboss.ui.app import open_window
from flagboss.ui.backups.watch import Watch
from flagboss.ui.kit.theme import load_fonts
from flagboss.ui.router import screen_for
from flagboss.ui.window.shell import Shell
from tests.finger import Finger
from tests.routes import furnish


@pytest.fixture(scope="session")
def fonts(qapp):
    load_fonts()


@pytest.fixture(scope="session")
def furnished(fonts, tmp_path_factory):
    """For `tests.routes.visit`."""
    folder = tmp_path_factory.mktemp("furnished")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FLAGBOSS_HOME", str(folder / "home"))
        return furnish(folder)


@pytest.fixture
def shell(qtbot, fonts, store, content):
    """An empty window, 1280 by 800; push a screen on to it."""
    shell = Shell(store, content, Random(1), screen_for)
    qtbot.addWidget(shell)
    shell.resize(1280, 800)
    with qtbot.waitExposed(shell):
        shell.show()
    return shell


@pytest.fixture
def finger(shell):
    return Finger(shell)


@pytest.fixture
def launch(qtbot, fonts):
    """Opens the window on a store, with its watch, and gives a finger on it."""
    watches = []

    def launch(store):
        shell = open_window(store, load_content(store.folder), Random(1))
        qtbot.addWidget(shell)
        shell.resize(1280, 800)
        qtbot.waitUntil(lambda: shell.windowHandle().isExposed())
        watches.append(watch := Watch(shell))
        watch.backups.wait()
        QApplication.processEvents()
        return Finger(shell)

    yield launch
    for watch in watches:
        watch.close()


@pytest.fixture
def pick(monkeypatch):
    """Answers the file chooser."""

    def pick(path):
        monkeypatch.setattr(Shell, "_ask_for_file", lambda *args: Path(path))
        return path

    return pick
