"""Uses the window as a player does: finds a control by its accessible name, and touches the glass over it."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QPlainTextEdit, QScrollArea

from flagboss.ui.kit import View


class Finger:
    def __init__(self, shell):
        self.shell, self.taps = shell, 0
        self.glass = QTest.createTouchDevice()

    def controls(self, kind=QAbstractButton):
        if kind is QAbstractButton:
            return [tap for view in self.controls(View) for tap in view.taps if tap.isVisible()]
        return [each for each in self.shell.findChildren(kind) if each.isVisible()]

    @property
    def names(self):
        return [each.accessibleName() for each in self.controls()]

    @property
    def text(self):
        """All that can be read on the screen."""
        views = (view.accessibleDescription() for view in self.controls(View))
        buttons = (f"{each.accessibleName()} {each.accessibleDescription()}" for each in self.controls())
        return "\n".join((*views, *buttons))

    def find(self, name, controls=None):
        """The control of that name, else the first whose name starts with it."""
        controls = self.controls() if controls is None else controls
        found = [each for each in controls if each.accessibleName() == name]
        found = found or [each for each in controls if each.accessibleName().startswith(name)]
        assert found, f"no '{name}' among {[each.accessibleName() for each in controls]}"
        return found[0]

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

    def touch(self, point):
        self.press(point)
        self.lift(point)

    def press(self, point):
        window = self.shell.windowHandle()
        QTest.touchEvent(window, self.glass).press(0, point, window).commit()

    def lift(self, point):
        window = self.shell.windowHandle()
        QTest.touchEvent(window, self.glass).release(0, point, window).commit()
        QApplication.processEvents()
        self.taps += 1

    def drag(self, name, up):
        QTest.qWait(20)  # A page takes drags from just after its first paint.
        window, start = self.shell.windowHandle(), self.reach(self.find(name))
        QTest.touchEvent(window, self.glass).press(0, start, window).commit()
        for step in range(1, 9):
            QTest.qWait(8)
            QTest.touchEvent(window, self.glass).move(0, start - QPoint(0, up * step // 8), window).commit()
        QTest.touchEvent(window, self.glass).release(0, start - QPoint(0, up), window).commit()
        QApplication.processEvents()

    def type(self, name, text):
        box = self.find(name, self.controls(QLineEdit) + self.controls(QPlainTextEdit))
        box.setFocus()
        box.selectAll()
        # Key events cannot carry every letter.
        box.insert(text) if isinstance(box, QLineEdit) else box.insertPlainText(text)
        QApplication.processEvents()
