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
        return self.what, budget, f"{value} {self.unit}", "MISSED" if self.missed else "", self.note


def percentile_95(values):
    return quantiles(values, n=20)[-1]


def table(figures):
    rows = [("What", "Budget", "Measured", "", ""), *(figure.cells() for figure in figures)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
