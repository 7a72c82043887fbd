"""What the builder and the fight both show: dice, figures and notes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QPainter, QPen

from flagboss.content.clan_wars.handful import Handful
from flagboss.content.figures import signed
from flagboss.rules.clan_wars.profile import Profile
from flagboss.ui.faces import BLACK, BONE, RED
from flagboss.ui.kit import Column, Flow, Grow, Leaf, Node, Panel, Row, Text, Theme

ICONS = {"boy": "ork", "bot": "wrench", "kart": "kart", "bomm": "missile", "wild": "skull"}


@dataclass
class Cube(Leaf):
    """A red die has three pips and a white die two, so that colour is not all that tells them apart."""

    red: bool
    size: int = 24

    def width(self, theme: Theme) -> int:
        return self.size

    def measure(self, theme: Theme, width: int) -> int:
        return self.size

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        face = QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5)
        painter.setPen(QPen(theme["line"], 1))
        painter.setBrush(RED if self.red else BONE)
        painter.drawRoundedRect(face, self.size / 5, self.size / 5)
        painter.setPen(QPen(painter.brush().color(), 0))
        painter.setBrush(BONE if self.red else BLACK)
        for step in (-1, 0, 1) if self.red else (-1, 1):
            pip = face.center() + QPointF(step, -step) * self.size * 0.23
            painter.drawEllipse(pip, self.size / 10, self.size / 10)


def cubes(dice: Handful, size: int = 24) -> Node:
    drawn = (Cube(n < dice.red, size, name=dice.words * (not n)) for n in range(dice.count))
    return Flow(drawn, dice.plus and Text(signed(dice.plus), "heading"), gap=3)


def figure_boxes(figures: Mapping[str, str], melee: Handful) -> Node:
    def box(caption: str, figure: str) -> Node:
        value = cubes(melee) if caption == "Melee" else Text(figure, "heading")
        inside = Column(Text(caption, "label", "quiet", lines=1), value, gap=0)
        return Grow(Panel(inside, fill="raised", pad=8), 2 if caption == "Melee" else 1)

    return Row((box(*each) for each in figures.items() if each[1]), gap=6, stretch=True)


def profile_notes(shape: Profile) -> Iterator[Node]:
    if words := " ".join((*shape.notes, shape.seating)).strip():
        yield Text(words, "small", "quiet")
