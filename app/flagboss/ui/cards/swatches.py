"""The coloured squares that stand for a machine's locations, and the buttons for a save."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter

from flagboss.content.editing.squares import twin
from flagboss.ui.cards.form import labelled
from flagboss.ui.kit import QtLeaf, Theme
from flagboss.ui.kit.painting import plate, write
from flagboss.views.nodes import TOUCH, Flow, Node, choices

SAVES = {save: f"{save}+" for save in range(1, 7)} | {7: "None"}
TONES = ("green", "blue", "danger", "shield", "fire", "good", "accent")
KEY_WIDTH = 60
DOT = 6


@dataclass
class Swatch(QtLeaf):
    """A square of a template, or the key that puts a location in one."""

    label: str = ""
    save: str = ""
    tone: str = ""
    on: bool = False
    dotted: bool = False
    """Its save is its own, and not its location's."""

    def width(self, theme: Theme) -> int:
        return theme.scaled(KEY_WIDTH)

    def measure(self, theme: Theme, width: int) -> int:
        return max(TOUCH, theme.line_height("tiny") + theme.line_height("strong") + 4)

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        fill = theme.blend(self.tone, 0.24, "panel") if self.tone else "panel"
        edge, weight = ("ink", 4) if self.on else ("line", 1)
        plate(painter, rect.adjusted(1, 1, -1, -1), theme, fill, edge, weight)
        tall = theme.line_height("tiny") + (theme.line_height("strong") if self.save else 0)
        inside = rect.adjusted(0, (rect.height() - tall) // 2, 0, 0)
        label = theme.wrap(self.label, "tiny", rect.width() - 4, 1)
        inside.setTop(write(painter, theme, inside, label, "tiny", "ink", "centre"))
        write(painter, theme, inside, (self.save,), "strong", "ink", "centre")
        if self.dotted:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme["ink"])
            painter.drawEllipse(rect.right() - 2 * DOT, rect.bottom() - 2 * DOT, DOT, DOT)


def tones(locations: Collection[str]) -> dict[str, str]:
    """A colour for each location, which it shares with its twin on the other side."""
    pairs = {each: min(each, twin(each, locations)) for each in locations}
    order = list(dict.fromkeys(pairs.values()))
    return {each: TONES[order.index(pair) % len(TONES)] for each, pair in pairs.items()}


def save_buttons(label: str, name: str, save: int | None, pick: Callable[[int], object]) -> Node:
    return labelled(label, Flow(choices(SAVES, save, pick, name), gap=2))
