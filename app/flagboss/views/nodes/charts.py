"""Figures and chances, shown as pictures."""

from dataclasses import dataclass
from fractions import Fraction

from flagboss.rules.core.dice import percent
from flagboss.views.nodes.base import Leaf


@dataclass
class Meter(Leaf):
    """A bar that is `value` full out of `most`."""

    value: float
    most: float
    tone: str = "accent"
    thickness: int = 8


@dataclass
class LineChart(Leaf):
    """Each series is a tone and its values, from 0 along the bottom. The second is dashed."""

    series: tuple[tuple[str, tuple[int, ...]], ...]
    tall: int = 170

    def spoken(self) -> str:
        return "; ".join(", ".join(map(str, values)) for _, values in self.series)


@dataclass
class Bars(Leaf):
    """A bar for each label, under its chance. It is as tall when empty, so nothing moves as it fills."""

    chances: tuple[tuple[str, Fraction], ...]
    tone: str = "accent"
    fitted: bool = True
    """The likeliest bar is of full height, rather than a certainty."""
    note: str = ""
    """Shown in place of bars."""

    def spoken(self) -> str:
        return self.note or ", ".join(f"{label}: {percent(chance)}" for label, chance in self.chances)


@dataclass
class Gauge(Leaf):
    """The chance of overheating on one die, two dice and so on, with the next roll picked out."""

    chances: tuple[str, ...]
    first: int
    coming: int
