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
from flagboss.ui.kit.view import TapTarget, View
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
    target: TapTarget | None = None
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
        points = [(each.id(), each.state(), each.position().toPoint()) for each in event.points()]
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
        kind, point, now = event.type(), event.position().toPoint(), event.timestamp()
        left = event.button() == Qt.MouseButton.LeftButton
        if kind in MOUSE_PRESSES and left:
            if _editor_of(self._pressed_at(point)):
                return False
            self._land(MOUSE, point, now)
        elif MOUSE not in self._down:
            return False
        elif kind == QEvent.Type.MouseMove:
            self._move(MOUSE, point, now)
        elif left:
            self._lift(MOUSE, point, now)
        return True

    def _pressed_at(self, point: QPoint) -> QWidget | None:
        """A field gets its text box as it is first pressed."""
        if isinstance(view := self._window.childAt(point), View):
            view.make_editors(point)
        return self._window.childAt(point)

    def _land(self, number: int, point: QPoint, now: int) -> None:
        self._forget(number)
        widget = self._pressed_at(point)
        area = scroll_area_at(widget)
        touch = Touch((point.x(), point.y()), now, can_rest=number != MOUSE)
        self._down[number] = finger = _Finger(touch, point, widget, area)
        if area and stop_gliding(area):
            # It came to stop the page, and could not have aimed at anything on it.
            touch.dragged = True
        elif isinstance(widget, View) and (target := widget.target_at(point)):
            finger.target, touch.control = target, control_of(target.leaf)
            touch.neighbours = _neighbours(target, point)
            widget.show_pressed(target.box, True)
            if touch.can_rest:
                self._rest.start()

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
        if finger.target and (target := _still_offered(finger.target, finger.touch)):
            target.tap()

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
    if finger.target and isValid(finger.target.view):
        finger.target.view.show_pressed(finger.target.box, False)


def _editor_of(widget: QWidget | None) -> Editor | None:
    """The text box that a widget is, or is the inside of."""
    while widget and not isinstance(widget, Editor | View):
        widget = widget.parentWidget()
    return widget if isinstance(widget, Editor) else None


def _neighbours(target: TapTarget, point: QPoint) -> list[tuple[Control, Box]]:
    """The other controls around a point of the window, with their boxes in the window."""
    origin = target.view.mapTo(target.view.window(), QPoint())
    spot = QRect(point.x() - SPOT, point.y() - SPOT, 2 * SPOT, 2 * SPOT).translated(-origin)
    return [
        (control_of(leaf), (x + origin.x(), y + origin.y(), width, height))
        for leaf, (x, y, width, height) in target.view.tappable
        if leaf is not target.leaf and spot.intersects(QRect(x, y, width, height))
    ]


def _still_offered(target: TapTarget, touch: Touch) -> TapTarget | None:
    """What now offers the control that the finger landed on, which another finger's tap may have moved."""
    view = target.view
    if not view.isVisible():
        return None
    if view.shows(target):
        return target
    same = [(leaf, box) for leaf, box in view.tappable if control_of(leaf) == touch.control]
    found = [each for each in same if each[1] == target.box] or same
    return TapTarget(view, *found[0]) if len(found) == 1 else None
