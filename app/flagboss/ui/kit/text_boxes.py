"""A view's fields. Widgets are slow to make, so one of a single row is only painted until it is needed."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from flagboss.ui.kit.editors import TEXT_INSET, AreaEditor, Editor, LineEditor
from flagboss.ui.kit.theme import Theme
from flagboss.views.nodes import Box, Field, Gesture, Typing

ONE_LINE = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextSingleLine.value


class TextBoxes:
    def __init__(self, view: QWidget, run: Callable[[Gesture], None], theme: Theme) -> None:
        self._view, self._run, self._theme = view, run, theme
        self.editors: dict[str, Editor] = {}
        self._fields: dict[str, tuple[Field, Box]] = {}
        """Both by the field's name."""

    def show(self, fields: list[tuple[Field, Box]], theme: Theme) -> None:
        before, self._fields = self._fields, {field.name: (field, box) for field, box in fields}
        self._theme = theme
        for name in self.editors.keys() - self._fields.keys():
            gone = self.editors.pop(name)
            gone.hide()
            gone.deleteLater()
        for field, box in fields:
            if editor := self.editors.get(field.name):
                if _is_overwritten(editor, before[field.name][0], field):
                    editor.replace_text(field.text)
                self._place(editor, field, box)
            elif field.rows > 1:
                self._make_editor(field, box)

    def make_editors(self, at: QPoint | None = None) -> None:
        """Gives a real text box to the field at that point of the view, or else to every one."""
        for field, box in self._fields.values():
            if field.name not in self.editors and (at is None or QRect(*box).contains(at)):
                self._make_editor(field, box)

    def paint(self, painter: QPainter, area: QRect) -> None:
        """Writes the text of each field that has no real box, just where that would."""
        for field, box in self._fields.values():
            if field.name not in self.editors and area.intersects(rect := QRect(*box)):
                painter.setFont(self._theme.font("body"))
                painter.setPen(self._theme["ink" if field.text else "quiet"])
                inside = rect.adjusted(TEXT_INSET, 0, -TEXT_INSET, 0)
                painter.drawText(inside, ONE_LINE, field.text or field.placeholder)

    def _make_editor(self, field: Field, box: Box) -> None:
        def typed() -> None:
            change, text = self._fields[field.name][0].on_change, editor.shown_text()
            self._run(Typing(change.into, text) if isinstance(change, Typing) else partial(change, text))

        editor = self.editors[field.name] = (
            AreaEditor(self._view, tabChangesFocus=True)
            if field.rows > 1
            else LineEditor(self._view, maxLength=field.most)
        )
        editor.replace_text(field.text)
        editor.edited.connect(typed)
        editor.setAccessibleName(field.name)
        self._place(editor, field, box)
        editor.show()

    def _place(self, editor: Editor, field: Field, box: Box) -> None:
        editor.setFont(self._theme.font("body"))
        editor.setPlaceholderText(field.placeholder)
        editor.setGeometry(*box)


def _is_overwritten(editor: Editor, before: Field, field: Field) -> bool:
    """What is being typed stays as typed, even if the screen tidies its own copy."""
    typed = editor.shown_text()
    if editor.hasFocus():
        return field.text != before.text and field.text.split() != typed.split()
    return field.text != typed
