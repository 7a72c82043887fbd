"""The story: the last few lines beside the tray, and the whole log."""

from collections.abc import Iterator, Sequence
from typing import Any

from flagboss.memo import memoised
from flagboss.rules.core.events import Rolled, Said
from flagboss.rules.core.steps import Step
from flagboss.views.battle.seat_view import AnySeat, Mending
from flagboss.views.battle.sight import Sides, Sight
from flagboss.views.battle.taps import look
from flagboss.views.nodes import Button, Column, Flow, Grow, Node, Row, Text, thrown

CLOSE_LOG = look(log_open=False, moment=None)
RECENT = 14
MOST_DICE_SHOWN = 30
MOST_EVENTS = 200
"""Of one step, in the story. The log has them all."""


def recent(seat: AnySeat) -> Node:
    """The procedure under way or just done, with enough before it to fill the pane."""
    return _recent(seat.sight.sides, seat.sight, seat.step)


@memoised
def _recent(sides: Sides, sight: Sight[Any], end: int) -> Node:
    lines: list[Node] = []
    run = sight.step(end - 1).run if end else None
    for step in map(sight.step, reversed(range(end))):
        fresh = step.run == run
        if len(lines) >= (RECENT * 4 if fresh else RECENT // 2):
            break
        lines[:0] = _lines(step, fresh)
    return Column(lines or Text("What happens is told here.", "small", "quiet"), gap=2)


def _lines(step: Step, fresh: bool) -> Iterator[Node]:
    for event in step.events[-MOST_EVENTS:]:
        if isinstance(event, Said):
            tone = "quiet" if not fresh else "accent" if event.weight else "ink"
            yield Text(event.text, "compact" if event.weight else "small", tone)
        elif isinstance(event, Rolled) and fresh:
            dice = (thrown(event.kind, face, 20) for face in event.faces[:MOST_DICE_SHOWN])
            yield Flow(Text(f"{event.title} → {event.result}", "small", "quiet"), dice, gap=2)


def log_tools(seat: AnySeat) -> Node:
    unit = seat.subject()
    only = Button(
        f"Only {unit[1]}" if unit else "Pick a unit to filter",
        on=seat.log_filtered and bool(unit),
        enabled=bool(unit),
        lines=1,
        name="Only this unit",
        on_tap=look(log_filtered=not seat.log_filtered),
    )
    close = Button(icon="close", flat=True, name="Close the log", on_tap=CLOSE_LOG)
    return Row(Text("Log", "title"), Grow(only), close)


def log(seat: AnySeat) -> Node:
    """Newest first. A tap on an entry shows the table as it stood then, and its pencil mends it."""
    sight, unit = seat.sight, seat.subject()
    only = unit[0] if seat.log_filtered and unit else ""
    entries: list[Node] = []
    number = sight.cursor
    while number and len(entries) < seat.log_length:
        steps = [sight.step(number := number - 1)]
        while number and (before := sight.step(number - 1)).run == steps[0].run:
            number -= 1
            steps.insert(0, before)
        entries += _entry(seat, steps, number, only)
    earlier = number and Button("Earlier", icon="down", on_tap=look(log_length=seat.log_length + 40))
    undone = map(sight.step, range(sight.cursor, sight.length))
    rolls = [roll for step in undone for roll in step.app_rolls]
    return Column(rolls and _undone(rolls), entries or Text("Nothing yet.", tone="quiet"), earlier, gap=4)


def _undone(rolls: Sequence[str]) -> Node:
    return Text("Undone, but seen: " + "; ".join(rolls), "small", "fire", icon="undo")


def _entry(seat: AnySeat, steps: Sequence[Step], first: int, only: str) -> Iterator[Node]:
    told = [
        event
        for step in steps
        for event in step.events
        if isinstance(event, Rolled | Said)
        if not only or only in event.about or getattr(event, "weight", "") == "heading"
    ]
    lines = [_line(seat, event) for event in told]
    if lines:
        weights = {getattr(event, "weight", "") for event in told}
        end, is_mend = first + len(steps), steps[0].run == first and not steps[0].action
        entry = Button(
            lines[0],
            sub="\n".join(lines[1:]),
            icon="pencil"
            if is_mend
            else "flag"
            if "heading" in weights
            else "star"
            if "key" in weights
            else "",
            tone="accent",
            flat="heading" in weights and len(lines) == 1,
            on=seat.moment is not None and first < seat.moment <= end,
            left=True,
            lines=0,
            name=f"Look back: {lines[0]}",
            on_tap=look(moment=end),
        )
        mending = Mending(steps[0].run, seat.showing)
        mend = look(mending=mending, moment=None, log_open=False)
        pencil = Button(icon="pencil", under="Mend", flat=True, name=f"Mend: {lines[0]}", on_tap=mend)
        yield Row(Grow(entry), pencil, gap=2, top=True) if seat.sight.sides and not is_mend else entry
    if rolls := [roll for step in steps for roll in step.undone]:
        yield _undone(rolls)


def _line(seat: AnySeat, event: Said | Rolled) -> str:
    if isinstance(event, Said):
        return event.text
    faces = f" [{' '.join(map(str, event.faces))}]" if len(event.faces) > 1 else ""
    roller = "app" if event.app else seat.side_name(event.by)
    return f"{event.title} → {event.result}{faces} ({roller})"
