"""Paints buttons, and the ground of text boxes."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from flagboss.ui.kit.icons import draw_icon
from flagboss.ui.kit.painting import plate, write
from flagboss.ui.kit.renderer import LeafRenderer, renders
from flagboss.ui.kit.theme import Theme
from flagboss.views.nodes import GAP, PAD, TOUCH, Button, Field

ICON = 24


@renders(Button)
class ButtonRenderer(LeafRenderer[Button]):
    cached = True

    def _margins(self, node: Button, theme: Theme) -> tuple[int, int]:
        tail = theme.width(node.tail, "strong") + GAP if node.tail else 0
        return self._icon_room(node, theme) if node.icon else PAD, PAD + tail

    def _icon_room(self, node: Button, theme: Theme) -> int:
        return max(theme.width(node.under, "tiny") + GAP, TOUCH) if node.under else PAD + ICON + GAP

    def _lines(self, node: Button, theme: Theme, width: int) -> tuple[tuple[str, ...], tuple[str, ...], int]:
        room = width - sum(self._margins(node, theme))
        text, sub = (
            theme.wrap(node.text, "strong", room, node.lines),
            theme.wrap(node.sub, "small", room, node.lines),
        )
        return text, sub, len(text) * theme.line_height("strong") + len(sub) * theme.line_height("small")

    def width(self, node: Button, theme: Theme) -> int:
        words = max(theme.width(node.text, "strong"), theme.width(node.sub, "small"))
        return (
            max(words + sum(self._margins(node, theme)), TOUCH)
            if words
            else max(self._icon_room(node, theme), TOUCH)
        )

    def least_width(self, node: Button, theme: Theme) -> int:
        if node.lines == 1:
            return 0
        lines = ((node.text, "strong"), (node.sub, "small"))
        longest = max(
            (theme.width(word, style) - 1 for text, style in lines for word in text.split()), default=0
        )
        return longest + sum(self._margins(node, theme)) if longest else 0

    def measure(self, node: Button, theme: Theme, width: int) -> int:
        captioned = ICON + theme.line_height("tiny") + 6 if node.under else 0
        return max(self._lines(node, theme, width)[2] + GAP, captioned, node.tall)

    def paint(self, node: Button, painter: QPainter, rect: QRect, theme: Theme) -> None:
        ink, second, icon_tone = self._paint_plate(node, painter, rect, theme)
        before, after = self._margins(node, theme)
        text, sub, tall = self._lines(node, theme, rect.width())
        left = node.left or bool(node.tail)
        shift = 0 if left or not node.icon else max(rect.width() - self.width(node, theme), 0) // 2
        if node.icon:
            across = (before if node.under else ICON + 2 * PAD) if text or sub else rect.width()
            self._paint_icon(
                node,
                painter,
                QRect(rect.x() + shift if text else rect.x(), rect.y(), across, rect.height()),
                theme,
                icon_tone,
                second,
            )
        inside = rect.adjusted(before + shift, (rect.height() - tall) // 2, -after, 0)
        align = "left" if left or node.icon else "centre"
        below = write(painter, theme, inside, text, "strong", ink, align)
        if node.struck and text:
            wide, y = theme.width(text[0], "strong"), inside.y() + theme.line_height("strong") // 2
            x = inside.x() if align == "left" else inside.center().x() - wide // 2
            painter.fillRect(x - 2, y, wide + 4, 2, theme["danger"])
        inside.setTop(below)
        write(painter, theme, inside, sub, "small", second, align)
        if node.tail:
            top = (rect.height() - theme.line_height("strong")) // 2
            write(painter, theme, rect.adjusted(0, top, -PAD, 0), (node.tail,), "strong", icon_tone, "right")

    def _paint_icon(
        self, node: Button, painter: QPainter, rect: QRect, theme: Theme, tone: str, ink: str
    ) -> None:
        below = theme.line_height("tiny") if node.under else 0
        top = rect.y() + (rect.height() - ICON - below) // 2
        draw_icon(painter, node.icon, QRect(rect.center().x() + 1 - ICON // 2, top, ICON, ICON), theme[tone])
        if node.under:
            write(
                painter,
                theme,
                rect.adjusted(0, top + ICON - rect.y(), 0, 0),
                (node.under,),
                "tiny",
                ink,
                "centre",
            )

    def _paint_plate(
        self, node: Button, painter: QPainter, rect: QRect, theme: Theme
    ) -> tuple[str, str, str]:
        """Paints the background, and returns the tones of its text, its second line and its icon."""
        tone = node.tone or "accent"
        if not node.enabled:
            plate(painter, rect, theme, "", "" if node.flat else "line")
            return "quiet", "quiet", "line"
        if node.solid:
            plate(painter, rect, theme, tone)
            return "ground", "ground", "ground"
        if node.on:
            plate(painter, rect, theme, theme.blend(tone, 0.12, "panel"), tone, 3)
            return "ink", "ink", tone
        if not node.flat:
            plate(painter, rect, theme, "" if node.struck else "raised", "line")
        return "quiet" if node.struck else "ink", "quiet", node.tone or "ink"


@renders(Field)
class FieldRenderer(LeafRenderer[Field]):
    def width(self, node: Field, theme: Theme) -> int:
        return theme.scaled(220)

    def measure(self, node: Field, theme: Theme, width: int) -> int:
        return max(TOUCH, node.rows * theme.line_height("body") + 2 * GAP)

    def paint(self, node: Field, painter: QPainter, rect: QRect, theme: Theme) -> None:
        plate(painter, rect, theme, "ground", "line")
