"""What a benchmark reports, and the table that shows it."""

from dataclasses import dataclass
from statistics import quantiles


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    budget: float | None
    """The most that it may be. None for a figure that is only of interest."""
    unit: str = ""
    note: str = ""

    @property
    def missed(self):
        return self.budget is not None and self.value > self.budget

    def cells(self):
        value = f"{self.value:.0f}" if self.value >= 100 else f"{self.value:.3g}"
        budget = "" if self.budget is None else f"{self.budget:g} {self.unit}"
        measured = f"{value} {self.unit}".strip()
        return self.what, budget.strip(), f"**{measured}**, over" if self.missed else measured, self.note


def percentile_95(values):
    return quantiles(values, n=20)[-1]


def table(figures):
    """In Markdown, as docs/speed.md has it, and lined up for a terminal."""
    rows = [("What", "Budget", "Measured", "Note"), ("---",) * 4, *(figure.cells() for figure in figures)]
    widths = [max(len(row[column]) for row in rows) for column in range(3)]
    return "\n".join(f"| {' | '.join(map(str.ljust, row, (*widths, 0)))} |" for row in rows)
