"""Shows a spreadsheet's first rows, and lets the player say which column is which."""

from collections.abc import Callable
from functools import partial
from math import ceil

from flagboss.exchange.results.answers import Layout
from flagboss.exchange.results.columns import NAMES, missing
from flagboss.exchange.results.tables import Table
from flagboss.rules.core.words import listed
from flagboss.ui.window.shell import Screen
from flagboss.views.nodes import Button, Column, Grid, Grow, Node, Panel, Row, Text

CARDS_IN_LANDSCAPE, CARDS_IN_PORTRAIT = 9, 5
ROWS_SHOWN = 4
HEADING_HEIGHT = 80
"""Room for a heading of two lines, so that the rows under all of them are level."""
LEFT_OUT: tuple[str, ...] = ()
CHOICES = {(name,): name for name in NAMES} | {
    ("Score",): "Both scores",
    ("Player 1", "Winner"): "Player 1, who won",
    LEFT_OUT: "Leave out",
}
"""What a column can hold, and its button."""
OF_A_SIDE = [[(f"{kind} {side}",) for kind in ("Player", "Army", "VP")] for side in (1, 2)]


class ColumnsQuestion:
    """Asks what each column is. Naming one moves on to the next with no name, so each is one tap."""

    def __init__(self, screen: Screen, table: Table, done: Callable[[Layout], object]) -> None:
        self.screen, self.table, self.done = screen, table, done
        self.columns = dict(table.columns)
        self.shown = [
            at for at, heading in enumerate(table.headings) if heading or any(table.first_cells(at))
        ]
        self.chosen = self._next_unnamed(-1, self.shown[0])

    def body(self) -> Node:
        doubt = self.table.doubt
        why = f"{doubt[0].upper()}{doubt[1:]}. " if doubt and not missing(self.table.columns) else ""
        lines = ceil(len(self.shown) / (CARDS_IN_LANDSCAPE if self.screen.wide else CARDS_IN_PORTRAIT))
        return Column(
            Text("Which column is which?", "title"),
            Text(f"{why}Tap a column, then what it holds.", tone="quiet"),
            Grid(map(self._card, self.shown), least=128, most=ceil(len(self.shown) / lines), gap=6),
            any(self.table.headings)
            and Text(
                "The next sheet with these headings is read the same way.", "small", "quiet", icon="info"
            ),
            gap=12,
        )

    def footer(self) -> Node:
        others = [names for names in CHOICES if all(names not in side for side in OF_A_SIDE)]
        cells = dict.fromkeys(filter(None, self.table.first_cells(self.chosen)[:3]))
        return Column(
            Row(
                Grow(Text(f"What is in “{self.table.title(self.chosen)}”?", "heading", lines=1)),
                Grow(Text(" ".join(" · ".join(cells).split()), tone="quiet", lines=1)),
                gap=16,
            ),
            Grid((self._choice(names) for side in OF_A_SIDE for names in side), least=100, most=6, gap=4),
            Grid(map(self._choice, others), least=84, most=len(others), gap=4),
            Row(
                Grow(self._status()),
                Button(
                    "Continue",
                    icon="tick",
                    solid=True,
                    enabled=not missing(self.columns),
                    on_tap=self.finish,
                ),
            ),
            gap=6,
        )

    def choose(self, at: int) -> None:
        self.chosen = at

    def name_column(self, names: tuple[str, ...]) -> None:
        others = {name: at for name, at in self.columns.items() if at != self.chosen}
        self.columns = others | dict.fromkeys(names, self.chosen)
        self.chosen = self._next_unnamed(self.chosen, self.chosen)

    def finish(self) -> None:
        self.done(Layout(columns=self.columns, winners=self.table.winners))

    def _names(self, at: int) -> tuple[str, ...]:
        return tuple(name for name in NAMES if self.columns.get(name) == at)

    def _next_unnamed(self, after: int, otherwise: int) -> int:
        return next((at for at in self.shown if at > after and not self._names(at)), otherwise)

    def _card(self, at: int) -> Node:
        title, names, chosen = self.table.title(at), self._names(at), at == self.chosen
        unnamed = "Choose below" if chosen else "Left out"
        label = CHOICES.get(names, listed(names)) if names else unnamed
        cells = self.table.first_cells(at)[:ROWS_SHOWN]
        return Panel(
            Button(
                title,
                sub=label,
                icon="tick" if names else "",
                tone="good" if names and not chosen else "",
                on=chosen,
                left=True,
                tall=HEADING_HEIGHT,
                name=f"Column {title}: {label}",
                on_tap=partial(self.choose, at),
            ),
            Panel(
                (
                    Text(" ".join(cell.split()) or "–", "small", "ink" if names or chosen else "quiet", 1)
                    for cell in cells
                ),
                pad=6,
                gap=6,
            ),
            edge="accent" if chosen else "",
            pad=4,
            gap=2,
        )

    def _choice(self, names: tuple[str, ...]) -> Node:
        return Button(
            CHOICES[names],
            on=bool(names) and names == self._names(self.chosen),
            name=f"It holds: {CHOICES[names]}",
            on_tap=partial(self.name_column, names),
        )

    def _status(self) -> Node:
        if lacking := missing(self.columns):
            unscored = " (or Winner)" if {"VP 1", "VP 2"} <= set(lacking) else ""
            return Text(f"Still needed: {listed(lacking)}{unscored}", tone="fire", icon="warning")
        if "Date" not in self.columns:
            return Text("With no Date column, you are asked for one day.", tone="quiet", icon="info")
        return Text("That is all a battle needs.", tone="good", icon="tick")
