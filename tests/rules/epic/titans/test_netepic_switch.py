"""One switch for NetEpic 5.0."""

import pytest

from flagboss.content.model.library import NETEPIC, NETEPIC_PARTS
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.hits_and_saves import take_hits
from tests.table import Table


@pytest.fixture
def netepic(content):
    return content.switched(NETEPIC, True)


def strike(table, square, *answers):
    hit = Hit(1, save_mod=-9, bypass_shields=True)
    table.do(
        take_hits, "on target", *answers, hit=hit, target=Target(table["Colossus"].id, 0, *square), hits=1
    )


def test_it_switches_on_its_parts_and_no_other_option(content, netepic):
    assert {each for each in content.options if netepic.plays(each)} == {NETEPIC, *NETEPIC_PARTS}


def test_a_part_that_is_on_by_itself_brings_no_other(content):
    alone = content.switched("long-shots", True)
    assert [each for each in content.options if alone.plays(each)] == ["long-shots"]


def test_heat_waits_for_the_end_phase(netepic):
    table = Table(netepic, "Mekboy Gargant")
    table.go_to("movement")
    assert not any("shut down" in title for title in table.due)
    table.go_to("end")
    assert table.asking.endswith("kustom force field")


def test_only_then_has_a_colossus_a_template(content, netepic):
    assert not Table(content, "Colossus")["Colossus"].card.views
    card = Table(netepic, "Colossus")["Colossus"].card
    assert (card.id, card.name, len(card.views)) == ("colossus", "Colossus", 4)


def test_its_guns_are_shot_off_one_by_one(netepic):
    table = Table(netepic, "Colossus")
    strike(table, ("front", 0, 1), 3)
    assert (table.gun("Colossus", "Doomsday").status, table.gun("Colossus", "Thunderer").status) == (
        "wrecked",
        "",
    )


def test_a_hull_hit_costs_a_bolter_and_points_over_6_reach_the_bridge(netepic):
    table = Table(netepic, "Colossus")
    strike(table, ("front", 1, 0), 1)
    strike(table, ("front", 1, 0), 6)
    assert table.asking == "Bridge damage (D6+1)"
    table.answer(1)
    table.fire("Colossus", "Bolters", "Warrior")
    assert table.play.request.count == 14


def test_empty_missile_racks_count_as_hull(netepic):
    table = Table(netepic, "Colossus")
    assert table["Colossus"].armour_at("rear", 1, 0).save == 3
    table.fire("Colossus", "Missiles", "Warrior", 4)
    armour = table["Colossus"].armour_at("rear", 1, 0)
    assert (armour.location.table, armour.save) == ("praetorian-hull", 1)
