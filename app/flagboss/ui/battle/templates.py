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
from flagboss.sheets.figures.silhouettes import HEADROOM, OVERHANG
from flagboss.ui.battle.desk import Desk
from flagboss.ui.battle.pips import Square, cross_out
from flagboss.ui.kit import GAP, TOUCH, Board, Button, Drawing, Node, Text, Theme
from flagboss.ui.kit.layout import Box
from flagboss.ui.kit.text import write

LEAST_MARGIN = 7
"""The pixels beside a view when room is short: enough for a Gargant's feet."""
LARGEST = 76
BADGE = 21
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
        if not self.save:
            state = "destroyed, a miss" if self.wrecked else "empty, a miss"
        else:
            state = f"save {self.save}, damage +{self.bonus}"
            if self.wrecked:
                state = f"destroyed, counts as {self.label}, {state}"
        return f"{state}, chance {self.chance}" if self.chance else state

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        self._paint_veil(painter, rect, theme)
        name = self.label
        if self.wrecked and self.save:
            _hatch(painter, rect.adjusted(2, 2, -2, -2), theme)
            name = f"as {name}"
        elif self.wrecked:
            cross_out(painter, rect.adjusted(15, 17, -15, -17), theme)
        self._write(painter, rect.adjusted(0, 2, 0, 0), theme, name, "tiny")
        style = "strong" if self.chance or self.save else "tiny"
        foot = rect.adjusted(0, rect.height() - theme.line_height(style) - 2, 0, 0)
        if self.bonus and self.save and not self.chance:
            foot.setRight(rect.right() - BADGE)
            self._paint_bonus(painter, rect, theme.unscaled)
        self._write(painter, foot, theme, self.chance or self.save or "miss", style)

    def _paint_veil(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        """Dim the drawing beneath, or tint it by the chance, and outline the square."""
        veil, edge = QColor(theme["ground"]), QColor(theme["accent" if self.on else "ink"])
        veil.setAlphaF(0.85 if not self.save else 0.6 if self.wrecked else 0.3 if theme.dark else 0.45)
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

    def _write(self, painter: QPainter, line: QRect, theme: Theme, text: str, style: str) -> None:
        """With a halo, where the drawing or the hatching shows behind it."""
        if self.wrecked or not self.chance:
            for dx, dy in ((1, 1), (-1, 1), (1, -1), (-1, -1)):
                write(painter, theme, line.translated(dx, dy), (text,), style, "ground", "centre")
        write(painter, theme, line, (text,), style, "ink" if self.save else "quiet", "centre")

    def _paint_bonus(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        badge = QRect(rect.right() - BADGE, rect.bottom() - 19, BADGE, 18)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme["fire"])
        painter.drawRoundedRect(badge, 5, 5)
        write(painter, theme, badge, (f"+{self.bonus}",), "compact", "ground", "centre")


def _hatch(painter: QPainter, rect: QRect, theme: Theme) -> None:
    """Red stripes, for wreckage that can still be hit."""
    painter.save()
    painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
    painter.setOpacity(0.4)
    painter.setPen(QPen(theme["danger"], 3))
    for x in range(rect.left() - rect.height(), rect.right(), 11):
        painter.drawLine(x, rect.bottom(), x + rect.height(), rect.top())
    painter.restore()


def templates(
    desk: Desk, machine: Machine, width: int, height: int, abreast: int | None = None
) -> list[Node]:
    """A board for each view, sized so that all of them, or the first `abreast`, stand side by side.

    If a row would not hold them all, the two sides share a place, with a button to turn the machine round.
    """
    views = [view for view in machine.card.views if not view.dice]
    if not views:
        return []
    sides = [view for view in views if view.id in SIDES and _free_corner(view) is not None]
    shared = len(sides) == len(SIDES) and _margin(views, TOUCH, width) < LEAST_MARGIN
    if shared:
        views = [view for view in views if view not in sides or view.id == desk.side_view]
    tallest = max(len(view.grid) for view in views) + HEADROOM
    size = max(min(_square_size(views, width), int(height / tallest), LARGEST), TOUCH)
    roomy = int(OVERHANG * size) + GAP // 2
    margin = min(_margin(views[:abreast], size, width), roomy)
    if margin < LEAST_MARGIN:
        margin = roomy
    return [_kept_board(desk, machine, view, size, margin, shared and view in sides) for view in views]


def _square_size(views: list[View], width: int) -> int:
    across = sum(len(view.grid[0]) + 2 * OVERHANG for view in views)
    return int((width - GAP * len(views)) / across)


def _margin(views: list[View], size: int, width: int) -> int:
    """The room on each side of each view, were they all in one row."""
    return (width - size * sum(len(view.grid[0]) for view in views)) // (2 * len(views))


def _free_corner(view: View) -> int | None:
    """The column of a top corner that has no square, where a button can go."""
    return next((column for column in (0, len(view.grid[0]) - 1) if view.at(0, column) == MISS), None)


def _kept_board(desk: Desk, machine: Machine, view: View, size: int, margin: int, turns: bool) -> Node:
    squares = product(range(len(view.grid)), range(len(view.grid[0])))
    shades = [desk.odds.shade(view, *square) for square in squares] if desk.odds else None
    aimed = desk.aimed if desk.aimed and desk.aimed.view == view.id else None
    damage = machine.bonuses, machine.wrecked, machine.destroyed
    shows = damage, aimed, desk.location, shades, size, margin, turns
    return desk.kept((machine.id, view.id), shows, partial(_board, desk, machine, view, size, margin, turns))


def _board(desk: Desk, machine: Machine, view: View, size: int, left: int, turns: bool) -> Node:
    columns, rows = len(view.grid[0]), len(view.grid)
    top = int(HEADROOM * size)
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
        x = width - TOUCH if _free_corner(view) else 0
        parts.append(
            (Button(icon="flip", name="Show the other side", on_tap=other), (x, top - 8, TOUCH, TOUCH))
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
