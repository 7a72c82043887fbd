"""Follows every finger on a window, and the mouse, and turns them into taps and scrolls.

Left to itself, Qt makes one mouse of the first finger down, so a resting thumb would block all the others.
"""

from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QEventPoint, QInputDevice, QMouseEvent, QTouchEvent
from PySide6.QtWidgets import QAbstractScrollArea, QWidget
from shiboken6 import isValid

from flagboss.ui.kit.editors import Editor
from flagboss.ui.kit.keyboard import put_keyboard_away, touch_text
from flagboss.ui.kit.scrolling import Drag, scroll_area_at, stop_gliding
from flagboss.ui.kit.tap_target import TapTarget
from flagboss.ui.kit.view import View
from flagboss.views.nodes import Box
from flagboss.views.touch import REST_MS, SPOT, Control, TapFilter, Touch, control_of

MOUSE = -1
"""Its id among the fingers'."""
TOUCH_EVENTS = (QEvent.Type.TouchBegin, QEvent.Type.TouchUpdate, QEvent.Type.TouchEnd)
MOUSE_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
MOUSE_EVENTS = (*MOUSE_PRESSES, QEvent.Type.MouseMove, QEvent.Type.MouseButtonRelease)
INTERRUPTIONS = (QEvent.Type.TouchCancel, QEvent.Type.WindowBlocked, QEvent.Type.Hide)


@dataclass
class _Finger:
    """A touch, with the widgets that it landed on. Another finger's tap may delete any of them."""

    touch: Touch
    start: QPoint
    widget: QWidget | None
    area: QAbstractScrollArea | None
    drag: Drag | None = None
    idle: bool = False
    """Another finger has taken over, so if this one slips it scrolls nothing."""


class Fingers(QObject):
    """Filters the events of `window`'s handle. Keys, the wheel and a mouse in a text box are left to Qt."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._down: dict[int, _Finger] = {}
        self._filter = TapFilter()
        self._rest = QTimer(self, singleShot=True, interval=REST_MS)
        self._rest.timeout.connect(self._release_buttons)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in TOUCH_EVENTS and isinstance(event, QTouchEvent):
            return self._touch_event(event)
        if kind in MOUSE_EVENTS and isinstance(event, QMouseEvent):
            return self._mouse_event(event)
        if kind in INTERRUPTIONS:
            self._forget_all()
        return False

    def _touch_event(self, event: QTouchEvent) -> bool:
        if event.deviceType() != QInputDevice.DeviceType.TouchScreen:
            return False
        if event.type() == QEvent.Type.TouchBegin:
            self._forget_all()
        event.accept()
        # A tap may open a dialog, whose events overwrite these points.
        points = [(each.id(), each.state(), each.scenePosition().toPoint()) for each in event.points()]
        now = event.timestamp()
        for number, state, point in points:
            if state == QEventPoint.State.Pressed:
                self._land(number, point, now)
            elif state == QEventPoint.State.Updated:
                self._move(number, point, now)
            elif state == QEventPoint.State.Released:
                self._lift(number, point, now)
        return True

    def _mouse_event(self, event: QMouseEvent) -> bool:
        if event.deviceType() == QInputDevice.DeviceType.TouchScreen:
            # Windows sends each touch again as a click.
            return True
        kind, point, now = event.type(), event.scenePosition().toPoint(), event.timestamp()
        left = event.button() == Qt.MouseButton.LeftButton
        if kind in MOUSE_PRESSES and left:
            if _editor_of(self._window.childAt(point)):
                return False
            self._land(MOUSE, point, now)
        elif MOUSE not in self._down:
            return False
        elif kind == QEvent.Type.MouseMove:
            self._move(MOUSE, point, now)
        elif left:
            self._lift(MOUSE, point, now)
        return True

    def _land(self, number: int, point: QPoint, now: int) -> None:
        self._forget(number)
        widget = self._window.childAt(point)
        area = scroll_area_at(widget)
        touch = Touch((point.x(), point.y()), now, can_rest=number != MOUSE)
        if area and stop_gliding(area):
            # It came to stop the page, and could not have aimed at anything on it.
            touch.dragged = True
        elif isinstance(widget, TapTarget) and widget.isEnabled():
            touch.control = control_of(widget.leaf)
            touch.neighbours = _neighbours(widget, point)
            widget.show_pressed(True)
            if touch.can_rest:
                self._rest.start()
        self._down[number] = _Finger(touch, point, widget, area)

    def _move(self, number: int, point: QPoint, now: int) -> None:
        if not (finger := self._down.get(number)):
            return
        finger.touch.move((point.x(), point.y()))
        if not finger.touch.dragged:
            return
        _release(finger)
        if finger.area and isValid(finger.area) and not finger.idle:
            if not finger.drag:
                # One finger scrolls a page: not a second beside it, nor a resting thumb that slips.
                for other in self._down.values():
                    if other is not finger and other.area is finger.area:
                        other.drag, other.idle = None, True
                finger.drag = Drag(finger.area, finger.start.y(), finger.touch.landed)
            finger.drag.follow(point.y(), now)

    def _lift(self, number: int, point: QPoint, now: int) -> None:
        self._move(number, point, now)
        if not (finger := self._forget(number)):
            return
        if finger.drag and finger.area and isValid(finger.area):
            finger.drag.let_go()
        if not (finger.widget and isValid(finger.widget)):
            return
        editor, moved = _editor_of(finger.widget), point - finger.start
        if editor and finger.touch.dragged:
            if editor.hasFocus() and abs(moved.x()) > abs(moved.y()):
                touch_text(editor, finger.start, point)
        elif self._filter.accept(finger.touch, now):
            self._notice_resting(now)
            self._tap(finger, editor)

    def _notice_resting(self, now: int) -> None:
        for finger in self._down.values():
            if not finger.drag and self._filter.is_resting(finger.touch, now):
                finger.idle = True
                _release(finger)

    def _tap(self, finger: _Finger, editor: Editor | None) -> None:
        if editor:
            touch_text(editor, finger.start, finger.start)
            return
        put_keyboard_away(self._window)
        if isinstance(finger.widget, TapTarget) and (target := _still_offered(finger.widget, finger.touch)):
            target.click()

    def _forget(self, number: int) -> _Finger | None:
        if finger := self._down.pop(number, None):
            _release(finger)
        if not self._down:
            self._rest.stop()
        return finger

    def _forget_all(self) -> None:
        for number in list(self._down):
            self._forget(number)

    def _release_buttons(self) -> None:
        for finger in self._down.values():
            _release(finger)


def _release(finger: _Finger) -> None:
    if isinstance(finger.widget, TapTarget) and isValid(finger.widget):
        finger.widget.show_pressed(False)


def _editor_of(widget: QWidget | None) -> Editor | None:
    """The text box that a widget is, or is the inside of."""
    while widget and not isinstance(widget, Editor | TapTarget):
        widget = widget.parentWidget()
    return widget if isinstance(widget, Editor) else None


def _beside(target: TapTarget) -> list[TapTarget]:
    """The buttons on show in the same view."""
    return [tap for tap in target.view.taps if tap.box] if isinstance(target.view, View) else []


def _neighbours(target: TapTarget, point: QPoint) -> list[tuple[Control, Box]]:
    """The other controls around a point of the window, with their boxes in the window."""
    origin = target.view.mapTo(target.window(), QPoint())
    spot = QRect(point.x() - SPOT, point.y() - SPOT, 2 * SPOT, 2 * SPOT)
    placed = ((tap, tap.geometry().translated(origin)) for tap in _beside(target) if tap is not target)
    return [
        (control_of(tap.leaf), (rect.x(), rect.y(), rect.width(), rect.height()))
        for tap, rect in placed
        if spot.intersects(rect)
    ]


def _still_offered(target: TapTarget, touch: Touch) -> TapTarget | None:
    """The button that now offers what the finger landed on, which another finger's tap may have moved."""
    if not target.view.isVisible():
        return None
    if target.box and control_of(target.leaf) == touch.control:
        return target
    moved = [tap for tap in _beside(target) if control_of(tap.leaf) == touch.control]
    return moved[0] if len(moved) == 1 else None
