"""A roster for games whose sides are small enough to list as they come."""

from collections.abc import Mapping

from flagboss.views.battle.frame import Frame
from flagboss.views.battle.seat_view import AnySeat
from flagboss.views.nodes import Column, Grid, Node, Panel, Text, Tile

TILE, SLIM_TILE = 130, 104
"""The least widths. Two slim tiles fit across the roster of a low window."""


def plain_roster(
    seat: AnySeat, sides: Mapping[int, list[Tile]], first: int | None = None
) -> tuple[Node, Node]:
    """Nothing pinned, then each side in a frame of its colour. A flag marks the side that goes `first`."""
    least = SLIM_TILE if Frame(seat.viewport).low else TILE
    frames = (
        Panel(
            Text(seat.side_name(side), "strong", seat.tone(side), 1, icon="flag" if side == first else ""),
            Grid(tiles, least=least, gap=2),
            fill="ground",
            edge=seat.tone(side),
            pad=6,
            gap=4,
        )
        for side, tiles in sides.items()
        if tiles
    )
    return Column(), Column(frames, gap=4)
