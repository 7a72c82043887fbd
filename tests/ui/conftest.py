from random import Random

import pytest

from flagboss.store.database import Store
from flagboss.ui.kit.theme import load_fonts
from flagboss.ui.shell import Shell
from tests.finger import Finger


@pytest.fixture(scope="session")
def fonts(qapp):
    load_fonts()


@pytest.fixture
def store(home):
    store = Store(home)
    yield store
    store.close()


@pytest.fixture
def shell(qtbot, fonts, store, content):
    """An empty window, 1280 by 800; push a screen on to it."""
    shell = Shell(store, content, Random(1))
    qtbot.addWidget(shell)
    shell.resize(1280, 800)
    with qtbot.waitExposed(shell):
        shell.show()
    return shell


@pytest.fixture
def finger(shell):
    return Finger(shell)
