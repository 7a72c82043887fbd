"""The drawing that lies under a hit template."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Protocol

from flagboss.content.model.datacards import MISS, Datacard, View
from flagboss.memo import memoised
from flagboss.sheets.art.bio_titans import BIO_TITANS
from flagboss.sheets.art.gargant_parts import WEIGHT
from flagboss.sheets.art.gargants import GARGANTS, SQUARE, Arms
from flagboss.sheets.art.pen import Drawing, Pen
from flagboss.sheets.art.praetorians import PRAETORIANS
from flagboss.sheets.art.slender_titan import SLENDER, SlenderTitan
from flagboss.sheets.art.stand_in_gargants import FEWEST_ROWS, STAND_INS
from flagboss.sheets.art.titans import TITANS
from flagboss.sheets.drawing import placed, stretched

OVERHANG = 0.3
HEADROOM = 0.5
ELBOWS, BANNER = 0.26, 0.46
"""How far a Gargant is drawn beside and above its squares."""


class Figure(Protocol):
    """A machine that can be drawn from each side."""

    def squares(self, view_id: str) -> tuple[int, int] | None:
        """The rows and columns that a view is drawn for."""

    def draw(self, view_id: str, fitted: Arms) -> Iterable[Drawing]:
        """Its layers from back to front, about its middle, in hundredths of a square."""


FIGURES: Mapping[str, Figure] = {**GARGANTS, **TITANS, **BIO_TITANS, **PRAETORIANS, SLENDER: SlenderTitan()}


def silhouette(figure: str, view: View) -> Drawing:
    """Draws a machine behind its hit template.

    In hit squares from the template's top left. It may overhang by `OVERHANG`, or `HEADROOM` above.
    """
    return sum(_layers(figure, view.id, view.grid, ()), ())


def as_fitted(card: Datacard, view: View, weapons: Mapping[str, str] | None) -> Drawing:
    """Draws a machine with these weapons, by mount, and the rest empty. With None, any of its kind."""
    return sum(layers(card, view, weapons), ())


def layers(card: Datacard, view: View, weapons: Mapping[str, str] | None) -> tuple[Drawing, ...]:
    """`as_fitted`, from back to front. In a front view, a change of weapon changes one small layer."""
    mounts = () if weapons is None else tuple((each.id, weapons.get(each.id, "")) for each in card.mounts)
    return _layers(card.figure, view.id, view.grid, mounts)


@lru_cache(maxsize=64)
def _layers(
    figure: str, view_id: str, grid: tuple[tuple[str, ...], ...], weapons: tuple[tuple[str, str], ...]
) -> tuple[Drawing, ...]:
    view = View.model_construct(id=view_id, name="", rows=tuple(map(" ".join, grid)))
    drawing = _figure(figure, view)
    if drawing and (drawn_for := drawing.squares(view_id)):
        drawn = enumerate(drawing.draw(view_id, dict(weapons)))
        return tuple(_in_squares(nth, *drawn_for, view, layer) for nth, layer in drawn)
    return (placed(_plated(view), scale=1 / SQUARE),)


@memoised
def _in_squares(nth: int, rows: int, columns: int, view: View, layer: Drawing) -> Drawing:
    """A layer that has not changed is the same object as before, and so is quick to compare."""
    return _fitted(placed(layer, columns / 2, 0, 1 / SQUARE, view.id == "right"), rows, columns, view)


def _figure(figure: str, view: View) -> Figure | None:
    """The drawing that suits the squares.

    An old battle's card does not say that it is a stand-in, but its shape does: it is tall, and its
    feet leave gaps in the lowest row.
    """
    rows, columns = _hit_area(view)
    on_legs = any(view.at(rows[-1], column) == MISS for column in columns)
    if figure in STAND_INS and on_legs and len(rows) >= FEWEST_ROWS:
        return STAND_INS[figure]
    return FIGURES.get(figure)


def _hit_area(view: View) -> tuple[range, range]:
    """The rows and columns inside any border of misses."""
    hit = [(r, c) for r, row in enumerate(view.grid) for c, location in enumerate(row) if location != MISS]
    downs, acrosses = zip(*hit or [(0, 0), (len(view.grid) - 1, len(view.grid[0]) - 1)], strict=True)
    return range(min(downs), max(downs) + 1), range(min(acrosses), max(acrosses) + 1)


def _fitted(drawing: Drawing, rows: int, columns: int, view: View) -> Drawing:
    """Stretch a drawing over the squares that can be hit. The overhang never grows."""
    downs, acrosses = _hit_area(view)
    top, left = downs.start, acrosses.start
    across = (len(acrosses) + 2 * ELBOWS) / (columns + 2 * ELBOWS)
    down = (len(downs) + BANNER) / (rows + BANNER)
    if (left, top, across, down) == (0, 0, 1, 1):
        return drawing
    return stretched(drawing, left + ELBOWS * (across - 1), top + BANNER * (down - 1), across, down)


def _plated(view: View) -> Drawing:
    """Draws any machine as a frame through its squares, with a plate for each run of one location."""
    frame, armour = Pen(WEIGHT), Pen(WEIGHT)
    covered: set[tuple[int, int]] = set()
    for row, squares in enumerate(view.grid):
        for column, location in enumerate(squares):
            if location == MISS:
                continue
            x, y = column * SQUARE, row * SQUARE
            for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
                # A slanting strut only where nothing square-on would join the two.
                alone = view.at(row + down, column) == view.at(row, column + across) == MISS
                if view.at(row + down, column + across) != MISS and (alone or not (down and across)):
                    frame.pipe(
                        f"M {x + 50} {y + 50} L {x + 50 + across * SQUARE} {y + 50 + down * SQUARE}", 40
                    )
            if (row, column) not in covered:
                tall, wide = _extent(view, row, column, covered)
                covered |= {(row + r, column + c) for r in range(tall) for c in range(wide)}
                armour.add(_plate(location, wide * SQUARE, tall * SQUARE), x, y)
    return frame.drawing + armour.drawing


def _extent(view: View, row: int, column: int, covered: set[tuple[int, int]]) -> tuple[int, int]:
    def same(down: int, across: int) -> bool:
        square = (row + down, column + across)
        return square not in covered and view.at(*square) == view.at(row, column)

    wide = tall = 1
    while same(0, wide):
        wide += 1
    while all(same(tall, across) for across in range(wide)):
        tall += 1
    return tall, wide


def _plate(location: str, width: float, height: float) -> Drawing:
    pen = Pen(WEIGHT)
    right, bottom, middle = width - 4, height - 4, width / 2
    corners = f"22 4 {right - 18} 4 {right} 22 {right} {bottom - 18} {right - 18} {bottom} 22 {bottom}"
    pen.shape(f"M {corners} 4 {bottom - 18} 4 22 Z", "body" if width * height > SQUARE**2 else "plate")
    for y in (14, height - 14):
        pen.rivets((26, y), (width - 26, y), int(width // 30))

    def named(*words: str) -> bool:
        return any(word in location for word in words)

    if named("head", "bridge", "cockpit"):
        pen.shape(
            f"M {middle - 34} 32 L {middle} 42 {middle + 34} 32 {middle + 26} 52 {middle - 26} 52 Z", "accent"
        )
        pen.line(" ".join(f"M {middle + x} 62 L {middle + x} 76" for x in (-12, 0, 12)), 1.4)
    elif named("arm", "weapon", "gun", "turret", "annon", "belly"):
        pen.disc(middle, height - 50, 26, "body")
        pen.disc(middle, height - 50, 15, "dark")
    elif named("foot", "leg", "track"):
        pen.teeth((12, bottom), (width - 12, bottom), int(width // 33), 22)
    elif named("reactor", "boiler", "generator"):
        pen.cog(middle, height / 2, 28, 8, "accent")
    else:
        pen.line(
            " ".join(
                f"M {middle - 18} {height / 2 + y} L {middle + 18} {height / 2 + y}" for y in (-11, 0, 11)
            )
        )
    return pen.drawing
