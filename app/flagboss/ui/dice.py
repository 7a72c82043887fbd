"""Rolling on any table, outside a battle."""

from functools import partial

from flagboss.content.model.figures import SOURCE_KEY, signed
from flagboss.content.model.library import Content
from flagboss.content.model.tables import Table
from flagboss.content.other_tables import other_tables
from flagboss.rules.core.requests import Roll, Throw
from flagboss.rules.core.scatter import Artillery, Scatter
from flagboss.rules.epic.battle.requests import Aim
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import (
    Button,
    Column,
    Die,
    Flow,
    Grid,
    Grow,
    Node,
    Panel,
    Row,
    Sized,
    Stepper,
    Text,
    section,
    thrown,
)

OTHER_TABLES = "Other tables"
LOOSE: tuple[Throw, ...] = (
    Roll("D6", side=0),
    Scatter("Scatter", side=0),
    Artillery("Artillery", side=0),
    Aim("Aim", side=0),
)


def _shelves(content: Content) -> dict[str, list[Table]]:
    """The tables under the race whose war machines first use them, and then all the rest."""
    titles: dict[str, str] = {}
    for race in content.races.values():
        cards = (card for card in content.datacards.values() if content.units[card.unit].race == race.id)
        for table_id in content.tables_reached(*(table for card in cards for table in card.tables)):
            titles.setdefault(table_id, f"War machines: {race.name}")
    shelves: dict[str, list[Table]] = {title: [] for title in (*titles.values(), OTHER_TABLES)}
    for table in sorted(content.tables.values(), key=lambda each: each.name):
        shelves[titles.get(table.id, OTHER_TABLES)].append(table)
    shelves["Other games"] = [table for table in other_tables().values() if table.id not in content.tables]
    return {title: tables for title, tables in shelves.items() if tables}


class DiceScreen(Screen):
    def __init__(self, shell: Shell, content: Content) -> None:
        super().__init__(shell)
        self.shelves = _shelves(content)
        self.table, self.plus = next(iter(self.shelves.values()))[0], 0
        self.total: int | None = None
        self.faces: tuple[int, ...] = ()
        self.loose: list[Node] = []

    def title(self) -> str:
        return "Dice"

    def pick(self, table: Table) -> None:
        self.table, self.plus, self.total, self.faces = table, 0, None, ()

    def roll(self) -> None:
        self.total, self.faces = Roll(self.table.name, self.table.roll, side=0).throw(self.shell.dice)

    def look_up(self, total: int) -> None:
        self.total, self.faces = total, ()

    def add(self, by: int) -> None:
        self.plus += by

    def throw(self, die: Throw) -> None:
        answer, faces = die.throw(self.shell.dice)
        shown = (thrown(die.kind, face, 48) for face in faces)
        self.loose = [*shown, Text(f"{die.title}: {die.show(answer)}", "heading")]

    def body(self) -> Node:
        table, dice = self.table, self.table.roll
        total = None if self.total is None else self.total + dice.plus + self.plus
        struck = None if total is None else table.row(total)
        own = (
            Die(
                word=str(n),
                size=48,
                dull=n != self.total,
                name=f"Look up {n}",
                on_tap=partial(self.look_up, n),
            )
            for n in Roll("", dice, side=0).answers()
        )
        rows = (
            Panel(
                Row(
                    Sized(Text(row.range, "heading"), 64),
                    Grow(Column(Text(row.title, "strong"), Text(row.text), gap=0)),
                ),
                edge="accent" if row is struck else "",
                pad=8,
            )
            for row in table.rows
        )
        return Column(
            Text(f"{table.name}{table.mark('rows')} ({table.dice})", "title"),
            Text(table.note, tone="quiet"),
            Flow(
                Button("Roll", icon="dice", solid=True, on_tap=self.roll),
                Stepper("Add", signed(self.plus), self.add, grow=False),
                (thrown("roll", face, 48) for face in self.faces),
                gap=12,
            ),
            section("Or tap what you rolled", Flow(own, gap=4)),
            struck and Text(f"{total}: {struck.title}. {struck.text}", "heading", "accent"),
            Column(rows, gap=4),
            Text(SOURCE_KEY, "tiny", "quiet"),
        )

    def _buttons(self, tables: list[Table]) -> Node:
        buttons = (
            Button(
                each.name + each.mark("rows"),
                name=each.name,
                on=each is self.table,
                on_tap=partial(self.pick, each),
            )
            for each in tables
        )
        return Grid(buttons, least=150, gap=4)

    def side(self) -> Node:
        loose = (Button(die.title, icon="dice", on_tap=partial(self.throw, die)) for die in LOOSE)
        return Column(
            section("Single dice", Flow(loose, gap=4), Flow(self.loose)),
            (section(title, self._buttons(tables)) for title, tables in self.shelves.items()),
            gap=16,
        )
