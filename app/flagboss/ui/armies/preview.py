"""Shows what became of an imported army, and lets the player put it right before it is kept."""

from collections.abc import Callable
from dataclasses import dataclass

from flagboss import limits
from flagboss.content.model.figures import SOURCE_KEY, SOURCE_MARKS
from flagboss.exchange.army_text import write_army_text
from flagboss.exchange.report import Entry, Imported
from flagboss.exchange.text.reader import import_lines
from flagboss.rules.core.words import listed, many
from flagboss.rules.epic.army import Army, army_points
from flagboss.rules.epic.army.editing import as_successor, known_machines, with_known_ids
from flagboss.rules.epic.legality import problems
from flagboss.store.armies import list_armies, save_army
from flagboss.ui.armies.builder import BuilderScreen
from flagboss.ui.armies.captions import army_name, warnings
from flagboss.ui.armies.list_lines import ListLines
from flagboss.ui.armies.own_cards import add_to_own_cards, usable_armies
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import Button, Column, Grow, Node, Panel, Row, Sized, Text, section

Then = Callable[[Army], None]
READING_BESIDE = 600
ANSWERS_BESIDE = 1150
"""From this width, a question and its answers fit on one line."""


@dataclass(frozen=True)
class Arrival:
    """An imported army, matched with those that the library has or had."""

    army: Army
    twin: Army | None
    """The very same army, if the library has it."""
    veterans: list[str]
    """The names of its machines that have service records."""

    def keep(self, shell: Shell) -> Army:
        """Saves it, unless it has a twin: opening one file twice gives one army."""
        if not self.twin:
            save_army(shell.store, self.army)
            add_to_own_cards(shell, self.army.own)
        return self.twin or self.army


def arrival_of(shell: Shell, army: Army, name: str) -> Arrival:
    """How an imported army would join the library. `name` is for an army that has none of its own."""
    library = usable_armies(shell.store, shell.content)
    # Deleting an army leaves its service records, and a player may well delete one to import it again.
    earlier = list_armies(shell.store) + list_armies(shell.store, deleted=True)
    known = known_machines(earlier)
    army = with_known_ids(army, known)
    # A file's name may hold bytes that are not text.
    army = army.model_copy(
        update={"name": army.name or name.encode(errors="replace").decode()[: limits.NAME_LENGTH]}
    )
    army = as_successor(army, earlier)
    text = write_army_text(army, shell.content)
    twin = next(
        (each for each in library if each.name == army.name and write_army_text(each, shell.content) == text),
        None,
    )
    ids = {fit.id for fit in known}
    return Arrival(army, twin, [fit.name for fit in army.machines() if fit.id in ids])


class PreviewScreen(Screen):
    side_share = 0.28

    def __init__(self, shell: Shell, imported: Imported, name: str, then: Then | None) -> None:
        super().__init__(shell)
        self.name, self.then = name, then
        self.lines = ListLines(self._read_again)
        self._show(imported)

    def _show(self, imported: Imported) -> None:
        self.arrival, self.report = arrival_of(self.shell, imported.army, self.name), imported.report
        self.army = self.arrival.army
        self.content = self.shell.content.plus(self.army.own)
        self.problems = problems(self.content, self.army)

    def _read_again(self, edits: dict[int, str]) -> None:
        written = {reading.number: reading.text for reading in self.report.readings}
        self._show(import_lines(written, self.shell.content, edits=edits))

    def title(self) -> str:
        return f"Import {army_name(self.army)}"

    def tools(self) -> list[Node]:
        if not self.report.readings:
            return []
        return [Button(icon="undo", under="Undo", enabled=bool(self.lines.earlier), on_tap=self.undo)]

    def undo(self) -> None:
        self.lines.undo()

    def body(self) -> Node:
        entries, readings = self.report.entries, self.report.readings
        if readings:
            questions = self.lines.questions(readings, self.width() >= ANSWERS_BESIDE)
            return Column(
                section(f"{many(len(questions), 'line')} to settle", questions),
                section(
                    "Your list, and how it is read",
                    self.lines.whole_list(readings, self.width() >= READING_BESIDE),
                ),
                gap=16,
            )
        return Column(
            self._entries("Matched to our cards", [each for each in entries if each.card]),
            self._entries("No match: kept as own cards", [each for each in entries if not each.card]),
            gap=16,
        )

    def side(self) -> Node:
        points, stated = army_points(self.content, self.army), self.report.stated_points
        notes = list(self.report.general_notes if self.report.readings else self.report.notes)
        if self.army.own.cards and self.lines.edits:
            notes.append("Tap a card of your own in the builder to fill in its figures.")
        if self.arrival.veterans:
            notes.append(
                f"Known from your other armies, with their records: {listed(self.arrival.veterans)}."
            )
        if self.army.successor_to and not self.arrival.twin:
            notes.append("Its formations carry on the records of your earlier army of this name.")
        if self.arrival.twin:
            notes.append("The library already has this very army, so that one will be used.")
        difference = ""
        if stated is not None:
            way = "more" if points > stated else "less"
            difference = (
                f"{abs(points - stated):,} {way} than the file’s {stated:,}."
                if points != stated
                else "The same as in the file."
            )
        return Column(
            Column(
                Text(self.report.format, "label", "quiet"),
                Text(f"{points:,} points", "title"),
                Text(difference, "strong", "good" if points == stated else "accent"),
                gap=2,
            ),
            section("Army rules", warnings(self.problems) or Text("Legal", "strong", "good", icon="tick")),
            section("Notes", (Text(note, "small", icon="info") for note in notes)),
            Text(SOURCE_KEY, "tiny", "quiet"),
            gap=16,
        )

    def footer(self) -> Node:
        readings = self.report.readings
        if unread := sum(any(not each.assumed for each in reading.questions) for reading in readings):
            caption = Text(
                f"{many(unread, 'line')} could not be read in full.", "small", "danger", icon="warning"
            )
            return Row(Grow(caption), Button("Keep what was read", on_tap=self._keep))
        return Row(
            Grow(Text("Nothing is saved until you keep it.", "small", "quiet")),
            Button("Keep this army", icon="tick", solid=True, on_tap=self._keep),
        )

    def _keep(self) -> None:
        if self.lines.finish_editing() and self.report.mistakes:
            return
        army = self.arrival.keep(self.shell)
        self.shell.back()
        if self.then:
            self.then(army)
        else:
            self.shell.push(BuilderScreen(self.shell, army))

    def _entries(self, title: str, entries: list[Entry]) -> Node:
        marks = {card.name: card.mark("points") for card in self.shell.content.cards.values()}

        def row(entry: Entry) -> Node:
            differs = entry.points != entry.their_points
            renamed = entry.card and entry.card != entry.name
            return _priced(
                entry.name,
                f"As {entry.card}" if renamed else "",
                f"{entry.points:,}{marks.get(entry.card, SOURCE_MARKS['player'])}",
                f"was {entry.their_points:,}" if differs else "",
            )

        return section(f"{title} ({len(entries)})", Panel(map(row, entries)) if entries else None)


def _priced(name: str, about: str, points: str, change: str = "") -> Node:
    return Row(
        Grow(Column(Text(name, "strong"), Text(about, "small", "quiet"), gap=0)),
        Text(change, "small", "accent"),
        Sized(Text(points, "strong", align="right"), 64),
    )
