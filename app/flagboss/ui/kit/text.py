"""Things to read and look at. Text is painted as it is, so a name can never act as markup."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter

from flagboss.sheets.drawing import Shape
from flagboss.ui.kit.icons import draw_icon
from flagboss.ui.kit.layout import Child, Column, Leaf, Node
from flagboss.ui.kit.theme import Theme
from flagboss.ui.painter import paint

_FLAGS = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextDontClip.value
ALIGN = {
    "left": Qt.AlignmentFlag.AlignLeft.value | _FLAGS,
    "centre": Qt.AlignmentFlag.AlignHCenter.value | _FLAGS,
    "right": Qt.AlignmentFlag.AlignRight.value | _FLAGS,
}


def write(
    painter: QPainter,
    theme: Theme,
    rect: QRect,
    lines: Sequence[str],
    style: str,
    tone: str,
    align: str = "left",
) -> int:
    """From the top of `rect`. Returns the y below the last line."""
    painter.setFont(theme.font(style))
    painter.setPen(theme[tone])
    y, step = rect.y(), theme.line_height(style)
    for line in lines:
        painter.drawText(rect.x(), y, rect.width(), step, ALIGN[align], line)
        y += step
    return y


@dataclass
class Text(Leaf):
    """Wraps; with `lines`, ends in an ellipsis after that many. Styles and tones are in `theme`."""

    stamped = True
    text: str
    style: str = "body"
    tone: str = "ink"
    lines: int = 0
    align: str = "left"
    icon: str = ""

    def _indent(self, theme: Theme) -> int:
        return theme.line_height(self.style) + 6 if self.icon else 0

    def _lines(self, theme: Theme, width: int) -> tuple[str, ...]:
        return theme.wrap(self.text, self.style, width - self._indent(theme), self.lines)

    def width(self, theme: Theme) -> int:
        return theme.width(self.text, self.style) + self._indent(theme)

    def least_width(self, theme: Theme) -> int:
        words = self.text.split() if self.lines != 1 else ()
        return max((theme.width(word, self.style) - 1 + self._indent(theme) for word in words), default=0)

    def measure(self, theme: Theme, width: int) -> int:
        return len(self._lines(theme, width)) * theme.line_height(self.style)

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        if self.icon:
            size = theme.line_height(self.style)
            draw_icon(painter, self.icon, QRect(rect.x(), rect.y(), size, size), theme[self.tone])
        lines, inside = self._lines(theme, rect.width()), rect.adjusted(self._indent(theme), 0, 0, 0)
        write(painter, theme, inside, lines, self.style, self.tone, self.align)

    def spoken(self) -> str:
        return self.text


def section(title: str, *children: Child) -> Node:
    """Nothing at all if it has no children."""
    body = Column(*children)
    return Column(Text(title, "label", "quiet"), body, gap=6) if body.children else body


@dataclass
class Meter(Leaf):
    value: float
    most: float
    tone: str = "accent"
    thickness: int = 8

    def width(self, theme: Theme) -> int:
        return 120

    def measure(self, theme: Theme, width: int) -> int:
        return self.thickness

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        share = min(self.value / self.most, 1) if self.most else 0
        for tone, part in (("line", 1), (self.tone, share)):
            painter.setBrush(theme[tone])
            bar = QRectF(rect.x(), rect.y(), rect.width() * part, rect.height())
            painter.drawRoundedRect(bar, rect.height() / 2, rect.height() / 2)


@dataclass
class Drawing(Leaf):
    """Shapes from `sheets.figures`, scaled to fit. `bounds` is x, y, width and height in their own units."""

    shapes: tuple[Shape, ...]
    bounds: tuple[float, float, float, float]
    tall: int = 120
    tone: str = "quiet"

    def width(self, theme: Theme) -> int:
        return round(self.tall * self.bounds[2] / self.bounds[3])

    def measure(self, theme: Theme, width: int) -> int:
        return min(self.tall, round(width * self.bounds[3] / self.bounds[2]))

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        # Hundreds of rivets are too slow to draw on every tap.
        key = (self._digest, self.bounds, self.tone)
        theme.pictures.paint(painter, rect, key, lambda inner, area: self._draw(inner, area, theme))

    @cached_property
    def _digest(self) -> int:
        return hash(self.shapes)

    def _draw(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        x, y, width, height = self.bounds
        scale = min(rect.width() / width, rect.height() / height)
        painter.translate((rect.width() - width * scale) / 2, (rect.height() - height * scale) / 2)
        painter.scale(scale, scale)
        painter.translate(-x, -y)
        paint(painter, self.shapes, theme.art(self.tone))
