"""Draws the shapes of `flagboss.sheets.drawing` with a QPainter."""

from collections.abc import Iterable, Mapping
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
)

from flagboss.paths import bundled
from flagboss.sheets.drawing import (
    FONT_FILES,
    PAPER_GREYS,
    ROLES,
    Box,
    Ellipse,
    Face,
    Image,
    Path,
    Shape,
    Text,
)
from flagboss.sheets.layout.direction import fenced

__all__ = ["ROLES", "paint", "paper_colours"]

# Qt sizes fonts in whole pixels, so text is set large and scaled down.
SET_AT = 100


def paper_colours() -> dict[str, QColor]:
    return {role: QColor.fromRgbF(grey, grey, grey) for role, grey in PAPER_GREYS.items()}


def paint(painter: QPainter, shapes: Iterable[Shape], colours: Mapping[str, QColor]) -> None:
    """Draws shapes in the painter's current coordinates.

    `colours` is keyed by `ROLES`; one left out is not drawn. The figures use "ink", "body", "plate", "dark"
    and "accent"; only pages use the rest.
    """
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    pen = QPen()
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    for shape in shapes:
        if isinstance(shape, Text):
            if shape.fill in colours:
                _write(painter, shape, colours[shape.fill])
            continue
        if shape.stroke in colours:
            pen.setColor(colours[shape.stroke])
            pen.setWidthF(shape.weight)
            painter.setPen(pen)
        else:
            painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QBrush(colours[shape.fill]) if shape.fill in colours else QBrush())
        if isinstance(shape, Image):
            painter.drawImage(
                QRectF(shape.x, shape.y, shape.width, shape.height), QImage.fromData(shape.jpeg)
            )
        elif isinstance(shape, Box):
            area = QRectF(shape.x, shape.y, shape.width, shape.height)
            painter.drawRoundedRect(area, shape.radius, shape.radius)
        elif isinstance(shape, Ellipse):
            painter.drawEllipse(QPointF(shape.x, shape.y), shape.rx, shape.ry)
        else:
            painter.drawPath(_outline(shape))
    painter.restore()


def _outline(path: Path) -> QPainterPath:
    outline = QPainterPath()
    for verb, points in path.steps:
        if verb == "move":
            outline.moveTo(*points[0])
        elif verb == "line":
            outline.lineTo(*points[0])
        elif verb == "curve":
            outline.cubicTo(*points[0], *points[1], *points[2])
        else:
            outline.closeSubpath()
    return outline


@cache
def _font(face: Face) -> QFont:
    loaded = QFontDatabase.addApplicationFont(str(bundled() / "resources" / "fonts" / FONT_FILES[face]))
    font = QFont(QFontDatabase.applicationFontFamilies(loaded))
    font.setPixelSize(SET_AT)
    font.setBold(face == "bold")
    font.setKerning(False)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def _write(painter: QPainter, text: Text, colour: QColor) -> None:
    font, words = _font(text.face), fenced(text.text)
    if natural := QFontMetricsF(font).horizontalAdvance(words):
        painter.save()
        painter.translate(text.x, text.y)
        painter.scale(text.width / natural, text.size / SET_AT)
        painter.setFont(font)
        painter.setPen(colour)
        painter.drawText(QPointF(), words)
        painter.restore()
