import pytest

from flagboss.exchange.files import sample_armies
from flagboss.ui import battles
from flagboss.ui.home import HomeScreen
from tests.by_taps import set_up


@pytest.fixture
def seat(shell, finger, content):
    """The sample armies in the orders phase of turn 1. Gork's Boot has 7 fields, Toof Rattla 4."""
    shell.push(HomeScreen(shell))
    shell.run(lambda: battles.start(shell, sample_armies(content)))
    set_up(shell.current.seat, finger)
    finger.taps = 0
    return shell.current.seat


@pytest.fixture
def unit(seat):
    return lambda name: next(each for each in seat.view.battle.pieces.values() if each.name == name)
