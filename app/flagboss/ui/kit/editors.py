"""Text boxes whose text includes the word that an on-screen keyboard is still composing.

Qt shows that word but leaves it out of `text()`, so a screen would save "Winter" for "Winter League".
"""

from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QGuiApplication, QInputMethodEvent, QPalette
from PySide6.QtWidgets import QFrame, QLineEdit, QPlainTextEdit, QWidget

from flagboss.views.nodes import PAD

TEXT_INSET = PAD + 2
"""From the side of a `LineEditor` to its text. Qt adds the 2."""


class LineEditor(QLineEdit):
    edited = Signal()

    def __init__(self, parent: QWidget, **properties: Any) -> None:
        super().__init__(parent, frame=False, **properties)
        self.setTextMargins(PAD, 0, PAD, 0)
        _leave_unfilled(self)
        self._composing = ""
        self.textChanged.connect(self.edited)

    def shown_text(self) -> str:
        return _with_word(self.text(), self.cursorPosition(), self._composing)[: self.maxLength()]

    def replace_text(self, text: str) -> None:
        """Shows the screen's own text, without reporting it as an edit."""
        with QSignalBlocker(self):
            _stop_composing(self, self._composing)
            self.setText(text)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        before, self._composing = self.shown_text(), event.preeditString()
        with QSignalBlocker(self):
            super().inputMethodEvent(event)
        if self.shown_text() != before:
            self.edited.emit()


class AreaEditor(QPlainTextEdit):
    edited = Signal()

    def __init__(self, parent: QWidget, **properties: Any) -> None:
        super().__init__(parent, **properties)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setViewportMargins(PAD, 1, PAD, 1)
        _leave_unfilled(self)
        self._composing = ""
        self.textChanged.connect(self.edited)

    def shown_text(self) -> str:
        return _with_word(self.toPlainText(), self.textCursor().position(), self._composing)

    def replace_text(self, text: str) -> None:
        """Shows the screen's own text, without reporting it as an edit."""
        with QSignalBlocker(self):
            _stop_composing(self, self._composing)
            self.setPlainText(text)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        before, self._composing = self.shown_text(), event.preeditString()
        with QSignalBlocker(self):
            super().inputMethodEvent(event)
        if self.shown_text() != before:
            self.edited.emit()


Editor = LineEditor | AreaEditor


def _leave_unfilled(editor: Editor) -> None:
    """The view paints the box behind it. A style sheet would take a millisecond for each."""
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Base, Qt.GlobalColor.transparent)
    editor.setPalette(palette)


def _with_word(text: str, cursor: int, word: str) -> str:
    if not word:
        return text
    # Qt counts the cursor's place in UTF-16 units.
    before = text.encode("utf-16-le", "replace")[: 2 * cursor].decode("utf-16-le", "ignore")
    return before + word + text[len(before) :]


def _stop_composing(editor: Editor, word: str) -> None:
    if word:
        QGuiApplication.inputMethod().reset()
        editor.inputMethodEvent(QInputMethodEvent())
