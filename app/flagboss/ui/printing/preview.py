"""A page on the screen, drawn from the same shapes as the PDF."""

from dataclasses import dataclass

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPixmap

from flagboss.sheets.layout.booklet import Page
from flagboss.ui.kit import QtLeaf, Theme
from flagboss.ui.painter import paint, paper_colours


class Proof:
    """Keeps the last picture of a page, since scrolling repaints it many times a second."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._picture = QPixmap()

    def picture(self, width: int, ratio: float) -> QPixmap:
        scale, paper = width * ratio / self.page.paper.width, self.page.paper
        if self._picture.width() != round(paper.width * scale):
            self._picture = QPixmap(round(paper.width * scale), round(paper.height * scale))
            self._picture.fill(Qt.GlobalColor.white)
            painter = QPainter(self._picture)
            painter.scale(scale, scale)
            paint(painter, self.page.shapes, paper_colours())
            painter.end()
            self._picture.setDevicePixelRatio(ratio)
        return self._picture


@dataclass
class Preview(QtLeaf):
    proof: Proof
    tallest: int | None = None
    """None fills the width, however tall that makes it."""

    def width(self, theme: Theme) -> int:
        return round(self.proof.page.paper.width)

    def measure(self, theme: Theme, width: int) -> int:
        paper = self.proof.page.paper
        tall = round(width * paper.height / paper.width)
        return min(tall, self.tallest or tall)

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        paper = self.proof.page.paper
        wide = min(round(rect.height() * paper.width / paper.height), rect.width())
        sheet = QRect(rect.x() + (rect.width() - wide) // 2, rect.y(), wide, rect.height())
        painter.drawPixmap(sheet.topLeft(), self.proof.picture(wide, painter.device().devicePixelRatioF()))
        painter.setPen(theme["line"])
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(sheet)
