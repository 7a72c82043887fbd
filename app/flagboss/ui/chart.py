"""A small line chart."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QPainter, QPen

from flagboss.ui.kit import Leaf, Theme
from flagboss.ui.kit.text import write


@dataclass
class LineChart(Leaf):
    """Each series is a tone and its values, from 0 along the bottom. The second is dashed."""

    series: tuple[tuple[str, tuple[int, ...]], ...]
    tall: int = 170

    def spoken(self) -> str:
        return "; ".join(", ".join(map(str, values)) for _, values in self.series)

    def width(self, theme: Theme) -> int:
        return 320

    def measure(self, theme: Theme, width: int) -> int:
        return self.tall

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        widest = max(theme.width(str(values[-1]), "strong") for _, values in self.series)
        plot = rect.adjusted(10, 12, -max(widest + 10, 40), -theme.line_height("tiny") - 8)
        every = [value for _, values in self.series for value in values]
        low, high = min([0, *every]), max([1, *every])
        steps = max(max(len(values) for _, values in self.series) - 1, 1)
        across = [plot.x() + plot.width() * n / steps for n in range(steps + 1)]
        for n in range(0, steps + 1, steps // 12 + 1):
            painter.fillRect(round(across[n]), plot.top(), 1, plot.height(), theme["line"])
            label = QRect(round(across[n]) - 20, plot.bottom() + 6, 40, 0)
            write(painter, theme, label, (str(n),), "tiny", "quiet", "centre")
        ends = []
        for number, (tone, values) in enumerate(self.series):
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
