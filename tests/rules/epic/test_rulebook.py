"""The list of rule modules, and the fire modes."""

import pkgutil
import re
from importlib import import_module

import pytest

from flagboss.content.load import load_content
from flagboss.content.model.units import FIRE_MODES
from flagboss.rules import epic
from flagboss.rules.epic import registry
from flagboss.rules.epic.rulebook import RULE_MODULES
from tests.table import Table
from tests.tablet import finish, python


def hooks():
    return [each for hooks in registry.HOOKS for each in hooks.registered]


def test_the_rulebook_lists_every_module_that_has_a_rule_and_no_other():
    for each in pkgutil.walk_packages(epic.__path__, f"{epic.__name__}."):
        import_module(each.name)
    rules = [*registry.ACTIONS.values(), *registry.FIRE_MODES.values(), *(hook for _, hook in hooks())]
    assert sorted(each.__name__ for each in RULE_MODULES) == sorted(set(map(registry.module_of, rules)))


def test_a_hook_from_a_module_that_is_left_off_the_list_is_an_error():
    with pytest.raises(ValueError, match=r"add \S+kaptins to RULE_MODULES"):
        registry.order_hooks(RULE_MODULES[1:])


def test_no_hook_waits_for_a_rule_that_the_content_lacks(content):
    assert {rule for rule, _ in hooks()} - {""} <= set(content.rules)


def test_rules_run_in_one_order_whichever_is_imported_first():
    show = (
        "import flagboss.rules.epic.{}; from flagboss.rules.epic import game, registry;"
        "print(registry.on_loss.registered)"
    )
    orders = {
        tuple(re.findall(r"function (\w+)", finish(python("-c", show.format(first)))[1]))
        for first in ("machines.land_train", "races.orks.big_mob")
    }
    (order,) = orders
    assert order.index("_part_lost") < order.index("_boss_lost")


def test_every_fire_mode_has_a_procedure(content):
    assert {weapon.way for weapon in content.weapons.values()} <= set(FIRE_MODES) == set(registry.FIRE_MODES)


def with_own_bolters(folder, content, heading):
    bolter = content.units["warriors"].weapons[0]
    (folder / "cards").mkdir(parents=True, exist_ok=True)
    (folder / "cards" / "mine.toml").write_text(f'{heading}\n[weapons.{bolter}]\nway = "barage"\n')
    return load_content(folder)


def test_an_unknown_fire_mode_on_a_players_card_is_named(tmp_path, content):
    (problem,) = with_own_bolters(tmp_path, content, "version = 2").problems
    assert "line 3" in problem
    assert "'barage' is not a way to fire" in problem
    assert "barrage" in problem


def test_an_unknown_fire_mode_of_version_1_still_fires_directly(tmp_path, content):
    loaded = with_own_bolters(tmp_path, content, "")
    assert loaded.problems == ()
    weapon = content.weapons[content.units["warriors"].weapons[0]]
    stored = content.weapons | {weapon.id: weapon.model_copy(update={"way": "barage"})}
    for cards in (loaded.content, content.model_copy(update={"weapons": stored})):
        table = Table(cards, "Goffs Clan")
        table.fire("Warrior", weapon.name, "Goff")
        assert table.asking.startswith("To hit")
