import pytest

from flagboss.rules.epic.battle import by_hand, marks
from flagboss.rules.epic.turn import sequence
from flagboss.rules.epic.turn.checklist import offers
from tests.rules.epic.orks.looks import chips
from tests.table import Table


@pytest.fixture
def ironbreakers(content):
    table = Table(content, "Goff Clan", "Ironbreaker Company")
    table.do_due("Leviathan: who rides?", table["Warriors"].id, table["Thunderers"].id, "nothing")
    return table


def test_a_leviathan_names_its_passengers_and_counts_them_against_30(ironbreakers):
    assert chips(ironbreakers, "Leviathan") == ["Carrying 16 of 30: Warriors and Thunderers"]
    assert chips(ironbreakers, "Warriors") == ["Aboard Leviathan"]
    assert "Leviathan: who rides?" not in ironbreakers.due


def test_the_count_follows_losses_and_models_put_back(ironbreakers):
    ironbreakers.remove("Warriors", 9)
    assert "15 of 30" in chips(ironbreakers, "Leviathan")[0]
    ironbreakers.remove("Warriors", 9)
    assert "16 of 30" in chips(ironbreakers, "Leviathan")[0]


def test_one_formation_or_some_stands_can_get_out(ironbreakers):
    ironbreakers.do_offer("Thunderers", "Disembark", "all")
    ironbreakers.do_offer("Leviathan", "Disembark", "some", 4)
    assert chips(ironbreakers, "Leviathan") == ["Carrying 6 of 30: Warriors"]
    assert chips(ironbreakers, "Warriors") == ["6 aboard Leviathan"]


def test_clearing_either_chip_by_hand_clears_the_other(ironbreakers):
    ironbreakers.do(by_hand.clear_mark, who=ironbreakers["Warriors"].id, key=marks.ABOARD)
    assert chips(ironbreakers, "Leviathan") == ["Carrying 6 of 30: Thunderers"]
    ironbreakers.do(by_hand.clear_mark, who=ironbreakers["Leviathan"].id, key="carrying:0")
    assert chips(ironbreakers, "Thunderers") == chips(ironbreakers, "Leviathan") == []


def test_the_player_says_what_befalls_passengers(ironbreakers):
    ironbreakers.remove("Leviathan", 0)
    ironbreakers.answer("lost", "some", 3)
    assert ironbreakers["Thunderers"].destroyed
    assert ironbreakers["Warriors"].lost == {7, 8, 9}
    assert chips(ironbreakers, "Warriors") == []


def test_skipping_their_fate_leaves_passengers_alive_and_on_foot(ironbreakers):
    ironbreakers.remove("Leviathan", 0)
    ironbreakers.skip_all()
    assert not ironbreakers["Warriors"].lost
    assert chips(ironbreakers, "Warriors") == chips(ironbreakers, "Thunderers") == []


def test_passengers_who_fight_from_inside_are_noted(ironbreakers):
    ironbreakers.do_offer("Thunderers", "Fight", ironbreakers["Goff Boyz"].id, "0", 7, 7)
    assert "against the rules: Thunderers are still aboard†" in ironbreakers.story


def test_a_mob_mounts_its_own_battlewagons_in_one_tap_and_a_full_one_takes_its_load_with_it(content):
    table = Table(content, "Evil Sunz Clan")
    table.do_offer("Evil Sunz Boyz", "Load troops")
    assert table.asking is None
    assert chips(table, "Evil Sunz Boyz") == ["Carrying 15 of 15: its own troops"]
    table.remove("Evil Sunz Boyz", 19)
    assert table.asking == "Evil Sunz Boyz had 3 stands aboard"
    table.answer("lost")
    assert chips(table, "Evil Sunz Boyz") == ["Carrying 12 of 12: its own troops"]


def test_a_squadron_with_spare_room_asks_how_many_were_in_the_lost_vehicle(content):
    table = Table(content, "Goff Clan", "Berserker Detachment; Rhino Squadron")
    table.do_offer("Rhino", "Load troops", table["Berserker"].id)
    table.remove("Rhino", 2)
    assert list(table.play.request.answers()) == [1, 2]
    table.answer(1, "out")
    assert chips(table, "Berserker") == ["4 aboard Rhino Squadron"]


def test_a_mob_can_be_split_between_carriers_and_overloading_is_noted(content):
    table = Table(content, "Goff Clan; Gibletgrinda; Battlewagon Squadron")
    table.do_offer("Giblet", "Load troops", table["Goff Boyz"].id, 6)
    assert "against the rules: overloaded" in table.story
    assert "Load troops" not in [job.title for job in offers(table.battle, table["Giblet"])]
    table.do_offer("Battlewagon", "Load troops", table["Goff Boyz"].id)
    assert chips(table, "Goff Boyz") == ["6 aboard Gibletgrinda", "9 aboard Battlewagon Squadron"]


def test_a_trains_berserkers_start_in_their_car(content):
    table = Table(content, 'Land Train "Oath": Mortar, Dragon, Berserker, Bomb')
    table.do(sequence.begin_battle)
    assert chips(table, "Oath") == ["Carrying 5 of 5: Battlecar Berserkers"]
    table.remove("Oath", 2)
    assert table.asking is None
    table.remove("Oath", 3)
    assert table.asking == "Battlecar Berserkers had 5 stands aboard"


@pytest.mark.parametrize(("answers", "lost"), [(("0", 2), 1), (("2", 1), 2), (("3",), 3)])
def test_passengers_bail_out_on_a_4_less_the_shots_modifier(content, answers, lost):
    table = Table(content, "Evil Sunz Clan")
    table.do_offer("Evil Sunz Boyz", "Load troops")
    table.remove("Evil Sunz Boyz", 19)
    table.answer("bail", *answers)
    assert (len(table["Evil Sunz Boyz"].lost), table.asking) == (1 + lost, None)
