import multiprocessing.resource_tracker
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import pytest

from flagboss.rules.core.dice import percent
from flagboss.rules.core.odds import Effort
from flagboss.rules.epic.odds.aiming import where_to_aim
from flagboss.rules.epic.odds.volleys import Attack
from flagboss.rules.epic.shooting.attack import Target
from flagboss.views.epic.odds.charts import MOST_BARS, binned

BOOT = "Gork's Boot"


@pytest.fixture
def screen(qtbot, seat, finger):
    """What can be read once the worker has answered."""
    qtbot.waitUntil(lambda: seat.odds is not None)

    def read():
        qtbot.waitUntil(lambda: not seat.odds.busy, timeout=60_000)
        return finger.text

    return read


def test_each_roll_of_a_volley_shows_its_chances(finger, screen):
    finger.tap("Old Grudge", "Battlecannon", BOOT, "Past shields", "Front, Belly")
    assert "At least one: >99% · Likeliest is 4: 27%" in screen()
    finger.tap("Answer 1")
    assert "Belly gun 44% · Hull 28% · Boiler 11% · Wide 17%" in screen()
    finger.tap("Aim on target")
    assert "33% to roll 5+" in screen()
    finger.tap("Answer 1")
    assert "Battered 33% · Wrecked 33% · Breech bursts 33%" in screen()


def test_heat_and_fires_hold_up_no_tap(seat, finger, screen):
    finger.tap("Da Big Spanna", "Start a fire", "Start a fire")
    assert "5% that heat destroys the Gargant†" in screen()
    assert "1: 38%, 2: 10%, 3: 2%" in screen()
    assert "Survives end phase†" in screen()
    assert seat.odds.process


def test_the_squares_show_the_chance_of_the_goal_that_is_picked(seat, finger, screen, unit):
    finger.tap("Old Grudge", "Battlecannon", BOOT, "Past shields")
    assert "4: 27%" in screen()
    assert "chance" not in finger.find("Front, Belly").leaf.sub
    finger.tap("Aim to knock out a weapon")
    assert "Chance to knock out a weapon†" in screen()
    chances = where_to_aim(
        seat.view.battle, Effort(), Attack(seat.view.armed, Target(unit(BOOT).id)), "weapon", "front"
    )
    assert f"chance {percent(chances['front', 4, 2])}" in finger.find("Front, Belly").leaf.sub
    finger.tap("Aim to knock out a weapon")
    assert "chance" not in finger.find("Front, Belly").leaf.sub


def test_the_odds_follow_the_target_as_it_now_stands(finger, screen):
    finger.tap("Old Grudge", "Thunderer", BOOT)
    assert "0: 89%, 1: 11%" in screen()
    finger.tap(*["Power field 1"] * 7)
    assert "0: 33%, 1: 67%" in screen()


def test_hits_by_hand_have_odds_for_each_part_of_a_train(finger, screen):
    finger.tap("Ironway", "Enter hits", "Past shields", "Save: less")
    assert "Engine: 17%, Car 1: 33%" in screen()


def test_a_barrage_is_charted_for_the_stands_under_it(finger, screen):
    finger.tap("Old Grudge", "Missiles", "Goff Boyz")
    assert "1: " in screen()
    assert ", 2: " not in screen()
    finger.tap("Under the template: more")
    assert ", 2: " in screen()


def test_a_fight_shows_its_odds_before_each_step(finger, screen):
    finger.tap("Goff Boyz", "Fight")
    assert "Fight Berserkers You win 39% of rounds" in screen()
    finger.tap("Berserkers", "Pair by pair")
    while any(name.startswith("Choose Berserker") for name in finger.names):
        assert "wins 48%" in screen()
        finger.tap("Choose Berserker")
    assert "Wins 39% · Draws 12% · Loses 48%" in screen()
    finger.tap("Answer 11")
    assert "Against 14: " in screen()


def test_a_weirdboy_shows_his_risk(finger, screen):
    finger.tap("Weirdboy")
    assert "13: 0%, 14: 3%, 15: 6%" in screen()


def test_the_best_fuel_follows_the_distance(finger, screen):
    finger.tap("Pulsa Rokkit Battery")
    finger.tap(next(name for name in finger.names if name.partition(",")[0] == "Pulsa Rokkit"))
    assert "Best fuel: 10" in screen()
    finger.tap("Distance: 10cm less", "Distance: 10cm less", "Distance: less")
    assert "Best fuel: 4" in screen()


def test_they_can_be_switched_off_and_on(qtbot, seat, finger, screen):
    finger.tap("Weirdboy")
    assert "Overload" in screen()
    finger.tap("Turn and menu", "Settings", "Odds: Hidden", "Back", "Weirdboy")
    assert "Overload" not in finger.text
    assert not multiprocessing.active_children()
    finger.tap("Turn and menu", "Settings", "Odds: Shown", "Back", "Weirdboy")
    qtbot.waitUntil(lambda: seat.odds is not None)
    assert "Overload" in screen()


def test_a_question_that_is_no_longer_shown_gives_way_without_a_new_worker(qtbot, seat, finger, screen):
    finger.tap(BOOT, "Enter hits", "Past shields", "Aim to have it lost")
    screen()
    worker = seat.odds.process.pid
    seat.view.armed = replace(seat.view.armed, hits=100)
    finger.shell.refresh()
    qtbot.waitUntil(
        lambda: "Working out the odds…" not in finger.text.split("get through")[1][:30], timeout=60_000
    )
    finger.tap("Put the weapon down", "Weirdboy")
    assert "14: 3%" in screen()
    assert seat.odds.process.pid == worker


def test_a_worker_that_dies_is_replaced_for_the_next_question(seat, finger, screen, qtbot):
    finger.tap("Weirdboy")
    screen()
    seat.odds.process.kill()
    qtbot.waitUntil(lambda: seat.odds.process is None)
    finger.tap("Old Grudge", "Thunderer", BOOT)
    assert "0: 89%, 1: 11%" in screen()


def test_a_worker_that_cannot_start_costs_only_the_odds(seat, finger, screen, monkeypatch, tmp_path):
    # This ends the worker that a Gargant's heat has started.
    seat.hide_odds()
    seat.show_odds()
    multiprocessing.resource_tracker.ensure_running()
    monkeypatch.setattr("multiprocessing.spawn.get_executable", lambda: bytes(tmp_path / "missing"))
    finger.tap("Weirdboy")
    assert "cannot be counted" in screen()


def test_the_worker_ends_with_the_window(seat, finger, screen):
    finger.tap("Weirdboy")
    screen()
    worker = seat.odds.process
    finger.shell.close()
    assert not worker.is_alive()


def test_the_worker_ends_when_its_pipe_closes_as_after_a_crash():
    command = [sys.executable, "-m", "flagboss", "odds", "worker"]
    assert subprocess.run(command, input=b"", capture_output=True, timeout=60).returncode == 0


@pytest.mark.parametrize("length", [1, 2, MOST_BARS, MOST_BARS + 1, 30])
def test_a_chart_gathers_its_tails_and_loses_no_chance(length):
    bars = binned([Fraction(1, length)] * length)
    assert len(bars) == min(length, MOST_BARS)
    assert sum(bars.values()) == 1
