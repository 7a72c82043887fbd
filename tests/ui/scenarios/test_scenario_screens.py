"""Scenarios by taps: choosing, fighting, writing and printing one."""

import pytest

from flagboss.content.scenarios.files import load_scenarios
from flagboss.rules.core.events import Rolled
from flagboss.store.battles import list_battles
from flagboss.ui.home import HomeScreen


@pytest.fixture(autouse=True)
def at_home(shell, store):
    store.set_setting("odds", "off")
    shell.push(HomeScreen(shell))


def settle(shell, finger, face):
    """Takes the first of every choice, and this face of every die."""
    while shell.current.seat.view.request:
        finger.tap(
            f"Answer {face}"
            if f"Answer {face}" in finger.names
            else "Roll"
            if "Roll" in finger.names
            else "Choose"
        )


def own(home):
    return [each.scenario for each in load_scenarios(home).scenarios if each.players]


def test_a_battle_with_no_scenario_shows_nothing_of_them(shell, finger):
    finger.tap("New battle", "Side 1: add Colossus", "Start the battle", "Turn and menu")
    menu = finger.text
    finger.tap("Score")
    assert shell.current.seat.view.battle.scenario is None
    assert "reserve" not in (menu + finger.text).lower()
    assert finger.find("Objective 8")


def test_the_mission_is_fought_to_its_end(shell, finger, store):
    finger.tap("Other games", "Up and At", "Fight it in Epic", "Side 1: Waa", "Side 2: Karag")
    finger.tap("Side 1: App dice", "Side 2: App dice", "Datacards only", "Start the battle")
    settle(shell, finger, 2)
    assert "Deployment map" in finger.text
    finger.tap("In reserve: Lungbursta", "Bring on from reserve", "Next")
    finger.tap("Score", "Up and At", "Waa-Grimfang: call Waaagh!", "Objective 1", "Objective 2: Karag")
    finger.tap("Objective 3")
    assert "Waaagh! was called in turn 1" in finger.text
    finger.tap("Home", "Resume")
    while not shell.current.seat.view.battle.finished:
        finger.tap("Next")
        settle(shell, finger, 2)
    assert "Waa-Grimfang wins after" in finger.text
    assert list_battles(store)[0].summary["vp"] == [2, 1]
    finger.tap("Home", "Campaigns", "Every battle")
    assert "Up and At" in finger.text


def test_one_tap_rolls_for_all_a_sides_reserves_and_one_takes_it_back(shell, finger):
    finger.tap("Other games", "Up and At", "Fight it in Epic", "Side 1: Waa", "Side 2: Karag")
    finger.tap("Datacards only", "Start the battle")
    play = shell.current.seat.play
    while "Roll the rest" not in finger.names:
        finger.tap("Next" if not play.request else "Roll" if "Roll" in finger.names else "Choose")
    finger.tap("Answer 1")
    asked = play.request
    finger.tap("Roll the rest")
    rolls = [each for each in play.last.events if isinstance(each, Rolled)]
    assert len(rolls) == 9 and all(each.app and "arrives on" in each.title for each in rolls)
    assert not any(play.state.app_dice)
    finger.tap("Undo")
    assert play.request == asked


def test_the_mission_is_fought_on_a_square_grid(shell, finger, store):
    finger.tap("Other games", "Up and At", "On a square grid", "Start the battle")
    settle(shell, finger, 1)
    seat = shell.current.seat
    assert [unit.name for unit in seat.view.battle.on_field(0)] == [
        "Marine Commander",
        "Marines",
        "Terminators",
    ]
    finger.tap("Next turn")
    assert (seat.view.battle.turn, seat.view.battle.initiative, seat.view.request) == (1, 1, None)
    assert "Night Fighting" in finger.text
    finger.tap(
        f"Objective 1: {seat.view.side_name(1)}",
        "Objective 3",
        "Objectives: less",
        "Bad Moonz Orks: call Waaagh!",
    )
    for _ in range(4):
        finger.tap("Next turn", "Answer 6", "Answer 1")
        settle(shell, finger, 2)
    assert len(seat.view.battle.on_field(0)) == 8
    assert "no cover saves" in finger.text
    finger.tap("Next turn", "Answer 2", "Choose Name the winner")
    summary = list_battles(store)[0].summary
    assert (summary["turn"], summary["vp"], summary["winner"]) == (5, [0, 1], 1)


def test_a_copy_is_changed_saved_and_kept_by_its_battle(shell, finger, home):
    finger.tap("Other games", "Up and At", "Make a copy")
    finger.type("Name", "<b>Gork & Mork</b>")
    finger.type("How many objectives", "6")
    finger.tap(
        "Areas: Corners", "Unit: cm", "Reserves: As usual", "Seized on: more", "Turns rolled for: less"
    )
    finger.tap("Remove Order 2", "Add a reminder", "Save")
    (scenario,) = own(home)
    assert (scenario.name, scenario.deployment.layout, scenario.deployment.gap) == (
        "<b>Gork & Mork</b>",
        "corners",
        23,
    )
    assert (scenario.reserves, scenario.first_turn.seize_on, scenario.length.goes_on) == (None, 0, (3,))
    assert (len(scenario.orders), len(scenario.reminders)) == (1, 2)

    finger.tap(
        "Back", "Back", "New battle", "Side 1: add Colossus", "Scenario: <b>Gork", "Start the battle", "Home"
    )
    finger.tap("Other games", "Up and At", "<b>Gork", "Delete this scenario")
    assert own(home) == []
    finger.tap("Back", "Back", "Resume")
    assert shell.current.seat.view.battle.scenario == scenario
    assert len(shell.current.seat.view.battle.objectives) == 6


def test_the_form_names_a_mistake_and_going_back_loses_nothing(finger, home):
    finger.tap("Other games", "Up and At", "Make a copy")
    finger.type("How many objectives", "lots")
    finger.tap("Back")
    assert "'lots' is not dice" in finger.text
    assert not finger.find("Save").leaf.enabled
    finger.type("How many objectives", "d6")
    finger.tap("Back", "Edit", "Troops at the start: more", "Discard", "Delete this scenario", "Undo that")
    assert [(each.objectives.number, each.reserves.troops) for each in own(home)] == [("D6", 2)]


def test_a_broken_file_is_named_and_the_briefing_still_prints(shell, finger, home, qtbot):
    (home / "scenarios").mkdir()
    (home / "scenarios" / "bad.toml").write_text("turns = 3")
    finger.tap("Other games", "Up and At")
    assert "bad.toml: turns: not a known setting" in finger.text
    finger.tap("Print the briefing")
    qtbot.waitUntil(lambda: not shell.current.busy)
    assert "Page 1 of 1" in finger.text
