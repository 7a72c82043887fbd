"""A view that scrolls."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from flagboss.ui.kit.painting import plate
from flagboss.ui.kit.scrolling import stop_gliding
from flagboss.ui.kit.view import Owner, View
from flagboss.views.nodes import PAD, Box


class Page(QScrollArea):
    """A view that scrolls up and down under a finger."""

    def __init__(self, owner: Owner, parent: QWidget, fill: str = "ground", pad: int = PAD) -> None:
        super().__init__(parent)
        self.view = View(owner, self, fill, pad)
        self.setWidget(self.view)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._thumb = _Thumb(self)
        self.verticalScrollBar().valueChanged.connect(self._thumb.follow)
        self.verticalScrollBar().rangeChanged.connect(self._thumb.follow)

    def wanted_height(self, width: int) -> int:
        return self.view.wanted_height(width)

    def lay_out(self) -> None:
        width, height = self.width(), self.height()
        self.view.resize(width, max(self.wanted_height(width), height))
        self.view.lay_out()

    def reveal(self, box: Box, margin: int = 0) -> None:
        """Scrolls to a leaf's box, with a margin above and below, unless it is in sight already."""
        _, y, _, height = box
        if not 0 <= y - self.verticalScrollBar().value() <= self.height() - height:
            self.ensureVisible(0, y + height // 2, 0, (height + 1) // 2 + margin)

    def to_top(self) -> None:
        stop_gliding(self)
        self.verticalScrollBar().setValue(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.lay_out()


class _Thumb(QWidget):
    """Shows that there is more to scroll to, without taking width from the page."""

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.page = page
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def follow(self) -> None:
        bar, tall = self.page.verticalScrollBar(), self.page.height()
        length = max(tall * tall // (tall + bar.maximum() or 1), 32)
        self.setGeometry(
            self.page.width() - 6, (tall - length) * bar.value() // (bar.maximum() or 1), 4, length
        )
        self.setVisible(bar.maximum() > 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setOpacity(0.6)
        plate(painter, self.rect(), self.page.view.owner.theme, "quiet")
        painter.end()
