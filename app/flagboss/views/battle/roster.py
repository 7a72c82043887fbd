"""A roster for games whose sides are small enough to list as they come."""

from collections.abc import Mapping

from flagboss.views.battle.seat_view import AnySeat
from flagboss.views.nodes import Column, Grid, Node, Panel, Text, Tile


def plain_roster(
    seat: AnySeat, sides: Mapping[int, list[Tile]], first: int | None = None
) -> tuple[Node, Node]:
    """Nothing pinned, then each side in a frame of its colour. A flag marks the side that goes `first`."""
    frames = (
        Panel(
            Text(seat.side_name(side), "strong", seat.tone(side), 1, icon="flag" if side == first else ""),
            Grid(tiles, least=130, gap=2),
            fill="ground",
            edge=seat.tone(side),
            pad=6,
            gap=4,
        )
        for side, tiles in sides.items()
        if tiles
    )
    return Column(), Column(frames, gap=4)
