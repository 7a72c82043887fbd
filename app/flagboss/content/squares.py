"""Changing a template's squares."""

from collections.abc import Collection, Iterable

from flagboss.content.datacards import MISS

Squares = list[list[str]]
OTHER_SIDE = {"left": "right", "right": "left"}


def squares_of(rows: Iterable[str]) -> Squares:
    return [row.split() for row in rows]


def rows_of(squares: Squares) -> list[str]:
    """In columns, for whoever opens the file."""
    widths = [max(map(len, column)) for column in zip(*squares, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in squares]


def blank(down: int, across: int) -> Squares:
    return [[MISS] * across for _ in range(down)]


def resized(squares: Squares, down: int, across: int) -> Squares:
    """It grows and shrinks at the right and at the bottom."""
    return [(row + [MISS] * across)[:across] for row in (squares + blank(down, across))[:down]]


def twin(location: str, known: Collection[str]) -> str:
    """The right arm for the left; anything with no twin is its own."""
    other = "-".join(OTHER_SIDE.get(word, word) for word in location.split("-"))
    return other if other in known else location


def mirrored(squares: Squares, known: Collection[str], swap_sides: bool) -> Squares:
    """From behind the same arm is on the other hand; from the other side it is the other arm."""
    return [[_twin_square(each, known) if swap_sides else each for each in reversed(row)] for row in squares]


def _twin_square(square: str, known: Collection[str]) -> str:
    location, colon, save = square.partition(":")
    return f"{twin(location, known)}{colon}{save}"
