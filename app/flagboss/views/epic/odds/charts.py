"""Chances, drawn small."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from flagboss.views.epic.odds.source import Unknown
from flagboss.views.nodes import Bars, Column, Node, Text

MOST_BARS = 7


def chart(
    title: str, chances: Mapping[str, Fraction] | Unknown, tone: str = "accent", fitted: bool = True
) -> Node:
    bars = (
        Bars((), note=chances.value)
        if isinstance(chances, Unknown)
        else Bars((*chances.items(),), tone, fitted)
    )
    return Column(Text(title, "label", "quiet", lines=1), bars, gap=0)


def binned(chances: Sequence[Fraction]) -> dict[str, Fraction]:
    """The chances of 0, 1, 2 and so on, with the unlikelier end gathered into one bar until they fit."""
    low, high = 0, len(chances) - 1
    while high - low >= MOST_BARS:
        if sum(chances[: low + 2]) < sum(chances[high - 1 :]):
            low += 1
        else:
            high -= 1
    bars = {f"0–{low}" if low else "0": sum(chances[: low + 1], Fraction())}
    bars |= {str(number): chances[number] for number in range(low + 1, high)}
    if high > low:
        bars[f"{high}+" if high < len(chances) - 1 else str(high)] = sum(chances[high:], Fraction())
    return bars
