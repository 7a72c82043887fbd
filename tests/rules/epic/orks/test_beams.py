import pytest

from flagboss.rules.epic.battle import by_hand
from tests.rules.epic.orks.looks import left, new_turn

TARGETS = "Thunderer Detachment; Rhino Squadron; Colossus; Goff Clan; Lungbursta Squadron; Slasher Gargant"


@pytest.fixture
def table(battle):
    return battle(
        "Evil Sunz Clan; Lifta Droppa Speedsta; Traktor Kannon Battery; Mekboy Gargant: Super Lifta Droppa",
        TARGETS,
    )


@pytest.mark.parametrize(("under", "lost"), [("Thunderer", 1), ("Rhino", 2), ("Lungbursta", 0)])
def test_a_dropped_rhino_crushes_all_but_a_better_save(table, under, lost):
    table.fire("Lifta", "Lifta", "Rhino", 4, "arrow", 7, table[under].id)
    assert (len(table[under].lost), 2 in table["Rhino"].lost) == (lost, True)


def test_a_titan_cannot_be_lifted(table):
    table.fire("Lifta", "Lifta", "Slasher")
    assert (table.asking, "too heavy" in table.story) == (None, True)


def test_a_falling_model_costs_a_titan_a_field_with_no_flicker(table):
    table.fire("Lifta", "Lifta", "Rhino", 4, "hit", table["Slasher"].id, 6)
    assert (table["Slasher"].shields, table.asking) == (5, None)


@pytest.mark.parametrize(("square", "asked"), [(["rear", 1, 1], None), (["rear", 1, 0], "Hull damage (D6)")])
def test_an_unshielded_titan_is_damaged_unless_the_location_saves_better(table, square, asked):
    table.do(by_hand.change_shields, who=table["Mekboy"].id, amount=-1)
    table.fire("Lifta", "Lifta", "Rhino", 4, "hit", table["Mekboy"].id, square, "on target")
    assert table.asking == asked


def test_the_super_lifta_drops_its_catch_with_the_weight_of_the_biggest(table):
    table.fire("Mekboy", "Super", "Thunderer", 3, 2, "more", table["Lungbursta"].id, 1, 4, "done")
    table.answer("hit", "more", table["Rhino"].id, 3, 2, "done")
    assert [left(table, name) for name in ("Thunderer", "Lungbursta", "Rhino")] == [3, 2, 1]


def test_an_empty_catch_drops_nothing(table):
    table.fire("Mekboy", "Super", "Thunderer", 3, 0, "done")
    assert table.asking is None


def test_a_traktor_squashes_stands_with_no_save_on_5_and_pins_the_others_next_turn(table):
    table.fire("Traktor", "Traktor", "Thunderer", 3, 5, 4, 1)
    assert table.gun("Thunderer", "").firers == 4
    new_turn(table)
    assert table.gun("Thunderer", "").firers == 2
    new_turn(table)
    assert table.gun("Thunderer", "").firers == 4


@pytest.mark.parametrize(("rolled", "rhinos"), [(5, 3), (6, 2)])
def test_a_traktor_squashes_armour_only_on_6(table, rolled, rhinos):
    table.fire("Traktor", "Traktor", "Rhino", 1, 4, rolled)
    assert left(table, "Rhino") == rhinos


def test_a_titan_uses_its_best_save_and_no_fields_against_a_traktor(table):
    table.fire("Traktor", "Traktor", "Slasher", 1)
    assert table.asking == "Slasher Gargant’s best armour save: 2+ after −1"


def test_a_pinned_machine_repairs_no_shields(table):
    table.do(by_hand.change_shields, who=table["Colossus"].id, amount=-1)
    table.fire("Traktor", "Traktor", "Colossus", 1, 1, 3)
    table.go_to("end", 1)
    table.next_turn()
    table.go_to("end")
    assert (table["Colossus"].shields, table.asking) == (5, None)
