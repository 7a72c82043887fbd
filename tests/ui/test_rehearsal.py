"""The first look at a machine finds its picture already drawn."""

import pytest
from PySide6.QtCore import QTimer

from flagboss.exchange.files import sample_armies
from flagboss.ui import battles
from flagboss.ui.armies.fitting import FitScreen
from flagboss.ui.armies.library import ArmiesScreen
from flagboss.ui.home import HomeScreen
from flagboss.ui.kit import text
from flagboss.ui.kit.rehearsal import Rehearsal


@pytest.fixture
def drawn(monkeypatch):
    """A list that grows with each drawing painted from its shapes."""
    drawings, paint = [], text.paint
    monkeypatch.setattr(text, "paint", lambda *args: (drawings.append(args[1]), paint(*args)))
    return drawings


@pytest.fixture
def rehearsed(shell, qtbot):
    def rehearsed():
        timer = shell.current.findChild(Rehearsal).findChild(QTimer)
        assert timer.isActive()
        qtbot.waitUntil(lambda: not timer.isActive(), timeout=60_000)

    return rehearsed


def test_no_unit_is_drawn_on_a_tap_whichever_way_up_the_tablet_is(shell, finger, content, drawn, rehearsed):
    shell.push(HomeScreen(shell))
    shell.run(lambda: battles.start(shell, sample_armies(content)))
    desk = shell.current.desk
    for size in ((1280, 800), (800, 1280)):
        shell.resize(*size)
        before = desk.play.cursor, desk.showing
        rehearsed()
        assert drawn and (desk.play.cursor, desk.showing) == before
        drawn.clear()
        finger.tap("Gork's Boot", "Da Big Spanna", "Ironway Oath", "Old Grudge", "Goff Boyz", "Toof Rattla")
        assert drawn == []


@pytest.mark.parametrize(
    ("before", "adding"),
    [
        (["Add Goff Clan"], ["Add Great Gargant"]),
        (["Squats", "Add Warrior Brotherhood"], ["Add Land Train", "4 cars"]),
    ],
)
def test_a_new_machine_is_not_drawn_on_the_tap_that_adds_it(shell, finger, drawn, rehearsed, before, adding):
    shell.push(ArmiesScreen(shell))
    finger.tap("New army")
    rehearsed()
    finger.tap(*before, "Special")
    drawn.clear()
    finger.tap(*adding)
    assert isinstance(shell.current, FitScreen)
    assert drawn == []
