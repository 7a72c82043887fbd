"""Split fire, passengers and held models, by taps."""

import pytest

from flagboss.exchange.army_text import read_army_text
from flagboss.ui import battles
from flagboss.ui.home import HomeScreen

ORKS = "Evil Sunz Clan\n  Traktor Kannon Battery"
SQUATS = "Warrior Brotherhood\n  Thudd Gun Battery"
MOB = "Evil Sunz Boyz"


@pytest.fixture
def seat(shell, finger, content):
    """In first fire of turn 1, with the mob in its Battlewagons."""
    shell.push(HomeScreen(shell))
    shell.run(lambda: battles.start(shell, [read_army_text(each, content) for each in (ORKS, SQUATS)]))
    finger.tap(MOB, "Load troops")
    go_to(shell.current.seat, finger, 1, "first-fire")
    return shell.current.seat


def go_to(seat, finger, turn, phase):
    while (seat.view.battle.turn, seat.view.battle.phase) != (turn, phase):
        finger.tap("Skip" if seat.view.request else "Next")


def stands(finger, state):
    return sum(name.endswith(f": {state}") for name in finger.names)


def test_a_battery_splits_its_fire(seat, finger):
    finger.tap("Thunderers", "First fire order", "Heavy Bolters", *["Firing: less"] * 3)
    assert "2 of 5" in finger.text
    finger.tap(MOB, "Aim at Battlewagon", "Answer 0")
    assert "3 of 3" in finger.text
    finger.tap("Thunderers")
    assert stands(finger, "fired") == 2
    finger.tap("Heavy Bolters", MOB, "Aim at Battlewagon", "Answer 0", "Thunderers")
    assert stands(finger, "fired") == 5
    assert "against the rules" not in finger.text


def test_passengers_show_as_aboard_and_are_spared(seat, finger):
    finger.tap(MOB, "Disembark", "Choose Some stands", "Answer 3")
    assert "12 aboard" in finger.text
    finger.tap("Thunderers", "Heavy Bolters", MOB)
    finger.tap("Aim at Evil Sunz", "Answer 8", MOB)
    assert (stands(finger, "lost"), stands(finger, "aboard")) == (3, 12)


def test_a_held_warlord_shows_as_held_and_cannot_fire(seat, finger):
    finger.tap(
        "Traktor Kannon Battery", "Traktor Kannon", "Warriors", "Aim at Warlord", "Answer 1", "Answer 2"
    )
    go_to(seat, finger, 2, "first-fire")
    finger.tap("Warriors")
    assert stands(finger, "held") == 1
    assert "Cannot fire" in finger.find("Bolters").leaf.sub


def test_a_barrage_is_laid_on_a_building_with_no_unit_in_it(seat, finger):
    finger.tap("Thudd Gun Battery", "Thudd Gun")
    finger.tap("At no unit")
    finger.tap("Choose A building", "Answer 6", "Choose Light", "Answer 2")
    assert "The building collapses" in finger.text
