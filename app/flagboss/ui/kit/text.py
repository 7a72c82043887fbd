"""Paints words. They are never parsed, so a name cannot act as markup."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from flagboss.ui.kit.icons import draw_icon
from flagboss.ui.kit.painting import plate, write
from flagboss.ui.kit.renderer import LeafRenderer, renders
from flagboss.ui.kit.theme import Theme
from flagboss.views.nodes import (
    GAP,
    Chip,
    Text,
)


@renders(Text)
class TextRenderer(LeafRenderer[Text]):
    cached = True

    def _indent(self, node: Text, theme: Theme) -> int:
        return theme.line_height(node.style) + 6 if node.icon else 0

    def _lines(self, node: Text, theme: Theme, width: int) -> tuple[str, ...]:
        return theme.wrap(node.text, node.style, width - self._indent(node, theme), node.lines)

    def width(self, node: Text, theme: Theme) -> int:
        return theme.width(node.text, node.style) + self._indent(node, theme)

    def least_width(self, node: Text, theme: Theme) -> int:
        words = node.text.split() if node.lines != 1 else ()
        return max(
            (theme.width(word, node.style) - 1 + self._indent(node, theme) for word in words), default=0
        )

    def measure(self, node: Text, theme: Theme, width: int) -> int:
        return len(self._lines(node, theme, width)) * theme.line_height(node.style)

    def inked_width(self, node: Text, theme: Theme, width: int) -> int:
        # A letter may reach past its own width.
        return min(self.width(node, theme) + GAP, width) if node.align == "left" else width

    def paint(self, node: Text, painter: QPainter, rect: QRect, theme: Theme) -> None:
        if node.icon:
            size = theme.line_height(node.style)
            draw_icon(painter, node.icon, QRect(rect.x(), rect.y(), size, size), theme[node.tone])
        lines, inside = (
            self._lines(node, theme, rect.width()),
            rect.adjusted(self._indent(node, theme), 0, 0, 0),
        )
        write(painter, theme, inside, lines, node.style, node.tone, node.align)


@renders(Chip)
class ChipRenderer(TextRenderer):
    def inked_width(self, node: Text, theme: Theme, width: int) -> int:
        return width

    def width(self, node: Text, theme: Theme) -> int:
        return super().width(node, theme) + 2 * GAP

    def measure(self, node: Text, theme: Theme, width: int) -> int:
        return super().measure(node, theme, width - 2 * GAP) + GAP

    def paint(self, node: Text, painter: QPainter, rect: QRect, theme: Theme) -> None:
        plate(painter, rect, theme, "panel", node.tone)
        super().paint(node, painter, rect.adjusted(GAP, GAP // 2, -GAP, 0), theme)
