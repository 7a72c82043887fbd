"""The dice that fell last, and whose are next, for those who watch or wait."""

from collections.abc import Iterator

from flagboss.rules.core.events import Rolled
from flagboss.views.battle.seat_view import AnySeat
from flagboss.views.nodes import Column, Flow, Node, Text, thrown

DIE_SIZES = {4: 60, 10: 48, 21: 34}
"""For up to so many dice. Any more are told by their result alone."""


def last_roll(seat: AnySeat, largest_die: int = DIE_SIZES[4]) -> Node | None:
    roll = next(_rolls(seat), None)
    if not roll:
        return None
    size = next((size for most, size in DIE_SIZES.items() if len(roll.faces) <= most), 0)
    dice = [thrown(roll.kind, face, min(size, largest_die)) for face in roll.faces if size]
    told_by_its_die = bool(dice) and roll.result == str(roll.faces[0])
    return Column(
        Text(roll.title, "heading", seat.tone(roll.by), 2),
        Flow(dice, not told_by_its_die and Text(roll.result, "title", lines=2), gap=6),
        gap=6,
    )


def _rolls(seat: AnySeat) -> Iterator[Rolled]:
    """The newest first."""
    for number in reversed(range(seat.sight.cursor)):
        yield from (each for each in reversed(seat.sight.step(number).events) if isinstance(each, Rolled))


def waiting_for(seat: AnySeat) -> Node | None:
    """Names the side that is being asked, unless it is this seat's."""
    if (side := seat.sight.waiting_for) is None:
        return None
    return Text(f"Waiting for {seat.side_name(side)}", "strong", seat.tone(side), 2, icon="dice")
