"""An on-screen keyboard keeps the last word to itself until a space ends it."""

import pytest
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from flagboss.store.campaigns.results import list_campaigns
from flagboss.ui.campaigns.library import CampaignsScreen
from flagboss.ui.window.shell import Screen
from flagboss.views.nodes import Button, Column, Field


def compose(finger, word, committed=""):
    (box,) = finger.text_boxes()
    box.setFocus()
    event = QInputMethodEvent(word, [])
    event.setCommitString(committed)
    QApplication.sendEvent(box, event)
    return box


@pytest.mark.parametrize(("committed", "word"), [("Winter ", "League"), ("", "Winter"), ("🔥 ", "冬")])
def test_the_word_being_composed_is_saved(shell, finger, store, committed, word):
    shell.push(CampaignsScreen(shell))
    finger.tap("New campaign")
    compose(finger, word[0], committed)
    compose(finger, word)
    finger.tap("Done")
    assert [each.name for each in list_campaigns(store)] == [committed + word]


class Notes(Screen):
    text, rows = "", 1

    def write(self, text):
        self.text = text

    def body(self):
        box = Field(self.text, name="Notes", rows=self.rows, on_change=self.write)
        return Column(box, Button("Clear", on_tap=lambda: self.write("")))


@pytest.fixture(params=[1, 4])
def notes(request, shell):
    screen = Notes(shell)
    screen.rows = request.param
    shell.push(screen)
    return screen


def test_a_word_counts_once_when_it_is_corrected_and_not_at_all_when_dropped(notes, finger):
    compose(finger, "Leage", "Winter ")
    assert notes.text == "Winter Leage"
    compose(finger, "", "League")
    compose(finger, "s")
    assert notes.text == "Winter Leagues"
    compose(finger, "")
    assert notes.text == "Winter League"


def test_clearing_a_box_clears_the_word_being_composed(notes, finger):
    box = compose(finger, "League", "Winter ")
    finger.tap("Clear")
    assert box.shown_text() == notes.text == ""
    compose(finger, "Spring")
    assert notes.text == "Spring"
