"""Scrolls a page under a finger, and lets it glide on after a flick."""

from PySide6.QtCore import QAbstractAnimation, QEasingCurve, QPropertyAnimation
from PySide6.QtWidgets import QAbstractScrollArea, QPlainTextEdit, QWidget

FLICK_MS = 100
"""A flick's speed is the finger's over this long before it lifts."""
SLOWEST, FASTEST = 0.3, 5.0
"""Of a flick, in pixels a millisecond."""
FRICTION = 0.003
"""The speed that a glide loses each millisecond."""
CRAWL = 12
"""A glide with fewer pixels than this to go looks still, so a touch on it is a tap."""


class Drag:
    """One finger's pull on an area, from height `y` at time `now`."""

    def __init__(self, area: QAbstractScrollArea, y: int, now: int) -> None:
        self._bar = area.verticalScrollBar()
        # A text box scrolls by lines.
        self._pixels_a_step = area.fontMetrics().lineSpacing() if isinstance(area, QPlainTextEdit) else 1
        self._anchor = y
        self._trail = [(y, now)]

    def follow(self, y: int, now: int) -> None:
        steps = int((self._anchor - y) / self._pixels_a_step)
        self._anchor -= steps * self._pixels_a_step
        self._bar.setValue(self._bar.value() + steps)
        self._trail = [*(each for each in self._trail if now - each[1] <= FLICK_MS), (y, now)]

    def let_go(self) -> None:
        """Starts a glide, if the finger was still moving."""
        (first_y, first_time), (last_y, last_time) = self._trail[0], self._trail[-1]
        speed = min(abs(first_y - last_y) / max(last_time - first_time, 1), FASTEST)
        reach = round(speed**2 / (2 * FRICTION) / self._pixels_a_step)
        start = self._bar.value()
        end = min(start + reach, self._bar.maximum()) if first_y > last_y else max(start - reach, 0)
        if speed < SLOWEST or end == start:
            return
        glide = QPropertyAnimation(self._bar, b"value", self._bar)
        glide.setEndValue(end)
        # This curve starts at twice its average speed, which is then the finger's.
        glide.setEasingCurve(QEasingCurve.Type.OutQuad)
        glide.setDuration(round(2 * abs(end - start) * self._pixels_a_step / speed))
        glide.start(QAbstractAnimation.DeletionPolicy.DeleteWhenStopped)


def scroll_area_at(widget: QWidget | None) -> QAbstractScrollArea | None:
    """The innermost area around a widget that has something to scroll."""
    while widget:
        if isinstance(widget, QAbstractScrollArea) and widget.verticalScrollBar().maximum():
            return widget
        widget = widget.parentWidget()
    return None


def stop_gliding(area: QAbstractScrollArea) -> bool:
    """Stops an area where it is. Returns whether it could be seen to be moving."""
    bar = area.verticalScrollBar()
    for glide in bar.findChildren(QPropertyAnimation):
        if glide.state() == QAbstractAnimation.State.Running:
            glide.stop()
            return bool(abs(glide.endValue() - bar.value()) > CRAWL)
    return False
