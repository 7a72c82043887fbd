from collections import Counter
from itertools import product

import pytest

from flagboss.content.square_grid import load_troops
from flagboss.rules.skirmish import actions
from flagboss.rules.skirmish.results import detail
from flagboss.rules.square_grid.combat import TROOPS
from flagboss.rules.square_grid.dice import Handful
from flagboss.rules.square_grid.game import SQUARE_GRID, both_forces, moves
from tests.games.skirmish import Table, sides


def table_of(*forces):
    deck = load_troops()
    return Table(SQUARE_GRID, deck, sides(*forces) if forces else both_forces(deck), moves)


@pytest.fixture
def table():
    return table_of()


def attack(table, name, way, target, *answers):
    table.tap(name, way, table[target].id, *answers)


def test_both_forces_have_their_tracks(table):
    tracks = [[f"{unit.most}{unit.card.track[0]}" for unit in table.battle.force(side)] for side in (0, 1)]
    assert " ".join(tracks[0]) == "5W 3W 10H 4A 3A 5H 2A 10H"
    assert " ".join(tracks[1]) == "5W 3W 3A 10H 4A 5A 5A 10H"


def test_dice_and_score_are_asked_once_and_only_unsaved_hits_count(table):
    attack(table, "Marines", "Ranged", "Ork Boyz", 5, 4, 3, 2)
    assert table["Ork Boyz"].left == 8
    attack(table, "Marines", "Ranged", "Tankz")
    assert (table.play.request.count, table.play.request.needs) == (5, 4)


@pytest.mark.parametrize(
    ("name", "way", "target", "dice"),
    [
        ("Stomper", "Assault", "Land Raiders", 5),
        ("Stomper", "Assault", "Librarian", 5),
        ("Stomper", "Assault", "Marines", 3),
        ("Stomper", "Ranged", "Land Raiders", 3),
        ("Tankz", "Assault", "Marines", 5),
        ("Dreadnaughts", "Assault", "Madboyz", 5),
        ("Tankz", "Assault", "Land Raiders", 3),
        ("Tankz", "Ranged", "Marines", 3),
        ("Ork Boyz", "Ranged", "Terminators", 5),
        ("Ork Boyz", "Ranged", "Dreadnaughts", 3),
        ("Ork Boyz", "Assault", "Marines", 3),
        ("Ork Boyz", "Ordnance", "Marines", 3),
    ],
)
def test_blade_overrun_and_heavy_bolters_add_two_dice(table, name, way, target, dice):
    attack(table, name, way, target, 3, 4)
    assert table.play.request.count == dice


def test_a_player_may_count_any_unit_as_troops(table):
    table.do(actions.flip, who=table["Librarian"].id, switch=TROOPS)
    attack(table, "Tankz", "Assault", "Librarian", 3, 4)
    assert table.play.request.count == 5


@pytest.mark.parametrize(
    ("name", "way"), [("Legion", "Assault"), ("Land Raiders", "Ranged"), ("Land Raiders", "Ordnance")]
)
def test_berserk_and_rapid_fire_roll_sixes_again_until_there_are_none(table, name, way):
    attack(table, name, way, "Ork Boyz", 4, 3, "3 2")
    assert (table.play.request.count, table.play.request.needs) == (2, 3)
    table.answer("2 1", "1 0")
    assert table.asking == "6 hits on Ork Boyz: how many get through?"


@pytest.mark.parametrize(("name", "way"), [("Legion", "Ranged"), ("Land Raiders", "Assault")])
def test_sixes_stay_put_in_the_other_kind_of_attack(table, name, way):
    attack(table, name, way, "Ork Boyz", 4, 3, 4)
    assert table.asking.startswith("4 hits on")


def test_unstable_rolls_sixes_once_and_its_ones_cannot_be_saved(table):
    attack(table, "Madboyz", "Ranged", "Marines", 6, 3, "4 3")
    assert (table.play.request.count, table.play.request.needs) == (3, 5)
    table.answer("1 2")
    assert table["Madboyz"].left == 8
    assert table.asking == "5 hits on Marines: how many get through?"


def test_the_shield_may_be_kept_and_then_stops_one_whole_attack(table):
    attack(table, "Marines", "Ranged", "Weirdboy", 5, 4, 1, "no", 1)
    attack(table, "Marines", "Ranged", "Weirdboy", 5, "yes")
    assert (table["Weirdboy"].left, table.asking) == (2, None)
    attack(table, "Marines", "Ranged", "Weirdboy", 2)
    assert table.asking == "2 hits on Weirdboy Tower: how many get through?"


@pytest.mark.parametrize(("way", "most"), [("Assault", 6), ("Ranged", 6), ("Indirect", 4)])
def test_a_psyker_chooses_its_dice(table, way, most):
    attack(table, "Librarian", way, "Tankz")
    assert list(table.play.request.answers()) == list(range(1, most + 1))


@pytest.mark.parametrize("backlash", range(1, 7))
def test_two_indirect_hits_hurt_the_psyker_on_one_to_three(table, backlash):
    attack(table, "Librarian", "Indirect", "Tankz", 4, 4, "1 1", "1 0", backlash, 2)
    assert (table["Librarian"].lost, table["Tankz"].lost) == (backlash <= 3, 2)


@pytest.mark.parametrize(
    ("way", "target", "answers", "safe"),
    [
        ("Ranged", "Tankz", ["no"], 2),
        ("Ranged", "Tankz", ["yes"], 4),
        ("Assault", "Weirdboy", [], 4),
        ("Indirect", "Weirdboy", [], 4),
    ],
)
def test_an_enemy_psyker_in_the_square_doubles_the_risk_once(table, way, target, answers, safe):
    attack(table, "Librarian", way, target, 3, 4, "2 0", *answers)
    assert table.asking == f"Backlash: {safe}+ is safe"


@pytest.mark.parametrize(("way", "hits", "lost"), [("Ranged", "1 0", 0), ("Indirect", "4 0", 1)])
def test_a_backlash_that_is_certain_either_way_is_not_rolled(table, way, hits, lost):
    table.hurt("Weirdboy", 3)
    attack(table, "Librarian", way, "Tankz", 4, 4, hits)
    assert table.asking.endswith("get through?")
    assert table["Librarian"].lost == lost


def test_the_indirect_attack_is_an_option(table):
    table.do(actions.set_option, option="indirect", on=False)
    assert list(table.buttons("Librarian")) == ["Assault", "Ranged"]


def test_the_higher_roll_has_the_initiative(table):
    table.do(actions.next_turn, 2, 5)
    assert (table.battle.turn, table.battle.initiative) == (1, 1)


def test_a_commander_settles_a_tie_either_way(table):
    table.do(actions.next_turn, 4, 4)
    assert table.play.request.side == 0
    table.answer("1")
    assert table.battle.initiative == 1


def test_a_tie_is_rolled_again_with_no_commander_or_two(table):
    table.hurt("Marine Commander", 5)
    for each in (table, table_of(["marine-commander"], ["marine-commander"])):
        each.do(actions.next_turn, 4, 4, 6, 1)
        assert each.battle.initiative == 0


def test_a_score_to_hit_stays_on_a_die(table):
    attack(table, "Marines", "Ranged", "Tankz", 5, 6, 0)
    table.do(actions.set_figure, who=table["Marines"].id, figure="Ranged to hit", value=7)
    assert table["Marines"].figures["Ranged to hit"] == 6


def test_a_kill_is_credited_and_the_dead_neither_attack_nor_are_attacked(table):
    table.do(actions.next_turn, 2, 5)
    attack(table, "Stomper", "Assault", "Dreadnaughts", 3, 4, 5, 5)
    record = detail(table.battle)
    (kill,) = record.kills
    assert (kill.what, kill.fatal, kill.turn, record.name_of(kill.by)) == ("Dreadnaughts", True, 1, "Stomper")
    assert not table.buttons("Dreadnaughts")
    table.tap("Stomper", "Assault")
    assert not table.play.request.accepts(table["Dreadnaughts"].id)


@pytest.mark.parametrize(("needs", "face"), list(product(range(2, 7), (1, 6))))
def test_a_handful_offers_and_weighs_just_what_dice_can_show(needs, face):
    throws = product(range(1, 7), repeat=3)
    counted = Counter(f"{sum(die >= needs for die in dice)} {dice.count(face)}" for dice in throws)
    assert Handful("", 3, needs, face, side=0).weights() == counted
