"""Changing the squares of a template, or the bands of a location table."""

from collections.abc import Callable, Collection

from flagboss.content.loading.card_file import Entry
from flagboss.content.model.datacards import MISS, location_of, own_save

Squares = list[list[str]]
Spot = tuple[int, int]
"""A row and a column."""
OTHER_SIDE = {"left": "right", "right": "left"}


def squares_of(view: Entry) -> Squares:
    """A view's squares as they are written, such as "hull:4". A location table has one to a row."""
    return [row.split()[-1:] if view.get("dice") else row.split() for row in view["rows"]]


def ranges_of(view: Entry) -> list[str]:
    """Of a location table's bands."""
    return [row.rstrip().rpartition(" ")[0] for row in view["rows"]]


def rows_for(view: Entry, squares: Squares) -> list[str]:
    """The view's rows with these squares in them. A location table keeps its ranges."""
    if not view.get("dice"):
        return rows_of(squares)
    return [f"{printed} {square}" for printed, (square,) in zip(ranges_of(view), squares, strict=True)]


def rows_of(squares: Squares) -> list[str]:
    """The squares as rows of text, lined up in columns for whoever opens the file."""
    widths = [max(map(len, column)) for column in zip(*squares, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in squares]


def replaced(view: Entry, change: Callable[[str], str]) -> Entry:
    """The view with `change` made to each square. If that alters none, even its spacing stays."""
    old = squares_of(view)
    new = [list(map(change, row)) for row in old]
    return view if new == old else view | {"rows": rows_for(view, new)}


def usual_save(location: Entry, view_id: str) -> int:
    """Of each of its squares in that view that has none of its own."""
    rear = location.get("rear_save") if view_id == "rear" else None
    return int(rear or location["save"])


def save_of(square: str, location: Entry, view_id: str) -> int:
    own = own_save(square)
    return usual_save(location, view_id) if own is None else own


def with_save(location: Entry, view_id: str, save: int) -> str:
    """A square of that location. It has a save of its own only if that is not the usual one."""
    return location["id"] if save == usual_save(location, view_id) else f"{location['id']}:{save}"


def blank(down: int, across: int) -> Squares:
    return [[MISS] * across for _ in range(down)]


def resized(squares: Squares, down: int, across: int) -> Squares:
    """The squares, grown or shrunk at the right and at the bottom."""
    return [(row + [MISS] * across)[:across] for row in (squares + blank(down, across))[:down]]


def following(squares: Squares, spot: Spot, left_half: bool) -> Spot | None:
    """The next square in reading order, if there is one. The left half takes in the middle column."""
    row, column = spot
    across = (len(squares[0]) + 1) // 2 if left_half else len(squares[0])
    if column + 1 < across:
        return row, column + 1
    return (row + 1, 0) if row + 1 < len(squares) else None


def twin(location: str, known: Collection[str]) -> str:
    """The right arm for the left; anything with no twin is its own."""
    other = "-".join(OTHER_SIDE.get(word, word) for word in location.split("-"))
    return other if other in known else location


def twin_square(square: str, known: Collection[str]) -> str:
    """The same square for the location's twin on the other side. It keeps a save of its own."""
    location = location_of(square)
    return twin(location, known) + square.removeprefix(location)


def mirrored(squares: Squares, known: Collection[str], swap_sides: bool) -> Squares:
    """The squares, flipped from left to right.

    From behind the same arm is on the other hand; from the other side it is the other arm.
    """
    return [[twin_square(each, known) if swap_sides else each for each in reversed(row)] for row in squares]
