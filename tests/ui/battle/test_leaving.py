"""A battle that has been left takes no memory."""

import gc
import weakref

from PySide6.QtCore import QCoreApplication, QEvent

from flagboss.ui import battles
from flagboss.ui.home import HomeScreen


def test_nothing_holds_a_battle_after_going_home(shell):
    shell.push(HomeScreen(shell))
    shell.run(lambda: battles.demo(shell))
    play = weakref.ref(shell.current.seat.play)
    shell.back(1)
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    assert play() is None
