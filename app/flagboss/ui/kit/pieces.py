"""Paints units and their parts."""

from typing import TypeVar

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from flagboss.ui.kit.icons import draw_icon
from flagboss.ui.kit.painting import cross_out, plate, write
from flagboss.ui.kit.renderer import LeafRenderer, renders
from flagboss.ui.kit.theme import Theme
from flagboss.ui.painter import paint
from flagboss.views.nodes import TOUCH, Dome, Drawing, Hull, Pip, Square, Stand, Tile

S = TypeVar("S", bound=Square)
STAND_BADGE, NARROW_TILE, ROOMY_TILE = 22, 112, 130


@renders(Drawing)
class DrawingRenderer(LeafRenderer[Drawing]):
    def width(self, node: Drawing, theme: Theme) -> int:
        return round(node.tall * node.bounds[2] / node.bounds[3])

    def measure(self, node: Drawing, theme: Theme, width: int) -> int:
        return min(node.tall, round(width * node.bounds[3] / node.bounds[2]))

    def paint(self, node: Drawing, painter: QPainter, rect: QRect, theme: Theme) -> None:
        _paint_drawing(node, painter, rect, theme)


def _paint_drawing(node: Drawing, painter: QPainter, rect: QRect, theme: Theme) -> None:
    def draw(inner: QPainter, area: QRect) -> None:
        x, y, width, height = node.bounds
        scale = min(area.width() / width, area.height() / height)
        inner.translate((area.width() - width * scale) / 2, (area.height() - height * scale) / 2)
        inner.scale(scale, scale)
        inner.translate(-x, -y)
        paint(inner, node.shapes, theme.art(node.tone))

    # Hundreds of rivets are too slow to draw on every tap.
    theme.art_cache.paint(painter, rect, node.appearance, draw)


@renders(Tile)
class TileRenderer(LeafRenderer[Tile]):
    cached = True

    def width(self, node: Tile, theme: Theme) -> int:
        return 150

    def measure(self, node: Tile, theme: Theme, width: int) -> int:
        return max(TOUCH, theme.line_height("compact") + theme.line_height("small") + 4)

    def paint(self, node: Tile, painter: QPainter, rect: QRect, theme: Theme) -> None:
        if node.on:
            plate(painter, rect, theme, theme.blend(node.tone, 0.14, "panel"), node.tone, 3)
        else:
            # White on cream needs an edge.
            edge = "line" if node.struck or not theme.dark else ""
            plate(painter, rect, theme, "" if node.struck or node.dim else "raised", edge)
        inside = rect.adjusted(7, 2, -4, 0)
        sized, style, name = _fitted_name(node, theme, inside.width())
        line = theme.line_height("compact")
        top = inside.translated(0, (line - sized.line_height(style)) // 2 + 1)
        write(painter, sized, top, (name,), style, "quiet" if node.struck or node.dim else "ink")
        if rect.width() < theme.scaled(NARROW_TILE):
            theme = theme.unscaled
        size = theme.line_height("small") - 4
        x, y = inside.x(), rect.bottom() - 9 - size
        for icon, figure, tone, _ in node.badges:
            if not icon and rect.right() - x > TOUCH:
                figure = "".join(theme.wrap(figure, "small", rect.right() - x - 2, 1))
            if x + (size if icon else 0) + theme.width(figure, "small") > rect.right():
                break
            if icon:
                draw_icon(painter, icon, QRect(x, y + 2, size, size), theme[tone], filled=icon == "fire")
                x += size + 1
            write(painter, theme, QRect(x, y, 200, size), (figure,), "small", tone)
            x += theme.width(figure, "small") + 3
        if not node.struck:
            bar = QRect(inside.x(), rect.bottom() - 5, inside.width() - 3, 3)
            painter.fillRect(bar, theme["line"])
            bar.setWidth(round(bar.width() * node.share))
            painter.fillRect(bar, theme[node.tone])


def _fitted_name(tile: Tile, theme: Theme, width: int) -> tuple[Theme, str, str]:
    """The largest type in which its name fits, and the name. If it fits in none, it is cut."""
    largest = "strong" if width >= theme.scaled(ROOMY_TILE) else "compact"
    for sized, style in ((theme, largest), (theme, "compact"), (theme.unscaled, "compact")):
        if sized.width(tile.text, style) <= width:
            return sized, style, "".join(sized.wrap(tile.text, style, width, 1))
    if not (end := tile.own_end):
        return sized, style, "".join(sized.wrap(tile.text, style, width, 1))
    start = sized.wrap(
        tile.text.removesuffix(end).strip(), style, max(width - sized.width(f" {end}", style), 0), 1
    )
    cut = f"{start[0]} {end}" if start and start[0].strip("…") else f"…{end}"
    return sized, style, "".join(sized.wrap(cut, style, width, 1))


class SquareRenderer(LeafRenderer[S]):
    def width(self, node: S, theme: Theme) -> int:
        return TOUCH

    def measure(self, node: S, theme: Theme, width: int) -> int:
        return TOUCH


@renders(Pip)
class PipRenderer(SquareRenderer[Pip]):
    cached = True

    def paint(self, node: Pip, painter: QPainter, rect: QRect, theme: Theme) -> None:
        colour = theme[node.tone if node.lit else "quiet"]
        painter.setOpacity(1 if node.lit else 0.7)
        draw_icon(painter, node.icon, rect.adjusted(5, 5, -5, -5), colour, filled=node.lit)
        if node.sign and not node.lit:
            place = rect.adjusted(30, 0, 0, -30) if node.sign == "plus" else rect.adjusted(16, 15, -16, -17)
            draw_icon(painter, node.sign, place, colour)


@renders(Stand)
class StandRenderer(SquareRenderer[Stand]):
    def paint(self, node: Stand, painter: QPainter, rect: QRect, theme: Theme) -> None:
        if node.lost or node.faded:
            plate(painter, rect, theme, "", "line")
        else:
            plate(painter, rect, theme, theme.blend(node.tone, 0.75, "panel"))
        painter.setOpacity(0.45 if node.lost or node.faded else 1)
        _paint_drawing(node.drawing, painter, rect.adjusted(6, 6, -6, -6), theme)
        painter.setOpacity(1)
        if node.lost:
            cross_out(painter, rect.adjusted(12, 12, -12, -12), theme)
        elif node.badge:
            corner = QRect(rect.right() - STAND_BADGE, rect.top(), STAND_BADGE, STAND_BADGE)
            plate(painter, corner, theme, "panel", "fire")
            draw_icon(painter, node.badge, corner.adjusted(3, 3, -3, -3), theme["fire"])


@renders(Hull)
class HullRenderer(SquareRenderer[Hull]):
    def paint(self, node: Hull, painter: QPainter, rect: QRect, theme: Theme) -> None:
        art = QRect(rect.x(), rect.y(), rect.width(), round(rect.width() * Hull.ASPECT))
        painter.setOpacity(0.5 if node.lost else 1)
        _paint_drawing(node.drawing, painter, art, theme)
        painter.setOpacity(1)
        middle = QRect(0, 0, 40, 40)
        middle.moveCenter(art.center())
        if node.lost:
            cross_out(painter, middle, theme)
        elif node.aimable:
            draw_icon(painter, "target", middle, theme["accent"])
        lines = theme.wrap(node.caption, "small", rect.width(), 3)
        below = rect.adjusted(0, art.height() + 2, 0, 0)
        write(painter, theme, below, lines, "small", "quiet" if node.lost else "ink", "centre")


@renders(Dome)
class DomeRenderer(LeafRenderer[Dome]):
    def paint(self, node: Dome, painter: QPainter, rect: QRect, theme: Theme) -> None:
        glow = QColor(theme["shield"])
        glow.setAlphaF(0.07 if node.shields else 0)
        for ring in range(max(min(node.shields, 3), 1)):
            pen = QPen(theme["shield" if node.shields else "line"], 2 if ring == 0 else 1)
            if not node.shields:
                pen.setDashPattern([4, 4])
            painter.setPen(pen)
            painter.setBrush(glow if ring == 0 else QColor(0, 0, 0, 0))
            inset = 1 + 4 * ring
            painter.drawRoundedRect(
                QRectF(rect).adjusted(inset, inset, -inset, -inset), 34 - inset, 34 - inset
            )
