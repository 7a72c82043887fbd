"""A machine's hit templates, as squares over its silhouette."""

from dataclasses import dataclass
from functools import partial
from itertools import product

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from flagboss.content.datacards import MISS, View
from flagboss.rules.epic.shots import Target
from flagboss.rules.epic.state import Machine
from flagboss.sheets.figures import as_fitted
from flagboss.ui.battle.desk import Desk
from flagboss.ui.battle.pips import Square, cross_out
from flagboss.ui.kit import GAP, TOUCH, Board, Button, Drawing, Node, Text, Theme
from flagboss.ui.kit.layout import Box
from flagboss.ui.kit.text import write

BESIDE, ABOVE = 0.3, 0.5
"""How far a silhouette overhangs its squares."""
LARGEST = 76
SIDES = ("left", "right")


@dataclass
class HitSquare(Square):
    stamped = True
    label: str
    save: str
    bonus: int
    wrecked: bool
    on: bool
    chance: str = ""
    """Of the player's goal. It takes the place of the save."""
    shade: float = 0

    @property
    def sub(self) -> str:
        state = f"save {self.save}, damage +{self.bonus}"
        if self.wrecked:
            state = f"destroyed, counts as {self.label}, {state}" if self.save else "destroyed"
        return f"{state}, chance {self.chance}" if self.chance else state

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        veil, edge = QColor(theme["ground"]), QColor(theme["accent" if self.on else "ink"])
        veil.setAlphaF(0.8 if self.wrecked or not self.save else 0.3 if theme.dark else 0.45)
        edge.setAlphaF(1 if self.on else 0.35)
        weight = 3 if self.on else 1
        if self.chance:
            veil = theme.blend("good", 0.02 + 0.4 * self.shade**2, "ground")
            veil.setAlphaF(0.9)
        if self.shade == 1 and not self.on:
            edge, weight = theme["good"], 2
        painter.setBrush(veil)
        painter.setPen(QPen(edge, weight))
        painter.drawRect(QRectF(rect).adjusted(weight / 2, weight / 2, -weight / 2, -weight / 2))
        if self.wrecked:
            cross_out(painter, rect.adjusted(10, 10, -10, -10), theme)
        ink, badged = "ink" if self.save else "quiet", self.bonus and not self.chance
        lines = (
            (self.label, "tiny", 2),
            (self.chance or self.save, "strong", rect.height() - theme.line_height("strong") - 2),
        )
        for text, style, y in lines:
            line = rect.adjusted(0, y, 0, 0)
            align = "left" if style == "strong" and badged else "centre"
            line.translate(3 * (align == "left"), 0)
            for dx, dy in () if self.chance else ((1, 1), (-1, 1), (1, -1), (-1, -1)):
                write(painter, theme, line.translated(dx, dy), (text,), style, "ground", align)
            write(painter, theme, line, (text,), style, ink, align)
        if badged and self.save:
            badge = QRect(rect.right() - 23, rect.bottom() - 20, 23, 20)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme["fire"])
            painter.drawRoundedRect(badge, 5, 5)
            write(painter, theme, badge.translated(0, 1), (f"+{self.bonus}",), "compact", "ground", "centre")


def templates(desk: Desk, machine: Machine, width: int, height: int) -> list[Node]:
    """If a row would not hold them, the two sides share a place, with a button to turn the machine round."""
    views = [view for view in machine.card.views if not view.dice]
    if not views:
        return []
    sides = [view for view in views if view.id in SIDES and view.at(0, 0) == MISS]
    shared = len(sides) == len(SIDES) and _square_size(views, width) < TOUCH
    if shared:
        views = [view for view in views if view not in sides or view.id == desk.side_view]
    tallest = max(len(view.grid) for view in views) + ABOVE
    size = max(min(_square_size(views, width), int(height / tallest), LARGEST), TOUCH)
    return [_kept_board(desk, machine, view, size, shared and view in sides) for view in views]


def _square_size(views: list[View], width: int) -> int:
    across = sum(len(view.grid[0]) + 2 * BESIDE for view in views)
    return int((width - GAP * (len(views) - 1)) / across)


def _kept_board(desk: Desk, machine: Machine, view: View, size: int, turns: bool) -> Node:
    squares = product(range(len(view.grid)), range(len(view.grid[0])))
    shades = [desk.odds.shade(view, *square) for square in squares] if desk.odds else None
    aimed = desk.aimed if desk.aimed and desk.aimed.view == view.id else None
    damage = machine.bonuses, machine.wrecked, machine.destroyed
    shows = damage, aimed, desk.location, shades, size, turns
    return desk.kept((machine.id, view.id), shows, partial(_board, desk, machine, view, size, turns))


def _board(desk: Desk, machine: Machine, view: View, size: int, turns: bool) -> Node:
    columns, rows = len(view.grid[0]), len(view.grid)
    left, top = int(BESIDE * size), int(ABOVE * size)
    width, height = columns * size + 2 * left, rows * size + top
    bounds = (-left / size, -top / size, width / size, height / size + 0.1)
    tone = "quiet" if machine.destroyed else desk.tone(machine.side)
    caption = Text(view.name + machine.card.view_mark(view), "label", "quiet", 1, "centre")
    tall = desk.shell.theme.line_height("label")
    parts: list[tuple[Node, Box]] = [
        (
            Drawing(as_fitted(machine.card, view, machine.spec.fit.weapons), bounds, tone=tone),
            (0, 0, width, height + size // 10),
        ),
        (caption, (0, height + 4, width, tall)),
    ]
    for row, line in enumerate(view.grid):
        for column, location_id in enumerate(line):
            if location_id != MISS:
                box = (left + column * size, top + row * size, size, size)
                parts.append((_square(desk, machine, view, row, column), box))
    if turns:
        other = desk.set(side_view=SIDES[view.id == SIDES[0]])
        parts.append(
            (Button(icon="flip", name="Show the other side", on_tap=other), (0, top - 8, TOUCH, TOUCH))
        )
    return Board(width, height + 4 + tall, parts)


def _square(desk: Desk, machine: Machine, view: View, row: int, column: int) -> HitSquare:
    location = machine.card.location(view.at(row, column))
    aimed = desk.aimed is not None and desk.aimed == Target(machine.id, 0, view.id, row, column)
    armour = machine.armour_at(view.id, row, column)
    struck = armour.location if armour else location
    return HitSquare(
        struck.short,
        f"{armour.save}+" if armour else "",
        machine.bonus(struck.id),
        location.id in machine.wrecked,
        aimed or desk.location == (machine.id, location.id),
        *(desk.odds.shade(view, row, column) if desk.odds else ("", 0)),
        name=f"{view.name}, {location.name}, row {row + 1} column {column + 1}",
        on_tap=partial(desk.tap_square, machine, view.id, row, column),
    )
