"""Objective markers, for any game that has them."""

from collections.abc import Callable, Sequence

from flagboss.views.battle.seat_view import AnySeat
from flagboss.views.nodes import Button, Grid, Grow, Node, Row, Sized, Tap, Text

Give = Callable[[int, int | None], Tap]
"""Makes the tap that gives an objective to a side, or with None to nobody."""


def objective_grid(seat: AnySeat, holders: Sequence[int | None], give: Give) -> Node:
    """Each objective has a button for each side. The holder's own button gives it up."""
    return Grid((_objective(seat, number, holder, give) for number, holder in enumerate(holders)), least=290)


def _objective(seat: AnySeat, number: int, holder: int | None, give: Give) -> Node:
    buttons = (
        Button(
            seat.side_name(side),
            tone=seat.tone(side),
            solid=side == holder,
            on=side == holder,
            name=f"Objective {number + 1}: {seat.side_name(side)}",
            on_tap=give(number, None if side == holder else side),
        )
        for side in (0, 1)
    )
    pair = Row(map(Grow, buttons), gap=2, stretch=True)
    return Row(Sized(Text(str(number + 1), "heading", align="centre"), 26), Grow(pair), gap=2)
