"""Changing a table's ranges by touch, so that its rows still follow on."""

from collections.abc import Sequence

from flagboss.content.model.figures import Dice
from flagboss.content.model.tables import FAR, Span, read_span
from flagboss.errors import BadInput


def printed(low: int, high: int) -> str:
    return f"{low}+" if high >= FAR else f"{low}-{high}" if high > low else str(low)


def move_end(ranges: Sequence[str], place: int, by: int) -> list[str]:
    """The next row starts where this one now ends; any that it squeezes out are pushed along."""
    spans = _spans(ranges)
    low, high = spans[place]
    spans[place] = low, high if high >= FAR else max(high + by, low)
    for later in range(place + 1, len(spans)):
        start = min(spans[later - 1][1] + 1, FAR - 1)
        spans[later] = start, max(spans[later][1], start)
    return [printed(*span) for span in spans]


def with_another(ranges: Sequence[str]) -> list[str]:
    """The ranges with one more at the end, which takes over being open-ended."""
    low, high = _spans(ranges)[-1]
    if high >= FAR:
        return [*ranges[:-1], str(low), f"{low + 1}+"]
    return [*ranges, str(high + 1)]


def without(ranges: Sequence[str], place: int) -> list[str]:
    """The row above takes in its results, or the row below if it is the first."""
    spans = _spans(ranges)
    above = max(place - 1, 0)
    spans[above : above + 2] = [(spans[above][0], spans[above + 1][1])]
    return [printed(*span) for span in spans]


def spread(dice: Dice, rows: int, open_ended: bool) -> list[str]:
    lowest = max(dice.lowest, 0)
    results = max(dice.highest - lowest + 1, rows)
    starts = [lowest + results * row // rows for row in range(rows)]
    ends = [start - 1 for start in starts[1:]] + [FAR if open_ended else lowest + results - 1]
    return list(map(printed, starts, ends))


def out_of_reach(dice: Dice, ranges: Sequence[str]) -> str:
    """Advice on sound ranges that do not suit their dice; empty if they do."""
    spans = _spans(ranges)
    if dice.highest > spans[-1][1]:
        return f"{dice} rolls up to {dice.highest}, and all above {spans[-1][1]} read as the last row."
    if dice.lowest < spans[0][0]:
        return f"{dice} rolls from {dice.lowest}, and all below {spans[0][0]} read as the first row."
    if dice.lowest > spans[0][1]:
        return f"{dice} never rolls as low as the first row."
    return ""


def _spans(ranges: Sequence[str]) -> list[Span]:
    try:
        return [read_span(each) for each in ranges]
    except ValueError as error:
        raise BadInput(f"First put this right: {error}.") from error
