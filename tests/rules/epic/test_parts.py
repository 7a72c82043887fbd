"""Part of a formation: some of its models fire, are ordered, or are hit."""

import pytest

from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.turn import sequence
from flagboss.rules.epic.turn.checklist import checklist
from flagboss.rules.epic.turn.orders import give_order
from tests.rules.epic.orks.looks import left
from tests.table import Table


def first_fire(content, *armies, **orders):
    table = Table(content, *armies)
    table.go_to("first-fire")
    for name, order in orders.items():
        table.do(give_order, who=table[name.replace("_", " ")].id, order=order)
    return table


@pytest.fixture
def split(content):
    table = first_fire(content, "Goff Clan", Goff_Boyz="first-fire")
    table.fire("Goff Boyz", "", "Thunderers", 0, model=1, firers=7)
    return table


def hints(table):
    return {due.job.title: due.job.hint for due in checklist(table.battle)}


def test_a_mob_splits_its_fire_and_stays_on_the_checklist_until_all_have_fired(split):
    assert "7 of 15 firing" in split.story
    assert hints(split)["Goff Boyz: shoot"].endswith("(8 of 15)")
    split.fire("Goff Boyz", "", "Warriors", model=1)
    assert split.play.request.count == 8
    split.answer(0)
    assert "against the rules" not in split.story
    assert "Goff Boyz: shoot" not in split.due
    split.fire("Goff Boyz", "", "Warriors", 0, model=1, firers=2)
    assert "already fired" in split.story
    assert "Goff Boyz: shoot" not in split.due


def test_no_more_fire_than_have_yet_to(split):
    split.fire("Goff Boyz", "", "Warriors", model=1, firers=12)
    assert split.play.request.count == 8


def test_losses_fall_first_on_those_that_have_fired(split):
    split.fire("Thunderers", "Heavy", "Goff Boyz", 9)
    assert split.gun("Goff Boyz", "").firers == 6


def test_a_split_volley_is_taken_back_by_hand(split):
    split.do(by_hand.ready_gun, who=split["Goff Boyz"].id, gun=split.gun("Goff Boyz", "").key)
    assert split.gun("Goff Boyz", "").firers == 15


def test_a_warlord_shoots_in_first_fire_while_his_warriors_advance(content):
    table = first_fire(content, "Goff Clan", Warriors="advance")
    assert hints(table)["Warriors: shoot"].startswith("Warlord")
    table.fire("Warriors", "Bolters", "Goff Boyz", 0)
    assert "against the rules" not in table.story
    assert "Warriors: shoot" not in table.due
    table.fire("Warriors", "Lasguns", "Goff Boyz", 0)
    assert "advancing, so it shoots last" in table.story


@pytest.mark.parametrize("caught", [1, 2])
def test_a_pulsa_field_brings_down_only_the_overlords_under_it(content, caught):
    table = first_fire(content, "Goff Clan; Pulsa Rokkit Battery", "Air Attack Corps")
    table.fire("Pulsa", "Pulsa", "", 1, 1, "hit", 5, "more", table["Air"].id, caught)
    table.answer(*[4, 1] * caught)
    assert table.asking.startswith("Anything else")
    assert left(table, "Air") == 3 - caught


def test_a_pulsa_battery_cannot_split_its_one_rokkit_a_turn(content):
    table = first_fire(content, "Goff Clan; Pulsa Rokkit Battery")
    table.fire("Pulsa", "Pulsa", "", 1, 1, "hit", 5, "done", firers=1)
    assert table.gun("Pulsa", "Pulsa").status == "fired"


def test_tarantulas_that_held_back_in_first_fire_have_one_shot_left_like_the_rest(content):
    table = first_fire(content, "Goff Clan", "Tarantula Battery")
    table.fire("Tarantula", "", "Goff Boyz", 0, firers=2)
    table.go_to("advance-fire")
    table.fire("Tarantula", "", "Goff Boyz", 0, firers=4)
    assert "Tarantula Battery: second shot" in table.due
    table.fire("Tarantula", "", "Goff Boyz", 1)
    assert "Tarantula Battery: second shot" not in table.due
    assert "against the rules" not in table.story


def test_with_the_phases_off_tarantulas_have_two_volleys(content):
    table = first_fire(content, "Goff Clan", "Tarantula Battery")
    table.do(sequence.switch_phases, on=False)
    for firers in (2, 3, 5):
        table.fire("Tarantula", "", "Goff Boyz", 0, firers=firers)
    assert "against the rules" not in table.story
    table.fire("Tarantula", "", "Goff Boyz", 0)
    assert "already fired" in table.story


def test_madboyz_who_fire_twice_may_split_both_volleys(content):
    table = first_fire(content, "Goff Clan; Mad Mob", Mad="first-fire")
    table.do_offer("Mad", "Mad Boy Chart", 8)
    for _ in range(4):
        table.fire("Mad", "", "Warriors", 0, model=1, firers=2)
    assert "against the rules" not in table.story
    assert table.gun("Mad", "").status == "fired"
