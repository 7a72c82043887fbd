"""Uses the window as a player does: finds a control by its spoken name, and touches the glass over it."""

import os
from contextlib import contextmanager

from PySide6.QtCore import QObject, QPoint, QPropertyAnimation, QRect, QTimer
from PySide6.QtGui import QTouchEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from flagboss.ui.kit import Page, View
from flagboss.ui.kit.view import TapTarget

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


def words_of(view):
    """What it shows, other than its controls."""
    return "\n".join(filter(None, (leaf.spoken() for leaf, _ in view.painted)))


def wholly_seen(control):
    return control.view.visibleRegion().boundingRect().contains(QRect(*control.box))


def _named(name, named):
    found = [each for its_name, each in named if its_name == name]
    found = found or [each for its_name, each in named if its_name.startswith(name)]
    assert found, f"no '{name}' among {[its_name for its_name, _ in named]}"
    return found[0]


class Finger:
    def __init__(self, shell):
        self.shell, self.taps = shell, 0
        self.glass, self.clock = QTest.createTouchDevice(), Clock()
        self.down = {}
        """Where each finger on the glass is, by its number."""

    def visible(self, *kinds):
        return [each for kind in kinds for each in self.shell.findChildren(kind) if each.isVisible()]

    def controls(self):
        return [target for view in self.visible(View) for target in view.targets]

    def text_boxes(self):
        """With a widget for every field, as if each had been touched."""
        for view in self.visible(View):
            view.make_editors()
        return self.visible(QLineEdit, QPlainTextEdit)

    @property
    def names(self):
        return [each.leaf.spoken() for each in self.controls()]

    @property
    def text(self):
        """All that can be read on the screen."""
        leaves = [each.leaf for each in self.controls()]
        buttons = (
            f"{leaf.spoken()} {getattr(leaf, 'sub', '')}{' (on)' if getattr(leaf, 'on', None) else ''}"
            for leaf in leaves
        )
        return "\n".join((*map(words_of, self.visible(View)), *buttons))

    @property
    def pressed(self):
        return [each.leaf.spoken() for each in self.controls() if each.box in each.view.pressed]

    def find(self, name):
        """The control of that name, else the first whose name starts with it."""
        return _named(name, [(each.leaf.spoken(), each) for each in self.controls()])

    def text_box(self, name):
        return _named(name, [(each.accessibleName(), each) for each in self.text_boxes()])

    def reach(self, control):
        """Scrolls to a control or a text box, and gives its middle in the window."""
        if isinstance(control, TapTarget):
            widget, name, view, box = control.view, control.leaf.spoken(), control.view, control.box
        else:
            widget, name = control, control.accessibleName()
            view, box = control.parentWidget(), control.geometry().getRect()
        if isinstance(page := view.parentWidget().parentWidget(), Page):
            page.reveal(box)
        point = view.mapTo(self.shell, QRect(*box).center())
        inside = widget.viewport() if isinstance(widget, QPlainTextEdit) else widget
        assert self.shell.childAt(point) is inside, f"'{name}' is covered or off the screen"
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
        box = self.text_box(name)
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
