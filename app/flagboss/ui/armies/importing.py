"""Brings in an army from a file or the clipboard, and shows what became of it before it is kept."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QApplication

from flagboss import limits
from flagboss.content.figures import SOURCE_KEY, SOURCE_MARKS
from flagboss.errors import BadInput
from flagboss.exchange.army_text import write_army_text
from flagboss.exchange.files import read_army_data, read_army_file
from flagboss.exchange.report import Entry, Imported
from flagboss.rules.epic.army import Army, army_points, pick_name, pick_points
from flagboss.rules.epic.editing import as_successor, known_machines, with_known_ids
from flagboss.rules.epic.legality import problems
from flagboss.rules.words import listed
from flagboss.store.armies import list_armies, save_army
from flagboss.ui import places
from flagboss.ui.armies.builder import BuilderScreen
from flagboss.ui.armies.captions import army_name, pick_caption, price, warnings
from flagboss.ui.armies.shelf import usable_armies
from flagboss.ui.kit import Button, Column, Grow, Node, Panel, Row, Sized, Text, section
from flagboss.ui.shell import Screen, Shell

Then = Callable[[Army], None]
FILE_KINDS = "Armies and rosters (*.txt *.ros *.rosz *.json *.flagboss);;All files (*)"


def choose_file(shell: Shell, then: Then | None = None) -> None:
    path = shell.ask_to_open("Open an army", FILE_KINDS)
    if path and not places.open_ours(shell, path, dropped_in=False):
        open_file(shell, path, then)


def open_file(shell: Shell, path: Path, then: Then | None = None) -> None:
    """Once the army is in the library, it goes to `then`, or else to the builder. Raises `BadInput`."""
    _offer(shell, read_army_file(path, shell.content), path.stem, then)


def paste(shell: Shell, then: Then | None = None) -> None:
    data = QApplication.clipboard().text().encode(errors="replace")
    if not data.strip():
        raise BadInput("The clipboard has no text. Copy an army list first.")
    if len(data) > limits.FILE_BYTES:
        raise BadInput(f"The clipboard holds more than the limit of {limits.FILE_BYTES // 2**20} MB.")
    _offer(shell, read_army_data(data, shell.content, "The clipboard"), "", then)


def _offer(shell: Shell, imported: Imported, name: str, then: Then | None) -> None:
    library = usable_armies(shell.store, shell.content)
    # Deleting an army leaves its service records, and a player may well delete one to import it again.
    earlier = list_armies(shell.store) + list_armies(shell.store, deleted=True)
    known = known_machines(earlier)
    army = with_known_ids(imported.army, known)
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
    if then and imported.report.clean:
        then(_kept(shell, army, twin))
        return
    ids = {fit.id for fit in known}
    veterans = [fit.name for fit in army.machines() if fit.id in ids]
    shell.push(PreviewScreen(shell, Imported(army, imported.report), twin, veterans, then))


def _kept(shell: Shell, army: Army, twin: Army | None) -> Army:
    """Opening one file twice gives one army."""
    if not twin:
        save_army(shell.store, army)
    return twin or army


class PreviewScreen(Screen):
    def __init__(
        self, shell: Shell, imported: Imported, twin: Army | None, veterans: list[str], then: Then | None
    ) -> None:
        super().__init__(shell)
        self.army, self.report = imported.army, imported.report
        self.twin, self.veterans, self.then = twin, veterans, then
        self.content = shell.content.plus(self.army.own)
        self.problems = problems(self.content, self.army)

    def title(self) -> str:
        return f"Import {army_name(self.army)}"

    def body(self) -> Node:
        entries = self.report.entries
        return Column(
            self._entries("Matched to our cards", [each for each in entries if each.card]),
            self._entries("No match: kept as custom cards", [each for each in entries if not each.card]),
            not entries and self._cards(),
            gap=16,
        )

    def side(self) -> Node:
        points, stated = army_points(self.content, self.army), self.report.stated_points
        notes = list(self.report.notes)
        if self.veterans:
            notes.append(f"Known from your other armies, with their records: {listed(self.veterans)}.")
        if self.army.successor_to and not self.twin:
            notes.append("Its formations carry on the records of your earlier army of this name.")
        if self.twin:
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
        return Row(
            Grow(Text("Nothing is saved until you keep it.", "small", "quiet")),
            Button("Keep this army", icon="tick", solid=True, on_tap=self._keep),
        )

    def _keep(self) -> None:
        army = _kept(self.shell, self.army, self.twin)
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

    def _cards(self) -> Node:
        content = self.content
        return Column(
            Panel(
                _priced(
                    pick_name(content, pick),
                    pick_caption(content, pick),
                    price(content.cards[pick.card], pick_points(content, pick)),
                )
                for pick in group.cards
            )
            for group in self.army.groups
        )


def _priced(name: str, about: str, points: str, change: str = "") -> Node:
    return Row(
        Grow(Column(Text(name, "strong"), Text(about, "small", "quiet"), gap=0)),
        Text(change, "small", "accent"),
        Sized(Text(points, "strong", align="right"), 64),
    )
