"""What a game tells a television about its battle. `television.py` lays it out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from flagboss.views.nodes import Node, Tile


class Exhibit(NamedTuple):
    """A unit on show."""

    tile: Tile
    picture: Callable[[int, int], Node] | None = None
    """Given the width and the height that it may take."""
    span: int = 1
    """How many places it takes in a row."""


class Standing(NamedTuple):
    score: int
    units: Sequence[Exhibit]
    note: str = ""
    """One line about the rest of the army."""


class Scoreboard(NamedTuple):
    turn: str
    phase: str
    counting: str
    """What the scores count, or what wins."""
    sides: Sequence[Standing]
