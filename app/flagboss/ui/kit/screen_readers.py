"""Notices a screen reader, and speaks to it."""

from collections.abc import Callable
from typing import TypeVar

from PySide6 import QtGui
from PySide6.QtCore import QObject
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QWidget

W = TypeVar("W", bound=QWidget)


def listening() -> bool:
    return QAccessible.isActive()


def announce(widget: QWidget, words: str) -> None:
    """Has the words spoken, wherever the focus is."""
    # Qt has had announcements since 6.8, and an old system may have 6.7.
    if words and listening() and hasattr(QtGui, "QAccessibleAnnouncementEvent"):
        QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(widget, words))


def when_asked_about(kind: type[W], prepare: Callable[[W], object]) -> None:
    """Calls `prepare` with each widget of that class, as a screen reader first asks what is in it."""

    def asked(class_name: str, widget: QObject) -> None:
        if class_name == kind.__name__ and isinstance(widget, kind):
            prepare(widget)

    # Given no interface, Qt goes on to make its own.
    QAccessible.installFactory(asked)
