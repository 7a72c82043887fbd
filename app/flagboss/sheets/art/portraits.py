"""The picture of one war machine, with its own head, weapons and cars, for wherever it is named."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flagboss.content.model.datacards import Datacard
from flagboss.sheets.art.machines import PICTURE_SIZE, picture
from flagboss.sheets.art.silhouettes import HEADROOM, OVERHANG, as_fitted
from flagboss.sheets.drawing import Shape, placed

LONGEST_ROW = 3
"""A longer train goes on in the row below, or it would be too thin a picture to make out."""


class Portrait(NamedTuple):
    shapes: tuple[Shape, ...]
    bounds: tuple[float, float, float, float]
    """The x, y, width and height that the shapes lie in."""


def portrait_of(card: Datacard, weapons: Mapping[str, str] | None, cars: Sequence[str] = ()) -> Portrait:
    """From the front, in hit squares, if it has a template; otherwise from the side.

    `weapons` are by mount. With None, it is any machine of its kind.
    """
    if not card.views:
        return _train([card.unit, *cars])
    front = card.views[0]
    across, down = len(front.grid[0]) + 2 * OVERHANG, len(front.grid) + HEADROOM + OVERHANG / 2
    return Portrait(as_fitted(card, front, weapons), (-OVERHANG, -HEADROOM, across, down))


def _train(units: Sequence[str]) -> Portrait:
    width, height = PICTURE_SIZE
    rows = -(-len(units) // LONGEST_ROW)
    across = -(-len(units) // rows)
    shapes: list[Shape] = []
    for place, unit in enumerate(units):
        row, column = divmod(place, across)
        shapes += placed(picture(unit), column * width, row * height)
    return Portrait(tuple(shapes), (0, 0, across * width, rows * height))
