"""The campaign's map: an island of uneven hexagons, the same on screen and on paper."""

from collections.abc import Sequence
from math import ceil, sqrt
from random import Random
from typing import NamedTuple

from flagboss.rules.campaign.season import Holding
from flagboss.sheets.drawing import Path, Point, Shape, Step, place
from flagboss.sheets.layout.blocks import (
    HEAVY,
    Block,
    Room,
    Strip,
    bold,
    flattened,
    height_of,
    joined,
    stack,
    text,
)

HALF_WIDTH, QUARTER_HEIGHT, MARGIN = 60, 27, 12
LABEL_WIDTH = 96
CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
"""From a land's centre, in half widths and quarter heights."""
BENDS, MOST_ACROSS = 4, 5


class Land(NamedTuple):
    border: Path
    centre: Point


class Island(NamedTuple):
    lands: list[Land]
    width: float
    height: float


def island(count: int) -> Island:
    across = min(ceil(sqrt(count * 1.5)), MOST_ACROSS)
    cells = [divmod(number, across) for number in range(count)]
    centres = [(2 * column + 1 + row % 2, 3 * row + 2) for row, column in cells]
    lands = [Land(_border(x, y), _at(x, y)) for x, y in centres]
    right, bottom = _at(max(x for x, _ in centres) + 1, centres[-1][1] + 2)
    return Island(lands, right + MARGIN, bottom + MARGIN)


def _at(x: float, y: float) -> Point:
    return MARGIN + x * HALF_WIDTH, MARGIN + y * QUARTER_HEIGHT


def _border(x: int, y: int) -> Path:
    corners = [(x + across, y + down) for across, down in CORNERS]
    points = [
        _nudged(x1 + (x2 - x1) * bend / BENDS, y1 + (y2 - y1) * bend / BENDS)
        for (x1, y1), (x2, y2) in zip(corners, [*corners[1:], corners[0]], strict=True)
        for bend in range(BENDS)
    ]
    steps: list[Step] = [("line" if number else "move", (point,)) for number, point in enumerate(points)]
    return Path((*steps, ("close", ())), "body", weight=HEAVY)


def _nudged(x: float, y: float) -> Point:
    """Seeded by the point, so that neighbours agree on their border."""
    rng, (left, top) = Random(f"{x} {y}"), _at(x, y)
    return left + rng.uniform(-5, 5), top + rng.uniform(-5, 5)


def supply_words(holding: Holding) -> str:
    return f"+{holding.territory.supply} supply" if holding.territory.supply else ""


def printed_map(holdings: Sequence[Holding]) -> Block:
    drawing = island(len(holdings))

    def block(room: Room) -> list[Strip]:
        scale = min(room.width / drawing.width, 1.1)
        left, wide = (room.width - drawing.width * scale) / 2, LABEL_WIDTH * scale
        shapes: list[Shape] = [place(land.border, left, 0, scale) for land in drawing.lands]
        for holding, (_, (x, y)) in zip(holdings, drawing.lands, strict=True):
            label = stack(
                bold(holding.territory.name, 11 * scale, 2, "centre"),
                text(
                    holding.held_by or "Unclaimed", 10, "bold" if holding.holder else "regular", 1, "centre"
                ),
                text(supply_words(holding), 8, align="centre"),
            )(room.of(wide))
            shapes += flattened(joined(label, left + x * scale - wide / 2, y * scale - height_of(label) / 2))
        return [Strip(tuple(shapes), drawing.height * scale)]

    return block
