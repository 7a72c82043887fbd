import pytest

from tests.rules.epic.orks.looks import chips, left, new_turn

ARMY = "Goff Clan; Weirdboy Battletower; Wartrack Squadron; Slasher Gargant"


def test_the_worked_example_twenty_energy(battle):
    table = battle(ARMY, "Rhino Squadron")
    table.go_to("end", 12, 5, "yes", 6)
    assert table.asking == "Overload: his head explodes on a 6"
    table.answer(5)
    new_turn(table)
    assert chips(table, "Weirdboy") == ["20 energy: 100cm, 4 dice, 3+ to hit, −4 save"]
    table.fire("Weirdboy", "bolts", "Rhino")
    assert (table.play.request.count, table.play.request.needs) == (4, 3)
    table.answer(2)
    assert left(table, "Rhino") == 1


def test_an_overload_destroys_the_tower_and_all_near_it_with_no_save(battle):
    table = battle(ARMY)
    table.go_to("end", 20, 0, "no", 6, 7, "more", table["Wartrack"].id, 2, "done")
    assert (left(table, "Weirdboy"), left(table, "Wartrack")) == (0, 3)


@pytest.mark.parametrize(
    ("stands", "dice", "needs"), [(1, 1, 6), (6, 2, 5), (15, 3, 4), (19, 4, 3), (21, 6, 2), (26, 8, 2)]
)
def test_energy_sets_the_bolts(battle, stands, dice, needs):
    table = battle("Goff Clan; Extra Boyz; Weirdboy Battletower")
    table.go_to("end", stands, *[1] * (stands >= 20))
    assert table.asking is None
    table.next_turn()
    table.fire("Weirdboy", "bolts", "Warrior")
    assert (getattr(table.play.request, "count", 1), table.play.request.needs) == (dice, needs)


def test_a_skipped_overload_roll_stays_due(battle):
    table = battle("Goff Clan; Weirdboy Battletower")
    table.go_to("end", 20, None)
    table.next_turn()
    table.do_due("roll for overload", 6)
    assert table["Weirdboy"].destroyed


def test_energy_is_not_there_in_turn_one_and_does_not_keep(battle):
    table = battle("Goff Clan; Weirdboy Battletower")
    table.fire("Weirdboy", "bolts", "Warrior")
    assert "no energy" in table.story
    table.go_to("end", 10)
    table.next_turn()
    table.go_to("end", 2)
    table.next_turn()
    assert table["Weirdboy"].number("energy") == 2


def test_a_skipped_count_can_be_made_up_in_the_next_turn(battle):
    table = battle("Goff Clan; Weirdboy Battletower")
    new_turn(table)
    table.do_due("count energy", 7)
    assert table["Weirdboy"].number("energy") == 7


@pytest.mark.parametrize(("enemy", "asked"), [("Mekboy Gargant", "Tap the square"), ("Colossus", None)])
def test_bolts_pass_a_kustom_field_but_not_void_shields(battle, enemy, asked):
    table = battle("Goff Clan; Weirdboy Battletower", enemy)
    new_turn(table)
    table.do_offer("Weirdboy", "count energy", 10, *["no"] * ("Gargant" in enemy))
    table.fire("Weirdboy", "bolts", enemy, 2)
    assert (table.asking and table.asking[:14]) == asked
