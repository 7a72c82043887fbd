"""Several fingers at once, bounces, scrolling and the on-screen keyboard."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QPropertyAnimation, QRect, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QMouseEvent, QTouchEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from flagboss.ui.kit.fingers import Fingers
from flagboss.ui.window.shell import Screen
from flagboss.views.nodes import Button, Column, Field, Stepper
from flagboss.views.touch import BOUNCE_MS, REST_MS

THUMB, LEFT = 3, Qt.MouseButton.LeftButton


class Form(Screen):
    def __init__(self, shell):
        super().__init__(shell)
        self.tapped, self.count, self.name, self.notes = [], 0, "Gork and Mork", ""

    def body(self):
        rows = [Button(f"Row {n}", on_tap=lambda n=n: self.tapped.append(n)) for n in range(40)]
        return Column(
            9 in self.tapped and Button("Arrived", on_tap=lambda: self.tapped.append("arrived")),
            Stepper("Count", self.count, lambda by: setattr(self, "count", self.count + by)),
            rows[:10],
            Field(
                self.name,
                name="Name",
                placeholder="A name",
                on_change=lambda text: setattr(self, "name", text),
            ),
            Field(self.notes, name="Notes", rows=4, on_change=lambda text: setattr(self, "notes", text)),
            rows[10:],
        )


@pytest.fixture
def form(qtbot, shell):
    shell.push(form := Form(shell))
    shell.activateWindow()
    qtbot.waitUntil(shell.isActiveWindow)
    return form


@pytest.fixture
def at(finger):
    return lambda name: finger.reach(finger.find(name))


@pytest.fixture
def box(form, finger):
    return finger.text_box("Name")


def scrolled(form):
    return form.page.verticalScrollBar().value()


def test_a_touch_and_a_click_land_where_they_are_made_wherever_the_window_is(shell, form, finger, at):
    shell.move(70, 120)
    QApplication.processEvents()
    assert shell.mapToGlobal(QPoint()).y() >= 120
    finger.tap("Row 3")
    QTest.mouseClick(shell.windowHandle(), LEFT, pos=at("Row 6"))
    assert form.tapped == [3, 6]


def test_a_resting_thumb_blocks_no_tap_and_makes_none(form, finger, at):
    finger.press(thumb := at("Row 1"), THUMB)
    assert finger.pressed == ["Row 1"]
    finger.tap("Row 2")
    assert finger.pressed == []
    finger.lift(thumb, THUMB)
    assert form.tapped == [2]


def test_a_resting_thumb_neither_blocks_a_scroll_nor_takes_it_over(form, finger, at):
    finger.press(thumb := at("Row 1"), THUMB)
    finger.press(start := at("Row 8"))
    finger.move(start - QPoint(0, 100))
    finger.move(thumb + QPoint(0, 30), THUMB)
    finger.move(start - QPoint(0, 200))
    assert scrolled(form) == 200


def test_a_resting_thumb_that_slips_scrolls_nothing(form, finger, at):
    finger.press(thumb := at("Row 5"), THUMB)
    finger.tap("Row 2")
    finger.move(thumb - QPoint(0, 40), THUMB)
    assert scrolled(form) == 0


@pytest.mark.parametrize(("held", "tapped"), [(REST_MS, [1]), (REST_MS + 1, [])])
def test_a_slow_press_taps_but_a_rest_does_not(form, finger, at, held, tapped):
    finger.press(at("Row 1"))
    finger.lift(at("Row 1"), after=held)
    assert form.tapped == tapped


def test_two_fingers_tap_two_buttons_but_one_button_once(form, finger, at):
    finger.tap_together("Row 1", "Row 2")
    finger.touch_together(at("Row 3"), at("Row 3") + QPoint(100, 0))
    assert form.tapped == [1, 2, 3]


def test_a_finger_keeps_its_button_when_another_finger_moves_it(form, finger):
    finger.tap_together("Row 9", "Row 2")
    assert form.tapped == [9, 2]


def test_a_finger_taps_nothing_once_another_has_closed_its_screen(shell, form, finger):
    shell.push(second := Form(shell))
    finger.tap_together("Back", "Row 2")
    assert (shell.current, form.tapped, second.tapped) == (form, [], [])


@pytest.mark.parametrize(("after", "tapped"), [(BOUNCE_MS, [9]), (BOUNCE_MS + 1, [9, 8])])
def test_a_bounce_misses_a_control_that_has_just_arrived(form, finger, at, after, tapped):
    # At its edge, so that the row which slides under the finger was already close by.
    finger.touch(point := at("Row 9") - QPoint(0, 20))
    finger.touch(point, after)
    assert form.tapped == tapped


def test_quick_taps_count_on_a_stepper_and_on_close_neighbours(form, finger, at):
    for _ in range(4):
        finger.touch(at("Count: more"), after=50)
    finger.touch(at("Row 1") + QPoint(0, 20), after=50)
    finger.touch(at("Row 2") - QPoint(0, 20), after=50)
    assert (form.count, form.tapped) == (4, [1, 2])


def test_a_scroll_leaves_nothing_pressed_and_no_timer_running(shell, form, finger):
    finger.drag("Row 8", 200)
    assert finger.pressed == []
    assert not any(timer.isActive() for timer in shell.findChild(Fingers).findChildren(QTimer))
    assert all(glide.state() == glide.State.Stopped for glide in shell.findChildren(QPropertyAnimation))


def test_a_page_follows_a_slow_drag_exactly_and_stays_there(shell, form, finger, at):
    finger.press(start := at("Row 8"))
    finger.move(end := start - QPoint(0, 150))
    finger.lift(end, after=300)
    assert (scrolled(form), shell.findChildren(QPropertyAnimation)) == (150, [])


def test_a_touch_that_stops_a_glide_taps_nothing(shell, form, finger, at):
    finger.flick(point := at("Row 8"), 200)
    # However slow the machine, the glide is still to come.
    shell.findChild(QPropertyAnimation).setDuration(10**8)
    finger.touch(point)
    assert form.tapped == []
    finger.tap("Row 20")
    assert form.tapped == [20]


def test_a_cancelled_touch_lets_go(shell, form, finger, at):
    finger.press(at("Row 1"))
    QApplication.sendEvent(shell.windowHandle(), QTouchEvent(QEvent.Type.TouchCancel, finger.glass))
    assert finger.pressed == []
    finger.lift(at("Row 1"))
    assert form.tapped == []


def test_the_click_that_a_system_makes_of_a_touch_is_ignored(shell, form, finger, at):
    point, plain = at("Row 1"), Qt.KeyboardModifier.NoModifier
    for kind in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonRelease):
        click = QMouseEvent(kind, point, shell.mapToGlobal(point), LEFT, LEFT, plain, finger.glass)
        QApplication.sendEvent(shell.windowHandle(), click)
    assert form.tapped == []


def test_a_mouse_drags_a_page_and_focuses_a_box(shell, form, finger, at, box):
    window, start = shell.windowHandle(), at("Row 8")
    QTest.mousePress(window, LEFT, pos=start)
    QTest.mouseMove(window, start - QPoint(0, 100))
    QTest.mouseRelease(window, LEFT, pos=start - QPoint(0, 100), delay=300)
    assert (scrolled(form), form.tapped) == (100, [])
    QTest.mouseClick(window, LEFT, pos=finger.reach(box))
    assert box.hasFocus()


def name_field(form):
    """Its middle in the window, found without making its text box."""
    view = form.page.view
    (box,) = (box for leaf, box in view.fields if leaf.name == "Name")
    form.page.reveal(box)
    return view.mapTo(form.shell, QRect(*box).center())


@pytest.mark.parametrize("by_mouse", [False, True])
def test_a_field_gets_its_text_box_at_the_first_press_and_takes_keys(shell, form, finger, by_mouse):
    assert not form.findChildren(QLineEdit)
    point = name_field(form)
    QTest.mouseClick(shell.windowHandle(), LEFT, pos=point) if by_mouse else finger.touch(point)
    QTest.keyClicks(shell.focusWidget(), "!")
    assert form.name == "Gork and Mork!"


@pytest.mark.parametrize("name", ["Gork & <b>Mork</b> 4+†", ""])
def test_a_field_looks_the_same_with_and_without_its_text_box(shell, form, finger, name):
    form.name = name
    shell.refresh()
    name_field(form)
    painted = shell.grab().toImage()
    assert finger.text_box("Name").text() == name
    assert shell.grab().toImage() == painted


def test_a_scroll_that_starts_on_a_text_box_does_not_focus_it(form, finger, box):
    finger.flick(finger.reach(box), 100)
    assert scrolled(form) >= 100
    assert not box.hasFocus()


def test_a_tap_focuses_a_box_and_a_sideways_drag_then_selects(shell, finger, box):
    finger.touch(middle := finger.reach(box))
    assert (box.hasFocus(), box.cursorPosition()) == (True, len("Gork and Mork"))
    finger.press(middle)
    finger.lift(box.mapTo(shell, QPoint(1, box.height() // 2)))
    assert box.selectedText() == "Gork and Mork"


def test_a_long_text_scrolls_inside_its_box(shell, form, finger):
    form.notes = "Waagh\n" * 50
    shell.refresh()
    (notes,) = finger.visible(QPlainTextEdit)
    form.page.verticalScrollBar().setValue(300)
    before = scrolled(form)
    finger.flick(notes.mapTo(shell, notes.rect().center()), 60)
    assert notes.verticalScrollBar().value() > 0
    assert (scrolled(form), notes.hasFocus()) == (before, False)


@pytest.mark.parametrize("on_a_button", [True, False])
def test_a_tap_elsewhere_puts_the_keyboard_away(form, finger, at, box, on_a_button):
    finger.touch(finger.reach(box))
    finger.drag("Row 8", 30)
    assert box.hasFocus()
    finger.touch(at("Row 3") if on_a_button else QPoint(4, 400))
    assert not box.hasFocus()
    assert form.tapped == ([3] if on_a_button else [])


def test_the_box_being_typed_in_stays_above_the_keyboard(shell, form, finger, box, monkeypatch):
    def keyboard_at(rect):
        monkeypatch.setattr("flagboss.ui.kit.keyboard.keyboard_rect", lambda: rect)
        QGuiApplication.inputMethod().keyboardRectangleChanged.emit()

    finger.touch(finger.reach(box))
    assert box.mapTo(shell, QPoint()).y() > 450
    keyboard_at(QRect(0, 450, 1280, 350))
    assert box.mapTo(shell, box.rect().bottomLeft()).y() < 450
    assert box.visibleRegion().boundingRect() == box.rect()
    keyboard_at(QRect())
    assert form.height() == 800
