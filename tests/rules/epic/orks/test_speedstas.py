from random import Random

import pytest

from flagboss.rules.core.events import NOBODY, Rolled
from flagboss.rules.core.scatter import MISFIRE
from flagboss.rules.epic.turn.orders import give_order
from tests.rules.epic.orks.looks import chips, left, new_turn

SQUATS = "Thunderer Detachment; Rhino Squadron; Rapier Battery; Thudd Gun Battery; Iron Eagle Squadron"


@pytest.mark.parametrize(
    ("card", "order", "rolled", "far"),
    [
        ("Kustom Kannon Speedsta", "advance", 7, 37),
        ("Kustom Kannon Speedsta", "charge", 14, 74),
        ("Lifta Droppa Speedsta", "charge", 4, 44),
        ("Dragster", "advance", 12, 47),
    ],
)
def test_the_move_is_rolled(battle, card, order, rolled, far):
    table = battle(f"Goff Clan; {card}", phase="movement")
    table.do(give_order, who=table[card].id, order=order)
    table.do_due("roll its move", rolled)
    assert chips(table, card) == [f"Moves {far}cm"]


@pytest.mark.parametrize(("face", "needs"), [(1, 2), (2, 2), (3, 3), (4, 3), (5, 4), (6, 4)])
def test_the_save_is_rolled_once_for_each_firer(battle, face, needs):
    table = battle("Goff Clan; Kustom Kannon Speedsta", SQUATS)
    table.fire("Thunderer", "", "Kustom", 1, face)
    assert table.play.request.needs == needs
    table.answer(6)
    table.fire("Thunderer", "", "Kustom", 1, 6)
    table.fire("Rapier", "", "Kustom", 1)
    assert "fields" in table.asking


def test_the_kannon_fires_what_the_artillery_dice_shows_and_a_misfire_hits_the_speedsta(battle):
    table = battle("Goff Clan; Kustom Kannon Speedsta", SQUATS)
    table.fire("Kustom", "Kannon", "Thunderer", 8)
    assert (table.play.request.count, table.play.request.needs) == (8, 5)
    table.answer(0)
    table.fire("Kustom", "Kannon", "Thunderer", MISFIRE, 1, 2)
    assert table["Kustom"].destroyed


def test_rokkits_are_a_direct_barrage_and_a_misfire_is_harmless(battle):
    table = battle("Goff Clan; Destruktor Rokkit Speedsta", SQUATS)
    table.fire("Destruktor", "Rokkits", "Thunderer", MISFIRE)
    assert (table.asking, left(table, "Destruktor")) == (None, 1)
    table.fire("Destruktor", "Rokkits", "Thunderer", 10, 3, indirect=True)
    assert table.asking == "To hit: 2+"


@pytest.fixture
def dragster(battle):
    return battle("Goff Clan; Dragster; Slasher Gargant", SQUATS)


def test_an_arrow_bounces_a_hit_on_to_whatever_is_in_the_way(dragster):
    dragster.fire("Thunderer", "", "Goff Boyz", 2, "behind", "hit", "arrow", dragster["Thunderer"].id)
    assert (left(dragster, "Goff Boyz"), left(dragster, "Thunderer")) == (14, 4)


def test_the_dragster_itself_is_always_covered_and_a_gargant_never(dragster):
    dragster.fire("Rapier", "", "Dragster", 1, "arrow", "nothing")
    assert (dragster.asking, left(dragster, "Dragster")) == (None, 1)
    dragster.fire("Thunderer", "", "Slasher", 1)
    assert "starting power fields" in dragster.asking


def test_the_field_is_asked_about_no_more_than_it_must_be(dragster):
    dragster.fire("Thunderer", "", "Goff Nobz", 1, "inside", "hit")
    dragster.fire("Thunderer", "", "Goff Boyz", 1, "nobody")
    dragster.fire("Rapier", "", "Goff Boyz", 1)
    assert (dragster.asking, left(dragster, "Goff Boyz")) == (None, 13)
    dragster.fire("Rapier", "", "Goff Nobz", 1)
    assert dragster.asking.startswith("Deflektor")


def test_hits_land_if_the_question_is_skipped(dragster):
    dragster.fire("Thunderer", "", "Goff Boyz", 3, None)
    assert left(dragster, "Goff Boyz") == 12


def test_a_whole_barrage_bounces_4d6(dragster):
    dragster.fire("Thudd", "", "Goff Boyz", "behind", "arrow", 13)
    dragster.answer("more", dragster["Goff Nobz"].id, 2, 1, "done")
    assert "bounces 13cm" in dragster.story
    assert (left(dragster, "Goff Boyz"), left(dragster, "Goff Nobz")) == (15, 7)


class Cup(Random):
    """Puts the hit at a known place among the four counters."""

    def __init__(self, place):
        super().__init__(0)
        self.place = place

    def randint(self, low, high):
        assert (low, high) == (1, 4)
        return self.place


def bubbling(battle, enemy, hit_at):
    table = battle("Goff Clan; Bubble Chukka Speedsta", enemy, "first-fire")
    table.play.dice = Cup(hit_at)
    return table


def test_set_up_says_that_the_app_holds_the_counters(battle):
    table = battle("Goff Clan; Bubble Chukka Speedsta", phase="set-up")
    assert table.due[0] == "Bubble Chukka Speedsta: no counters needed"


def test_a_hit_and_a_miss_look_alike_until_the_target_fires(battle):
    def seen(hit_at):
        table = bubbling(battle, SQUATS, hit_at)
        table.do_due("place its counters", table["Rhino"].id, 1, table["Iron"].id)
        events = (event for step in table.play.done for event in step.events)
        return [each for each in events if getattr(each, "seen_by", None) != NOBODY]

    assert seen(1) == seen(2) == seen(4)
    assert not any(isinstance(each, Rolled) for each in seen(1))


@pytest.mark.parametrize(("hit_at", "trapped"), [(1, True), (2, True), (3, False), (4, False)])
def test_two_counters_trap_their_target_half_the_time(battle, hit_at, trapped):
    table = bubbling(battle, "Colossus", hit_at)
    table.fire("Bubble", "Chukka", "Colossus", 2)
    table.fire("Colossus", "Battle", "Goff Boyz")
    assert ("rebounds" in table.story) == trapped


def test_only_the_bubbled_vehicle_of_a_squadron_hits_itself(battle):
    table = bubbling(battle, SQUATS, 1)
    table.fire("Bubble", "Chukka", "Iron", 2)
    table.fire("Iron", "Battle", "Goff Boyz", 1, table["Goff Boyz"].id)
    assert (left(table, "Iron"), table.play.request.count) == (2, 2)


def test_a_titan_is_bubbled_by_the_weapon_and_hit_there_past_its_fields(battle):
    table = bubbling(battle, "Slasher Gargant: Deth Kanon, Ripper Fist", 1)
    kanon = table.gun("Slasher", "Deth")
    table.fire("Bubble", "Chukka", "Slasher", kanon.key, 2)
    table.fire("Slasher", "Ripper", "Goff Boyz", 0)
    table.fire("Slasher", "Deth", "Goff Boyz", "on target", 1, 1)
    assert table["Slasher"].wrecked == {kanon.mount}


def test_bubbles_miss_infantry_and_are_gone_by_next_turn(battle):
    table = bubbling(battle, SQUATS, 1)
    table.fire("Bubble", "Chukka", "Thunderer", table["Rhino"].id, 2)
    assert (chips(table, "Thunderer"), len(chips(table, "Rhino"))) == ([], 2)
    new_turn(table)
    assert chips(table, "Rhino") == []
