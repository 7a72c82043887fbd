import pytest

from flagboss.exchange.army_text import read_army_text
from flagboss.ui import battles
from flagboss.ui.home import HomeScreen
from tests.exchange.test_catalogue_abilities import add_menagerie


@pytest.fixture
def shot_at(shell, finger, home):
    """Starts a battle, and aims the Levy's three rifles at a unit."""

    def aim(name):
        shell.content = content = add_menagerie(home)
        armies = [read_army_text(f"Race: Menagerie\n{each}", content) for each in ("Levy", name)]
        shell.push(HomeScreen(shell))
        shell.run(lambda: battles.start(shell, armies))
        finger.tap("Rifle", name)

    return aim


def test_wounds_are_shown_and_cannot_be_entered_as_dead(shot_at, finger):
    shot_at("Ogre")
    assert not finger.find("Dead 1").leaf.enabled
    finger.tap("Answer 2", "Ogre")
    assert "Wounds 3" in finger.text and "1 × Ogre: 2 of 3 wounds" in finger.text


def test_an_elite_stand_is_offered_its_reroll_before_it_is_lost(shot_at, finger):
    shot_at("Veteran")
    finger.tap("Answer 1", "Answer 2")
    assert "Veteran: reroll a failed save?" in finger.text
    finger.tap("Choose Spend a reroll", "Answer 6")
    assert not shot_at_unit(finger).lost


def shot_at_unit(finger):
    return next(each for each in finger.shell.current.seat.view.battle.formations if each.side)
