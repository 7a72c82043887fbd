import pytest

from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.turn.orders import give_order, orders_for, reveal_orders
from tests.rules.epic.orks.looks import buttons, chips, left, new_turn, order


@pytest.mark.parametrize(
    ("clan", "mob", "acts_on", "words"),
    [
        ("Bad Moon Clan", "Bad Moon Boyz", "first-fire", "Stands still"),
        ("Blood Axe Clan", "Blood Axe Boyz", "advance", "nearest table edge"),
        ("Deathskull Clan", "Deathskull Boyz", "advance", "nearest objective"),
        ("Evil Sunz Clan", "Evil Sunz Boyz", "charge", "furthest table edge"),
        ("Goff Clan", "Goff Boyz", "charge", "must charge"),
        ("Snakebite Clan", "Snakebite Boarboyz", "charge", "May move"),
        ("Kult of Speed", "Kult War Buggies", "charge", "straight line"),
        ("Goff Clan; Hop Splat Battery", "Hop Splat", "first-fire", "nearest enemy in sight"),
    ],
)
def test_out_of_command_it_follows_its_instinct_for_a_turn(battle, clan, mob, acts_on, words):
    table = battle(clan)
    table.do_offer(mob, "Out of command")
    assert order(table, mob) == acts_on
    assert words in chips(table, mob)[0]
    new_turn(table)
    assert (order(table, mob), chips(table, mob)) == ("", [])


def test_dreadnoughts_out_of_command_roll_their_order(battle):
    table = battle("Goff Clan; Dreadnought Mob")
    table.do_offer("Dreadnought", "Out of command", 3)
    assert order(table, "Dreadnought") == "advance"


def test_a_skipped_dreadnought_roll_is_asked_again_after_the_orders(battle):
    table = battle("Goff Clan; Dreadnought Mob")
    table.do_offer("Dreadnought", "Out of command", None)
    table.go_to("initiative", 1)
    assert order(table, "Dreadnought") == "first-fire"


def test_command_comes_back_by_its_button_or_by_clearing_the_chip(battle):
    table = battle("Goff Clan")
    table.do_offer("Goff Boyz", "Out of command")
    table.do_offer("Goff Boyz", "Back in command")
    assert order(table, "Goff Boyz") == ""
    table.do_offer("Goff Boyz", "Out of command")
    table.do(by_hand.clear_mark, who=table["Goff Boyz"].id, key="out-of-command")
    assert order(table, "Goff Boyz") == ""


@pytest.mark.parametrize(
    "card",
    [
        "Gibletgrinda",
        "Skullhamma",
        "Tinbot Mob",
        "Mad Mob",
        "Gretchin Mob",
        "Freebooterz",
        "Stormboyz Korps",
        "Warboss",
        "Nobz Warbikes",
        "Great Gargant",
    ],
)
def test_these_are_never_out_of_command(battle, card):
    assert "Out of command" not in buttons(battle(f"Goff Clan; {card}"), card)


def test_blood_axe_nobz_kaptins_and_fortresses_command_no_other_clan(battle):
    table = battle("Goff Clan; Stormboyz Korps; Gibletgrinda; Great Gargant; Blood Axe Clan; Warboss")
    assert buttons(table, "Goff Boyz")["Out of command"].endswith(": Great Gargant, Goff Nobz, Warboss.")
    assert "Goff Nobz, Blood Axe Nobz" in buttons(table, "Blood Axe Boyz")["Out of command"]


def test_stormboyz_obey_any_nobz_once_their_kaptin_is_dead(battle):
    table = battle("Goff Clan; Stormboyz Korps")
    table.remove("Stormboyz", 0)
    assert "Goff Nobz" in buttons(table, "Stormboyz")["Out of command"]


def test_with_every_commander_dead_one_tap_sets_all_instincts(battle):
    table = battle("Bad Moon Clan; Wildboyz Mob")
    assert table.due == []
    table.remove("Bad Moon Nobz", 0, 1, 2, 3)
    table.do_due("Nobody can command 2 formations")
    assert [order(table, mob) for mob in ("Bad Moon Boyz", "Wildboyz")] == ["first-fire"] * 2


def test_a_mob_with_no_clan_card_is_asked_its_clan_once(battle):
    table = battle("Wildboyz Mob")
    table.do_offer("Wildboyz", "Out of command", "goffs")
    new_turn(table)
    table.do_offer("Wildboyz", "Out of command")
    assert (table.asking, order(table, "Wildboyz")) == (None, "charge")


def test_gretchin_copy_an_order_once_it_is_revealed_and_move_on_from_the_dead(battle):
    table = battle("Goff Clan; Gretchin Mob; Wildboyz Mob")
    table.do_due("pick Orks to follow", table["Wildboyz"].id)
    table.do(give_order, who=table["Wildboyz"].id, order="charge")
    assert order(table, "Gretchin") == ""
    table.do(reveal_orders)
    assert order(table, "Gretchin") == "charge"
    table.remove("Wildboyz", 0, 1, 2, 3)
    new_turn(table)
    assert "Gretchin Mob: pick Orks to follow" in table.due


def test_tinbotz_get_their_order_a_turn_ahead_and_face_down(battle):
    table = battle("Goff Clan; Tinbot Mob")
    assert "fall-back" in orders_for(table.battle, table["Tinbot"]).choices
    table.go_to("first-fire", "fall-back")
    new_turn(table)
    assert (order(table, "Tinbot"), orders_for(table.battle, table["Tinbot"]).choices) == ("", ())
    assert "fall back" not in table.story.lower()
    table.do(reveal_orders)
    assert order(table, "Tinbot") == "fall-back"
    assert "away from the nearest enemy" in orders_for(table.battle, table["Tinbot"]).why


def test_tinbotz_whose_order_was_skipped_take_one_as_usual(battle):
    table = battle("Goff Clan; Tinbot Mob", phase="first-fire")
    new_turn(table)
    assert len(orders_for(table.battle, table["Tinbot"]).choices) == 4


def test_freebooterz_brawl_until_one_stand_rolls_five_or_more(battle):
    table = battle("Goff Clan; Freebooterz")
    table.remove("Freebooterz", 0)
    assert orders_for(table.battle, table["Freebooterz"]).choices == ()
    table.go_to("end", 1, 3, 5)
    band = table["Freebooterz"]
    assert [band.units[n].name for n in band.standing] == ["Freebooterz", "Freebooter Kaptin", "Freebooterz"]
    assert (table.asking, chips(table, "Freebooterz")) == (None, [])
    assert orders_for(table.battle, band).choices


def test_freebooterz_who_find_no_kaptin_brawl_again_next_turn(battle):
    table = battle("Goff Clan; Freebooterz")
    table.remove("Freebooterz", 0)
    table.go_to("end", 2, 3, 4, 4)
    table.next_turn()
    assert left(table, "Freebooterz") == 4
    assert chips(table, "Freebooterz") == ["No Kaptin: halts and brawls"]
    table.go_to("end")
    assert table.asking.startswith("Brawl, stand 1 of 4")


def test_a_kaptin_put_back_by_hand_ends_the_brawl(battle):
    table = battle("Goff Clan; Freebooterz")
    table.remove("Freebooterz", 0, 0)
    table.go_to("end")
    assert (table.asking, chips(table, "Freebooterz")) == (None, [])
