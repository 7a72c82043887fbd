"""Things that belong to one moment of the turn."""

import pytest

from flagboss.rules.epic.battle import by_hand, marks
from flagboss.rules.epic.turn import sequence
from flagboss.rules.epic.turn.orders import give_order
from tests.rules.epic.orks.looks import buttons, new_turn
from tests.table import Table

TOWER = "Goff Clan; Weirdboy Battletower"


def at(content, phase, orks, squats="Warrior Brotherhood"):
    table = Table(content, orks, squats)
    table.do(sequence.begin_battle)
    table.skip_all()
    table.go_to(phase)
    table.skip_all()
    return table


def offered(table, name, words):
    return any(words in title for title in buttons(table, name))


@pytest.mark.parametrize("phase", ["orders", "first-fire"])
def test_the_weirdboy_counts_no_energy_before_the_first_end_phase(content, phase):
    assert not offered(at(content, phase, TOWER), "Weirdboy", "count energy")


def test_with_the_phases_off_each_count_is_for_the_next_turn(content):
    table = at(content, "orders", TOWER)
    table.do(sequence.switch_phases, on=False)
    table.do_offer("Weirdboy", "count energy", 10)
    table.fire("Weirdboy", "bolts", "Warrior")
    assert "no energy" in table.story
    table.do(sequence.next_phase)
    table.do_offer("Weirdboy", "count energy", 3)
    assert table["Weirdboy"].number("energy") == 10
    table.do(sequence.next_phase)
    assert table["Weirdboy"].number("energy") == 3


def test_tarantulas_that_fire_twice_in_first_fire_are_noted(content):
    table = at(content, "first-fire", "Goff Clan", "Tarantula Battery")
    table.do(give_order, who=table["Tarantula"].id, order="first-fire")
    table.fire("Tarantula", "Lascannons", "Goff Boyz", 0)
    assert "against the rules" not in table.story
    table.fire("Tarantula", "Lascannons", "Goff Boyz", 0)
    assert "against the rules" in table.story


@pytest.mark.parametrize(("holder", "asked"), [("1", "End the battle?"), ("0", None), ("None", None)])
def test_the_objectives_are_settled_before_the_battle_can_end(content, holder, asked):
    table = at(content, "advance-fire", "Goff Clan")
    for objective in range(6):
        table.do(by_hand.hold_objective, objective=objective, side=1)
    table.go_to("end")
    assert table.asking == "Who holds each objective?"
    table.answer("5", holder, "done")
    assert table.asking == asked


def test_a_mob_that_passes_the_idol_test_still_takes_its_break_test(content):
    table = at(content, "advance-fire", 'Goff Clan; Slasher Gargant "Idol": Gork Head')
    table.remove("Goff Boyz", *range(12))
    table.do(by_hand.toggle_wrecked, who=table["Idol"].id, location="head")
    table.answer(table["Goff Boyz"].id, 6)
    table.skip_all()
    table.go_to("end", 6)
    assert table.asking == "Goff Boyz: morale 4+†"


def test_freebooterz_choose_a_kaptin_only_in_the_end_phase(content):
    table = at(content, "first-fire", "Goff Clan; Freebooterz")
    table.remove("Freebooterz", 0)
    assert not offered(table, "Freebooterz", "fight for Kaptin")
    table.go_to("end")
    table.skip_all()
    assert offered(table, "Freebooterz", "fight for Kaptin")


@pytest.mark.parametrize(("phase", "noted"), [("movement", False), ("advance-fire", True)])
@pytest.mark.parametrize(
    ("name", "button", "answers"),
    [("Overlord", "fly high", ()), ("Mole", "surface", (4, "hit")), ("Land Train", "relink", ())],
)
def test_a_move_made_outside_movement_is_noted(content, name, button, answers, phase, noted):
    squats = "Overlord; Mole Detachment; Land Train: Mortar, Dragon, Bomb, Berserker"
    table = at(content, phase, "Goff Clan", squats)
    table.remove("Land Train", 1)
    table.do_offer(name, button, *answers)
    assert ("only in movement" in table.story) == noted


def test_guns_that_unhitch_after_movement_are_noted(content):
    table = at(content, "movement", "Goff Clan; Hop Splat; Wartrack Squadron")
    table.do_offer("Hop Splat", "Hitch", table["Wartrack"].id)
    new_turn(table)
    table.go_to("first-fire")
    table.do_offer("Hop Splat", "Unhitch")
    assert table.story.endswith("unhitches (against the rules: only in movement)")
    assert table["Hop Splat"].mark(marks.CANNOT_FIRE)


@pytest.mark.parametrize(("phase", "noted"), [("first-fire", False), ("advance-fire", True)])
def test_an_advancing_bubble_chukka_shoots_as_combat_begins(content, phase, noted):
    table = at(content, phase, "Goff Clan; Bubble Chukka Speedsta", "Rhino Squadron")
    table.do(give_order, who=table["Bubble"].id, order="advance")
    table.fire("Bubble", "", "Rhino", 2)
    assert ("against the rules" in table.story) == noted


@pytest.mark.parametrize(("phase", "noted"), [("movement", False), ("advance-fire", True)])
def test_a_climb_out_of_a_crater_outside_movement_is_noted(content, phase, noted):
    table = at(content, phase, "Goff Clan; Gibletgrinda", "Mole Mortar Battery")
    table.fire("Mole Mortar", "", "Gibletgrinda", 1, 6)
    table.skip_all()
    table.do_offer("Gibletgrinda", "climb out", 3)
    assert ("only in movement" in table.story) == noted


def test_tarantulas_may_split_their_fire_within_a_segment(content):
    table = at(content, "first-fire", "Goff Clan", "Tarantula Battery")
    table.fire("Tarantula", "Lascannons", "Goff Boyz", 0, firers=2)
    table.fire("Tarantula", "Lascannons", "Goff Nobz", 0, firers=3)
    table.go_to("advance-fire")
    assert "Tarantula Battery: second shot" in table.due
    assert "against the rules" not in table.story
