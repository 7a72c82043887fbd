"""Counters that one tap turns over: fields, fires, missiles and stands."""

from dataclasses import dataclass

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPen

from flagboss.content.units import Unit
from flagboss.sheets.figures import TOKEN_SIZE, token
from flagboss.ui.kit import TOUCH, Drawing, Leaf, Theme
from flagboss.ui.kit.icons import draw_icon
from flagboss.ui.kit.layout import plate

BADGE = 22


class Square(Leaf):
    def width(self, theme: Theme) -> int:
        return TOUCH

    def measure(self, theme: Theme, width: int) -> int:
        return TOUCH


@dataclass
class Pip(Square):
    """Solid when it is there; an outline, with `sign` in it, when it is not."""

    stamped = True
    icon: str
    tone: str
    lit: bool
    sign: str = ""

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        colour = theme[self.tone if self.lit else "quiet"]
        painter.setOpacity(1 if self.lit else 0.7)
        draw_icon(painter, self.icon, rect.adjusted(5, 5, -5, -5), colour, filled=self.lit)
        if self.sign and not self.lit:
            place = rect.adjusted(30, 0, 0, -30) if self.sign == "plus" else rect.adjusted(16, 15, -16, -17)
            draw_icon(painter, self.sign, place, colour)


@dataclass
class Stand(Square):
    unit: Unit
    tone: str
    lost: bool
    badge: str = ""
    """The icon in its corner, if it is not simply ready."""
    faded: bool = False

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        if self.lost or self.faded:
            plate(painter, rect, theme, "", "line")
        else:
            plate(painter, rect, theme, theme.blend(self.tone, 0.75, "panel"))
        painter.setOpacity(0.45 if self.lost or self.faded else 1)
        glyph = Drawing(
            token(self.unit), (0, 0, TOKEN_SIZE, TOKEN_SIZE), tone="quiet" if self.lost else self.tone
        )
        glyph.paint(painter, rect.adjusted(6, 6, -6, -6), theme)
        painter.setOpacity(1)
        if self.lost:
            cross_out(painter, rect.adjusted(12, 12, -12, -12), theme)
        elif self.badge:
            corner = QRect(rect.right() - BADGE, rect.top(), BADGE, BADGE)
            plate(painter, corner, theme, "panel", "fire")
            draw_icon(painter, self.badge, corner.adjusted(3, 3, -3, -3), theme["fire"])


def cross_out(painter: QPainter, rect: QRect, theme: Theme) -> None:
    painter.setPen(QPen(theme["danger"], 3))
    painter.drawLine(rect.topLeft(), rect.bottomRight())
    painter.drawLine(rect.topRight(), rect.bottomLeft())
