"""Chances, drawn small."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter

from flagboss.rules.dice import percent
from flagboss.ui.battle.odds.oracle import Unknown
from flagboss.ui.kit import TOUCH, Column, Leaf, Node, Text, Theme
from flagboss.ui.kit.text import write

MOST_BARS = 7


@dataclass
class Bars(Leaf):
    """A bar for each label, under its chance. It is as tall when empty, so nothing moves as it fills."""

    chances: tuple[tuple[str, Fraction], ...]
    tone: str = "accent"
    fitted: bool = True
    """The likeliest bar is of full height, rather than a certainty."""
    note: str = ""
    """Shown in place of bars."""

    def spoken(self) -> str:
        return self.note or ", ".join(f"{label}: {percent(chance)}" for label, chance in self.chances)

    def _step(self, theme: Theme) -> int:
        return max([theme.scaled(38), *(theme.width(label, "tiny") + 8 for label, _ in self.chances)])

    def width(self, theme: Theme) -> int:
        return self._step(theme) * len(self.chances) or theme.width(self.note, "small")

    def measure(self, theme: Theme, width: int) -> int:
        return theme.scaled(TOUCH)

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        if not self.chances:
            write(painter, theme, rect, theme.wrap(self.note, "small", rect.width(), 2), "small", "quiet")
            return
        step, line = min(self._step(theme), rect.width() // len(self.chances)), theme.line_height("tiny")
        floor, room = rect.bottom() + 1 - line, rect.height() - 2 * line
        highest = max(chance for _, chance in self.chances) * self.fitted or 1
        for number, (label, chance) in enumerate(self.chances):
            x, tall = rect.x() + number * step, max(round(room * chance / highest), 1)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme[self.tone if chance else "line"])
            painter.drawRoundedRect(QRectF(x + 3, floor - tall, step - 6, tall), 2, 2)
            above, below = QRect(x, floor - tall - line, step, line), QRect(x, floor, step, line)
            write(painter, theme, above, (percent(chance),), "tiny", "ink", "centre")
            write(painter, theme, below, (label,), "tiny", "quiet", "centre")


def chart(
    title: str, chances: Mapping[str, Fraction] | Unknown, tone: str = "accent", fitted: bool = True
) -> Node:
    bars = (
        Bars((), note=chances.value)
        if isinstance(chances, Unknown)
        else Bars((*chances.items(),), tone, fitted)
    )
    return Column(Text(title, "label", "quiet", lines=1), bars, gap=0)


def binned(chances: Sequence[Fraction]) -> dict[str, Fraction]:
    """The chances of 0, 1, 2 and so on, with the unlikelier end gathered into one bar until they fit."""
    low, high = 0, len(chances) - 1
    while high - low >= MOST_BARS:
        if sum(chances[: low + 2]) < sum(chances[high - 1 :]):
            low += 1
        else:
            high -= 1
    bars = {f"0–{low}" if low else "0": sum(chances[: low + 1], Fraction())}
    bars |= {str(number): chances[number] for number in range(low + 1, high)}
    if high > low:
        bars[f"{high}{'+' * (high < len(chances) - 1)}"] = sum(chances[high:], Fraction())
    return bars
