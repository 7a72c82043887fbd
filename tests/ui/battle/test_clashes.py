"""Attacks, fights and orders between formations, within the tap counts that beat a pencil."""

import pytest

from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.turn.orders import has_fired_all
from tests.by_taps import ORKS, SQUATS, answer_everything, offered

BOYZ, WARRIORS, GRUDGE, BOOT = "Goff Boyz", "Warrior Detachment", "Old Grudge", "Gork's Boot"
HULL = "Front, Hull, row 2 column 3"


def taps(finger, *names):
    before = finger.taps
    finger.tap(*names)
    return finger.taps - before


def credits(seat):
    pieces = seat.view.battle.pieces
    return [(pieces[kill.who].name, pieces[kill.by].name) for kill in seat.view.battle.kills]


def test_two_weapons_kill_six_stands_in_four_taps_on_one_page(seat, finger, unit):
    finger.tap(WARRIORS)
    assert taps(finger, "Lasguns", BOYZ, "Answer 5") == 3
    assert seat.view.showing == "attack" and "Next, Bolters" in finger.text
    assert "fired" not in finger.find(WARRIORS).leaf.sub
    assert taps(finger, "Answer 6") == 1
    assert credits(seat) == [(BOYZ, WARRIORS)] * 6
    assert (seat.view.showing, seat.view.armed, seat.view.request) == ("attack", None, None)
    assert "6 lost" in finger.text and "fired" in finger.find(WARRIORS).leaf.sub


def test_only_the_dead_are_three_taps(seat, finger, unit):
    finger.tap(WARRIORS)
    assert taps(finger, "Lasguns", BOYZ, "Dead 6") == 3
    assert credits(seat) == [(BOYZ, WARRIORS)] * 6
    assert has_fired_all(seat.view.battle, unit(WARRIORS))


def test_a_mob_fight_with_ten_dead_is_four_taps(seat, finger):
    finger.tap(BOYZ)
    assert taps(finger, "Fight", WARRIORS, f"{BOYZ} lost 4", f"{WARRIORS} lost 6") == 4
    assert credits(seat) == [(BOYZ, WARRIORS)] * 4 + [(WARRIORS, BOYZ)] * 6
    assert "Reroll each 1 or 2 once" in finger.text


def test_a_fights_keys_are_its_running_total_and_stay_in_place(shell, finger, unit):
    finger.tap(BOYZ, "Fight", WARRIORS)
    place = finger.reach(finger.find(f"{BOYZ} lost 5"))
    finger.tap(f"{BOYZ} lost 3", f"{BOYZ} lost 3")
    assert len(unit(BOYZ).lost) == 3
    finger.touch(place)
    assert len(unit(BOYZ).lost) == 5
    finger.tap("Count Hearthguard", f"{WARRIORS} lost 1")
    assert [unit(WARRIORS).units[n].id for n in unit(WARRIORS).lost] == ["hearthguard"]


def test_the_app_rolls_a_mob_fight_in_one_tap_after_showing_its_odds(qtbot, seat, finger):
    finger.tap(BOYZ, "Fight", WARRIORS, *[f"{BOYZ} in contact: less"] * 3)
    qtbot.waitUntil(lambda: "on average" in finger.text, timeout=30_000)
    steps = seat.play.cursor
    assert taps(finger, "Roll it all") == 1
    assert (seat.play.cursor, seat.view.request) == (steps + 1, None)
    assert "20 against 10" in seat.play.last.label and len(credits(seat)) >= 8
    assert "Roll it all" not in finger.names


def test_pair_by_pair_stays_on_the_page_and_resumes_there(shell, seat, finger):
    finger.tap(BOYZ, "Fight", WARRIORS, "Pair by pair", "Choose Warriors", "Answer 7")
    assert seat.view.showing == "fight"
    finger.tap("Home", "Resume")
    view = shell.current.seat.view
    assert (view.showing, view.request.to_beat) == ("fight", 10)


def test_a_look_at_other_units_does_not_lose_a_fights_next_roll(seat, finger):
    finger.tap(BOYZ, "Fight", WARRIORS, "Pair by pair", "Choose Warriors", GRUDGE, "Answer 7")
    assert seat.view.showing == "fight"


def test_undoing_the_meeting_closes_the_fight(seat, finger, unit):
    finger.tap(BOYZ, "Fight", WARRIORS, "Undo")
    assert seat.view.showing == unit(BOYZ).id


def test_a_fights_keys_count_the_same_kind_however_few_are_left(finger, unit):
    finger.tap("Evil Sunz Boyz", "Fight", WARRIORS, "Evil Sunz Boyz lost 12", "Evil Sunz Boyz lost 15")
    mob = unit("Evil Sunz Boyz")
    assert {mob.units[n].id for n in mob.standing} == {"battlewagon"}
    assert finger.find("Evil Sunz Boyz lost 15").leaf.solid


def test_the_last_of_the_rank_and_file_is_shot_before_his_leader(finger, unit):
    finger.tap(BOOT, "Gatling", WARRIORS, "Dead 8", BOYZ, "Bolter", WARRIORS, "Dead 1")
    assert [unit(WARRIORS).units[n].id for n in unit(WARRIORS).standing] == ["hearthguard"]


def test_a_machine_fights_pair_by_pair(seat, finger):
    finger.tap(BOYZ, "Fight", GRUDGE)
    assert "close combat" in seat.view.request.title and seat.view.showing != "fight"


@pytest.mark.parametrize("dice", ["Answer 0", None])
def test_a_machines_next_weapon_at_a_gargant_is_one_tap(seat, finger, dice):
    if not dice:
        finger.tap(f"Switch dice: {ORKS}", f"Switch dice: {SQUATS}")
    finger.tap(GRUDGE, "Battlecannon", BOOT, HULL, *filter(None, [dice]))
    square = seat.view.last_shot.target
    assert not any(name.startswith("Fire next: Battlecannon") for name in finger.names)
    assert taps(finger, "Fire next: Thunderer") == 1
    assert "fires Thunderer Cannon at Gork's Boot" in seat.play.last.label
    assert seat.play.last.args["target"] == vars(square)


def test_a_trains_bolters_are_offered_as_one_button_and_fire_car_by_car(seat, finger):
    def bolters():
        return [name for name in finger.names if name.startswith("Fire next: Bolters")]

    finger.tap("Ironway Oath", "Battlecannon", BOOT, HULL, "Answer 0")
    (engine,) = bolters()
    finger.tap(engine, "Answer 0")
    (car,) = bolters()
    assert "Engine" in engine and "Battlecar" in car


def test_a_machines_next_weapon_at_a_mob_is_one_tap(seat, finger):
    finger.tap(BOOT, "Gatling", WARRIORS, "Answer 1")
    assert taps(finger, "Answer 1") == 1
    assert "Ripper Fist" in seat.play.last.label and len(credits(seat)) == 2


def test_two_missiles_at_two_mobs_are_six_taps(seat, finger, unit):
    finger.tap(GRUDGE)
    assert taps(finger, "Missiles", BOYZ, "Dead 2", "Missiles", "Bad Moon Boyz", "Dead 1") == 6
    assert credits(seat) == [(BOYZ, GRUDGE)] * 2 + [("Bad Moon Boyz", GRUDGE)]
    assert unit(GRUDGE).number(marks.SPENT.of("0/colossus-missiles")) == 2


def test_a_next_weapon_turned_on_a_mob_leaves_no_question_about_the_gargant(seat, finger, unit):
    finger.tap(GRUDGE, "Battlecannon", BOOT, HULL, "Answer 0", "Fire next: Thunderer", BOYZ)
    assert seat.view.request is None and "Thunderer Cannon at Gork" not in finger.text
    finger.tap("Answer 6")
    assert credits(seat) == [(BOYZ, GRUDGE)] and "Thunderer Cannon at Goff Boyz" in seat.play.last.label


def test_a_next_weapon_turned_on_another_gargant_waits_for_its_square(seat, finger, unit):
    finger.tap(GRUDGE, "Battlecannon", BOOT, HULL, "Answer 0", "Fire next: Thunderer", "Toof Rattla")
    assert seat.view.request is None and "Tap where it strikes" in finger.text
    finger.tap("Front, Boiler")
    assert "Thunderer Cannon at Toof Rattla" in seat.play.last.label


def test_a_weapon_that_is_out_of_range_is_put_down_from_the_attack(seat, finger):
    finger.tap(WARRIORS, "Lasguns", BOYZ, "Answer 1", "Put the weapon down")
    assert seat.view.armed is None and "Next, Bolters" not in finger.text


def test_ticking_off_a_firer_puts_down_its_next_weapon(seat, finger):
    finger.tap(f"Give orders: {ORKS}", f"First fire order: {BOOT}", "Turn and menu", "Go to First fire")
    finger.tap(f"{BOOT}: shoot", GRUDGE, "Fire at Old Grudge", "Answer 0")
    assert seat.view.offered
    finger.tap(f"Tick off {BOOT}: shoot")
    assert seat.view.armed is None


def test_the_tray_lists_the_shooting_of_both_sides_by_turns(seat, finger):
    for side in (ORKS, SQUATS):
        finger.tap(f"Give orders: {side}", "First fire for the rest")
    finger.tap("Turn and menu", "Go to First fire")
    subs = [finger.find(name).leaf.sub for name in finger.names if name.endswith(": shoot")]
    assert [ORKS in sub for sub in subs if sub][:4] == [True, False] * 2


def test_a_weapon_that_is_only_offered_is_dropped_by_a_tap_on_the_roster(seat, finger, unit):
    finger.tap(WARRIORS, "Lasguns", BOYZ, "Answer 1", "Goff Nobz")
    assert (seat.view.showing, seat.view.armed) == (unit("Goff Nobz").id, None)


def test_undo_gives_the_weapon_back(seat, finger):
    finger.tap(WARRIORS, "Lasguns", BOYZ, "Soft cover", "Answer 2", "Undo")
    assert (seat.view.armed.cover, seat.view.offered, credits(seat)) == ("soft-cover", False, [])
    assert "Lasguns · To hit: 6+" in finger.text and "0 lost" not in finger.text


def test_the_first_roll_can_be_handed_to_the_app(seat, finger):
    finger.tap(WARRIORS, "Lasguns", BOYZ, "Roll")
    assert seat.play.last.app_rolls and "Next, Bolters" in finger.text


def test_a_tap_on_a_friend_shows_it_and_shooting_one_is_deliberate(seat, finger, unit):
    finger.tap(WARRIORS, "Lasguns", GRUDGE)
    assert (seat.view.showing, seat.view.armed) == (unit(GRUDGE).id, None)
    finger.tap(WARRIORS, "Lasguns", "At a friend", "Thunderers", "Dead 1")
    assert credits(seat) == [("Thunderers", WARRIORS)]


def test_the_dead_of_a_transport_still_ask_after_its_passengers(seat, finger):
    finger.tap("Evil Sunz Boyz", "Load troops")
    while seat.view.request:
        finger.tap(offered(finger, "Answer 15", "Choose Evil Sunz Boyz", "Choose Done", "Choose"))
    finger.tap(GRUDGE, "Battlecannon", "Evil Sunz Boyz", "Aim at Battlewagon", "Dead 1")
    assert "aboard" in seat.view.request.title and seat.view.showing == "attack"


def test_the_rest_of_a_side_are_ordered_in_one_tap(seat, finger, unit):
    finger.tap(f"Give orders: {ORKS}", f"Charge order: {BOYZ}", "Out of command: Bad Moon Boyz")
    assert taps(finger, "Advance for the rest") == 1
    assert "0 without an order" in finger.text
    pieces = seat.play.state.pieces
    assert [pieces[unit(name).id].word(marks.ORDER) for name in (BOYZ, BOOT)] == ["charge", "advance"]
    assert "Back in command: Bad Moon Boyz" in finger.names


def test_an_objective_goes_to_either_side_in_one_tap(seat, finger):
    finger.tap("Score")
    assert taps(finger, f"Objective 2: {SQUATS}") == 1
    assert seat.view.battle.objectives[1] == 1
    finger.tap(f"Objective 2: {SQUATS}", "Turn and menu", "Go to End phase")
    answer_everything(seat, finger)
    finger.tap("Check who holds")
    assert seat.view.battle.objectives[1] is None
    assert taps(finger, f"Objective 3: {SQUATS}") == 1
    assert seat.view.battle.objectives[2] == 1


def test_what_is_due_says_whose_it_is_and_a_shooter_comes_with_its_weapon(seat, finger, unit):
    finger.tap(f"Give orders: {SQUATS}", "First fire for the rest", "Turn and menu", "Go to First fire")
    finger.tap("Whole checklist")
    assert finger.find("Goff Nobz: shoot").leaf.sub.startswith(ORKS)
    assert finger.find("Rapier Battery: shoot").leaf.sub.startswith(SQUATS)
    assert taps(finger, "Rapier Battery: shoot", BOYZ, "Dead 2") == 3
    assert credits(seat) == [(BOYZ, "Rapier Battery")] * 2
