"""Titans picked on the spot, and the NetEpic rules chosen for one battle."""

import pytest

from flagboss.ui.home import HomeScreen


@pytest.fixture(autouse=True)
def new_battle(shell, finger):
    shell.push(HomeScreen(shell))
    finger.tap("New battle")


def machines(shell):
    return list(shell.current.seat.view.battle.machines)


@pytest.mark.parametrize(("rules", "views"), [("1992 rules", 0), ("NetEpic 5.0", 4)])
def test_the_rules_are_chosen_for_one_battle(shell, finger, rules, views):
    finger.tap("Side 1: add Colossus", "Side 2: add Warlord Titan", f"Rules: {rules}", "Start the battle")
    assert len(machines(shell)[0].card.views) == views
    assert not shell.content.plays("netepic")


def test_a_creatures_wounds_are_tapped_off_and_its_squares_show_critical_rolls(shell, finger):
    finger.tap("Side 1: add Hierodule", "Side 2: add Reaver Titan", "Start the battle")
    finger.tap("Hierodule", "Wound 6: left", "Wound 5: left", "Wound 5: taken")
    assert machines(shell)[0].wounds == 1
    assert "front: save 4+" in finger.text.lower()


def test_a_titans_squares_show_the_odds_of_a_kill(qtbot, shell, finger):
    finger.tap("Side 1: add Warlord Titan", "Side 2: add Reaver Titan", "Start the battle")
    seat = shell.current.seat
    qtbot.waitUntil(lambda: seat.odds is not None)
    finger.tap("Warlord", "Volcano Cannon", "Reaver", "Past shields", "Aim to have it lost")
    qtbot.waitUntil(lambda: not seat.odds.busy, timeout=60_000)
    assert "chance" in finger.find("Front, Head").leaf.sub
