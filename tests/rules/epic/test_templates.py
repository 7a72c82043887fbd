"""Templates: the buildings under them, and the deflektor that moves one as a whole."""

import pytest

from flagboss.rules.epic.shooting import loading
from tests.rules.epic.orks.looks import left
from tests.table import in_first_fire

STANDARD = "standard-building-save"


def gutbuster(content, foe="Warrior Brotherhood"):
    table = in_first_fire(content, 'Goff Clan; Great Gargant "Boot": Gutbuster', foe)
    gun = table.gun("Boot", "Gutbuster")
    table.do(loading.load, gun.weapon.rounds[0], who=table["Boot"].id, gun=gun.key)
    return table


def test_the_ball_hits_a_building_at_minus_four_and_buries_those_inside(content):
    table = gutbuster(content)
    table.fire("Boot", "Gutbuster", "", "hit", 14, "building", STANDARD)
    assert table.play.request.needs == content.figure(STANDARD) + 4
    table.answer(2, "more", table["Warriors"].id, "1", 3, "done")
    assert left(table, "Warriors") == 7
    assert table.asking == "Anything else in the ball’s path?"


def pulsa(content, rolled):
    table = in_first_fire(content, "Goff Clan; Pulsa Rokkit Battery")
    table.fire("Pulsa", "Pulsa", "", 1, 1, "hit", rolled, "building")
    return table


@pytest.mark.parametrize(("saves", "fate"), [((12, 12, 12), "stands"), ((12, 2), "collapses")])
def test_a_pulsa_field_hits_a_building_as_often_as_its_roll(content, saves, fate):
    table = pulsa(content, 3)
    table.answer(STANDARD)
    assert table.play.request.needs == content.figure(STANDARD) + 2
    table.answer(*saves)
    assert f"The building {fate}" in table.story


def test_an_exploding_pulsa_levels_a_building_under_it_and_hits_one_nearby_on_three(content):
    table = pulsa(content, 6)
    assert "collapses, with no save" in table.story
    table.answer("done", "done", "building")
    assert table.asking == "To hit the building: 3+"


def test_a_super_lifta_droppa_tests_buildings_under_its_beam_and_under_its_load(content):
    table = in_first_fire(
        content, 'Goff Clan; Mekboy Gargant "Spanna": Super Lifta Droppa', "Thunderer Detachment"
    )
    table.fire("Spanna", "Super Lifta", "Thunderer", 1, 6, "building", 4, STANDARD)
    assert table.play.request.needs == content.figure(STANDARD)
    table.answer(12, "done", "hit", "building", 4, STANDARD, 2)
    assert "The building collapses" in table.story


def test_a_super_heavy_tank_that_is_dropped_can_fell_a_building(content):
    table = in_first_fire(content, "Goff Clan; Lifta Droppa Speedsta", "Goff Clan; Gibletgrinda")
    table.fire("Lifta", "Lifta", "Giblet", 6, 1, "hit", "nothing", "yes", STANDARD, 2)
    assert "The building collapses" in table.story


def test_a_barrage_can_harm_a_building_but_a_rad_bomb_cannot(content):
    table = in_first_fire(content, 'Land Train "Oath": Mortar, Dragon, Berserker, Bomb')
    table.fire("Oath", "Siege Mortar", "", "building", 6, STANDARD)
    assert table.play.request.needs == content.figure(STANDARD) + 3
    table.skip_all()
    table.fire("Oath", "Rad", "")
    assert "building" not in table.play.request.answers()


@pytest.fixture
def dragster(content):
    return in_first_fire(content, "Goff Clan; Dragster", "Thudd Gun Battery")


def test_a_barrage_that_gets_through_a_deflektor_is_not_rolled_for_again(dragster):
    dragster.fire("Thudd", "", "Goff Boyz", "inside", "hit", 4, 3)
    dragster.answer("more", dragster["Goff Nobz"].id, 2, 2, "more", dragster["Dragster"].id, 6)
    assert "save" in dragster.asking
    assert (left(dragster, "Goff Boyz"), left(dragster, "Goff Nobz")) == (12, 6)


def test_a_bounced_barrage_moves_whole_and_is_not_bounced_again(dragster):
    dragster.fire("Thudd", "", "Dragster", "arrow", 13, "more", dragster["Goff Nobz"].id, 2, 2, "done")
    assert (left(dragster, "Dragster"), left(dragster, "Goff Nobz"), dragster.asking) == (1, 6, None)


def test_an_indirect_barrage_passes_over_the_field_unasked(dragster):
    dragster.fire("Thudd", "", "Goff Boyz", "hit", 4, 3, indirect=True)
    assert left(dragster, "Goff Boyz") == 12


def test_one_roll_turns_the_ball_for_all_in_its_path(content):
    table = gutbuster(content, "Evil Sunz Clan; Dragster")
    table.fire("Boot", "Gutbuster", "Evil Sunz Boyz", "hit", "behind", "hit", 14, 3)
    assert left(table, "Evil Sunz Boyz") == 17
