"""Paints a hit template: the stage that the machine stands on, and the squares with its damage and fires."""

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen, QRadialGradient

from flagboss.ui.kit.painting import cross_out, write
from flagboss.ui.kit.pieces import SquareRenderer
from flagboss.ui.kit.renderer import LeafRenderer, renders
from flagboss.ui.kit.theme import Theme
from flagboss.views.nodes import HitSquare, Stage

TYPE_BY_SIZE = ((120, "heading", "title"), (70, "compact", "heading"), (0, "tiny", "compact"))
"""From each size of square, the styles of its name and its figures."""
SOOT, EMBER, FLAME, CORE = map(QColor, ("#0b0908", "#e0361a", "#ff9a26", "#fff0a8"))
FLAME_OUTLINE = (
    ((0.16, 1.0), (0.02, 0.72), (0.2, 0.42)),
    ((0.22, 0.52), (0.27, 0.56), (0.32, 0.58)),
    ((0.26, 0.34), (0.4, 0.14), (0.56, 0.0)),
    ((0.54, 0.2), (0.68, 0.3), (0.7, 0.46)),
    ((0.76, 0.42), (0.79, 0.36), (0.8, 0.28)),
    ((1.0, 0.62), (0.88, 1.0), (0.5, 1.0)),
)
"""Curves from the middle of the foot of a unit square."""
HOLES = ((0.66, 0.42, 0.17), (0.3, 0.52, 0.12))
"""Across, down and radius, as shares of the square."""
TORN_EDGE = (1.0, 0.55, 0.85, 0.5, 1.25, 0.6, 0.8, 0.45, 1.1, 0.62, 0.9, 0.5, 1.3, 0.55)


def _faded(colour: QColor, alpha: float) -> QColor:
    faded = QColor(colour)
    faded.setAlphaF(alpha)
    return faded


def _glow(painter: QPainter, area: QRectF, colour: QColor, alpha: float) -> None:
    gradient = QRadialGradient(QPointF(0.5, 0.5), 0.5)
    gradient.setCoordinateMode(QRadialGradient.CoordinateMode.ObjectMode)
    gradient.setStops(
        [(0.0, _faded(colour, alpha)), (0.5, _faded(colour, alpha * 0.7)), (1.0, _faded(colour, 0))]
    )
    painter.fillRect(area, gradient)


@renders(Stage)
class StageRenderer(LeafRenderer[Stage]):
    def paint(self, node: Stage, painter: QPainter, rect: QRect, theme: Theme) -> None:
        def draw(inner: QPainter, area: QRect) -> None:
            # An opaque picture is the quickest to copy.
            inner.fillRect(area, theme["ground"])
            _glow(inner, QRectF(area), theme[node.tone], 0.26)
            for ring in range(node.rings):
                self._paint_ring(inner, QRectF(area), ring, theme["shield"])

        theme.art_cache.paint(painter, rect, node.appearance, draw)

    def _paint_ring(self, painter: QPainter, area: QRectF, ring: int, colour: QColor) -> None:
        """An arch from the ground, fading towards it."""
        inset, radius = 1.5 + 5 * ring, area.width() * 0.3 - 5 * ring
        fade = QLinearGradient(area.topLeft(), area.bottomLeft())
        fade.setStops([(0.0, _faded(colour, 0.9 - 0.28 * ring)), (1.0, _faded(colour, 0.08))])
        painter.setPen(QPen(fade, 1.2 if ring else 2.5))
        painter.setBrush(_faded(colour, 0.025))
        painter.drawRoundedRect(area.adjusted(inset, inset, -inset, radius), radius, radius)


@renders(HitSquare)
class HitSquareRenderer(SquareRenderer[HitSquare]):
    cached = True

    def paint(self, node: HitSquare, painter: QPainter, rect: QRect, theme: Theme) -> None:
        self._paint_veil(node, painter, rect, theme)
        self._paint_damage(node, painter, rect, theme)
        if node.flames:
            _paint_fire(painter, QRectF(rect), node.flames)
        self._paint_edges(node, painter, rect, theme)
        self._paint_words(node, painter, rect, theme.unscaled)

    def _paint_veil(self, node: HitSquare, painter: QPainter, rect: QRect, theme: Theme) -> None:
        """Dims the drawing beneath, or tints it by the chance."""
        if node.chance:
            painter.fillRect(rect, _faded(theme.blend("good", 0.02 + 0.5 * node.shade**2, "ground"), 0.85))
        else:
            painter.fillRect(rect, _faded(theme["ground"], 0.24 if node.save else 0.78))
        if node.on:
            painter.fillRect(rect, _faded(theme["accent"], 0.22))

    def _paint_damage(self, node: HitSquare, painter: QPainter, rect: QRect, theme: Theme) -> None:
        side = rect.width()
        if node.wrecked and node.save:
            _glow(painter, QRectF(rect), SOOT, 0.9)
            _hatch(painter, rect.adjusted(2, 2, -2, -2), theme)
        elif node.wrecked:
            inset = side * 3 // 10
            cross_out(painter, rect.adjusted(inset, inset, -inset, -inset), theme)
        elif node.bonus > 0 and node.save and not node.chance:
            _glow(painter, QRectF(rect), SOOT, 0.45)
            for x, y, radius in HOLES[: node.holes]:
                _paint_hole(painter, QPointF(rect.x() + x * side, rect.y() + y * side), radius * side)

    def _paint_edges(self, node: HitSquare, painter: QPainter, rect: QRect, theme: Theme) -> None:
        """A firm line round each location, and a faint one between its squares."""
        box = QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5)
        corners = (box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft(), box.topLeft())
        for place, side in enumerate("trbl"):
            painter.setPen(QPen(_faded(theme["ink"], 0.16 if side in node.joined else 0.6), 1))
            painter.drawLine(QLineF(corners[place], corners[place + 1]))
        if node.on or node.shade == 1:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(theme["accent" if node.on else "good"], 4 if node.on else 3))
            painter.drawRect(box.adjusted(1.5, 1.5, -1.5, -1.5))

    def _paint_words(self, node: HitSquare, painter: QPainter, rect: QRect, theme: Theme) -> None:
        least, words, figure = next(each for each in TYPE_BY_SIZE if rect.width() >= each[0])
        inside = rect.adjusted(3, 3, -3, -3) if least else rect.adjusted(1, 1, -1, -1)
        ink = "ink" if node.save else "quiet"
        if node.named:
            name = f"as {node.label}" if node.wrecked and node.save else node.label
            _tag(painter, theme, inside, name, words, ink, top=True)
        _tag(painter, theme, inside, node.chance or node.save or "miss", figure if node.save else "tiny", ink)
        if node.scored and node.bonus and node.save and not node.chance:
            _tag(painter, theme, inside, f"{node.bonus:+}", figure, "ground", fill="fire", right=True)


def _tag(
    painter: QPainter,
    theme: Theme,
    within: QRect,
    text: str,
    style: str,
    tone: str,
    *,
    fill: str = "ground",
    top: bool = False,
    right: bool = False,
) -> None:
    """Words on a small plate in a corner, so that no rivet runs through them."""
    line = theme.line_height(style)
    tall, wide = line * 5 // 6, min(theme.width(text, style) + line // 4, within.width())
    x = within.right() + 1 - wide if right else within.x()
    box = QRect(x, within.y() if top else within.bottom() + 1 - tall, wide, tall)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(_faded(theme[fill], 0.88 if fill == "ground" else 1))
    painter.drawRoundedRect(box, 4, 4)
    lines = theme.wrap(text, style, within.width(), 1)
    write(painter, theme, box.translated(0, (tall - line) // 2), lines, style, tone, "centre")


def _paint_hole(painter: QPainter, middle: QPointF, radius: float) -> None:
    """Torn plating with a glowing edge."""
    _glow(
        painter, QRectF(middle.x() - 2 * radius, middle.y() - 2 * radius, 4 * radius, 4 * radius), EMBER, 0.5
    )
    step = 360 / len(TORN_EDGE)
    edge = [middle + QLineF.fromPolar(radius * far, step * n).p2() for n, far in enumerate(TORN_EDGE)]
    painter.setPen(QPen(FLAME, radius / 9))
    painter.setBrush(SOOT)
    painter.drawPolygon(edge)


def _paint_fire(painter: QPainter, square: QRectF, flames: int) -> None:
    """One large flame, with a smaller one behind it when more than one fire burns here."""
    _glow(painter, square, EMBER, 0.75)
    side = square.width()
    for left, size in ((0.02, 0.62), (0.2, 0.88))[-flames:]:
        _paint_flame(
            painter,
            QRectF(
                square.x() + left * side, square.bottom() - size * side - 2, size * side * 0.9, size * side
            ),
        )


def _paint_flame(painter: QPainter, area: QRectF) -> None:
    outline = QPainterPath(QPointF(0.5, 1))
    for curve in FLAME_OUTLINE:
        outline.cubicTo(*(QPointF(*point) for point in curve))
    for share, colour in ((1, EMBER), (0.74, FLAME), (0.42, CORE)):
        painter.save()
        painter.translate(area.center().x(), area.bottom())
        painter.scale(area.width() * share, area.height() * share)
        painter.translate(-0.5, -1)
        painter.fillPath(outline, colour)
        painter.restore()


def _hatch(painter: QPainter, rect: QRect, theme: Theme) -> None:
    """Red stripes, for wreckage that can still be hit."""
    painter.save()
    painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
    painter.setOpacity(0.5)
    painter.setPen(QPen(theme["danger"], 3))
    for x in range(rect.left() - rect.height(), rect.right(), 11):
        painter.drawLine(x, rect.bottom(), x + rect.height(), rect.top())
    painter.restore()
