from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from flagboss.rules.epic.army import army_points
from flagboss.store.armies import list_armies
from flagboss.ui.armies.library import ArmiesScreen
from tests.audit import Audit
from tests.ui.test_every_screen import LARGEST, USUAL, faults_of

MESSY = (Path(__file__).parents[2] / "exchange" / "as_typed" / "messy.txt").read_text()


@pytest.fixture
def paste(shell, finger):
    def paste(text):
        shell.push(ArmiesScreen(shell))
        QApplication.clipboard().setText(text)
        finger.tap("Paste")

    return paste


def saved_cards(store):
    (army,) = list_armies(store)
    return [pick.card for pick in army.picks()]


def test_a_messy_list_goes_from_the_clipboard_to_the_library_in_seven_taps(paste, finger, store, content):
    assert len(MESSY.splitlines()) == 25
    paste(MESSY)
    assert "5 lines to settle" in finger.text.lower()
    finger.tap("Line 6: 3 models", "Line 9: Keep as my own", "Line 15: Keep as my own")
    finger.tap("Line 19: Leave it out", "Line 23: Squiggoth Mob", "Keep this army")
    (army,) = list_armies(store)
    assert (finger.taps, army.name, army_points(content, army)) == (7, "Waaagh Gorbad", 5200)
    assert sorted(card.name for card in army.own.cards.values()) == ["Flakwagon Battery", "Trukks"]


def test_a_line_is_edited_put_back_and_undone(paste, finger, store):
    paste("Goff Clan\nWarbus\nExtra Boyz")
    finger.tap("Edit line 2")
    finger.type("Line 2", "Warboss")
    finger.tap("Read it")
    assert "1,000 points" in finger.text
    finger.tap("Put line 2 back")
    assert "No card is called 'Warbus'" in finger.text
    finger.tap("Undo", "Edit line 3")
    finger.type("Line 3", "Extra Nobz")
    finger.tap("Keep this army")
    assert saved_cards(store) == ["goff-clan", "warboss", "extra-nobz"]


def test_an_army_can_be_kept_without_its_unread_lines(paste, finger, store):
    paste("Warrior Brotherhood\n1 Cyclops\nThunderer Detachment")
    assert "Keep this army" not in finger.names
    finger.tap("Keep what was read")
    assert saved_cards(store) == ["warrior-brotherhood", "thunderer-detachment"]


def test_keeping_stops_at_an_edit_that_cannot_be_read(paste, finger, store):
    paste("Goff Clan\nExtra Boyz")
    finger.tap("Edit line 2")
    finger.type("Line 2", "Trukks")
    finger.tap("Keep this army")
    assert "No card is called 'Trukks'" in finger.text
    assert not list_armies(store)


def test_questions_and_the_editor_are_sound_at_every_size(paste, finger, shell):
    paste(MESSY)
    finger.tap("Line 9: Keep as my own", "Edit line 15")
    assert faults_of(shell, Audit(), USUAL + LARGEST) == []
