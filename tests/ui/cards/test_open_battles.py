"""What the editor says and offers about battles that are not finished."""

from random import Random

import pytest
from PySide6.QtTest import QTest

from flagboss.rules.epic.game import EPIC
from flagboss.store.battle_cards import replace_cards, stored_battle
from flagboss.store.battles import list_battles, open_battle
from flagboss.store.database import StoreError
from flagboss.ui.cards.editing import SHOWN_MS

NEW_SAVE = ("Own cards", "Edit Great Gargant", "Hits and saves", "Row 1 column 3", "Every square: 5+")


@pytest.fixture(autouse=True)
def battle_in_set_up(editor, finger):
    finger.tap("Back", "New battle", "Side 1: add Great Gargant", "Datacards only", "Start the battle")
    finger.tap("Answer 3")


def go(finger, *names):
    """Gives each page the moment that it takes to read the battles."""
    for name in names:
        finger.tap(name)
        QTest.qWait(2 * SHOWN_MS)


def reopened(shell):
    (listed,) = list_battles(shell.store)
    return open_battle(shell.store, EPIC, listed.id, Random(1))


def head_save_and_fields(shell):
    gargant = next(reopened(shell).state.machines)
    return gargant.card.location("head").save, gargant.fitted_shields


def test_nothing_is_said_until_the_cards_differ(finger):
    go(finger, "Home", "Own cards")
    assert "old cards" not in finger.text


def test_a_battle_in_set_up_takes_the_new_cards_and_keeps_its_rolls(shell, finger):
    go(finger, "Home", *NEW_SAVE)
    assert head_save_and_fields(shell) == (2, 9)
    finger.tap("Use the new cards")
    assert head_save_and_fields(shell) == (5, 9)
    assert "old cards" not in finger.text
    finger.tap("Undo that")
    assert head_save_and_fields(shell) == (2, 9)
    go(finger, "Back", "Use the new cards", "Back", "Resume", "Next")
    assert (reopened(shell).state.turn, head_save_and_fields(shell)) == (1, (5, 9))


def test_set_up_starts_again_when_its_rolls_no_longer_fit(shell, finger):
    go(finger, "Home", "Own cards", "Edit Great Gargant")
    finger.type("Shields", "D6+2")
    finger.tap("Use the new cards")
    assert "set-up starts again" in finger.text
    play = reopened(shell)
    assert (play.request.title, play.state.phases_on) == (
        "Great Gargant: starting power fields (D6+2)",
        False,
    )


@pytest.mark.parametrize(
    "taps", [("Next",), ("Next", "Undo"), ("Great Gargant", "Front, Boiler", "Record Rivets pop")]
)
def test_a_battle_in_progress_is_said_to_keep_its_old_cards(shell, finger, taps):
    go(finger, *taps, "Home", *NEW_SAVE)
    assert "is in progress, and keeps its old cards" in finger.text
    assert not any(name.startswith("Use the new cards") for name in finger.names)


def test_a_battle_whose_machine_is_deleted_is_left_as_it_is(shell, finger):
    finger.tap("Home", "Own cards", "New machine")
    finger.type("Name", "Stompa")
    finger.tap("Copy Colossus", "Back", "Back", "New battle", "Side 1: add Stompa", "Start the battle")
    battle_id = list_battles(shell.store)[0].id
    before = stored_battle(shell.store, battle_id)
    go(finger, "Home", "Own cards", "Edit Stompa", "Delete", "Close the message", "Use the new cards")
    assert "needs stompa, which these cards lack" in finger.text
    assert stored_battle(shell.store, battle_id) == before


def test_a_battle_played_on_in_the_meantime_is_left_as_it_is(shell, finger):
    play = reopened(shell)
    stored = stored_battle(shell.store, play.journal.battle_id)
    finger.tap("Next")
    with pytest.raises(StoreError, match="played on since"):
        replace_cards(shell.store, stored, shell.content, play.state.setup, play)
    assert reopened(shell).state.turn == 1
