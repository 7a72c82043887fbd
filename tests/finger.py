"""Uses the window as a player does: finds a control by its accessible name, and touches the glass over it."""

import os
from contextlib import contextmanager

from PySide6.QtCore import QObject, QPoint, QPropertyAnimation, QTimer
from PySide6.QtGui import QTouchEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QPlainTextEdit, QScrollArea

from flagboss.ui.kit import View

# Any finger may tap "Start sharing", with or without pytest.
os.environ["FLAGBOSS_ADDRESS"] = "127.0.0.1"

PAUSE_MS, PRESS_MS = 500, 60
"""Before an unhurried touch, and from its landing to its lifting."""


class Clock(QObject):
    """Stamps touches with the tests' own time, so that none waits or depends on the machine's load."""

    now = 0

    def eventFilter(self, watched, event):
        if isinstance(event, QTouchEvent):
            event.setTimestamp(Clock.now)
        return False


class Finger:
    def __init__(self, shell):
        self.shell, self.taps = shell, 0
        self.glass, self.clock = QTest.createTouchDevice(), Clock()
        self.down = {}
        """Where each finger on the glass is, by its number."""

    def controls(self, kind=QAbstractButton):
        if kind is QAbstractButton:
            return [tap for view in self.controls(View) for tap in view.taps if tap.isVisible()]
        return [each for each in self.shell.findChildren(kind) if each.isVisible()]

    @property
    def names(self):
        return [leaf.spoken() for view in self.controls(View) for leaf, _ in view.tappable]

    @property
    def text(self):
        """All that can be read on the screen."""
        views = (view.accessibleDescription() for view in self.controls(View))
        buttons = (
            f"{each.accessibleName()} {each.accessibleDescription()}{' (on)' if each.isChecked() else ''}"
            for each in self.controls()
        )
        return "\n".join((*views, *buttons))

    def find(self, name, controls=None):
        """The control of that name, else the first whose name starts with it."""
        if controls is None:
            name = self.scroll_near(name)
            controls = self.controls()
        found = [each for each in controls if each.accessibleName() == name]
        found = found or [each for each in controls if each.accessibleName().startswith(name)]
        assert found, f"no '{name}' among {[each.accessibleName() for each in controls]}"
        return found[0]

    def scroll_near(self, start):
        """On a very long page, only the controls near sight have a widget. Returns the whole name."""
        names = self.names
        name = start if start in names else next((each for each in names if each.startswith(start)), start)
        for view in self.controls(View):
            if box := next((box for leaf, box in view.tappable if leaf.spoken() == name), None):
                if not any(tap.box == box for tap in view.taps):
                    view.parentWidget().parentWidget().reveal(box)
                break
        return name

    def reach(self, control):
        """Scrolls to it, and gives its middle in the window."""
        area = control.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if area:
            area.ensureWidgetVisible(control, 0, 0)
        point = control.mapTo(self.shell, control.rect().center())
        assert self.shell.childAt(point) is control, (
            f"'{control.accessibleName()}' is covered or off the screen"
        )
        return point

    def tap(self, *names):
        for name in names:
            self.touch(self.reach(self.find(name)))

    def touch(self, point, after=PAUSE_MS):
        self.press(point, after=after)
        self.lift(point)

    def press(self, point, number=0, after=PAUSE_MS):
        with self.touch_event(number, after) as (event, window):
            event.press(number, point, window)
        self.down[number] = point

    def move(self, point, number=0, after=8):
        with self.touch_event(number, after) as (event, window):
            event.move(number, point, window)
        self.down[number] = point

    def lift(self, point, number=0, after=PRESS_MS):
        self.down.pop(number, None)
        with self.touch_event(number, after) as (event, window):
            event.release(number, point, window)
        QApplication.processEvents()
        self.taps += 1

    @contextmanager
    def touch_event(self, number, after, process_events=True):
        """Sends what one finger does, `after` so many milliseconds, while the others keep still."""
        Clock.now += after
        window = self.shell.windowHandle()
        event = QTest.touchEvent(window, self.glass, False)
        for other in self.down.keys() - {number}:
            event.stationary(other)
        yield event, window
        # The filter that was installed last sees an event first.
        window.installEventFilter(self.clock)
        event.commit(process_events)

    def tap_together(self, *names):
        """A finger on each control, all down before any lifts."""
        points = [self.reach(self.find(name)) for name in names]
        self.touch_together(*points)

    def touch_together(self, *points):
        for number, point in enumerate(points):
            self.press(point, number, after=10 if number else PAUSE_MS)
        for number, point in enumerate(points):
            self.lift(point, number, after=20)

    def flick(self, start, up):
        """Lifts while still moving, which leaves the page gliding."""
        self.press(start)
        for step in range(1, 9):
            self.move(start - QPoint(0, up * step // 8))
        self.lift(start - QPoint(0, up), after=8)

    def drag(self, name, up):
        """Flicks from a control, and lets the page come to rest."""
        self.flick(self.reach(self.find(name)), up)
        for glide in self.shell.findChildren(QPropertyAnimation):
            glide.setCurrentTime(glide.duration())

    def type(self, name, text):
        box = self.find(name, self.controls(QLineEdit) + self.controls(QPlainTextEdit))
        box.setFocus()
        box.selectAll()
        # Key events cannot carry every letter.
        box.insert(text) if isinstance(box, QLineEdit) else box.insertPlainText(text)
        QApplication.processEvents()


@contextmanager
def answering(finger, *steps):
    """Takes these steps, each a name or a function, in the file chooser that the block opens."""
    failures, watch = [], QTimer()

    def answer():
        if type(chooser := finger.shell.current).__name__ != "FileChooserScreen":
            return
        watch.stop()
        try:
            for step in steps:
                finger.tap(step) if isinstance(step, str) else step(finger)
            assert chooser not in finger.shell.screens or not finger.shell.isVisible(), finger.text
        except Exception as error:
            failures.append(error)
            finger.shell.back(1)

    watch.timeout.connect(answer)
    watch.start(0)
    try:
        yield
    finally:
        watch.stop()
    if failures:
        raise failures[0]
