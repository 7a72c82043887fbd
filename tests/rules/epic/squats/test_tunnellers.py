import pytest

from flagboss.rules.epic.battle import by_hand, marks
from flagboss.rules.epic.races.squats.tunnellers import is_underground
from flagboss.rules.epic.turn import sequence
from tests.table import Table


@pytest.fixture
def table(content):
    table = Table(content, "Goff Clan", "Mole Detachment; Termite Detachment")
    table.do(sequence.begin_battle)
    table.go_to("movement")
    return table


def test_they_start_underground_with_their_troops_aboard(table):
    chips = [mark.text for mark in table["Termite"].marks if mark.text]
    assert chips == ["Carrying 6 of 6: its own troops", "Underground"]


def test_a_1_keeps_it_under_until_next_turn(table):
    table.do_due("Mole Detachment: surface", 1)
    assert is_underground(table["Mole"])
    assert "Mole Detachment: surface" not in table.due
    table.next_turn()
    table.go_to("movement")
    table.do_due("Mole Detachment: surface", 2, "hit")
    assert not is_underground(table["Mole"])


@pytest.mark.parametrize(("guided", "far"), [("yes", "15cm"), ("no", "30cm")])
def test_it_strays_twice_as_far_out_of_its_transporters_sight(table, guided, far):
    table.do_due("Termite Detachment: surface", 4, "arrow", guided, 3)
    assert f"breaks the surface {far} along the arrow; the others come up within 6cm" in table.story


def test_with_its_transporter_destroyed_sight_is_not_asked_about(table):
    table.do_offer("Mole", "Transporter destroyed")
    table.do_due("Mole Detachment: surface", 4, "arrow", 6)
    assert "60cm" in table.story


def test_troops_get_out_the_turn_after_it_surfaces(table):
    table.do_due("Mole Detachment: surface", 4, "hit")
    table.do_due("Termite Detachment: surface", 4, "hit")
    table.do_offer("Termite", "Disembark", "all")
    table.next_turn()
    table.go_to("movement")
    table.do_due("Mole Detachment: troops may get out", "all")
    assert table.story.count("too soon") == 1
    assert not table["Mole"].mark(marks.ABOARD)


@pytest.mark.parametrize(("name", "roll", "lost"), [("Mole", 4, 0), ("Mole", 5, 11), ("Termite", 4, 3)])
def test_a_falling_building_may_crush_it_with_all_aboard(table, name, roll, lost):
    table.do_due(f"{name} Detachment: surface", 4, "hit")
    table.do_offer(name, "Plough", "standard-building-save", 3, roll)
    assert len(table[name].lost) == lost
    assert table.asking == "Anything inside the building?"


def test_clearing_the_chip_surfaces_it_by_hand(table):
    table.do(by_hand.clear_mark, who=table["Mole"].id, key=marks.UNTOUCHABLE)
    table.do_offer("Mole", "Disembark", "all")
    assert "too soon" not in table.story
