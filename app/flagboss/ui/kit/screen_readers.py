"""Gives painted words to a screen reader. None of this runs unless one is listening."""

from PySide6 import QtGui
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QLabel, QWidget

from flagboss.views.nodes import Box


def listening() -> bool:
    return QAccessible.isActive()


def announce(widget: QWidget, words: str) -> None:
    """Has the words spoken, wherever the focus is."""
    # Qt has had announcements since 6.8, and an old system may have 6.7.
    if words and listening() and hasattr(QtGui, "QAccessibleAnnouncementEvent"):
        QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(widget, words))


class Captions:
    """An invisible label over each of a view's painted words, which a screen reader can reach and touch."""

    def __init__(self, view: QWidget) -> None:
        self._view = view
        self.labels: list[QLabel] = []

    def show(self, words: list[tuple[str, Box]]) -> list[str]:
        """Labels these words and no others, and returns those that are new."""
        before = {label.accessibleName() for label in self.labels}
        while len(self.labels) > len(words):
            self.labels[-1].hide()
            self.labels.pop().deleteLater()
        while len(self.labels) < len(words):
            self.labels.append(label := QLabel(self._view, textFormat=Qt.TextFormat.PlainText))
            label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            label.show()
        for label, (text, box) in zip(self.labels, words, strict=True):
            if label.accessibleName() != text:
                label.setAccessibleName(text)
            label.setGeometry(*box)
        return [text for text, _ in words if text not in before]


def put_in_order(view: QWidget, widgets: list[QWidget]) -> None:
    """A screen reader takes a view's children in their stacking order, and they are reused in any."""
    wanted = set(widgets)
    if [each for each in view.children() if each in wanted] != widgets:
        for widget in widgets:
            widget.raise_()
