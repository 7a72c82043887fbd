"""Objective markers, for any game that has them."""

from collections.abc import Callable, Iterator, Sequence

from flagboss.ui.kit import Button
from flagboss.ui.table.desk import AnyDesk, Tap


def objective_buttons(
    desk: AnyDesk, holders: Sequence[int | None], pass_on: Callable[[int], Tap]
) -> Iterator[Button]:
    for number, holder in enumerate(holders):
        yield Button(
            str(number + 1),
            sub="Nobody" if holder is None else desk.side_name(holder),
            tone="" if holder is None else desk.tone(holder),
            solid=holder is not None,
            lines=1,
            name=f"Objective {number + 1}",
            on_tap=pass_on(number),
        )
