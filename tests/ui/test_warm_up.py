"""The first look at a machine finds its picture already drawn."""

import pytest
from PySide6.QtCore import QTimer

from flagboss.exchange.files import sample_armies
from flagboss.ui import battles
from flagboss.ui.armies.fitting import FitScreen
from flagboss.ui.armies.library import ArmiesScreen
from flagboss.ui.home import HomeScreen
from flagboss.ui.kit import pieces
from flagboss.ui.kit.warm_up import WarmUp


@pytest.fixture
def drawn(monkeypatch):
    """A list that grows with each drawing painted from its shapes."""
    drawings, paint = [], pieces.paint
    monkeypatch.setattr(pieces, "paint", lambda *args: (drawings.append(args[1]), paint(*args)))
    return drawings


@pytest.fixture
def warmed_up(shell, qtbot):
    def warmed_up():
        timer = shell.current.findChild(WarmUp).findChild(QTimer)
        assert timer.isActive()
        qtbot.waitUntil(lambda: not timer.isActive(), timeout=60_000)

    return warmed_up


def test_no_unit_is_drawn_on_a_tap_whichever_way_up_the_tablet_is(shell, finger, content, drawn, warmed_up):
    shell.push(HomeScreen(shell))
    shell.run(lambda: battles.start(shell, sample_armies(content)))
    seat = shell.current.seat
    for size in ((1280, 800), (800, 1280)):
        shell.resize(*size)
        before = seat.play.cursor, seat.view.showing
        warmed_up()
        assert drawn and (seat.play.cursor, seat.view.showing) == before
        drawn.clear()
        finger.tap("Gork's Boot", "Da Big Spanna", "Ironway Oath", "Old Grudge", "Goff Boyz", "Toof Rattla")
        assert drawn == []


@pytest.mark.parametrize(
    ("before", "adding"),
    [
        (["Add Goff Clan"], ["Add Great Gargant"]),
        (["Race: Orks", "Squats", "Add Warrior Brotherhood"], ["Add Land Train", "4 cars"]),
    ],
)
def test_a_new_machine_is_not_drawn_on_the_tap_that_adds_it(shell, finger, drawn, warmed_up, before, adding):
    shell.push(ArmiesScreen(shell))
    finger.tap("New army")
    warmed_up()
    finger.tap(*before, "Special")
    drawn.clear()
    finger.tap(*adding)
    assert isinstance(shell.current, FitScreen)
    assert drawn == []
