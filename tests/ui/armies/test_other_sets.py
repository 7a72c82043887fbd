"""An army whose own cards are in a set that is not in use."""

import pytest

from flagboss.content.editing import sets
from flagboss.content.loading.folder import set_in_use
from flagboss.store.battles import list_battles
from flagboss.ui.home import HomeScreen
from tests.tablet import army_with_own_machine


@pytest.fixture(autouse=True)
def two_sets(shell, store, home):
    army_with_own_machine(store)
    sets.new_set(home, "Club")
    army_with_own_machine(store, "Da Club Mob", "Club Stompa")
    shell.content = shell.read_content()
    shell.push(HomeScreen(shell))


def test_the_library_names_the_set_and_switches_to_it(finger, shell, home):
    finger.tap("Armies")
    assert "It needs Big Stompa, from the set My cards." in finger.text
    finger.tap("Switch to the set My cards")
    assert "It needs Club Stompa, from the set Club." in finger.text
    finger.tap("Da Big Wunz")
    assert (type(shell.current).__name__, set_in_use(home).stem) == ("BuilderScreen", "My cards")


def test_new_battle_offers_it_and_one_tap_switches(finger, store):
    finger.tap("New battle")
    assert "from the set My cards" in finger.text
    finger.tap("Side 1: Da Big Wunz", "Side 2: Karag", "Start the battle")
    assert list_battles(store)[0].summary["sides"][0] == "Da Big Wunz"


@pytest.mark.parametrize("enemy", ["Side 2: Da Club Mob", "Side 2: add Club Stompa"])
def test_the_set_stays_if_the_enemy_needs_it(finger, home, enemy):
    finger.tap("New battle", enemy, "Side 1: Da Big Wunz")
    assert "A battle uses one set" in finger.text
    assert set_in_use(home).stem == "Club"


def test_a_set_with_a_mistake_is_named(finger, home):
    (home / "card-sets" / "My cards.toml").write_text("[cards")
    finger.tap("Armies")
    assert "perhaps from a file with a mistake" in finger.text
    assert "My cards.toml" in finger.text
