from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.turn.orders import orders_for
from tests.rules.epic.orks.looks import buttons, chips, new_turn, order

MOB = 'Goff Clan; Big Mob; Great Gargant "Alf"; Slasher Gargant "Bert"; Slasher Gargant "Cyril"'
IDOL = "Goff Clan; Wildboyz Mob; Stomper Mob; Slasher Gargant: Gork Head"


def test_the_boss_is_marked_and_needs_no_signal(battle):
    table = battle(MOB)
    assert (chips(table, "Alf"), chips(table, "Bert")) == (["Boss"], [])
    assert "No signal: roll its order" not in buttons(table, "Alf")


def test_a_gargant_out_of_sight_of_the_boss_rolls_its_order(battle):
    table = battle(MOB)
    table.do_offer("Bert", "No signal", 6)
    assert order(table, "Bert") == "charge"
    new_turn(table)
    assert orders_for(table.battle, table["Bert"]).choices


def test_all_roll_in_the_turn_after_the_boss_dies_and_then_the_player_picks_among_equals(battle):
    table = battle(MOB)
    table.remove("Alf", 0)
    table.go_to("end")
    assert table.asking is None
    new_turn(table)
    table.go_to("initiative", 1, 4)
    assert (order(table, "Bert"), order(table, "Cyril")) == ("first-fire", "advance")
    table.go_to("end", table["Cyril"].id)
    new_turn(table)
    assert (chips(table, "Bert"), chips(table, "Cyril")) == ([], ["Boss"])
    assert "Cyril" in buttons(table, "Bert")["No signal: roll its order"]


def test_the_next_biggest_takes_over_unasked(battle):
    table = battle(MOB.replace('Slasher Gargant "Cyril"', 'Great Gargant "Cyril"'))
    table.remove("Alf", 0)
    new_turn(table)
    table.go_to("end")
    assert chips(table, "Cyril") == ["Boss"]


def test_a_boss_put_back_by_hand_is_obeyed(battle):
    table = battle(MOB)
    table.remove("Alf", 0, 0)
    new_turn(table)
    assert orders_for(table.battle, table["Bert"]).choices


def test_orks_near_a_beheaded_idol_check_morale_at_once(battle):
    table = battle(IDOL)
    table.do(by_hand.damage_location, 6, who=table["Slasher"].id, location="head")
    assert table["Stomper"].id not in table.play.request.options
    table.answer(table["Wildboyz"].id, 3, table["Goff Boyz"].id, 4, "nothing")
    assert (chips(table, "Wildboyz"), chips(table, "Goff Boyz")) == (["Falling back"], [])


def test_skipping_those_checks_keeps_the_rest_of_the_damage(battle):
    table = battle(IDOL)
    table.do(by_hand.damage_location, 6, None, who=table["Slasher"].id, location="head")
    assert table["Slasher"].fires == 1
