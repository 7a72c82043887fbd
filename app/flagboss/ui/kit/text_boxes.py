"""Keeps a real text box over each of a view's fields."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from flagboss.ui.kit.editors import AreaEditor, Editor, LineEditor
from flagboss.ui.kit.theme import Theme
from flagboss.views.nodes import Box, Field, Gesture, Typing


class TextBoxes:
    def __init__(self, view: QWidget, run: Callable[[Gesture], None]) -> None:
        self._view, self._run = view, run
        self.editors: dict[str, Editor] = {}
        self._fields: dict[str, Field] = {}
        self._looks: dict[str, tuple[Theme, str, Box]] = {}
        """All by the field's name."""

    def show(self, fields: list[tuple[Field, Box]], theme: Theme) -> None:
        before, self._fields = self._fields, {field.name: field for field, _ in fields}
        for name in before.keys() - self._fields.keys():
            gone = self.editors.pop(name)
            del self._looks[name]
            gone.hide()
            gone.deleteLater()
        for field, box in fields:
            editor = self.editors.get(field.name) or self._new_editor(field)
            if _is_overwritten(editor, before.get(field.name), field):
                editor.replace_text(field.text)
            if self._looks.get(field.name) != (look := (theme, field.placeholder, box)):
                self._looks[field.name] = look
                editor.setFont(theme.font("body"))
                editor.setPlaceholderText(field.placeholder)
                editor.setGeometry(*box)
                editor.show()

    def _new_editor(self, field: Field) -> Editor:
        def typed() -> None:
            change, text = self._fields[field.name].on_change, editor.shown_text()
            self._run(Typing(change.into, text) if isinstance(change, Typing) else partial(change, text))

        editor = self.editors[field.name] = (
            AreaEditor(self._view, tabChangesFocus=True)
            if field.rows > 1
            else LineEditor(self._view, maxLength=field.most)
        )
        editor.edited.connect(typed)
        editor.setAccessibleName(field.name)
        return editor


def _is_overwritten(editor: Editor, before: Field | None, field: Field) -> bool:
    """What is being typed stays as typed, even if the screen tidies its own copy."""
    typed = editor.shown_text()
    if before and editor.hasFocus():
        return field.text != before.text and field.text.split() != typed.split()
    return field.text != typed
