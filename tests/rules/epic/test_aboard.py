"""Who is aboard: every rule gets the same answer."""

import pytest

from flagboss.rules.core.odds import Effort
from flagboss.rules.epic.battle import by_hand, marks
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.odds.volleys import Attack, casualties
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.hits_and_saves import take_hits
from flagboss.rules.epic.transports.aboard import seats
from flagboss.rules.epic.turn.checklist import checklist
from flagboss.rules.epic.turn.orders import give_order, order_of, orders_for
from tests.rules.epic.orks.looks import chips, left, order
from tests.table import Table

MOB, WAGON = "Evil Sunz Boyz", 15
TRAIN = 'Land Train "Oath": Mortar, Dragon, Berserker, Bomb'


@pytest.fixture
def mounted(content):
    table = Table(content, "Evil Sunz Clan", "Warrior Brotherhood; Thudd Gun Battery")
    table.do_offer(MOB, "Load troops")
    table.go_to("first-fire")
    table.do(give_order, who=table[MOB].id, order="first-fire")
    return table


@pytest.fixture
def three_out(mounted):
    mounted.do_offer(MOB, "Disembark", "some", 3)
    return mounted


def hint(table, title):
    return next((due.job.hint for due in checklist(table.battle) if due.job.title == title), None)


def wreck(table, wagons, *answers):
    hit, target = Hit(1, bypass_saves=True), Target(table[MOB].id, WAGON)
    table.do(take_hits, *answers, hit=hit, target=target, hits=wagons)


@pytest.mark.parametrize(("wagons", "stands"), [(1, 3), (2, 6), (3, 9), (5, 15)])
def test_full_battlewagons_that_die_to_one_volley_lose_three_stands_each(mounted, wagons, stands):
    wreck(mounted, wagons, "lost")
    assert (len(mounted[MOB].lost), mounted.asking) == (wagons + stands, None)


def test_wrecks_with_room_to_spare_are_asked_about_once_and_kill_nobody_outside(three_out):
    wreck(three_out, 2)
    assert three_out.asking == "How many stands were in those 2 Battlewagons?"
    assert list(three_out.play.request.answers()) == [3, 4, 5, 6]
    three_out.answer(4, "lost")
    assert len(seats(three_out[MOB])) == 8
    assert three_out.gun(MOB, "Bolter").firers == 3


def test_only_the_stands_outside_fire(three_out):
    assert "(3 of 15)" in hint(three_out, f"{MOB}: shoot")
    three_out.fire(MOB, "Bolter", "Warriors", model=1)
    assert three_out.play.request.count == 3
    three_out.answer(0)
    assert "against the rules" not in three_out.story
    assert "Bolter" not in hint(three_out, f"{MOB}: shoot")


def test_eight_hits_kill_only_the_three_outside(three_out):
    three_out.fire("Thunderers", "Heavy", MOB, 8)
    assert three_out[MOB].lost == {12, 13, 14}
    assert chips(three_out, MOB) == ["Carrying 12 of 15: its own troops"]


def test_the_odds_stop_at_the_three_outside(three_out):
    shot = Shot(three_out["Thunderers"].id, three_out.gun("Thunderers", "Heavy").key)
    chances = casualties(three_out.battle, Effort(), Attack(shot, Target(three_out[MOB].id)))
    assert (len(chances), sum(chances)) == (4, 1)


def test_a_template_catches_only_the_three_outside(three_out):
    three_out.fire("Thudd", "", MOB)
    assert list(three_out.play.request.answers()) == [1, 2, 3]


def test_the_checklist_leaves_out_passengers_but_they_may_be_made_to_fire(content):
    table = Table(content, "Goff Clan", "Ironbreaker Company")
    table.do_due("Leviathan: who rides?", table["Thunderers"].id, "nothing")
    table.go_to("first-fire")
    table.do(give_order, who=table["Thunderers"].id, order="first-fire")
    assert "Thunderers: shoot" not in table.due
    table.fire("Thunderers", "Heavy", "Goff Boyz")
    assert table.play.request.count == 15
    assert "against the rules: fired from aboard" in table.story


def test_passengers_can_be_shot_against_the_rules(mounted):
    mounted.fire("Thunderers", "Heavy", MOB, 2)
    assert left(mounted, MOB) == 18
    assert "target: still aboard" in mounted.story


def test_a_mounted_mob_fights_with_its_wagons(mounted):
    mounted.do_offer(MOB, "Fight", mounted["Thudd"].id)
    assert mounted.asking.startswith(f"{MOB} (Battlewagon): close combat")


def test_a_passenger_taken_off_by_hand_frees_its_seat(three_out):
    three_out.remove(MOB, 0)
    assert chips(three_out, MOB) == ["Carrying 11 of 15: its own troops"]
    assert three_out.gun(MOB, "Bolter").firers == 3


def test_a_warlord_can_get_out_alone(content):
    table = Table(content, "Goff Clan", "Ironbreaker Company")
    table.do_due("Leviathan: who rides?", table["Warriors"].id, "nothing")
    table.do_offer("Warriors", "Disembark", f"{table['Warriors'].id} 0")
    assert sorted(seats(table["Warriors"])) == list(range(1, 10))


def test_an_older_battle_that_only_counted_its_passengers_seats_the_first(content):
    table = Table(content, "Goff Clan; Gibletgrinda")
    who = table["Goff Boyz"].id
    old = MarkPlaced(who, f"aboard:{table['Giblet'].id}:0", 5, "5 aboard").apply(table.battle)
    assert sorted(seats(old.pieces[who])) == [0, 1, 2, 3, 4]


def test_battlecar_berserkers_take_an_order_for_the_turn_in_which_they_get_off(content):
    table = Table(content, TRAIN)
    table.go_to("orders")
    assert "charge" in orders_for(table.battle, table["Battlecar"]).choices
    table.do(give_order, who=table["Oath"].id, order="first-fire")
    table.do(give_order, who=table["Battlecar"].id, order="charge")
    table.go_to("movement")
    assert order(table, "Battlecar") == "first-fire"
    table.do_offer("Battlecar", "Disembark", "some", 3)
    orders = [order_of(table.battle, table["Battlecar"], model) for model in range(5)]
    assert orders == ["first-fire"] * 2 + ["charge"] * 3
    table.go_to("first-fire")
    assert "(2 of 5)" in hint(table, "Battlecar Berserkers: shoot")
    table.fire("Battlecar", "", "Warriors", 0, model=1, firers=2)
    assert "against the rules" not in table.story


def test_any_troops_can_shoot_from_the_battlements(content):
    table = Table(content, f"{TRAIN}; Thunderer Detachment")
    table.do(by_hand.clear_mark, who=table["Battlecar"].id, key=marks.ABOARD)
    table.do_offer("Oath", "Load troops", table["Thunderer D"].id)
    gun = table.gun("Thunderer D", "Heavy")
    assert (len(seats(table["Thunderer D"])), gun.status, gun.firers) == (5, "", 5)
