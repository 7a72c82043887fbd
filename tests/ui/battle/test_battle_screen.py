from random import Random
from unittest.mock import patch

import pytest

from flagboss.content.load import Loaded
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.game import EPIC
from flagboss.sheets.art import as_fitted
from flagboss.store.battles import list_battles
from flagboss.ui.app import open_window
from flagboss.ui.home import HomeScreen
from tests.finger import Finger

BOOT, HULL = "Gork's Boot", "Front, Hull, row 2 column 3"


def test_launch_returns_to_the_roll_that_was_being_asked(qtbot, store, content, shell, seat, finger):
    finger.tap("Old Grudge", "Battlecannon", BOOT, HULL, "Answer 2")
    shell.close()
    qtbot.addWidget(again := open_window(store, Loaded(content, ()), Random(2)))
    assert again.current.seat.view.battle == seat.view.battle
    assert Finger(again).find(HULL).leaf.on
    Finger(again).tap("Answer 0", "Undo", "Undo", "Redo")
    assert again.current.seat.view.request.title.startswith("Flicker")


def test_launch_says_so_when_a_changed_rule_cuts_a_roll_short(qtbot, store, content, shell, seat, finger):
    finger.tap("Old Grudge", "Battlecannon", BOOT, HULL, "Answer 2")
    shell.close()
    begun = seat.play.steps[seat.play.asking()]
    with patch.dict(EPIC.actions, {begun.action: lambda battle, **_: iter(())}):
        qtbot.addWidget(again := open_window(store, Loaded(content, ()), Random(2)))
    assert again.current.seat.view.battle == seat.view.battle
    finger = Finger(again)
    assert f"Left half done: “{begun.label}”" in finger.text
    finger.tap("Choose Finish it by hand")
    assert again.current.seat.view.request is None


def test_another_square_can_be_picked_before_any_die_is_rolled(seat, finger):
    finger.tap(
        "Old Grudge", "Battlecannon", BOOT, HULL, "Front, Head", "Answer 1", "Answer 6", "Aim on target"
    )
    assert seat.view.request.title.startswith("Head save")
    finger.tap("Answer 6")
    assert seat.view.request is None
    assert "already fired" not in finger.text


def test_any_roll_can_be_handed_to_the_app(seat, finger):
    finger.tap("Old Grudge", "Thunderer", "Goff Boyz", "Roll")
    assert len(seat.play.last.app_rolls) == 1


def test_a_table_can_be_read_from_my_own_card(finger, unit):
    finger.tap(BOOT, HULL, "Roll damage here", "Use my own card", "Two fires", "Half move", "Apply")
    assert (unit(BOOT).fires, bool(unit(BOOT).mark(marks.HALF_MOVE))) == (2, True)


def test_hits_can_pass_shields_and_saves(finger, unit):
    finger.tap("Ironway Oath", "Enter hits", "Past shields", "No saves", "Fire at 4. Bomb")
    assert (unit("Ironway Oath").lost, unit("Ironway Oath").shields) == ({4}, 5)


def test_only_some_of_a_formation_may_fire(finger, unit):
    finger.tap("Goff Nobz", "Bolters", *["Firing: less"] * 6, "Warriors", "Answer 4")
    assert len(unit("Warriors").lost) == 4


def test_the_roster_answers_what_else_was_under_a_template(seat, finger, unit):
    finger.tap("Thudd Guns", "Thudd Gun", "Goff Boyz", "Answer 3", "Answer 2")
    finger.tap("Choose Pick a unit", "Goff Nobz", "Answer 1", "Answer 6", "Choose Nothing else")
    assert (len(unit("Goff Boyz").lost), len(unit("Goff Nobz").lost), seat.view.request) == (2, 1, None)


def test_an_order_shows_only_on_its_own_board_until_revealed(seat, finger):
    finger.tap("Give orders: Waa", "Charge order: Goff Boyz")
    assert finger.find("Charge order: Goff Boyz").leaf.on
    finger.tap("Hide", "Goff Boyz", "Log")
    assert not finger.find("Charge order: Goff Boyz").leaf.on
    assert "Boyz: charge" not in finger.text
    finger.tap("Reveal orders")
    assert finger.find("Charge order: Goff Boyz").leaf.on


def test_ending_a_turn_asks_for_fires_repairs_and_then_the_kustom_field(seat, finger, unit):
    finger.tap("Turn and menu", "Datacards only", BOOT, "Start a fire", "Old Grudge", "Void shield 1", "Next")
    assert seat.view.showing == unit(BOOT).id
    finger.tap("Answer 1", "Answer 5")
    assert "17% (1/6)" in finger.text
    finger.tap("Choose Keep", "Answer 9")
    assert (seat.view.battle.turn, unit(BOOT).fires, unit("Old Grudge").shields) == (2, 0, 6)


def test_looking_back_shows_the_past_and_changes_nothing(seat, finger):
    finger.tap(BOOT, "Start a fire", "Start a fire", "Log", "Look back: Gork's Boot: 1 fire")
    steps = seat.play.cursor
    assert "Put out fire 2" not in finger.names
    finger.tap("Start a fire")
    assert (seat.play.cursor, "look back" in finger.text) == (steps, True)
    finger.tap("Back to now")
    assert "Put out fire 2" in finger.names


def test_the_log_filters_by_unit(seat, finger):
    finger.tap(BOOT, "Start a fire", "Goff Boyz", "Goffs 1", "Log", "Only this unit")
    entries = [name for name in finger.names if name.startswith("Look back")]
    assert any("Goff Boyz" in each for each in entries)
    assert not any("1 fire" in each for each in entries)


def test_values_and_notes_are_set_by_hand(finger, unit):
    finger.tap(BOOT, "Set by hand", "Starting power fields: more", "Immobilised", "Gutbuster fired")
    finger.type("Note", "<b>Gork & Mork</b>")
    finger.tap("Add note", "Set by hand", HULL, "Bonus: more")
    boot = unit(BOOT)
    assert (boot.shields, boot.bonus("hull"), bool(boot.mark(marks.IMMOBILE))) == (8, 1, True)
    assert "<b>Gork & Mork</b>" in finger.text
    assert "Reloading" in finger.text


def test_special_rules_are_one_tap_away_and_searchable(seat, finger):
    finger.tap("Weirdboy Battletower", "Special rules")
    assert "sets next turn’s bolts" in finger.text
    finger.type("Search", "TUNNEL")
    assert "Starts underground" in finger.text
    assert "next turn’s bolts" not in finger.text


def test_objectives_credit_and_the_result(seat, finger, unit):
    finger.tap("Goff Boyz", "Goffs 1", "Score", "Objective 1", "Credit for Goff Boyz", "Old Grudge")
    finger.tap("Score", "End the battle", "Choose Waa-Grimfang wins")
    assert "Waa-Grimfang wins after 1 turn" in finger.text
    assert "Old Grudge: 1 kill" in finger.text


def test_a_battle_of_machines_picked_on_the_spot(shell, finger):
    shell.push(HomeScreen(shell))
    finger.tap("New battle", *["Side 1: add Great Gargant"] * 2, "Side 2: add Colossus", "Datacards only")
    finger.tap("Start the battle", "Answer 6", "Choose Ball", "Answer 1", "Choose Chain")
    finger.tap("Great Gargant 2", HULL, "Record Fire")
    machines = list(shell.current.seat.view.battle.machines)
    assert [(each.shields, each.fires) for each in machines] == [(12, 0), (7, 1), (6, 0)]


def test_a_battle_from_two_army_files(shell, finger, tmp_path, monkeypatch):
    files = [tmp_path / "orks.txt", tmp_path / "squats.txt"]
    files[0].write_text("Army: Da Ladz\nGoff Clan", "utf-16")
    files[1].write_text("Army: Hold\nGrand Battery")
    monkeypatch.setattr(shell, "ask_to_open", lambda *_: files.pop(0))
    shell.push(HomeScreen(shell))
    finger.tap("New battle", "Side 1: open a file", "Side 2: open a file", "Start the battle")
    assert {"Switch dice: Da Ladz", "Goff Boyz", "Thudd Guns"} <= set(finger.names)


def test_several_battles_wait_at_home_and_deleting_one_can_be_undone(store, seat, finger):
    finger.tap("Home", "New battle", "Side 1: add Colossus", "Start the battle", "Home", "Delete Waa")
    assert len(list_battles(store)) == 1
    finger.tap("Undo that", "Waa-Grimfang against")
    assert "Turn 1" in finger.find("Turn and menu").leaf.text


def test_the_dice_screen_looks_up_a_roll(shell, finger):
    shell.push(HomeScreen(shell))
    finger.tap("Dice", "Mad Boy Chart", "Look up 9", "Add: more")
    assert "10: Fury" in finger.text


def test_the_dice_screen_shelves_tables_by_the_race_that_rolls_on_them(shell, finger):
    shell.push(HomeScreen(shell))
    finger.tap("Dice")
    firsts = ["Belly Gun", "Weapon", "Colossus Reactor", "Imperial Leg", "Mad Boy Chart", "Giant Attacks"]
    assert sorted(firsts, key=finger.names.index) == firsts
    assert "War machines: Orks" in finger.text


@pytest.mark.parametrize("size", [(800, 1280), (960, 600), (1920, 1200)])
def test_it_turns_and_resizes_in_the_middle_of_a_roll(qtbot, shell, finger, unit, size):
    finger.tap("Old Grudge", "Battlecannon", BOOT, HULL)
    shell.resize(*size)
    qtbot.waitUntil(lambda: shell.current.width() == size[0])
    finger.tap("Answer 2", "Answer 0")
    assert unit(BOOT).shields == 5


def test_a_gargant_is_drawn_with_its_own_weapons(shell, finger, unit):
    finger.tap("Toof Rattla")
    card, weapons = unit("Toof Rattla").card, unit("Toof Rattla").spec.fit.weapons
    front = next(leaf.shapes for leaf, _ in shell.current.page.view.painted if hasattr(leaf, "shapes"))
    assert front == as_fitted(card, card.views[0], weapons) != as_fitted(card, card.views[0], None)


def test_a_long_checklist_opens_as_a_page(seat, finger):
    finger.tap("Turn and menu", "Go to First fire", "Whole checklist", "Tick off Old Grudge: shoot")
    assert "Old Grudge: shoot" not in finger.names
    finger.tap("Overlord Armoured Airship: shoot")
    assert seat.view.piece.name == "Overlord Armoured Airship"


def test_a_large_count_is_typed(seat, finger):
    finger.tap("Turn and menu", "Go to End phase", "A larger number", "Digit 3", "Digit 5", "Enter")
    assert seat.play.last.answers == (35,)


def test_repainting_only_what_changed_leaves_nothing_stale(qtbot, store, shell, seat, finger):
    store.set_setting("odds", "off")
    store.set_setting("flashes", "off")
    shell.current.enter()
    taps = ["Old Grudge", "Battlecannon", BOOT, HULL, "Answer 8", "Answer 3", "Skip", "Start a fire", "Log"]
    taps += [
        "Warrior Detachment",
        "Undo",
        "Log",
        "Ironway Oath",
        "2. Dragon",
        "Score",
        "Next",
    ]
    for size in ((1280, 800), (800, 1280)):
        shell.resize(*size)
        for name in taps if size[0] > 800 else (BOOT, "View: Right side", "Goff Boyz", "Goffs 1"):
            finger.tap(name)
            qtbot.wait(1)
            shown = shell.screen().grabWindow(shell.winId()).toImage()
            assert shown == shell.grab().toImage().convertToFormat(shown.format()), name
