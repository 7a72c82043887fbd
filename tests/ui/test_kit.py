import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from flagboss.errors import BadInput
from flagboss.ui.kit import Button, Column, Field, Text
from flagboss.ui.kit.theme import COLOURS, Theme
from flagboss.ui.shell import Screen
from tests.audit import luminance


class Tally(Screen):
    def __init__(self, shell, buttons):
        super().__init__(shell)
        self.buttons, self.tapped, self.name = buttons, [], ""

    def body(self):
        return Column(
            Text(f"Hello {self.name}"),
            Field(self.name, name="Name", on_change=lambda text: setattr(self, "name", text)),
            Button("Refuse", on_tap=self.refuse),
            (Button(f"Row {n}", on_tap=lambda n=n: self.tapped.append(n)) for n in range(self.buttons)),
        )

    def refuse(self):
        raise BadInput("line 3: no such card")


def test_quick_taps_each_count_once(shell, finger):
    shell.push(screen := Tally(shell, 40))
    finger.tap("Row 1", "Row 1", "Row 1", "Row 39")
    assert screen.tapped == [1, 1, 1, 39]


def test_a_mouse_clicks_too(shell, finger):
    shell.push(screen := Tally(shell, 40))
    QTest.mouseClick(shell.windowHandle(), Qt.MouseButton.LeftButton, pos=finger.reach(finger.find("Row 2")))
    assert screen.tapped == [2]


def test_a_flick_scrolls_and_taps_nothing(shell, finger):
    shell.push(screen := Tally(shell, 40))
    finger.drag("Row 8", 200)
    assert screen.tapped == []
    assert screen.page.verticalScrollBar().value() > 0


def test_a_drag_taps_nothing_even_with_nothing_to_scroll(shell, finger):
    shell.push(screen := Tally(shell, 3))
    finger.drag("Row 2", 20)
    assert screen.tapped == []


def test_typing_redraws_and_markup_stays_text(shell, finger):
    shell.push(Tally(shell, 0))
    finger.type("Name", "<b>Gork & Mork</b>")
    assert "Hello <b>Gork & Mork</b>" in finger.text


def test_bad_input_is_shown_until_the_next_tap(shell, finger):
    shell.push(Tally(shell, 1))
    finger.tap("Refuse")
    assert "line 3: no such card" in finger.text
    finger.tap("Row 0")
    assert "no such card" not in finger.text


@pytest.mark.parametrize("dark", [True, False])
def test_every_tone_reads_on_every_surface(fonts, dark):
    theme, surfaces = Theme(dark), ("ground", "panel", "raised")
    for tone in COLOURS.keys() - {*surfaces, "line"}:
        for surface in surfaces:
            low, high = sorted(luminance(theme[each].getRgbF()[:3]) + 0.05 for each in (tone, surface))
            assert high / low >= 4.5, (tone, surface)


def test_tab_goes_in_reading_order_after_widgets_are_reused(qtbot, shell, finger):
    shell.push(Tally(shell, 3))
    shell.activateWindow()
    qtbot.waitActive(shell)
    finger.type("Name", "long enough to wrap " * 9)
    reached = []
    for _ in range(4):
        QTest.keyClick(shell.focusWidget(), Qt.Key.Key_Tab)
        reached.append(shell.focusWidget().accessibleName())
    assert reached == ["Refuse", "Row 0", "Row 1", "Row 2"]
    QTest.keyClick(shell.focusWidget(), Qt.Key.Key_Return)
    assert shell.current.tapped == [2]
