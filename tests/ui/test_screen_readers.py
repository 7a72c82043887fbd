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


def parts(view):
    whole = QAccessible.queryAccessibleInterface(view)
    return [each for at in range(whole.childCount()) if not (each := whole.child(at)).state().invisible]


def reading(view):
    return [(each.role(), each.text(QAccessible.Text.Name)) for each in parts(view)]


def part(screen, name):
    return next(each for each in parts(screen.page.view) if each.text(QAccessible.Text.Name) == name)


def state(screen, name):
    found = part(screen, name).state()
    return bool(found.checkable), bool(found.checked)


def test_a_toggle_is_checkable_and_follows_the_page(shell, finger):
    shell.push(screen := Shields(shell))
    assert (state(screen, "Shields"), state(screen, "Fire")) == ((True, False), (False, False))
    finger.tap("Shields")
    assert (state(screen, "Shields"), state(screen, "Fire")) == ((True, True), (False, False))


def test_a_toggle_that_the_page_does_not_change_stays_as_it_was(shell):
    shell.push(screen := Shields(shell))
    screen.toggle = lambda: None
    shell.refresh()
    part(screen, "Shields").actionInterface().doAction(QAccessibleActionInterface.toggleAction())
    assert state(screen, "Shields") == (True, False)


def test_a_screen_readers_own_toggle_is_one_tap(shell):
    shell.push(screen := Shields(shell))
    for expected in (True, False):
        part(screen, "Shields").actionInterface().doAction(QAccessibleActionInterface.toggleAction())
        assert screen.on == state(screen, "Shields")[1] == expected


def test_a_screen_reader_that_is_running_need_not_ask_for_a_page(heard, shell):
    shell.push(screen := Shields(shell))
    assert "<b>Gork's Boot</b>" in [each.accessibleName() for each in screen.findChildren(QLabel)]


def test_a_screen_reader_that_starts_late_finds_the_page_with_no_tap(shell):
    shell.push(screen := Shields(shell))
    assert screen.findChildren(QLabel) == []
    assert (Role.Button, "Fire") in reading(screen.page.view)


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


def test_a_message_is_announced_each_time(heard, shell):
    shell.push(Shields(shell))
    for _ in range(2):
        shell.tell("The disk is full", problem=True)
    assert heard == ["The disk is full"] * 2


def test_a_battle_announces_what_a_tap_led_to(heard, shell, finger):
    shell.push(HomeScreen(shell))
    shell.run(lambda: battles.demo(shell))
    story = shell.current.story.view
    before = {words for _, words in reading(story)}
    heard.clear()
    finger.tap("Undo")
    finger.tap("Redo")
    assert before & {line for words in heard for line in words.splitlines()}
