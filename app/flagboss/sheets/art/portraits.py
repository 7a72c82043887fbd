"""The picture of one war machine, with its own head, weapons and cars, for wherever it is named."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice, zip_longest
from typing import NamedTuple

from flagboss.content.model.datacards import Datacard
from flagboss.content.model.library import Content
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
        return _train((card.unit, *cars))
    front = card.views[0]
    across, down = len(front.grid[0]) + 2 * OVERHANG, len(front.grid) + HEADROOM + OVERHANG / 2
    return Portrait(as_fitted(card, front, weapons), (-OVERHANG, -HEADROOM, across, down))


def fit_by_names(
    content: Content, card: Datacard, names: Sequence[str], mounts: Sequence[str] = ()
) -> tuple[dict[str, str], list[str]]:
    """The weapons by mount, and the cars, of a machine whose record has only their names.

    A weapon that `mounts` does not place goes on the first free mount that can take it.
    """
    weapons: dict[str, str] = {}
    for name, known in zip_longest(names, mounts):
        places = (
            (mount.id, option.weapon)
            for mount in card.mounts
            for option in mount.options
            if mount.id not in weapons
            and known in (None, mount.id)
            and content.weapons[option.weapon].name == name
        )
        weapons.update(islice(places, 1))
    cars = {content.units[car.unit].name: car.unit for car in card.cars}
    return weapons, [cars[name] for name in names if name in cars]


@lru_cache(32)
def _train(units: tuple[str, ...]) -> Portrait:
    width, height = PICTURE_SIZE
    rows = -(-len(units) // LONGEST_ROW)
    across = -(-len(units) // rows)
    shapes: list[Shape] = []
    for place, unit in enumerate(units):
        row, column = divmod(place, across)
        shapes += placed(picture(unit), column * width, row * height)
    return Portrait(tuple(shapes), (0, 0, across * width, rows * height))
