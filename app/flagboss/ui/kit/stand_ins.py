"""Invisible widgets over a view's leaves, for the keyboard and screen readers. A finger needs none."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from flagboss.ui.kit.renderer import Placed
from flagboss.views.nodes import Box, Field, Gesture, Leaf

Run = Callable[[Gesture], None]


class StandIns:
    """A button for each leaf that has a tap, and a label for each other that has words."""

    def __init__(self, view: QWidget, run: Run) -> None:
        self._view, self._run = view, run
        self.buttons: list[StandInButton] = []
        self.labels: list[QLabel] = []

    def show_buttons(self, placed: Placed) -> None:
        """A leaf gets the button that is already at its box if it can, so that the focus stays there."""
        standing = {button.box: button for button in self.buttons}
        staying = [standing.pop(box, None) for _, box in placed]
        kept = set(staying)
        free = [button for button in reversed(self.buttons) if button not in kept]
        self.buttons = [
            button or (free.pop() if free else StandInButton(self._view, self._run)) for button in staying
        ]
        for button, (leaf, box) in zip(self.buttons, placed, strict=True):
            button.become(leaf, box)
        for button in free:
            _remove(button)

    def show_labels(self, placed: Placed) -> list[str]:
        """Returns the words that are new."""
        words = [(leaf.spoken(), box) for leaf, box in placed if leaf.spoken()]
        before = {label.accessibleName() for label in self.labels}
        while len(self.labels) > len(words):
            _remove(self.labels.pop())
        while len(self.labels) < len(words):
            self.labels.append(label := QLabel(self._view, textFormat=Qt.TextFormat.PlainText))
            label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            label.show()
        for label, (text, box) in zip(self.labels, words, strict=True):
            if label.accessibleName() != text:
                label.setAccessibleName(text)
            label.setGeometry(*box)
        return [text for text, _ in words if text not in before]

    def put_in_order(self, placed: Placed, editors: Mapping[str, QWidget]) -> None:
        """A screen reader takes a view's children in their stacking order, and they are reused in any."""
        buttons, labels = iter(self.buttons), iter(self.labels)
        widgets = [
            next(buttons) if leaf.on_tap else editors[leaf.name] if type(leaf) is Field else next(labels)
            for leaf, _ in placed
            if leaf.on_tap or leaf.spoken()
        ]
        wanted = set(widgets)
        if [each for each in self._view.children() if each in wanted] != widgets:
            for widget in widgets:
                widget.raise_()


def _remove(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


class StandInButton(QAbstractButton):
    """Takes keys, and a screen reader's actions, for a leaf that the view paints."""

    def __init__(self, view: QWidget, run: Run) -> None:
        super().__init__(view)
        self._view, self._run = view, run
        self.leaf, self.box = Leaf(), (0, 0, 0, 0)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setUpdatesEnabled(False)
        self.clicked.connect(self._tapped)

    def become(self, leaf: Leaf, box: Box) -> None:
        """Stands for this leaf at this box from now on."""
        was, self.leaf = self.leaf, leaf
        if leaf is not was and (state := _state(leaf)) != _state(was):
            name, sub, enabled, on = state
            self.setAccessibleName(name)
            self.setAccessibleDescription(sub)
            self.setEnabled(enabled)
            self.setCheckable(on is not None)
            self.setChecked(bool(on))
        if box != self.box:
            self.box = box
            self.setGeometry(*box)
            self.show()

    def _tapped(self) -> None:
        if self.leaf.on_tap:
            self._run(self.leaf.on_tap)

    def nextCheckState(self) -> None:
        """Does nothing: the page says whether a tap has turned it on."""

    def checkStateSet(self) -> None:
        """A screen reader toggles a button without clicking it, so that is made a tap."""
        if self.isChecked() != (on := bool(getattr(self.leaf, "on", None))):
            self.setChecked(on)
            self.click()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paints nothing, but Qt requires one."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)
            self._view.update(*self.box)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._view.update(*self.box)
        super().keyReleaseEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Hiding a focused widget passes the focus on; only the keyboard should show a ring.
        if event.reason() == Qt.FocusReason.ActiveWindowFocusReason:
            self.clearFocus()
        else:
            super().focusInEvent(event)
            self._view.update(*self.box)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._view.update(*self.box)


def _state(leaf: Leaf) -> tuple[str, str, bool, bool | None]:
    """Its name, its description, whether it is enabled and whether it is on."""
    return leaf.spoken(), getattr(leaf, "sub", ""), leaf.enabled, getattr(leaf, "on", None)
