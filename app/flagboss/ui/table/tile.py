"""A unit on the roster of any game."""

from dataclasses import dataclass

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from flagboss.ui.kit import TOUCH, Leaf, Theme
from flagboss.ui.kit.icons import draw_icon
from flagboss.ui.kit.layout import plate
from flagboss.ui.kit.text import write

Badge = tuple[str, str, str, str]
"""Icon, figure, tone, and what a screen reader says."""


@dataclass
class Tile(Leaf):
    stamped = True
    text: str
    badges: tuple[Badge, ...]
    tone: str
    share: float
    """Of its models, shields or hits, that it still has."""
    on: bool = False
    struck: bool = False
    dim: bool = False

    @property
    def sub(self) -> str:
        return ", ".join(badge[3] for badge in self.badges if badge[3])

    def spoken(self) -> str:
        return self.name or self.text

    def width(self, theme: Theme) -> int:
        return 150

    def measure(self, theme: Theme, width: int) -> int:
        return max(TOUCH + 4, theme.line_height("strong") + theme.line_height("small") + 14)

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        if self.on:
            plate(painter, rect, theme, theme.blend(self.tone, 0.14, "panel"), self.tone, 2)
        else:
            # White on cream needs an edge.
            edge = "line" * (self.struck or not theme.dark)
            plate(painter, rect, theme, "" if self.struck or self.dim else "raised", edge)
        inside = rect.adjusted(9, 4, -6, 0)
        style = "strong" if theme.width(self.text, "strong") <= inside.width() else "compact"
        ink = "quiet" if self.struck or self.dim else "ink"
        write(painter, theme, inside, theme.wrap(self.text, style, inside.width(), 1), style, ink)
        x, y, size = inside.x(), inside.y() + theme.line_height("strong"), theme.line_height("small") - 2
        for icon, figure, tone, _ in self.badges:
            if not icon and rect.right() - x > TOUCH:
                figure = "".join(theme.wrap(figure, "small", rect.right() - x - 2, 1))
            if x + size * bool(icon) + theme.width(figure, "small") > rect.right():
                break
            if icon:
                draw_icon(painter, icon, QRect(x, y + 1, size, size), theme[tone], filled=icon == "fire")
                x += size + 1
            write(painter, theme, QRect(x, y, 200, size), (figure,), "small", tone)
            x += theme.width(figure, "small") + 5
        if not self.struck:
            bar = QRect(inside.x(), rect.bottom() - 6, inside.width() - 3, 3)
            painter.fillRect(bar, theme["line"])
            bar.setWidth(round(bar.width() * self.share))
            painter.fillRect(bar, theme[self.tone])
