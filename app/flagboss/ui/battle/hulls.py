"""War machines without templates: a Land Train as a train, the others in profile under their shields."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from flagboss.rules.epic import by_hand
from flagboss.rules.epic.shots import Target
from flagboss.rules.epic.state import Machine
from flagboss.sheets.figures import PICTURE_SIZE, picture
from flagboss.ui.battle.desk import Desk
from flagboss.ui.battle.pips import Square, cross_out
from flagboss.ui.kit import TOUCH, Board, Column, Drawing, Leaf, Node, Text, Theme
from flagboss.ui.kit.icons import draw_icon
from flagboss.ui.kit.layout import Box
from flagboss.ui.kit.text import write

MARGIN, BREAK = 14, 26
ASPECT = PICTURE_SIZE[1] / PICTURE_SIZE[0]


@dataclass
class Hull(Square):
    unit: str
    caption: str
    tone: str
    lost: bool
    aimable: bool

    @property
    def sub(self) -> str:
        return "destroyed" * self.lost

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        art = QRect(rect.x(), rect.y(), rect.width(), round(rect.width() * ASPECT))
        painter.setOpacity(0.5 if self.lost else 1)
        drawing = Drawing(picture(self.unit), (0, 0, *PICTURE_SIZE), tone="quiet" if self.lost else self.tone)
        drawing.paint(painter, art, theme)
        painter.setOpacity(1)
        middle = QRect(0, 0, 40, 40)
        middle.moveCenter(art.center())
        if self.lost:
            cross_out(painter, middle, theme)
        elif self.aimable:
            draw_icon(painter, "target", middle, theme["accent"])
        lines = theme.wrap(self.caption, "small", rect.width(), 3)
        below = rect.adjusted(0, art.height() + 2, 0, 0)
        write(painter, theme, below, lines, "small", "quiet" if self.lost else "ink", "centre")


@dataclass
class Dome(Leaf):
    """A line for each shield that is up, to a point; dashed when all are down."""

    shields: int

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        glow = QColor(theme["shield"])
        glow.setAlphaF(0.07 * bool(self.shields))
        for ring in range(max(min(self.shields, 3), 1)):
            pen = QPen(theme["shield" if self.shields else "line"], 2 if ring == 0 else 1)
            if not self.shields:
                pen.setDashPattern([4, 4])
            painter.setPen(pen)
            painter.setBrush(glow if ring == 0 else QColor(0, 0, 0, 0))
            inset = 1 + 4 * ring
            painter.drawRoundedRect(
                QRectF(rect).adjusted(inset, inset, -inset, -inset), 34 - inset, 34 - inset
            )


def hulls(desk: Desk, machine: Machine, width: int) -> Node:
    places = [place for place in range(len(machine.units)) if place not in machine.relinked & machine.lost]
    train, linked = len(machine.units) > 1, machine.linked
    room = width - 2 * MARGIN - BREAK * train
    wide = max(min(room // len(places), 200 if train else 300), TOUCH)
    narrow = wide < desk.shell.theme.scaled(112)
    tall = round(wide * ASPECT) + ((2 + narrow) * desk.shell.theme.line_height("small") + 4) * train
    parts: list[tuple[Node, Box]] = []
    if machine.card.shields and linked:
        parts.append((Dome(machine.shields), (0, 0, len(linked) * wide + 2 * MARGIN, tall + 2 * MARGIN)))
    x = MARGIN
    for place in places:
        parts.append((_hull(desk, machine, place, narrow), (x, MARGIN, wide, tall)))
        x += wide + BREAK * (train and linked[-1:] == (place,) and place != places[-1])
    aiming = desk.can_attack(machine)
    hint = "Tap the part that is fired at." if aiming else "Tap a part to destroy or restore it."
    return Column(
        Board(x + MARGIN, tall + 2 * MARGIN, parts),
        train and Text(hint, "small", "quiet", align="centre"),
        gap=2,
    )


def _hull(desk: Desk, machine: Machine, place: int, narrow: bool) -> Hull:
    unit, lost = machine.units[place], place in machine.lost
    short = next((car.name for car in machine.card.cars if car.unit == unit.id), unit.name)
    label = f"{place}. {short}" if place else "Engine"
    train, aiming = len(machine.units) > 1, desk.can_attack(machine) and not lost
    toggle = desk.does(by_hand.toggle_model, who=machine.id, model=place) if train else None
    figures = ("\n" if narrow else " · ").join((f"Save {unit.save.partition(' ')[0]}", f"CAF {unit.caf}"))
    return Hull(
        unit.id,
        f"{label}\n{figures}" if train else "",
        desk.tone(machine.side),
        lost,
        aiming,
        name=("Fire at " if aiming else "") + (label if train else machine.name),
        on_tap=partial(desk.attack, Target(machine.id, place)) if aiming else toggle,
    )
