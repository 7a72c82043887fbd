"""Allies, terms and reinforcements, by taps."""

import pytest
from PySide6.QtWidgets import QApplication

from flagboss.rules.epic.battle.setup import Terms
from flagboss.store.campaigns.results import entries_of, list_campaigns
from flagboss.ui.home import HomeScreen

SIDES = ("New battle", "Side 1: Waa-Grimfang", "Side 2: Karag")
ALLY = ("Side 2: an ally", "Ally 1 of side 2: add Leviathan")
APP_DICE = ("Side 1: App dice", "Side 2: App dice")


@pytest.fixture(autouse=True)
def at_home(shell):
    shell.push(HomeScreen(shell))


def battle(shell):
    return shell.current.seat.play.state


def name(finger, button, typed):
    finger.tap(button)
    finger.type("Name", typed)
    finger.tap("Done")


def skip_prompts(shell, finger):
    while shell.current.seat.play.request:
        finger.tap("Skip")


def test_allies_fight_under_their_own_players_and_are_filed_so(shell, finger):
    finger.tap(*SIDES, *ALLY, *APP_DICE, "Ally 1 of side 2: colour", "Ally 1 of side 2: pink")
    name(finger, "Side 2: player", "Ann")
    name(finger, "Ally 1 of side 2: player", "<b>Bob")
    name(finger, "Another campaign", "War")
    finger.tap("Start the battle")
    assert battle(shell).colours == ("green", "blue", "pink")
    skip_prompts(shell, finger)
    finger.tap("Next")
    skip_prompts(shell, finger)
    finger.tap("Give orders: Squats")
    assert "Squats (<b>Bob)" in finger.text and "Hide" in finger.names
    finger.tap("Turn and menu", "End the battle", "Choose A draw")
    ((result, _),) = entries_of(shell.store, list_campaigns(shell.store)[0].id)
    assert result.sides[1].players == ("Ann", "<b>Bob") and result.sides[1].armies[1] == "Squats"


def test_the_terms_are_this_games_own(shell, finger):
    finger.tap(*SIDES, "VP to win: less", "Objectives: less", "Turn limit: more", "Turn limit: more")
    finger.tap("Start the battle")
    terms = battle(shell).setup.terms
    assert terms.turns == 5 and len(battle(shell).objectives) == shell.content.figure("objectives") - 1
    assert f"{terms.vp_to_win} VP wins" in finger.text


def test_a_scenario_keeps_its_own_terms(shell, finger):
    finger.tap(*SIDES, "Turn limit: more", "Scenario: Up and")
    assert "Turn limit: more" not in finger.names
    finger.tap("Start the battle")
    assert battle(shell).setup.terms == Terms()


def test_problems_show_before_the_start_and_do_not_stop_it(shell, finger):
    finger.tap(*SIDES, "Side 1: an ally", "Ally 1 of side 1: add Colossus")
    assert "Orks and Squats never fight on one side." in finger.text
    QApplication.clipboard().setText("Army: Lopsided\nGrand Battery\n2x Colossus")
    finger.tap("Ally 1 of side 1: take out", "Side 2: change", "Side 2: paste")
    assert "never fight" not in finger.text and "has 2 special or free cards" in finger.text
    finger.tap("Start the battle")
    assert battle(shell).side_name(1) == "Lopsided"


def test_an_army_built_on_the_spot_takes_its_place(shell, finger):
    finger.tap("New battle", "Side 1: build", "Add Goff Clan", "Back", "Side 2: build", "Back")
    assert "Goff Clan" in finger.text and "Side 2: build" in finger.names


def test_reinforcements_join_and_undo_sends_them_away(shell, finger):
    finger.tap(*SIDES, *APP_DICE, "Datacards only", "Start the battle")
    skip_prompts(shell, finger)
    finger.tap("Next")
    skip_prompts(shell, finger)
    finger.tap("Turn and menu", "Reinforcements", "Join side 2", "Reinforcements: add Leviathan")
    finger.tap("Bring them on")
    assert battle(shell).side_name(1).endswith("& Squat reinforcements")
    finger.tap("Leviathan", "Undo")
    assert len(battle(shell).setup.forces) == 2 and "Leviathan" not in finger.names
