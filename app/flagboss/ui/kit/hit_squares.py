"""Paints the squares of a hit template."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from flagboss.ui.kit.painting import cross_out, write
from flagboss.ui.kit.pieces import SquareRenderer
from flagboss.ui.kit.renderer import renders
from flagboss.ui.kit.theme import Theme
from flagboss.views.nodes import HitSquare

BADGE = 21


@renders(HitSquare)
class HitSquareRenderer(SquareRenderer[HitSquare]):
    cached = True

    def paint(self, node: HitSquare, painter: QPainter, rect: QRect, theme: Theme) -> None:
        self._paint_veil(node, painter, rect, theme)
        name = node.label
        if node.wrecked and node.save:
            _hatch(painter, rect.adjusted(2, 2, -2, -2), theme)
            name = f"as {name}"
        elif node.wrecked:
            cross_out(painter, rect.adjusted(15, 17, -15, -17), theme)
        self._write(node, painter, rect.adjusted(0, 2, 0, 0), theme, name, "tiny")
        style = "strong" if node.chance or node.save else "tiny"
        foot = rect.adjusted(0, rect.height() - theme.line_height(style) - 2, 0, 0)
        if node.bonus and node.save and not node.chance:
            foot.setRight(rect.right() - BADGE)
            self._paint_bonus(node, painter, rect, theme.unscaled)
        self._write(node, painter, foot, theme, node.chance or node.save or "miss", style)

    def _paint_veil(self, node: HitSquare, painter: QPainter, rect: QRect, theme: Theme) -> None:
        """Dim the drawing beneath, or tint it by the chance, and outline the square."""
        veil, edge = QColor(theme["ground"]), QColor(theme["accent" if node.on else "ink"])
        veil.setAlphaF(0.85 if not node.save else 0.6 if node.wrecked else 0.3 if theme.dark else 0.45)
        edge.setAlphaF(1 if node.on else 0.35)
        weight = 3 if node.on else 1
        if node.chance:
            veil = theme.blend("good", 0.02 + 0.4 * node.shade**2, "ground")
            veil.setAlphaF(0.9)
        if node.shade == 1 and not node.on:
            edge, weight = theme["good"], 2
        painter.setBrush(veil)
        painter.setPen(QPen(edge, weight))
        painter.drawRect(QRectF(rect).adjusted(weight / 2, weight / 2, -weight / 2, -weight / 2))

    def _write(
        self, node: HitSquare, painter: QPainter, line: QRect, theme: Theme, text: str, style: str
    ) -> None:
        """Writes text with a halo, where the drawing or the hatching shows behind it."""
        if node.wrecked or not node.chance:
            for dx, dy in ((1, 1), (-1, 1), (1, -1), (-1, -1)):
                write(painter, theme, line.translated(dx, dy), (text,), style, "ground", "centre")
        write(painter, theme, line, (text,), style, "ink" if node.save else "quiet", "centre")

    def _paint_bonus(self, node: HitSquare, painter: QPainter, rect: QRect, theme: Theme) -> None:
        badge = QRect(rect.right() - BADGE, rect.bottom() - 19, BADGE, 18)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme["fire"])
        painter.drawRoundedRect(badge, 5, 5)
        write(painter, theme, badge, (f"+{node.bonus}",), "compact", "ground", "centre")


def _hatch(painter: QPainter, rect: QRect, theme: Theme) -> None:
    """Red stripes, for wreckage that can still be hit."""
    painter.save()
    painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
    painter.setOpacity(0.4)
    painter.setPen(QPen(theme["danger"], 3))
    for x in range(rect.left() - rect.height(), rect.right(), 11):
        painter.drawLine(x, rect.bottom(), x + rect.height(), rect.top())
    painter.restore()
