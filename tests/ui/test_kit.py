from dataclasses import dataclass

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from flagboss.errors import BadInput
from flagboss.ui.kit.renderer import RENDERERS, height_of
from flagboss.ui.kit.theme import COLOURS, Theme
from flagboss.ui.window.shell import Screen
from flagboss.views import nodes
from flagboss.views.nodes import Button, Column, Field, Leaf, Node, Square, Tap, Text
from flagboss.views.nodes.text import DISPLAY_STYLES, STYLES
from flagboss.views.viewport import Viewport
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


@dataclass(frozen=True)
class Shout(Tap):
    word: str


class Shouting(Screen):
    heard = ""

    def body(self):
        return Column(Text(f"Heard {self.heard}"), Button("Shout", on_tap=Shout("Waagh")))

    def carry_out(self, tap):
        self.heard = tap.word


def test_a_tap_that_is_a_value_goes_to_the_screen(shell, finger):
    shell.push(Shouting(shell))
    finger.tap("Shout")
    assert "Heard Waagh" in finger.text


def test_every_node_has_a_renderer():
    kinds = {each for each in vars(nodes).values() if isinstance(each, type) and issubclass(each, Node)}
    assert all(RENDERERS[kind] for kind in kinds - {Node, Leaf, Square})
    with pytest.raises(TypeError, match="Leaf has no renderer"):
        RENDERERS[Leaf]


def test_a_node_is_measured_again_only_for_a_new_width_or_theme(fonts, monkeypatch):
    widths, page, theme = [], Column(Text("Gork")), Theme()
    monkeypatch.setattr(RENDERERS[Text], "measure", lambda node, theme, width: widths.append(width) or 20)
    for each in ((theme, 300), (theme, 300), (theme, 200), (Theme(), 200)):
        assert height_of(page, *each) == 20
    assert widths == [300, 200, 200]


@pytest.mark.parametrize("scale", [0.9, 1, 1.15, 1.3])
def test_a_viewport_knows_the_height_of_a_line_without_measuring(fonts, scale):
    theme, viewport = Theme(scale=scale), Viewport(800, 600, scale)
    for style in STYLES.keys() - DISPLAY_STYLES:
        assert viewport.line_height(style) == pytest.approx(theme.line_height(style), abs=1), style


def test_a_page_has_no_widgets_for_its_controls_until_tab_is_pressed(shell, finger):
    shell.push(screen := Tally(shell, 300))
    finger.tap("Row 299", "Row 150", "Row 0")
    assert screen.tapped == [299, 150, 0]
    assert screen.findChildren(QAbstractButton) == []
    QTest.keyClick(shell.windowHandle(), Qt.Key.Key_Tab)
    assert len(screen.page.findChildren(QAbstractButton)) == 301
    finger.tap("Row 1")
    assert screen.tapped[3:] == [1]


def test_a_source_mark_stays_on_the_line_of_its_word(qapp):
    theme = Theme()
    room = theme.width("wins the initiative", "body")
    assert theme.wrap("wins the initiative†, and more", "body", room)[:2] == (
        "wins the",
        "initiative\xa0†, and",
    )
