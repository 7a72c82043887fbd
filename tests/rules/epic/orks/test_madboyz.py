import pytest

from flagboss.rules.epic.battle.acting import able
from flagboss.rules.epic.battle.score import victory_points
from flagboss.rules.epic.combat.rounds import caf_of
from flagboss.rules.epic.shooting.hits_and_saves import save_of
from flagboss.rules.epic.turn.morale import check_morale
from flagboss.rules.epic.turn.orders import give_order
from tests.rules.epic.orks.looks import chips, left, new_turn, order

SQUATS = "Thunderer Detachment; Robot Detachment; Rhino Squadron"


@pytest.fixture
def table(battle):
    return battle("Goff Clan; Mad Mob", SQUATS, "first-fire")


def chart(table, *dice):
    table.do_offer("Mad Mob", "Mad Boy Chart", *dice)


def test_their_order_is_rolled_after_the_others_are_revealed(battle):
    table = battle("Goff Clan; Mad Mob")
    table.go_to("initiative", 5)
    assert order(table, "Mad Mob") == "charge"


def test_each_casualty_rolls_and_each_roll_ends_the_last(table):
    table.fire("Thunderer", "", "Mad Mob", 2, 9, 10)
    assert (save_of(table["Mad Mob"], 0), caf_of(table["Mad Mob"], 0), table.asking) == (None, 8, None)


def test_a_skipped_roll_stays_on_the_mob(table):
    table.remove("Mad Mob", 0)
    table.skip_all()
    assert chips(table, "Mad Mob") == ["Mad Boy rolls owed: 1"]
    chart(table, 9)
    assert chips(table, "Mad Mob") == ["Invulnerable: saves on 3+"]


def test_the_chart_stands_in_for_morale_once_they_are_broken(table):
    table.do(check_morale, who=table["Mad Mob"].id)
    assert table.asking is None
    for model in (0, 1):
        table.remove("Mad Mob", model)
        table.answer(9)
    table.do(check_morale, 3, who=table["Mad Mob"].id)
    assert chips(table, "Mad Mob") == ["Distracted: does nothing"]


def test_2_they_flee_and_are_scored(table):
    chart(table, 2)
    assert (table["Mad Mob"].destroyed, victory_points(table.battle, 1), table.asking) == (True, 1, None)


@pytest.mark.parametrize("rolled", [3, 4])
def test_3_and_4_they_do_nothing_until_the_next_roll(table, rolled):
    chart(table, rolled)
    new_turn(table)
    table.go_to("initiative")
    assert table.asking.startswith("Initiative")
    assert table.gun("Mad Mob", "Bolters").status == "cannot fire"
    assert bool(table["Mad Mob"].mark("untouchable")) == (rolled == 4)
    chart(table, 9)
    assert table.gun("Mad Mob", "Bolters").status == ""


def test_5_the_grenades_are_a_barrage_of_d6_points(table):
    chart(table, 5, "arrow", 3, 6, "more", table["Thunderer"].id, 3, 2, "done")
    assert "fly 8cm along the arrow, and hit on 4+" in table.story
    assert left(table, "Thunderer") == 3


@pytest.mark.parametrize(("answers", "acts_on"), [(["yes"], "charge"), (["no", 3], "advance")])
def test_6_they_charge_any_enemy_in_the_nearest_terrain(table, answers, acts_on):
    chart(table, 6)
    new_turn(table)
    table.go_to("initiative", *answers)
    assert order(table, "Mad Mob") == acts_on


def test_7_the_squabble_lasts_the_turn(table):
    chart(table, 7)
    assert able(table["Mad Mob"]) == ()
    new_turn(table)
    assert able(table["Mad Mob"]) == table["Mad Mob"].standing


def test_8_a_mob_that_has_not_shot_fires_twice(table):
    chart(table, 8)
    table.fire("Mad Mob", "Bolters", "Thunderer", 0)
    assert table.gun("Mad Mob", "Bolters").status == ""
    table.fire("Mad Mob", "Bolters", "Thunderer", 0)
    assert table.gun("Mad Mob", "Bolters").status == "fired"


def test_8_a_mob_that_has_shot_fires_again_at_once(table):
    table.fire("Mad Mob", "Bolters", "Thunderer", 0)
    chart(table, 8, table["Thunderer"].id, 2)
    assert left(table, "Thunderer") == 3


def test_8_a_charging_mob_takes_its_one_shot_at_once(table):
    table.do(give_order, who=table["Mad Mob"].id, order="charge")
    chart(table, 8)
    assert table.asking == "Tap the nearest enemy"


def test_9_they_save_on_3_in_later_turns_too(table):
    chart(table, 9)
    new_turn(table)
    assert save_of(table["Mad Mob"], 0) == 3


def test_10_they_hit_on_2(table):
    chart(table, 10)
    table.fire("Mad Mob", "Bolters", "Thunderer")
    assert table.asking == "To hit: 2+"


def test_11_they_charge_tanks_with_a_save_doubled_dice_and_no_shooting(table):
    chart(table, 11)
    new_turn(table)
    mob = table["Mad Mob"]
    assert (order(table, "Mad Mob"), save_of(mob, 0), bool(mob.mark("double-dice"))) == ("charge", 3, True)
    assert table.gun("Mad Mob", "Bolters").status == "cannot fire"


def test_12_with_no_weirdboy_they_explode_and_only_robots_are_safe(table):
    chart(table, 12, "more", table["Robot"].id, 5, "more", table["Rhino"].id, 3, 1, "done")
    assert [left(table, name) for name in ("Mad Mob", "Robot", "Rhino")] == [0, 5, 1]


def test_12_a_weirdboy_drains_the_chant(battle):
    table = battle("Goff Clan; Mad Mob; Weirdboy Battletower", phase="first-fire")
    chart(table, 12, table["Weirdboy"].id, 14)
    assert (left(table, "Mad Mob"), table["Weirdboy"].number("energy")) == (4, 14)


def test_12_energy_that_comes_after_his_shot_joins_the_next_count(battle):
    table = battle("Goff Clan; Mad Mob; Weirdboy Battletower", phase="first-fire")
    table.fire("Weirdboy", "bolts", "Warrior")
    chart(table, 12, table["Weirdboy"].id, 14)
    table.go_to("end", 3)
    table.next_turn()
    assert table["Weirdboy"].number("energy") == 17
