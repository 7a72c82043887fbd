"""A machine's hit templates, as squares over its silhouette."""

from itertools import product
from typing import NamedTuple

from flagboss.content.model.datacards import MISS, View
from flagboss.memo import memoised
from flagboss.rules.epic.battle.state import Machine
from flagboss.rules.epic.shooting.attack import Target
from flagboss.sheets.art import as_fitted
from flagboss.sheets.art.silhouettes import HEADROOM, OVERHANG
from flagboss.views.battle.taps import Point, look
from flagboss.views.epic.seat_view import EpicView, without_tracks
from flagboss.views.nodes import GAP, TOUCH, Board, Box, Button, Drawing, HitSquare, Node, Text
from flagboss.views.viewport import Viewport

LEAST_MARGIN = 7
"""The pixels beside a view when room is short: enough for a Gargant's feet."""
LARGEST = 76
SIDES = ("left", "right")


class _Sizes(NamedTuple):
    square: int
    margin: int
    caption: int


def templates(
    seat: EpicView, machine: Machine, viewport: Viewport, abreast: int | None = None
) -> list[Board]:
    """A board for each view, sized so that all of them, or the first `abreast`, stand side by side.

    If a row would not hold them all, the two sides share a place, with a button to turn the machine round.
    """
    views, width = [view for view in machine.card.views if not view.dice], viewport.width
    if not views:
        return []
    sides = [view for view in views if view.id in SIDES and _free_corner(view) is not None]
    shared = len(sides) == len(SIDES) and _margin(views, TOUCH, width) < LEAST_MARGIN
    if shared:
        views = [view for view in views if view not in sides or view.id == seat.side_view]
    tallest = max(len(view.grid) for view in views) + HEADROOM
    size = max(min(_square_size(views, width), int(viewport.height / tallest), LARGEST), TOUCH)
    roomy = int(OVERHANG * size) + GAP // 2
    margin = min(_margin(views[:abreast], size, width), roomy)
    if margin < LEAST_MARGIN:
        margin = roomy
    sizes = _Sizes(size, margin, viewport.line_height("label"))
    return [_template(seat, machine, view, sizes, shared and view in sides) for view in views]


def _square_size(views: list[View], width: int) -> int:
    across = sum(len(view.grid[0]) + 2 * OVERHANG for view in views)
    return int((width - GAP * len(views)) / across)


def _margin(views: list[View], size: int, width: int) -> int:
    """The room on each side of each view, were they all in one row."""
    return (width - size * sum(len(view.grid[0]) for view in views)) // (2 * len(views))


def _free_corner(view: View) -> int | None:
    """The column of a top corner that has no square, where a button can go."""
    return next((column for column in (0, len(view.grid[0]) - 1) if view.at(0, column) == MISS), None)


class _Marking(NamedTuple):
    """What the seat adds to a template."""

    tone: str
    aimed: Target | None
    location: tuple[str, str] | None
    shades: dict[tuple[int, int], tuple[str, float]]


def _template(seat: EpicView, machine: Machine, view: View, sizes: _Sizes, turns: bool) -> Board:
    squares = product(range(len(view.grid)), range(len(view.grid[0])))
    shades = {square: seat.odds.shade(view, *square) for square in squares} if seat.odds else {}
    aimed = seat.aimed if seat.aimed and seat.aimed.view == view.id else None
    marking = _Marking(seat.tone_of(machine), aimed, seat.location, shades)
    return _board((machine.id, view.id), without_tracks(machine), view, sizes, marking, turns)


@memoised
def _board(
    key: tuple[str, str], machine: Machine, view: View, sizes: _Sizes, marking: _Marking, turns: bool
) -> Board:
    size, left, tall = sizes
    columns, rows = len(view.grid[0]), len(view.grid)
    top = int(HEADROOM * size)
    width, height = columns * size + 2 * left, rows * size + top
    bounds = (-left / size, -top / size, width / size, height / size + 0.1)
    tone = "quiet" if machine.destroyed else marking.tone
    caption = Text(view.caption + machine.card.view_mark(view), "label", "quiet", 1, "centre")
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
                parts.append((_square(marking, machine, view, row, column), box))
    if turns:
        other = look(side_view=SIDES[1] if view.id == SIDES[0] else SIDES[0])
        x = width - TOUCH if _free_corner(view) else 0
        parts.append(
            (Button(icon="flip", name="Show the other side", on_tap=other), (x, top - 8, TOUCH, TOUCH))
        )
    return Board(width, height + 4 + tall, parts)


def _square(marking: _Marking, machine: Machine, view: View, row: int, column: int) -> HitSquare:
    location = machine.card.location(view.at(row, column))
    target = Target(machine.id, 0, view.id, row, column)
    armour = machine.armour_at(view.id, row, column)
    struck = armour.location if armour else location
    return HitSquare(
        struck.short,
        f"{armour.printed}+" if armour else "",
        machine.bonus(struck.id),
        location.id in machine.wrecked,
        marking.aimed == target or marking.location == (machine.id, location.id),
        *marking.shades.get((row, column), ("", 0)),
        name=f"{view.name}, {location.name}, row {row + 1} column {column + 1}",
        on_tap=Point(target),
    )
