"""The strokes that leaves are painted with."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen

from flagboss.ui.kit.theme import RADIUS, Theme

_FLAGS = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextDontClip.value
ALIGN = {
    "left": Qt.AlignmentFlag.AlignLeft.value | _FLAGS,
    "centre": Qt.AlignmentFlag.AlignHCenter.value | _FLAGS,
    "right": Qt.AlignmentFlag.AlignRight.value | _FLAGS,
}
NO_PEN, NO_BRUSH = QPen(Qt.PenStyle.NoPen), QBrush(Qt.BrushStyle.NoBrush)


def write(
    painter: QPainter,
    theme: Theme,
    rect: QRect,
    lines: Sequence[str],
    style: str,
    tone: str,
    align: str = "left",
) -> int:
    """Writes lines from the top of `rect`. Returns the y below the last line."""
    if not lines:
        return rect.y()
    painter.setFont(theme.font(style))
    painter.setPen(theme[tone])
    y, step = rect.y(), theme.line_height(style)
    for line in lines:
        painter.drawText(rect.x(), y, rect.width(), step, ALIGN[align], theme.shown(line))
        y += step
    return y


def plate(
    painter: QPainter, rect: QRect, theme: Theme, fill: QColor | str, edge: str = "", weight: int = 1
) -> None:
    """Paints the rounded box behind panels and buttons. `fill` is a colour, its name, or empty."""
    brush = (theme[fill] if isinstance(fill, str) else fill) if fill else NO_BRUSH
    if edge and isinstance(brush, QColor) and brush.alpha() == 255 and painter.opacity() == 1:
        # One fill on another takes half the time of an outline.
        painter.setPen(NO_PEN)
        for colour, step in ((theme[edge], 0), (brush, weight)):
            painter.setBrush(colour)
            painter.drawRoundedRect(rect.adjusted(step, step, -step, -step), RADIUS - step, RADIUS - step)
        return
    painter.setBrush(brush)
    painter.setPen(QPen(theme[edge], weight) if edge else NO_PEN)
    inset = weight / 2 if edge else 0
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), RADIUS, RADIUS)


def cross_out(painter: QPainter, rect: QRect, theme: Theme) -> None:
    painter.setPen(QPen(theme["danger"], 3))
    painter.drawLine(rect.topLeft(), rect.bottomRight())
    painter.drawLine(rect.topRight(), rect.bottomLeft())
