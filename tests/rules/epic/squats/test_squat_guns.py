from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.turn import orders
from flagboss.rules.epic.turn.orders import known_order, orders_for
from tests.table import Table


def cratered(content, army, name):
    table = Table(content, army, "Mole Mortar Battery")
    table.go_to("first-fire")
    table.fire("Mole Mortar", "Mole Mortar", name, 1, 6, "done")
    table.next_turn()
    table.skip_all()
    table.go_to("movement")
    return table


def test_a_shelled_super_heavy_falls_in_on_a_6_and_climbs_out_on_3_on_charge_orders(content):
    table = cratered(content, "Gibletgrinda", "Giblet")
    table.do_due("climb out", 2)
    assert table["Giblet"].mark("crater")
    assert known_order(table.battle, table["Giblet"]) == "charge"
    assert "Gibletgrinda: climb out" not in table.due
    table.next_turn()
    table.do_offer("Giblet", "climb out", 3)
    assert not table["Giblet"].mark("crater")


def test_a_leviathan_takes_no_orders_so_gives_up_its_shots_to_climb(content):
    table = cratered(content, "Leviathan", "Leviathan")
    table.do_due("climb out", 3)
    assert table["Leviathan"].mark(marks.CANNOT_FIRE)


def test_lighter_targets_leave_no_crater_roll(content):
    table = Table(content, "Battlewagon Squadron", "Mole Mortar Battery")
    table.fire("Mole Mortar", "Mole Mortar", "Battlewagon", 1, 1)
    assert table.asking == "Anything else under the template?"


def test_tarantulas_shoot_in_both_fire_phases_and_no_more(content):
    table = Table(content, "Goff Clan", "Tarantula Battery")
    table.go_to("first-fire")
    table.do(orders.give_order, who=table["Tarantula"].id, order="first-fire")
    table.fire("Tarantula", "Lascannons", "Goff Boyz", 1)
    table.go_to("advance-fire")
    assert "Tarantula Battery: second shot" in table.due
    table.fire("Tarantula", "Lascannons", "Goff Boyz", 1)
    assert "Tarantula Battery: second shot" not in table.due
    assert "against the rules" not in table.story
    table.fire("Tarantula", "Lascannons", "Goff Boyz", 1)
    assert "against the rules" in table.story


def test_each_goliath_lays_its_own_barrage_through_cover_and_never_advances(content):
    table = Table(content, "Goff Clan", "Goliath Battery")
    assert orders_for(table.battle, table["Goliath"]).choices == ("first-fire", "charge")
    table.fire("Goliath", "Howitzer", "Goff Boyz", 5, 2, cover="hard-cover")
    assert table.asking == "To hit: 2+"
    table.answer(2, "done")
    assert table.asking == "Barrage points, 2 of 3 (D6+4)"


def test_the_gyrocopter_is_asked_about_once_a_salvo_and_its_barrages_do_not_scatter(content):
    table = Table(content, "Goff Clan", "Colossus")
    table.fire("Colossus", "Missiles", "Goff Boyz", 2, "yes", 1, 1, "done", indirect=True)
    assert table.asking == "Anything under the template?"


def test_without_its_gyrocopter_the_colossus_scatters(content):
    table = Table(content, "Goff Clan", "Colossus")
    table.remove("Recon", 0)
    table.fire("Colossus", "Doomsday", "Goff Boyz", 3, indirect=True)
    assert table.asking == "Indirect fire"


def test_berserkers_on_the_battlements_share_the_trains_order_until_they_leave(content):
    table = Table(content, "Goff Clan", 'Land Train "Oath": Berserker')
    table.go_to("first-fire")
    table.do(orders.give_order, who=table["Oath"].id, order="first-fire")
    assert "Battlecar Berserkers: shoot" in table.due
    table.do_offer("Battlecar", "Disembark", "all")
    assert "charge" in orders_for(table.battle, table["Battlecar"]).choices
