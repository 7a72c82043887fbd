"""Objective markers, for any game that has them."""

from collections.abc import Callable, Iterator, Sequence

from flagboss.views.battle.seat_view import AnySeat
from flagboss.views.nodes import Button, Tap


def objective_buttons(
    seat: AnySeat, holders: Sequence[int | None], pass_on: Callable[[int], Tap]
) -> Iterator[Button]:
    for number, holder in enumerate(holders):
        yield Button(
            str(number + 1),
            sub="Nobody" if holder is None else seat.side_name(holder),
            tone="" if holder is None else seat.tone(holder),
            solid=holder is not None,
            lines=1,
            name=f"Objective {number + 1}",
            on_tap=pass_on(number),
        )
