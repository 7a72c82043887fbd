"""The page for one table: its dice, ranges, texts and effects, beside how it will read."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import Any

from flagboss.content.editing import ranges
from flagboss.content.editing.draft import Draft
from flagboss.content.editing.entries import NO_EFFECT, add_entry
from flagboss.content.editing.machines import MachineDraft
from flagboss.content.loading.card_file import Entry
from flagboss.content.model.datacards import Datacard
from flagboss.content.model.effect_words import worded
from flagboss.content.model.tables import Table
from flagboss.rules.core.dice import percent, ways_to_roll
from flagboss.rules.core.words import listed
from flagboss.rules.epic.machines.damage import LONGEST_CHAIN
from flagboss.ui.cards.captions import offered
from flagboss.ui.cards.dice_and_ranges import dice_controls, faults, range_controls
from flagboss.ui.cards.effects import Effects, effect_name, table_names
from flagboss.ui.cards.entries import EntryScreen
from flagboss.ui.cards.form import labelled, text_box
from flagboss.ui.cards.listing import PickScreen
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import (
    Button,
    Column,
    Flow,
    Grid,
    Grow,
    Meter,
    Node,
    Panel,
    Row,
    Sized,
    Text,
    choices,
)

MOST_WEIGHED = 400
"""The highest total for which the preview works out each row's chance as you tap."""


def pick_table(
    shell: Shell, draft: Draft, then: Callable[[str], object], first: dict[str, tuple[str, str]]
) -> None:
    """`first` goes above the rest. A table whose rows a rule reads by their keys is not for damage."""

    def make(name: str) -> None:
        with draft.one_step():
            then(table := add_entry(draft, "tables", name))
        shell.push(TableEditor(shell, draft, table))

    tables = draft.content.tables
    free = {
        key: words for key, words in offered(draft.content, "tables").items() if not tables[key].rows[0].key
    }
    shell.push(PickScreen(shell, "Which table?", first | free, then, make))


class TableEditor(EntryScreen):
    side_share = 0.32

    def __init__(
        self, shell: Shell, draft: Draft, table_id: str, machine: MachineDraft | None = None
    ) -> None:
        super().__init__(shell, draft, "tables", table_id)
        self.machine, self.chosen = machine, 0
        self.effects = Effects(shell, draft, self._change_effects, partial(pick_table, shell, draft))

    @property
    def rows(self) -> list[Entry]:
        return list(self.form["rows"])

    @property
    def printed(self) -> list[str]:
        return [str(row["range"]) for row in self.rows]

    def body(self) -> Node:
        form, printed = self.form, self.printed
        wrong, self.chosen = faults(printed), min(self.chosen, len(printed) - 1)
        dice = dice_controls(str(form["dice"]), printed, partial(form.put, "dice"), self._rearrange)
        return Column(
            self._shared(),
            Grid(form.text("Name", "name"), labelled(form.marked("Dice", "dice"), dice), least=370, most=2),
            ((wrong.get(place), self._row(place, row)) for place, row in enumerate(self.rows)),
            Flow(Button("Add a row", icon="plus", on_tap=self._add_row), self._next()),
            form.text("Note", "note", long=True),
        )

    def _shared(self) -> Node | None:
        machine = self.machine
        if not machine or self.form.id not in machine.draft.content.datacards[machine.id].tables:
            return None
        if not (others := machine.sharing(self.form.id)):
            return None
        words = Text(f"A change here is also a change for {listed(others)}.", "small", "quiet", icon="info")
        return Row(Grow(words), Button("Change it for this one only", icon="copy", on_tap=self._own_copy))

    def _own_copy(self) -> None:
        if self.machine:
            self.form.id = self.machine.own_table(self.form.id)

    def _next(self) -> Node | None:
        tables = self.machine.tables if self.machine else []
        for table_id in tables[tables.index(self.form.id) + 1 :] if self.form.id in tables else ():
            name = self.draft.content.tables[table_id].name
            return Button(f"Next table: {name}", icon="next", on_tap=partial(self._show, table_id))
        return None

    def _show(self, table_id: str) -> None:
        self.form.id = table_id
        self._choose(0)
        self.page.to_top()

    def _row(self, place: int, row: Entry) -> Node:
        span = range_controls(self.printed, place, self._rearrange)
        if place != self.chosen:
            choose = partial(self._choose, place)
            words = Button(
                row["title"] or "Untitled",
                sub=row.get("text", ""),
                left=True,
                lines=1,
                name=f"Row {place + 1}",
                on_tap=choose,
            )
            return Panel(Row(span, Grow(words)), fill="")
        title = text_box("Title", row["title"], partial(self._put, "title"), "Title")
        remove = Button(
            icon="bin", flat=True, name="Remove this row", enabled=len(self.rows) > 1, on_tap=self._remove
        )
        text = text_box(
            "Text", row.get("text", ""), partial(self._put, "text"), "What the card says", long=True
        )
        return Panel(Row(span, Grow(title), remove), text, self._does(row), edge="accent")

    def _does(self, row: Entry) -> Node:
        if results := self._results():
            pick = partial(self._put, "key")
            return labelled(
                "The app plays it as", Flow(choices(results, row.get("key"), pick, "Plays as"), gap=4)
            )
        return self.effects.node(row.get("effects", []), self._cards())

    def _cards(self) -> list[Datacard]:
        """The machines whose locations its effects can name: those that use it, or else all."""
        content = self.draft.content
        if self.machine:
            return [content.datacards[self.machine.id]]
        cards = list(content.datacards.values())
        return [card for card in cards if self.form.id in content.tables_reached(*card.tables)] or cards

    def _choose(self, place: int) -> None:
        self.chosen, self.effects.chosen = place, None

    def _results(self) -> dict[str, str]:
        """For a table that a rule reads by its rows' keys: those that the rule knows."""
        shipped = self.draft.under.tables.get(self.form.id)
        return {row.key: row.title for row in shipped.rows if row.key} if shipped else {}

    def _change(self, figures: Entry, typing: str = "") -> None:
        rows = self.rows
        rows[self.chosen] = rows[self.chosen] | figures
        self.form.put("rows", rows, typing and f"{typing} {self.chosen}")

    def _put(self, figure: str, value: Any, typing: str = "") -> None:
        self._change({figure: value}, typing)

    def _change_effects(self, effects: list[Entry], typing: str) -> None:
        """The title and text follow the effects, until the player writes their own."""
        row, names = self.rows[self.chosen], table_names(self.draft.content)
        stock = {
            each.text
            for table in self.draft.under.tables.values()
            if table.source != "player"
            for each in table.rows
        }
        old, changes = row.get("effects", []), dict[str, Any](effects=effects)
        if row.get("text", "") in {"", worded(old, names), *stock}:
            changes["text"] = worded(effects, names)
        if row["title"] in ("", NO_EFFECT, _title(old)):
            changes["title"] = _title(effects)
        self._change(changes, typing)

    def _rearrange(self, printed: list[str], typing: str = "", rows: list[Entry] | None = None) -> None:
        paired = zip(rows or self.rows, printed, strict=True)
        self.form.put("rows", [row | {"range": each} for row, each in paired], typing)

    def _add_row(self) -> None:
        rows = self.rows
        new = {"range": "", "title": ""} | ({"key": rows[-1].get("key", "")} if self._results() else {})
        self._rearrange(ranges.with_another(self.printed), rows=[*rows, new])
        self._choose(len(rows))

    def _remove(self) -> None:
        kept = [row for place, row in enumerate(self.rows) if place != self.chosen]
        self._rearrange(ranges.without(self.printed, self.chosen), rows=kept)

    def side(self) -> Node | None:
        content = self.draft.content
        if not (table := content.tables.get(self.form.id)):
            return None
        onward = (effect.table for row in table.rows for effect in row.effects)
        loop = f"It can lead back to itself. One result leads on to {LONGEST_CHAIN} rolls at most."
        return Column(
            Text(f"{table.name}{table.mark('rows')} · {table.dice}", "heading"),
            _as_read(table),
            table.id in content.tables_reached(*onward) and Text(loop, "small", "fire", icon="info"),
            gap=12,
        )


def _title(effects: list[Entry]) -> str:
    return effect_name(effects[0]) if effects else NO_EFFECT


def _as_read(table: Table) -> Iterator[Node]:
    dice, looked_up = table.roll, table.note.lower().startswith("looked up")
    ways = {} if looked_up or dice.highest > MOST_WEIGHED else ways_to_roll(dice.count, dice.sides)
    for row in table.rows:
        hits = sum(number for total, number in ways.items() if table.row(total + dice.plus) is row)
        chance = Fraction(hits, sum(ways.values()) or 1)
        odds = ways and Text(percent(chance) if chance else "by bonus", "small", "quiet")
        yield Column(
            Row(
                Sized(Text(row.range.replace("-", "–"), "strong", "accent"), 50),
                Grow(Text(row.title, "strong")),
                odds or None,
            ),
            Text(row.text, "small", "quiet"),
            bool(ways) and Meter(float(chance), 1, thickness=4),
            gap=2,
        )
