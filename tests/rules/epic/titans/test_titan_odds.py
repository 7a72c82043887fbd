"""The odds of killing a Titan, against every way of playing the real rules."""

from fractions import Fraction
from functools import partial
from random import Random

import pytest

from flagboss.rules.core.odds import Effort
from flagboss.rules.epic.battle import by_hand, marks
from flagboss.rules.epic.machines.perils import face_peril
from flagboss.rules.epic.machines.wounds import regenerate
from flagboss.rules.epic.odds.aiming import where_to_aim
from flagboss.rules.epic.odds.volleys import Attack
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.turn import orders
from tests.rules.epic.odds.generated import creature_rules
from tests.rules.epic.odds.models import every_way
from tests.table import Table

UNSAVED = Hit(1, bypass_shields=True, bypass_saves=True)


def lost_by_the_end(battle, who, known):
    machine = battle.machine(who)
    if machine.destroyed:
        return 1
    if perils := machine.marks_of(marks.PERIL):
        holds = Fraction(1)
        for location, peril in (mark.key.details() for mark in perils):
            test = partial(face_peril, who=who, location=location, peril=peril)
            holds *= sum(p for p, after, _ in every_way(battle, test) if not after.machine(who).destroyed)
        return 1 - holds
    if machine.wounds not in known:
        ways = every_way(battle, partial(regenerate, who=who))
        known[machine.wounds] = sum(p for p, after, _ in ways if after.machine(who).destroyed)
    return known[machine.wounds]


@pytest.mark.parametrize(
    ("army", "square", "hits", "wounds"),
    [
        ("Warhound Titan: Gatling Blaster", ("rear", 1, 1), 2, 0),
        ("Warlord Titan: Gatling Blaster", ("rear", 1, 1), 1, 0),
        ("Banelord Titan", ("front", 2, 1), 1, 0),
        ("Hierodule: Bio-Cannon", ("front", 1, 3), 1, 4),
        ("Hierodule: Bio-Cannon", ("rear", 4, 0), 2, 4),
    ],
)
def test_a_kill_counts_reactors_legs_and_wounds_to_the_end_of_the_turn(content, army, square, hits, wounds):
    assert_a_kill_equals_brute_force(content, army, square, hits, wounds)


@pytest.mark.parametrize("seed", range(4))
def test_a_creatures_kill_equals_brute_force_on_generated_tables(content, seed):
    content = creature_rules(Random(seed), content)
    assert_a_kill_equals_brute_force(content, "Hierophant: Bio-Cannon", ("front", 1, 3), 2, 6)


def assert_a_kill_equals_brute_force(content, army, square, hits, wounds):
    table = Table(content, army)
    who = table[army[:6]].id
    table.do(orders.give_order, who=who, order="charge")
    table.do(by_hand.change_wounds, who=who, amount=wounds)
    ways, known = every_way(table.battle, Attack((UNSAVED, hits), Target(who, 0, *square))), {}
    expected = sum(chance * lost_by_the_end(after, who, known) for chance, after, _ in ways)
    found = where_to_aim(table.battle, Effort(), Attack((UNSAVED, hits), Target(who)), "kill", square[0])
    assert 0 < expected == found[square]
