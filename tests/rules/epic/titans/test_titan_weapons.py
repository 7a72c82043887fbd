"""The Titans' weapons that do more than roll to hit."""

from flagboss.rules.epic.battle.acting import mobile
from flagboss.rules.epic.combat.fights import fight
from flagboss.rules.epic.turn import orders
from tests.rules.epic.titans.test_titan_cards import HEAD, LEG, ON, counters, drop_shields
from tests.table import Table


def duel(content, weapons):
    table = Table(content, f"Warlord Titan: {weapons}", "Reaver Titan: Gatling Blaster, Laser Blaster")
    table.go_to("first-fire")
    table.skip_all()
    return table


def test_a_plasma_destructor_costs_its_other_shots_and_next_turns_move_and_dice(content):
    table = duel(content, "Plasma Destructor, Gatling Blaster")
    table.fire("Warlord", "Destructor", "Reaver", 0)
    assert table.gun("Warlord", "Gatling").status == "cannot fire"
    table.next_turn()
    assert not mobile(table["Warlord"])
    table.do(fight, table["Reaver"].id, 2, who=table["Warlord"].id)
    assert "14 all" in table.story


def test_an_emptied_blastgun_has_one_die_next_turn(content):
    table = duel(content, "Plasma Blastgun")
    table.fire("Warlord", "Blastgun", "Reaver", "2", 0)
    table.next_turn()
    table.fire("Warlord", "Blastgun", "Reaver", 6)
    assert table["Reaver"].shields == 3


def test_a_warp_missile_passes_shields_scatters_twice_and_adds_two_dice(content):
    table = duel(content, "Warp Missile")
    table.fire("Warlord", "Warp", "Reaver", "up", "up-right", 2, 3, square=LEG)
    assert (table["Reaver"].shields, table["Reaver"].destroyed) == (4, True)


def test_a_vortex_strips_shields_damages_different_locations_and_lingers(content):
    table = duel(content, "Vortex Missile")
    table.fire("Warlord", "Vortex", "", "arrow", 5, "more", table["Reaver"].id, 2, "head", 3)
    assert "head" not in table.play.request.options
    table.answer("right-arm", 3, "done")
    assert (table["Reaver"].shields, table["Reaver"].wrecked) == (0, {"right-arm"})
    table.go_to("end", 0, 2)
    assert "The vortex fades" in table.story


def test_a_harpoon_takes_over_a_titan_until_it_falls_out(content):
    table = duel(content, "Harpoon Missile")
    drop_shields(table, "Reaver")
    table.fire("Warlord", "Harpoon", "Reaver", ON, 1, square=HEAD)
    table.go_to("end", 0)
    table.next_turn(2)
    assert any(text.startswith("Controlled by") for text in counters(table["Reaver"]))


def test_a_trident_rips_a_location_off_or_breaks_on_a_tie(content):
    table = duel(content, "Trident")
    table.fire("Warlord", "Trident", "Reaver", 3, ON, 5, 7, square=HEAD)
    assert table.gun("Warlord", "Trident").status == "damaged"
    table.fire("Warlord", "Trident", "Reaver", 3, ON, 6, 7, square=HEAD)
    assert table["Reaver"].destroyed


def test_fire_control_helps_every_gun(content):
    table = duel(content, "Gatling Blaster, Fire Control Centre")
    table.fire("Warlord", "Gatling", "Reaver")
    assert table.asking == "To hit: 4+ after +1 fire control"


def test_a_chain_fist_and_a_combat_head_always_fight(content):
    table = duel(content, "Chain Fist, Close Combat Head")
    table.do(fight, table["Reaver"].id, who=table["Warlord"].id)
    assert str(table.play.request.dice) == "3D6+17"


def test_a_laser_burner_rolls_d6_times_and_a_ram_topples(content):
    table = duel(content, "Laser Burner, Power Ram")
    table.do(
        fight, table["Reaver"].id, 12, 2, "yes", 2, "left-leg", 1, "left-leg", 1, who=table["Warlord"].id
    )
    assert table["Reaver"].bonus("left-leg") == 2
    table.answer(3, "done", 4)
    assert table["Reaver"].destroyed


def test_a_wrecker_strikes_through_shields_with_two_scatters(content):
    table = duel(content, "Wrecker")
    table.do_offer("Warlord", "wrecker", table["Reaver"].id, list(HEAD), ON, ON, 3)
    assert counters(table["Reaver"]) == {"Half CAF"}


def test_multi_lasers_shoot_in_first_fire_whatever_the_order(content):
    table = duel(content, "Gatling Blaster, Carapace Multi-Lasers")
    table.do(orders.give_order, who=table["Warlord"].id, order="charge")
    assert list(orders.due_to_fire(table.battle, table["Warlord"])) == ["banner"]


def test_a_ram_batters_a_building_at_minus_5(content):
    table = duel(content, "Power Ram")
    table.do_offer("Warlord", "Batter", "standard-building-save")
    assert table.asking.startswith("Building save: 9+")
