"""Paints meters and charts."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from flagboss.rules.core.dice import percent
from flagboss.ui.kit.painting import plate, write
from flagboss.ui.kit.renderer import (
    LeafRenderer,
    renders,
)
from flagboss.ui.kit.theme import Theme
from flagboss.views.nodes import (
    TOUCH,
    Bars,
    Gauge,
    LineChart,
    Meter,
)


@renders(Meter)
class MeterRenderer(LeafRenderer[Meter]):
    def width(self, node: Meter, theme: Theme) -> int:
        return 120

    def measure(self, node: Meter, theme: Theme, width: int) -> int:
        return node.thickness

    def paint(self, node: Meter, painter: QPainter, rect: QRect, theme: Theme) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        share = min(node.value / node.most, 1) if node.most else 0
        for tone, part in (("line", 1), (node.tone, share)):
            painter.setBrush(theme[tone])
            bar = QRectF(rect.x(), rect.y(), rect.width() * part, rect.height())
            painter.drawRoundedRect(bar, rect.height() / 2, rect.height() / 2)


@renders(LineChart)
class LineChartRenderer(LeafRenderer[LineChart]):
    def width(self, node: LineChart, theme: Theme) -> int:
        return 320

    def measure(self, node: LineChart, theme: Theme, width: int) -> int:
        return node.tall

    def paint(self, node: LineChart, painter: QPainter, rect: QRect, theme: Theme) -> None:
        widest = max(theme.width(str(values[-1]), "strong") for _, values in node.series)
        plot = rect.adjusted(10, 12, -max(widest + 10, 40), -theme.line_height("tiny") - 8)
        every = [value for _, values in node.series for value in values]
        low, high = min([0, *every]), max([1, *every])
        steps = max(max(len(values) for _, values in node.series) - 1, 1)
        across = [plot.x() + plot.width() * n / steps for n in range(steps + 1)]
        for n in range(0, steps + 1, steps // 12 + 1):
            painter.fillRect(round(across[n]), plot.top(), 1, plot.height(), theme["line"])
            label = QRect(round(across[n]) - 20, plot.bottom() + 6, 40, 0)
            write(painter, theme, label, (str(n),), "tiny", "quiet", "centre")
        ends = []
        for number, (tone, values) in enumerate(node.series):
            heights = (plot.bottom() - plot.height() * (value - low) / (high - low) for value in values)
            points = [QPointF(x, y) for x, y in zip(across, heights, strict=False)]
            painter.setPen(
                QPen(theme[tone], 3, Qt.PenStyle.DashLine if number % 2 else Qt.PenStyle.SolidLine)
            )
            painter.drawPolyline(points)
            ends.append((round(points[-1].y()) - 10, str(values[-1]), tone))
        # Close finishes are written one below another, and no lower than the chart goes.
        step, free = theme.line_height("strong") * 4 // 5, rect.top()
        for place, (y, value, tone) in enumerate(sorted(ends)):
            y = max(min(y, rect.bottom() - 4 - step * (len(ends) - place)), free)
            write(painter, theme, QRect(plot.right() + 8, y, 0, 0), (value,), "strong", tone)
            free = y + step


@renders(Bars)
class BarsRenderer(LeafRenderer[Bars]):
    def _step(self, node: Bars, theme: Theme) -> int:
        return max([theme.scaled(38), *(theme.width(label, "tiny") + 8 for label, _ in node.chances)])

    def width(self, node: Bars, theme: Theme) -> int:
        return self._step(node, theme) * len(node.chances) or theme.width(node.note, "small")

    def measure(self, node: Bars, theme: Theme, width: int) -> int:
        return theme.scaled(TOUCH)

    def paint(self, node: Bars, painter: QPainter, rect: QRect, theme: Theme) -> None:
        if not node.chances:
            write(painter, theme, rect, theme.wrap(node.note, "small", rect.width(), 2), "small", "quiet")
            return
        step, line = (
            min(self._step(node, theme), rect.width() // len(node.chances)),
            theme.line_height("tiny"),
        )
        floor, room = rect.bottom() + 1 - line, rect.height() - 2 * line
        likeliest = max(chance for _, chance in node.chances)
        highest = likeliest if node.fitted and likeliest else 1
        for number, (label, chance) in enumerate(node.chances):
            x, tall = rect.x() + number * step, max(round(room * chance / highest), 1)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme[node.tone if chance else "line"])
            painter.drawRoundedRect(QRectF(x + 3, floor - tall, step - 6, tall), 2, 2)
            above, below = QRect(x, floor - tall - line, step, line), QRect(x, floor, step, line)
            write(painter, theme, above, (percent(chance),), "tiny", "ink", "centre")
            write(painter, theme, below, (label,), "tiny", "quiet", "centre")


@renders(Gauge)
class GaugeRenderer(LeafRenderer[Gauge]):
    def width(self, node: Gauge, theme: Theme) -> int:
        return theme.scaled(62) * len(node.chances)

    def measure(self, node: Gauge, theme: Theme, width: int) -> int:
        return theme.scaled(TOUCH)

    def paint(self, node: Gauge, painter: QPainter, rect: QRect, theme: Theme) -> None:
        # Where it is narrow, only the cells nearest to the next roll.
        count = max(min(rect.width() // theme.scaled(TOUCH), len(node.chances)), 1)
        start, step = max(node.coming - node.first + 1 - count, 0), rect.width() // count
        for place, chance in enumerate(node.chances[start : start + count]):
            n = start + place
            dice, cell = (
                node.first + n,
                QRect(rect.x() + place * step, rect.y() + 3, step - 3, rect.height() - 5),
            )
            fill = "fire" if dice < node.coming else theme.blend("fire", 0.04 * n, "panel")
            plate(painter, cell, theme, fill, "fire" if dice == node.coming else "", 3)
            ink = "ground" if dice < node.coming else "ink"
            top = (cell.height() - theme.line_height("tiny") - theme.line_height("strong")) // 2
            cell.setTop(write(painter, theme, cell.translated(0, top), (f"{dice}D6",), "tiny", ink, "centre"))
            write(painter, theme, cell, (chance,), "strong", ink, "centre")
