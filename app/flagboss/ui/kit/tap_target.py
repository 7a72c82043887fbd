"""The invisible button that lies over each leaf with a tap."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from flagboss.views.nodes import Box, Gesture, Leaf


class TapTarget(QAbstractButton):
    """Takes taps and keys for a leaf. The view paints it, as one painter is far quicker than one each."""

    def __init__(self, view: QWidget, leaf: Leaf, run: Callable[[Gesture], None]) -> None:
        super().__init__(view)
        self.view, self.leaf = view, leaf
        self._run = run
        self.box: Box | None = None
        self.looks_pressed = False
        self._said = ("", "", True)
        self._on: bool | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setUpdatesEnabled(False)
        self.clicked.connect(self._tapped)

    def become(self, leaf: Leaf, box: Box) -> None:
        """Stands for this leaf at this box from now on, and repaints only if either has changed."""
        changed, self.leaf = self.box is None or self.leaf != leaf, leaf
        if changed:
            if (on := getattr(leaf, "on", None)) != self._on:
                self._on = on
                self.setCheckable(on is not None)
                self.setChecked(bool(on))
            said = leaf.spoken(), getattr(leaf, "sub", ""), leaf.enabled
            if said[0] != self._said[0]:
                self.setAccessibleName(said[0])
            if said[1] != self._said[1]:
                self.setAccessibleDescription(said[1])
            if said[2] != self._said[2]:
                self.setEnabled(said[2])
            self._said = said
        if box != self.box:
            self.redraw()
            self.setGeometry(*box)
            if self.box is None:
                self.show()
            self.box, changed = box, True
        if changed:
            self.redraw()

    def retire(self) -> None:
        """Hides it until it is needed for another leaf."""
        if self.box is not None:
            self.redraw()
            self.box = None
            self.hide()

    def redraw(self) -> None:
        if self.box:
            self.view.update(*self.box)

    def show_pressed(self, pressed: bool) -> None:
        if pressed != self.looks_pressed:
            self.looks_pressed = pressed
            self.redraw()

    def _tapped(self) -> None:
        if self.leaf.on_tap:
            self._run(self.leaf.on_tap)

    def nextCheckState(self) -> None:
        """Does nothing: the page says whether a tap has turned it on."""

    def checkStateSet(self) -> None:
        """A screen reader toggles a button without clicking it, so that is made a tap."""
        if self.isChecked() != bool(self._on):
            self.setChecked(bool(self._on))
            self.click()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paints nothing, but Qt requires one."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)
            self.show_pressed(self.isDown())

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        super().keyReleaseEvent(event)
        self.show_pressed(self.isDown())

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Hiding a focused widget passes the focus on; only the keyboard should show a ring.
        if event.reason() == Qt.FocusReason.ActiveWindowFocusReason:
            self.clearFocus()
        else:
            super().focusInEvent(event)
            self.redraw()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.looks_pressed = False
        self.redraw()
