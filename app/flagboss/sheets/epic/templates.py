"""Hit templates over their silhouettes, and fire arcs."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from flagboss.content.model.datacards import MISS, Datacard, View
from flagboss.content.model.source_marks import common_mark
from flagboss.sheets.art import as_fitted
from flagboss.sheets.art.pen import steps
from flagboss.sheets.art.silhouettes import HEADROOM, OVERHANG
from flagboss.sheets.drawing import NONE, Box, Ellipse, Path, Shape, Text, line, placed, reweighted
from flagboss.sheets.epic.location_tables import location_tables
from flagboss.sheets.epic.subject import Subject
from flagboss.sheets.layout.blocks import (
    RULE,
    Block,
    Moved,
    Room,
    Share,
    Strip,
    beside,
    bold,
    drawn,
    grid,
    height_of,
    joined,
    stack,
    text,
)
from flagboss.sheets.layout.forms import TICK, cross, heading, width_of

SMALLEST_SQUARE, BIGGEST_SQUARE = 26, 36
TALLEST_TEMPLATE = 300
TALLEST_ROW = 128
"""Of a creature's templates, which take two rows, so that the card still fits on one page."""
SAVE_SIZE = 8
PENCIL_ROOM = TICK + 1
GRID_WEIGHT, ART_WEIGHT = 1.5, 0.2
SMALLEST_DETAIL = 1.3
"""The radius, in points, below which a rivet is only a speck that could pass for a pencil mark."""
AIM = (
    "Pick a square; one aim die may shift the hit up or down, the other left or right. "
    "Off the squares is a miss.†"
)


def hit_templates(subject: Subject) -> Block:
    card, squared = subject.card, [view for view in subject.card.views if not view.dice]
    if not squared:
        return location_tables(subject)

    def block(room: Room) -> list[Strip]:
        rows: list[list[View]] = [[]]
        for view in squared:
            if rows[-1] and _squares_across([*rows[-1], view]) * SMALLEST_SQUARE > room.width:
                rows.append([])
            rows[-1].append(view)
        height = TALLEST_ROW if len(rows) > 1 and card.wounds else TALLEST_TEMPLATE
        return stack(*(_row(subject, views, height) for views in rows), gap=4)(room)

    return stack(
        heading(_title(card), AIM),
        block,
        location_tables(subject),
        text(_lost_locations(card), align="centre"),
    )


def _title(card: Datacard) -> str:
    hits, saves = _views_mark(card), card.mark("locations")
    if any(view.save is not None for view in card.views):
        return f"Hits and criticals{hits}"
    return f"Hits and saves{hits}" if hits == saves else f"Hits{hits} and saves{saves}"


def _views_mark(card: Datacard) -> str:
    return common_mark(view.name + card.view_mark(view) for view in card.views if not view.dice)


def _squares_across(views: list[View]) -> float:
    return sum(len(view.grid[0]) + 2 * OVERHANG for view in views)


def _row(subject: Subject, views: list[View], height: float) -> Block:
    def block(room: Room) -> list[Strip]:
        tallest = max(len(view.grid) for view in views) + HEADROOM
        side = min(room.width / _squares_across(views), BIGGEST_SQUARE, height / tallest)
        columns = ((Share(_squares_across([view])), _template(subject, view, side)) for view in views)
        return beside(*columns, gap=0)(room)

    return block


def _template(subject: Subject, view: View, side: float) -> Block:
    def block(room: Room) -> list[Strip]:
        left, top = (room.width - len(view.grid[0]) * side) / 2, HEADROOM * side
        weapons = subject.machine.spec.fit.weapons if subject.machine else None
        art = _faint(placed(as_fitted(subject.card, view, weapons), left, top, side))
        squares = [
            shape
            for row, locations in enumerate(view.grid)
            for column, location in enumerate(locations)
            if location != MISS
            for shape in _square(
                subject, view, row, column, Box(left + column * side, top + row * side, side, side), room
            )
        ]
        # Outlines last, so that no label's white plate nicks a neighbour's edge.
        squares.sort(key=lambda shape: isinstance(shape, Box) and not shape.fill)
        return [Strip((*art, *squares), top + len(view.grid) * side + 1.5)]

    mark = "" if _views_mark(subject.card) else subject.card.view_mark(view)
    return stack(block, bold(view.caption.upper() + mark, lines=1, align="centre"))


def _faint(art: tuple[Shape, ...]) -> tuple[Shape, ...]:
    """In hairlines and without its rivets, so that the grid stands out from it."""
    bold_enough = (each for each in art if not isinstance(each, Ellipse) or each.rx >= SMALLEST_DETAIL)
    return tuple(_in_hairline(shape) for shape in reweighted(bold_enough, 0) if not isinstance(shape, Text))


def _in_hairline(shape: Path | Box | Ellipse) -> Shape:
    if shape.stroke != "ink":
        return shape
    # Only a pipe has any weight left: its bore, which needs a line along each side.
    weight = shape.weight + 2 * ART_WEIGHT if shape.weight else ART_WEIGHT
    return replace(shape, weight=weight, fill="paper" if shape.fill else NONE)


def _square(
    subject: Subject, view: View, row: int, column: int, area: Box, room: Room
) -> Iterator[Shape | Moved]:
    location_id, machine = view.at(row, column), subject.machine
    armour = subject.armour_at(view, row, column)
    # A corner clear of the drawing, as big as a tick box, for a pencil mark.
    yield Box(area.x + area.width - PENCIL_ROOM, area.y, PENCIL_ROOM, PENCIL_ROOM, fill="paper", stroke=NONE)
    if machine and not machine.has(location_id):
        yield Box(area.x, area.y, area.width, area.height, fill="paper", stroke=NONE)
        if location_id in machine.wrecked:
            # The cross is small and in the corner if the square can still be hit.
            side = area.width * (0.26 if armour else 0.44)
            left = area.width - side - 2.5 if armour else (area.width - side) / 2
            yield from cross(area.x + left, area.y + 3, side)
    name = armour.location.short if armour else "miss"
    yield from _label(name, area, room, in_corner=False)
    if armour:
        yield from _label(f"{armour.printed}+", area, room, in_corner=True)
    yield Box(area.x, area.y, area.width, area.height, weight=GRID_WEIGHT)


def _label(label: str, area: Box, room: Room, in_corner: bool) -> Iterator[Shape | Moved]:
    """Words on a white plate: in a square's top left corner, or else along its bottom."""
    inside = room.of(area.width - 1.6)
    words = bold(label, SAVE_SIZE, lines=1) if in_corner else bold(label, lines=1, align="centre")
    lines = words(inside)
    wide, tall = width_of(inside, words) + 1.6, height_of(lines)
    indent = GRID_WEIGHT / 2 if in_corner else 0
    left = area.x + indent if in_corner else area.x + (area.width - wide) / 2
    top = area.y + 0.7 if in_corner else area.y + area.height - tall - 0.7
    yield Box(left, top, wide, tall, 1.5, "paper", NONE)
    yield from joined(lines, area.x + 0.8 + indent, top)


def _lost_locations(card: Datacard) -> str:
    """What a hit on a destroyed location counts as."""
    if not card.wreckage:
        return "A hit on a lost location or an empty mount is a miss."
    return (
        "A hit on a lost weapon or head, or on an empty mount, is a miss. "
        f"Any other lost location counts as {card.location(card.wreckage).name}, with the square’s own save."
    )


def fire_arcs(subject: Subject) -> Block:
    arcs: dict[str, list[str]] = {}
    for mount in subject.card.mounts:
        arcs.setdefault(mount.arc, []).append(subject.short_name(mount))
    dials = [
        beside(
            (25, drawn(_dial(arc), 25)), (Share(), stack(bold(arc, lines=1), text(", ".join(names)))), gap=3
        )
        for arc, names in arcs.items()
    ]
    return stack(heading(f"Fire arcs{subject.card.mark('mounts')}", "forward is up"), grid(dials, 2, gap=3))


def _dial(arc: str) -> tuple[Shape, ...]:
    """A circle with rays across the part that a weapon covers; none for an arc that is only words."""
    radius, centre = 11.5, 12
    found = re.match(r"\d{1,3}", arc)
    unnumbered = 360 if "all" in arc.lower() else 0
    degrees = min(int(found[0]), 360) if found else unnumbered
    middle = next((turn for word, turn in (("right", 90), ("left", -90), ("rear", 180)) if word in arc), 0)
    shapes: list[Shape] = [Ellipse(centre, centre, radius, radius, weight=0.3)]
    if degrees:
        turns = (math.radians(middle - degrees / 2 + degrees * n / 24) for n in range(25))
        rim = [(centre + radius * math.sin(turn), centre - radius * math.cos(turn)) for turn in turns]
        hub = [(centre, centre)] if degrees < 360 else []
        shapes += [line((centre, centre), point, weight=0.3) for point in rim[:: max(720 // degrees, 1)]]
        shapes.append(line(*hub, *rim, *hub, weight=1.1))
    return (*shapes, Path(steps("M 12 7.5 L 15.4 15.4 12 13.8 8.6 15.4 Z"), "paper", weight=RULE))
