"""The story: the last few lines beside the tray, and the whole log."""

from collections.abc import Iterator, Sequence

from flagboss.rules.core.events import Rolled, Said
from flagboss.rules.core.play import Step
from flagboss.ui.kit import Button, Column, Flow, Grow, Node, Row, Text
from flagboss.ui.table.desk import AnyDesk
from flagboss.views.nodes import thrown

RECENT = 14
MOST_DICE_SHOWN = 30


def recent(desk: AnyDesk) -> Node:
    """The procedure under way or just done, with enough before it to fill the pane."""
    steps = desk.play.steps
    end = desk.play.cursor if desk.moment is None else desk.moment
    lines: list[Node] = []
    for number in range(end - 1, -1, -1):
        fresh = steps[number].run == steps[end - 1].run
        if len(lines) >= (RECENT * 4 if fresh else RECENT // 2):
            break
        lines[:0] = _lines(steps[number], fresh)
    return Column(lines or Text("What happens is told here.", "small", "quiet"), gap=2)


def _lines(step: Step, fresh: bool) -> Iterator[Node]:
    for event in step.events:
        if isinstance(event, Said) and event.seen_by is None:
            tone = "quiet" if not fresh else "accent" if event.weight else "ink"
            yield Text(event.text, "compact" if event.weight else "small", tone)
        elif isinstance(event, Rolled) and fresh:
            dice = (thrown(event.kind, face, 20) for face in event.faces[:MOST_DICE_SHOWN])
            yield Flow(Text(f"{event.title} → {event.result}", "small", "quiet"), dice, gap=2)


def log_tools(desk: AnyDesk) -> Node:
    unit = desk.subject()
    only = Button(
        f"Only {unit[1]}" if unit else "Pick a unit to filter",
        on=desk.log_filtered and bool(unit),
        enabled=bool(unit),
        lines=1,
        name="Only this unit",
        on_tap=desk.set(log_filtered=not desk.log_filtered),
    )
    close = Button(
        icon="close", flat=True, name="Close the log", on_tap=desk.set(log_open=False, moment=None)
    )
    return Row(Text("Log", "title"), Grow(only), close)


def log(desk: AnyDesk) -> Node:
    """Newest first. A tap on an entry shows the table as it stood then."""
    steps, unit = desk.play.done, desk.subject()
    only = unit[0] if desk.log_filtered and unit else ""
    entries: list[Node] = []
    number = len(steps)
    while number and len(entries) < desk.log_length:
        last = number
        while number and steps[number - 1].run == steps[last - 1].run:
            number -= 1
        entries += _entry(desk, steps[number:last], number, only)
    earlier = number and Button("Earlier", icon="down", on_tap=desk.set(log_length=desk.log_length + 40))
    undone = desk.play.steps[desk.play.cursor :]
    rolls = [roll for step in undone for roll in step.app_rolls]
    return Column(rolls and _undone(rolls), entries or Text("Nothing yet.", tone="quiet"), earlier, gap=4)


def _undone(rolls: Sequence[str]) -> Node:
    return Text("Undone app rolls: " + "; ".join(rolls), "small", "fire", icon="undo")


def _entry(desk: AnyDesk, steps: Sequence[Step], first: int, only: str) -> Iterator[Node]:
    told = [
        event
        for step in steps
        for event in step.events
        if isinstance(event, Rolled) or (isinstance(event, Said) and event.seen_by is None)
        if not only or only in event.about or getattr(event, "weight", "") == "heading"
    ]
    lines = [_line(desk, event) for event in told]
    if lines:
        weights = {getattr(event, "weight", "") for event in told}
        end = first + len(steps)
        yield Button(
            lines[0],
            sub="\n".join(lines[1:]),
            icon="flag" if "heading" in weights else "star" if "key" in weights else "",
            tone="accent",
            flat="heading" in weights and len(lines) == 1,
            on=desk.moment is not None and first < desk.moment <= end,
            left=True,
            lines=0,
            name=f"Look back: {lines[0]}",
            on_tap=desk.set(moment=end),
        )
    if rolls := [roll for step in steps for roll in step.undone]:
        yield _undone(rolls)


def _line(desk: AnyDesk, event: Said | Rolled) -> str:
    if isinstance(event, Said):
        return event.text
    faces = f" [{' '.join(map(str, event.faces))}]" if len(event.faces) > 1 else ""
    roller = "app" if event.app else desk.side_name(event.by)
    return f"{event.title} → {event.result}{faces} ({roller})"
