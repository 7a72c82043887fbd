"""The invisible button that lies over each leaf with a tap."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from flagboss.views.nodes import Box, Gesture, Leaf


class TapTarget(QAbstractButton):
    """Takes taps and keys for a leaf. The view paints it, as one painter is far quicker than one each."""

    def __init__(self, view: QWidget, run: Callable[[Gesture], None], pressed: set["TapTarget"]) -> None:
        """It is in the view's set of the `pressed` for as long as it should look so."""
        super().__init__(view)
        self.view, self.leaf = view, Leaf()
        self._run = run
        self.box: Box | None = None
        self._pressed = pressed
        self._said: tuple[str, str, bool, bool | None] = ("", "", True, None)
        """Its name, its description, whether it is enabled and whether it is on."""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setUpdatesEnabled(False)
        self.clicked.connect(self._tapped)

    def become(self, leaf: Leaf, box: Box) -> None:
        """Stands for this leaf at this box from now on."""
        self.leaf = leaf
        said = leaf.spoken(), getattr(leaf, "sub", ""), leaf.enabled, getattr(leaf, "on", None)
        if said != (before := self._said):
            name, sub, enabled, on = self._said = said
            if name != before[0]:
                self.setAccessibleName(name)
            if sub != before[1]:
                self.setAccessibleDescription(sub)
            if enabled != before[2]:
                self.setEnabled(enabled)
            if on != before[3]:
                self.setCheckable(on is not None)
                self.setChecked(bool(on))
        if box != (was := self.box):
            self.box = box
            self.setGeometry(*box)
            if was is None:
                self.show()

    def retire(self) -> None:
        """Hides it until it is needed for another leaf."""
        self.box = None
        self.hide()

    def redraw(self) -> None:
        if self.box:
            self.view.update(*self.box)

    @property
    def looks_pressed(self) -> bool:
        return self in self._pressed

    def show_pressed(self, pressed: bool) -> None:
        if pressed != self.looks_pressed:
            self._pressed ^= {self}
            self.redraw()

    def _tapped(self) -> None:
        if self.leaf.on_tap:
            self._run(self.leaf.on_tap)

    def nextCheckState(self) -> None:
        """Does nothing: the page says whether a tap has turned it on."""

    def checkStateSet(self) -> None:
        """A screen reader toggles a button without clicking it, so that is made a tap."""
        if self.isChecked() != (on := bool(self._said[3])):
            self.setChecked(on)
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
        self._pressed.discard(self)
        self.redraw()
