"""What a screen reader is told, asked through Qt's own accessibility interfaces."""

import pytest
from PySide6.QtGui import QAccessible, QAccessibleActionInterface
from PySide6.QtWidgets import QLabel

from flagboss.ui import battles
from flagboss.ui.home import HomeScreen
from flagboss.ui.kit import screen_readers
from flagboss.ui.window.shell import Screen
from flagboss.views.nodes import Button, Column, Field, Text

Role = QAccessible.Role


class Shields(Screen):
    on = False

    def body(self):
        rows = [
            Text("<b>Gork's Boot</b>"),
            Button("Shields", on=self.on, on_tap=self.toggle),
            self.on and Text("They are up"),
            Field(name="Notes", on_change=print),
            Button("Fire", on_tap=lambda: None),
        ]
        return Column(reversed(rows) if self.on else rows)

    def toggle(self):
        self.on = not self.on


@pytest.fixture
def heard(monkeypatch):
    """Starts a screen reader, and lists what is announced to it."""
    said = []
    monkeypatch.setattr(screen_readers, "listening", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: said.append(event.message()))
    return said


def reading(view):
    whole = QAccessible.queryAccessibleInterface(view)
    parts = [whole.child(at) for at in range(whole.childCount())]
    return [(each.role(), each.text(QAccessible.Text.Name)) for each in parts if not each.state().invisible]


def state(control):
    found = QAccessible.queryAccessibleInterface(control).state()
    return bool(found.checkable), bool(found.checked)


def test_a_toggle_is_checkable_and_follows_the_page(shell, finger):
    shell.push(Shields(shell))
    assert (state(finger.find("Shields")), state(finger.find("Fire"))) == ((True, False), (False, False))
    finger.tap("Shields")
    assert (state(finger.find("Shields")), state(finger.find("Fire"))) == ((True, True), (False, False))


def test_a_toggle_that_the_page_does_not_change_stays_as_it_was(shell, finger):
    shell.push(screen := Shields(shell))
    screen.toggle = lambda: None
    shell.refresh()
    finger.tap("Shields")
    assert state(finger.find("Shields")) == (True, False)


def test_a_screen_readers_own_toggle_is_one_tap(shell, finger):
    shell.push(screen := Shields(shell))
    for expected in (True, False):
        actions = QAccessible.queryAccessibleInterface(finger.find("Shields")).actionInterface()
        actions.doAction(QAccessibleActionInterface.toggleAction())
        assert screen.on == finger.find("Shields").isChecked() == expected


def test_painted_words_are_named_and_all_is_in_reading_order(heard, shell, finger):
    shell.push(screen := Shields(shell))
    page = [
        (Role.StaticText, "<b>Gork's Boot</b>"),
        (Role.CheckBox, "Shields"),
        (Role.EditableText, "Notes"),
        (Role.Button, "Fire"),
    ]
    assert reading(screen.page.view) == page
    finger.tap("Shields")
    assert reading(screen.page.view) == [*page[:2], (Role.StaticText, "They are up"), *page[2:]][::-1]
    finger.tap("Shields")
    assert reading(screen.page.view) == page


def test_with_no_screen_reader_no_label_is_made(shell):
    shell.push(Shields(shell))
    assert shell.findChildren(QLabel) == []


def test_a_message_is_announced_each_time(heard, shell):
    shell.push(Shields(shell))
    for _ in range(2):
        shell.tell("The disk is full", problem=True)
    assert heard == ["The disk is full"] * 2


def test_a_battle_announces_what_a_tap_led_to(heard, shell, finger):
    shell.push(HomeScreen(shell))
    shell.run(lambda: battles.demo(shell))
    story = shell.current.story.view
    before = set(story.accessibleDescription().splitlines())
    heard.clear()
    finger.tap("Undo")
    finger.tap("Redo")
    assert before & {line for words in heard for line in words.splitlines()}
