"""The tour, taken by taps."""

import subprocess
import sys
from random import Random

import pytest

from flagboss.content.load import load_content
from flagboss.store.armies import list_armies
from flagboss.store.battles import list_battles
from flagboss.ui import app
from flagboss.ui.battle.screen import BattleScreen
from flagboss.ui.home import HomeScreen
from tests.finger import Finger

TITLES = ["Show a war machine", "Drop a field", "Undo", "Fire a weapon", "Remove a stand", "Next phase"]
END = "That is the tour"


@pytest.fixture
def launch(qtbot, fonts, store):
    def launched(demo=False):
        shell = app.open_window(store, load_content(), Random(1), demo)
        qtbot.addWidget(shell)
        qtbot.waitUntil(shell.windowHandle().isExposed)
        app.settle_in(shell)
        return Finger(shell)

    return launched


@pytest.fixture
def tour(shell, finger):
    shell.push(HomeScreen(shell))
    finger.tap("Take the tour")
    return shell.current


def follow_the_ring(finger, tour):
    """Touches only the middle of the ring, and returns the lessons that went by."""
    seen = []
    while END not in finger.text:
        assert tour.pointer.isVisible() and finger.taps < 30, tour.hint
        seen += [title for title in TITLES if f"of 6 · {title}" in finger.text]
        finger.touch(tour.pointer.mapTo(finger.shell, tour.pointer.rect().center()))
    return list(dict.fromkeys(seen))


@pytest.mark.parametrize("size", [(1280, 800), (800, 1280), (960, 600)])
def test_the_ring_leads_through_every_lesson_and_nothing_is_kept(shell, finger, store, tour, size):
    shell.resize(*size)
    assert follow_the_ring(finger, tour) == TITLES
    assert not tour.pointer.isVisible()
    finger.tap("Done")
    assert isinstance(shell.current, HomeScreen)
    assert (list_battles(store), list_armies(store)) == ([], [])


def test_a_player_may_wander_off_and_is_led_back(finger, tour):
    finger.tap("Goff Boyz", "Goffs 2", "Log", "Log", "Switch dice: Karag")
    assert "Tour 1 of 6" in finger.text
    finger.tap("Gork's Boot", "Start a fire", "Toof Rattla")
    assert tour.pointer.control.leaf.spoken() == "Gork's Boot"
    assert follow_the_ring(finger, tour) == TITLES[1:]


def test_any_machines_field_will_do(finger, tour):
    finger.tap("Gork's Boot", "Old Grudge", "Void shield 6")
    assert "Tour 3 of 6" in finger.text


def test_the_ring_moves_with_its_control(finger, shell, tour):
    shell.resize(960, 600)
    finger.tap(*["Skip step"] * 4)
    tour.tiles.verticalScrollBar().setValue(tour.tiles.verticalScrollBar().value() + 4)
    tile = finger.find("Goff Boyz")
    assert tour.pointer.geometry().contains(tile.rect_in(tour))
    tour.tiles.verticalScrollBar().setValue(tour.tiles.verticalScrollBar().maximum())
    assert not tour.pointer.isVisible()


def test_skipping_every_step_leads_to_the_real_demo(finger, shell, store, tour):
    finger.tap(*["Skip step"] * 6, "Play the demo battle")
    assert type(shell.current) is BattleScreen
    assert len(list_battles(store)) == 1


def test_it_can_be_replayed_from_home_or_from_a_battles_settings(finger, shell, tour):
    finger.tap("Gork's Boot", "End the tour")
    assert "New here?" not in finger.text
    finger.tap("Tour")
    assert "Tour 1 of 6" in finger.text
    finger.tap("End the tour", "Play the demo battle")
    battle = shell.current
    steps = list(battle.seat.play.steps)
    finger.tap("Turn and menu", "Settings", "Take the tour", "Gork's Boot", "Power field 1")
    finger.tap("End the tour", "Back")
    assert (shell.current, battle.seat.play.steps) == (battle, steps)


def test_it_is_offered_on_the_first_run_only(launch):
    first = launch()
    first.tap("Settings", "Back")
    assert "New here?" in first.text
    assert "New here?" not in launch().text


def test_the_offer_can_be_turned_down(launch):
    finger = launch()
    finger.tap("No thanks")
    assert "Take the tour" not in finger.names


def test_the_demo_comes_with_no_tour(launch):
    finger = launch(demo=True)
    assert type(finger.shell.current) is BattleScreen
    finger.tap("Home")
    assert "New here?" not in finger.text


def test_the_window_has_our_icon(launch):
    assert not launch().shell.windowIcon().pixmap(64).isNull()


def test_the_tour_is_not_imported_until_it_is_taken():
    check = "import sys, flagboss.ui.app; sys.exit('flagboss.ui.tour' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", check]) == 0
