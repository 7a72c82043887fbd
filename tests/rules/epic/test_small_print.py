"""Lone clauses of the rulebook, and the rulings on those that it leaves unclear."""

import pytest

from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.races.orks.command import lose_command
from flagboss.rules.epic.shooting import armament
from flagboss.rules.epic.turn.charge_moves import order_allows
from tests.rules.epic.orks.looks import chips, left
from tests.rules.epic.test_timing import at

IDOL = 'Goff Clan; Mad Mob; Slasher Gargant "Idol": Gork Head'


def break_the_mad_mob(table):
    for model in (0, 1):
        table.remove("Mad Mob", model)
        table.answer(9)


def test_a_rad_bomb_marked_as_fired_is_gone(content):
    table = at(content, "first-fire", "Goff Clan", "Land Train: Bomb")
    table.do(by_hand.mark_fired, who=table["Land Train"].id, gun=table.gun("Land Train", "Rad").key)
    table.next_turn()
    assert table.gun("Land Train", "Rad").status == armament.EMPTY


@pytest.mark.parametrize("engine_lost", [False, True])
def test_a_rad_bomb_scatters_once_the_engine_is_lost(content, engine_lost):
    table = at(content, "first-fire", "Goff Clan", "Land Train: Bomb")
    if engine_lost:
        table.remove("Land Train", 0)
    table.fire("Land Train", "Rad", "Goff Boyz")
    assert ("Indirect fire" in table.asking) == engine_lost


@pytest.mark.parametrize(("clan", "dice"), [("Snakebite", "2D6+30"), ("Goff", "4D6+60")])
def test_a_speedsta_out_of_command_moves_at_its_clans_rate(content, clan, dice):
    table = at(content, "movement", f"{clan} Clan; Kustom Kannon Speedsta")
    table.do(lose_command, who=table["Kustom"].id)
    table.do_offer("Kustom", "roll its move")
    assert dice in table.asking


@pytest.mark.parametrize("broken", [False, True])
def test_only_a_broken_mad_mob_minds_a_beheaded_idol(content, broken):
    table = at(content, "first-fire", IDOL)
    if broken:
        break_the_mad_mob(table)
    table.do(by_hand.toggle_wrecked, who=table["Idol"].id, location="head")
    assert (table["Mad Mob"].id in table.play.request.options) == broken


def test_a_broken_mad_mob_near_a_gork_head_makes_no_roll_for_morale(content):
    table = at(content, "advance-fire", IDOL)
    break_the_mad_mob(table)
    table.go_to("end", "yes")
    assert table.asking is None
    assert "Mad Mob stands firm under the gaze of Idol" in table.story


@pytest.mark.parametrize(("roll", "survives"), [(3, True), (4, False)])
def test_a_hit_that_allows_no_save_still_rolls_on_the_overlords_table(content, roll, survives):
    table = at(content, "first-fire", "Goff Clan", "Overlord")
    table.fire("Goff Nobz", "", "Overlord", 1, roll, bypass_saves=True)
    assert (table["Overlord"].destroyed, table.asking) == (not survives, None)


def test_a_speedsta_thrown_by_a_krusher_crushes_a_buggy(content):
    foes = "Goff Clan; Kustom Kannon Speedsta; War Buggy Squadron"
    table = at(content, "close-combat", 'Mekboy Gargant "Spanna": Krusher, Super Lifta Droppa', foes)
    buggies = left(table, "War Bugg")
    table.do_offer("Spanna", "Fight", table["Kustom"].id, 12, 2, "yes", 6, "hit", table["War Bugg"].id)
    assert (table["Kustom"].destroyed, left(table, "War Bugg")) == (True, buggies - 1)


def test_each_colossus_has_only_its_own_spotter(content):
    table = at(content, "first-fire", "Goff Clan", 'Warrior Brotherhood; Colossus "One"; Colossus "Two"')
    first, second = (each for each in table.battle.formations if "recon" in each.rules)
    table.do(by_hand.toggle_model, who=first.id, model=0)
    table.fire("One", "Doomsday", "Goff Boyz", 3, indirect=True)
    assert "Indirect fire" in table.asking
    table.skip_all()
    table.fire("Two", "Doomsday", "Goff Boyz", 3, indirect=True)
    assert table.asking == f"Can {second.name} see the target?"


@pytest.mark.parametrize(
    ("name", "allows"),
    [
        ("Goff Boyz", "double move"),
        ("Skullhamma", "up to 45cm"),
        ("Goliath", "up to 10cm"),
        ("Mole", "double move, but Mole 15cm"),
    ],
)
def test_a_charge_is_described_with_the_units_own_figure(content, name, allows):
    table = at(content, "movement", "Goff Clan; Skullhamma", "Goliath Battery; Mole Detachment")
    assert order_allows(table.battle, table[name], "charge") == f"{allows}; no shooting."


@pytest.mark.parametrize("name", ["Great Gargant", "Slasher Gargant", "Mekboy Gargant"])
def test_a_gargants_charge_is_the_one_on_its_card(content, name):
    table = at(content, "movement", name)
    far = order_allows(table.battle, table[name], "charge").removeprefix("up to ").partition(";")[0]
    assert f"{far} charge" in table[name].units[0].move


def test_guild_trikes_are_troop_stands(content):
    table = at(content, "first-fire", "Goff Clan; Bubble Chukka Speedsta", "Guild Trike Squadron")
    table.fire("Bubble", "", "Guild Trike", model=1)
    assert "Bubbles will not stick" in table.story


@pytest.mark.parametrize(("shields", "survives"), [(True, True), (False, False)])
def test_an_overload_costs_a_colossus_a_shield_and_kills_it_if_it_has_none(content, shields, survives):
    table = at(content, "advance-fire", "Goff Clan; Weirdboy Battletower", "Colossus")
    if not shields:
        table.fire("Goff Boyz", "", "Colossus", 6)
    table.go_to("end", 20, 6, 7, "more", table["Colossus"].id)
    assert (table["Colossus"].destroyed, table["Colossus"].shields) == (not survives, 5 if shields else 0)


def test_squats_reroll_against_snotlings_as_against_orks(content):
    table = at(content, "first-fire", "Goff Clan; Shokk Attack Guns", "Thunderer Detachment")
    table.fire("Shokk", "", "Thunderer", "hit", 3, 4, firers=1)
    assert table.play.request.reroll == 2
    assert not chips(table, "Thunderer")
