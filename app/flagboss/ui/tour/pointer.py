"""A ring around the control to tap next. Taps pass through it."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from flagboss.ui.kit import Page
from flagboss.ui.kit.painting import plate
from flagboss.ui.kit.view import TapTarget
from flagboss.ui.window.shell import Screen
from flagboss.views.nodes import TOUCH

RING = 8


class Pointer(QWidget):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self.over = screen
        self.control: TapTarget | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._pages = screen.findChildren(Page)
        for page in self._pages:
            page.verticalScrollBar().valueChanged.connect(self._follow)

    def point_at(self, control: TapTarget | None, scroll: bool) -> None:
        self.control = control
        if scroll and control and (page := self._page_of(control)):
            page.reveal(control.box, TOUCH)
        self._follow()

    def _page_of(self, control: TapTarget) -> Page | None:
        return next((page for page in self._pages if page.view is control.view), None)

    def _follow(self) -> None:
        seen = self.control.rect_in(self.over) if self.control else QRect()
        if self.control and (page := self._page_of(self.control)):
            seen &= page.geometry()
        self.setGeometry(seen.adjusted(-RING, -RING, RING, RING))
        self.setVisible(not seen.isEmpty())
        self.raise_()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, painter = self.over.shell.theme, QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        # The second line parts the ring from a button of its own colour.
        plate(painter, self.rect().adjusted(4, 4, -4, -4), theme, "", "ground", 4)
        plate(painter, self.rect(), theme, "", "accent", 5)
        painter.end()
