"""No rule in the content may be left for the players to remember."""

import re

from flagboss.rules.epic import game  # noqa: F401
from flagboss.rules.epic.battle.state import PHASES
from flagboss.rules.epic.registry import IMPLEMENTED, WAYS
from tests.tablet import finish, python


def test_every_special_rule_has_a_procedure_or_a_reminder(content):
    forgotten = [
        rule.id for rule in content.rules.values() if rule.id not in IMPLEMENTED and rule.remind not in PHASES
    ]
    assert forgotten == []


def test_every_rule_of_a_unit_or_weapon_is_such_a_rule(content):
    named = {rule for each in (*content.units.values(), *content.weapons.values()) for rule in each.rules}
    assert named <= set(content.rules)


def test_no_procedure_waits_for_a_rule_that_the_content_lacks(content):
    assert IMPLEMENTED - {""} <= set(content.rules)


def test_every_way_of_firing_has_a_procedure(content):
    assert {weapon.way for weapon in content.weapons.values()} - {"none"} <= set(WAYS)


def test_rules_run_in_one_order_whichever_is_imported_first():
    show = (
        "import flagboss.rules.epic.{}; from flagboss.rules.epic import game, registry as r;"
        "print(r.on_loss.of(tuple(r.IMPLEMENTED)))"
    )
    orders = {
        tuple(re.findall(r"function (\w+)", finish(python("-c", show.format(first)))[1]))
        for first in ("machines.land_train", "races.orks")
    }
    (order,) = orders
    assert order.index("_part_lost") < order.index("_boss_lost")
