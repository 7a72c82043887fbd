"""Calls up the on-screen keyboard, puts it away, and keeps the box being typed in above it."""

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QGuiApplication, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from flagboss.ui.kit.editors import AreaEditor, Editor
from flagboss.ui.kit.page import Page
from flagboss.views.nodes import GAP

LEAST_ROOM = 200
"""The height left to a screen, however tall the keyboard is."""


def keyboard_rect() -> QRect:
    """Where the keyboard is, in the window. Empty if it is away, or the system does not say."""
    keyboard = QGuiApplication.inputMethod()
    return keyboard.keyboardRectangle().toRect() if keyboard.isVisible() else QRect()


def height_above_keyboard(window: QWidget) -> int:
    covered = keyboard_rect() & window.rect()
    if covered.isEmpty():
        return window.height()
    return min(max(covered.top(), LEAST_ROOM), window.height())


def reveal_typing(window: QWidget) -> None:
    """Scrolls the box being typed in into view: all of it if it fits, and otherwise its cursor."""
    editor = window.focusWidget()
    if not isinstance(editor, Editor):
        return
    for page in window.findChildren(Page):
        if page.isAncestorOf(editor):
            wanted = editor.geometry()
            if isinstance(editor, AreaEditor) and wanted.height() + 2 * GAP > page.height():
                wanted = editor.cursorRect().translated(editor.viewport().mapTo(page.view, QPoint()))
            page.ensureVisible(0, wanted.center().y(), 0, wanted.height() // 2 + GAP)


def touch_text(editor: Editor, start: QPoint, end: QPoint) -> None:
    """Focuses a box, and selects between two points of the window. If they are one, the cursor goes there."""
    inside = editor.viewport() if isinstance(editor, AreaEditor) else editor
    left, none = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
    editor.setFocus(Qt.FocusReason.MouseFocusReason)
    for kind, point, button, held in (
        (QEvent.Type.MouseButtonPress, start, left, left),
        (QEvent.Type.MouseMove, end, none, left),
        (QEvent.Type.MouseButtonRelease, end, left, none),
    ):
        at = inside.mapFrom(editor.window(), point)
        click = QMouseEvent(kind, at, inside.mapToGlobal(at), button, held, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(inside, click)
    QGuiApplication.inputMethod().show()


def put_keyboard_away(window: QWidget) -> None:
    if isinstance(editor := window.focusWidget(), Editor):
        keyboard = QGuiApplication.inputMethod()
        keyboard.commit()
        editor.clearFocus()
        keyboard.hide()
