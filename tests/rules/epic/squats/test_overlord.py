import pytest

from flagboss.rules.epic.races.squats.overlord import flying_high
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.hits_and_saves import take_hits
from tests.table import Table


@pytest.fixture
def table(content):
    return Table(content, "Goff Clan; Iron Eagle Squadron", "Overlord; Air Attack Corps")


def hit(table, name, hits, *answers, save_mod=0):
    table.do(take_hits, *answers, hit=Hit(0, save_mod=save_mod), target=Target(table[name].id), hits=hits)


def test_gas_cells_seal_and_the_gundola_cannot_fail_an_unmodified_save(table):
    hit(table, "Overlord", 2, 3, 4)
    assert table.asking is None
    assert not table["Overlord"].lost


def test_a_wrecked_gundola_ends_it_with_no_crash_and_no_more_rolls(table):
    hit(table, "Overlord", 3, 5, 2, save_mod=-2)
    assert table["Overlord"].destroyed
    assert table.asking is None


@pytest.mark.parametrize(("high", "dice"), [(False, "2D6"), (True, "3D6")])
def test_a_ruptured_hull_crashes_further_from_high_level(table, high, dice):
    if high:
        table.do_offer("Overlord", "fly high")
    hit(table, "Overlord", 1, 6, "arrow")
    assert table.asking == f"How far: {dice}cm"
    table.answer(7, "more", table["Goff Boyz"].id, 2, "done")
    assert table["Overlord"].destroyed
    assert len(table["Goff Boyz"].lost) == 2


def test_a_corps_at_mixed_heights_is_asked_which_fell(table):
    table.do_offer("Air Attack", "set altitudes", 2)
    hit(table, "Air Attack", 1, 6, "yes", "arrow")
    assert table.asking == "How far: 3D6cm"
    assert flying_high(table["Air Attack"]) == 1


def test_its_bombs_never_scatter(table):
    table.fire("Overlord", "Melta", "Goff Boyz", 3, indirect=True)
    assert table.asking.startswith("Goffs: how many")


@pytest.mark.parametrize(
    ("attacker", "high", "doubt"),
    [("Iron Eagle", False, ""), ("Iron Eagle", True, "high level"), ("Goff Boyz", False, "only skimmers")],
)
def test_only_skimmers_fight_it_only_when_low_and_losing_destroys_it(table, attacker, high, doubt):
    if high:
        table.do_offer("Overlord", "fly high")
    table.do_offer(attacker, "Fight", table["Overlord"].id, 12, 2)
    assert table["Overlord"].destroyed
    assert doubt in table.story.partition("against the rules")[2]
    assert ("against the rules" in table.story) == bool(doubt)
