"""Paints dice."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from flagboss.ui.kit.icons import draw_icon
from flagboss.ui.kit.painting import write
from flagboss.ui.kit.renderer import LeafRenderer, renders
from flagboss.ui.kit.theme import Theme
from flagboss.views.nodes import TOUCH, Bracket, Cube, Die

PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}
BONE, BLACK, RED = QColor("#f4eedc"), QColor("#1d2023"), QColor("#b3231a")
DULL = QColor("#b4b0a4")
BRACKET = 6


@renders(Die)
class DieRenderer(LeafRenderer[Die]):
    cached = True

    def width(self, node: Die, theme: Theme) -> int:
        return max(node.size, node.captioned, TOUCH if node.on_tap else 0)

    def measure(self, node: Die, theme: Theme, width: int) -> int:
        lines = len(theme.wrap(node.caption, "small", width, 2))
        return node.size + 2 + lines * theme.line_height("small") if lines else node.size

    def paint(self, node: Die, painter: QPainter, rect: QRect, theme: Theme) -> None:
        face = QRect(rect.x() + (rect.width() - node.size) // 2, rect.y(), node.size, node.size)
        painter.setPen(QPen(theme["line"], 1))
        painter.setBrush(DULL if node.dull else BONE)
        painter.drawRoundedRect(QRectF(face).adjusted(0.5, 0.5, -0.5, -0.5), node.size / 6, node.size / 6)
        if node.pips:
            self._pips(node, painter, face)
        elif node.word:
            font = QFont(theme.font("strong"))
            font.setPixelSize(round(node.size * (0.5 if len(node.word) < 3 else 0.27)))
            painter.setFont(font)
            painter.setPen(BLACK if node.word.isdigit() else RED)
            painter.drawText(face, Qt.AlignmentFlag.AlignCenter, node.word)
        else:
            painter.save()
            painter.translate(QRectF(face).center())
            painter.rotate(node.turn)
            half = node.size * 3 // 10
            draw_icon(
                painter,
                node.icon,
                QRect(-half, -half, 2 * half, 2 * half),
                BLACK if node.icon == "arrow" else RED,
            )
            painter.restore()
        lines = theme.wrap(node.caption, "small", rect.width(), 2)
        write(painter, theme, rect.adjusted(0, node.size + 2, 0, 0), lines, "small", node.tone, "centre")

    def _pips(self, node: Die, painter: QPainter, face: QRect) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(BLACK)
        middle, step, radius = QRectF(face).center(), node.size * 0.25, node.size * 0.09
        for spot in PIPS[node.pips]:
            painter.drawEllipse(
                middle + QPointF((spot % 3 - 1) * step, (spot // 3 - 1) * step), radius, radius
            )


@renders(Bracket)
class BracketRenderer(LeafRenderer[Bracket]):
    cached = True

    def width(self, node: Bracket, theme: Theme) -> int:
        return theme.width(node.text, "compact")

    def _fitted(self, node: Bracket, theme: Theme, width: int) -> tuple[Theme, str, tuple[str, ...]]:
        """The largest type that shows every word whole, and the lines in it."""
        for sized, style in ((theme, "compact"), (theme, "tiny"), (theme.unscaled, "tiny")):
            lines = sized.wrap(node.text, style, width - 4)
            if len(lines) <= 2 and all(sized.width(word, style) <= width - 4 for word in node.text.split()):
                break
        return sized, style, sized.wrap(node.text, style, width - 2, 4)

    def measure(self, node: Bracket, theme: Theme, width: int) -> int:
        sized, style, lines = self._fitted(node, theme, width)
        return len(lines) * sized.line_height(style) + BRACKET

    def paint(self, node: Bracket, painter: QPainter, rect: QRect, theme: Theme) -> None:
        sized, style, lines = self._fitted(node, theme, rect.width())
        top = rect.height() - BRACKET - len(lines) * sized.line_height(style)
        write(painter, sized, rect.adjusted(0, top, 0, 0), lines, style, node.tone, "centre")
        left, right, y = rect.left() + 5, rect.right() - 4, rect.bottom() - BRACKET + 2.5
        painter.setPen(QPen(theme["quiet"], 1))
        corners = ((left, y + 3), (left, y), (right, y), (right, y + 3))
        painter.drawPolyline([QPointF(*corner) for corner in corners])


@renders(Cube)
class CubeRenderer(LeafRenderer[Cube]):
    def width(self, node: Cube, theme: Theme) -> int:
        return node.size

    def measure(self, node: Cube, theme: Theme, width: int) -> int:
        return node.size

    def paint(self, node: Cube, painter: QPainter, rect: QRect, theme: Theme) -> None:
        face = QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5)
        painter.setPen(QPen(theme["line"], 1))
        painter.setBrush(RED if node.red else BONE)
        painter.drawRoundedRect(face, node.size / 5, node.size / 5)
        painter.setPen(QPen(painter.brush().color(), 0))
        painter.setBrush(BONE if node.red else BLACK)
        for step in (-1, 0, 1) if node.red else (-1, 1):
            pip = face.center() + QPointF(step, -step) * node.size * 0.23
            painter.drawEllipse(pip, node.size / 10, node.size / 10)
