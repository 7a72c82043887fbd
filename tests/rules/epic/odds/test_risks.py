from fractions import Fraction
from functools import partial
from random import Random

import icepool
import pytest

from flagboss.rules.core.odds import Effort
from flagboss.rules.epic.machines.shields import tend_kustom_field
from flagboss.rules.epic.odds.melee import melee
from flagboss.rules.epic.odds.risks import ablaze, lost_to_heat, overload, overloads, sees_out
from flagboss.rules.epic.odds.rokkits import best_fuel, flights
from flagboss.rules.epic.odds.trials import ALONE, alone
from flagboss.rules.epic.shooting.attack import Shot, Target
from tests.rules.epic.odds.generated import house_rules
from tests.rules.epic.odds.models import Model, brute_force_fires, every_way, melee_in_icepool
from tests.table import Table


@pytest.mark.parametrize("seed", range(20))
def test_fires_equal_icepool_and_brute_force(content, seed):
    dice = Random(seed)
    content = house_rules(dice, content) if seed % 4 else content
    card = dice.choice(["great-gargant", "slasher-gargant", "mekboy-gargant"])
    battle = ablaze(alone(content, card), ALONE, dice.randint(1, 4))
    model = Model(content, battle.machine(ALONE), "kill")
    standing = sees_out(battle, Effort(), ALONE)
    assert standing == [1 - model.within(icepool.Die([model.start]), phases) for phases in (1, 2, 3)]
    assert standing[0] == 1 - brute_force_fires(battle, ALONE, 1)


def test_heat_loses_the_gargant_when_it_overheats_and_the_fires_take_it(content):
    battle = alone(content, "mekboy-gargant")
    model = Model(content, battle.machine(ALONE), "kill")
    burns_out = model.within(model.damage(model.start, model.index["generator"], 0, 0), 0)
    overheats = [lost_to_heat(battle, Effort(), ALONE, turn) / burns_out for turn in range(1, 6)]
    assert list(map(str, overheats)) == ["0", "1/6", "5/8", "65/72", "425/432"]


@pytest.mark.parametrize("seed", range(12))
def test_heat_equals_brute_force(content, seed):
    content = house_rules(Random(seed), content, kinds=("D3", "D6")) if seed % 4 else content
    battle = alone(content, "mekboy-gargant")
    battle, turn = ablaze(battle, ALONE, seed % 3), 2 + seed % 2
    ways = every_way(battle, partial(tend_kustom_field, who=ALONE, turn=turn))
    expected = sum(chance for chance, after, _ in ways if after.pieces[ALONE].destroyed)
    assert lost_to_heat(battle, Effort(), ALONE, turn) == expected


def test_a_weirdboy_risks_his_head_from_twenty_energy(content):
    table = Table(content, "Weirdboy Battletower")
    who = table["Weirdboy"].id
    assert [overload(table.battle, Effort(), who, energy, False) for energy in (19, 20)] == [
        0,
        Fraction(1, 6),
    ]
    expected = {energy: (icepool.d6 + energy).probability(">=", 20) / 6 for energy in range(13, 21)}
    assert overloads(table.battle, Effort(), who) == expected


def test_the_best_pulsa_fuel_equals_icepool(content):
    table = Table(content, "Pulsa Rokkit Battery")
    by_fuel = flights(table.battle, Effort(), Shot(table["Pulsa"].id, table.gun("Pulsa", "Pulsa").key))
    reach = {fuel: fuel @ icepool.d6 + 50 for fuel in range(1, 21)}
    for distance in (51, 60, 85, 120, 170):
        near = {fuel: abs(far - distance).probability("<=", 3) for fuel, far in reach.items()}
        assert best_fuel(by_fuel, distance) == (max(near, key=near.get), max(near.values()))


def test_berserkers_reroll_against_goffs(content):
    table = Table(content, "Goff Clan")
    berserkers = table["Berserkers"]
    stand = max(berserkers.kinds.values(), key=len)[0]
    result = melee(table.battle, Effort(), Target(berserkers.id, stand), Target(table["Goff Boyz"].id))
    assert result.win == Fraction(1883, 3888)
    assert result == melee_in_icepool(2, 3, reroll=2)


def test_a_saw_adds_its_die_once_it_is_committed(content):
    table = Table(content, "Great Gargant: Ripper Fist", "Slasher Gargant")
    pair = Target(table["Great"].id), Target(table["Slasher"].id)
    cafs = [table[name].units[0].close_assault for name in ("Great", "Slasher")]
    assert melee(table.battle, Effort(), *pair) == melee_in_icepool(*cafs)
    table.do_offer("Great", "Fight", pair[1].who, "yes")
    assert melee(table.battle, Effort(), *pair) == melee_in_icepool(*cafs, extra=1)
