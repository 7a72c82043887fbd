"""Adding NetEpic's catalogues, and the report of what was not understood in each."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from flagboss.content.model.catalogues import Catalogue, Remark
from flagboss.exchange.battlescribe.catalogue import library
from flagboss.files.saving import save_file
from flagboss.rules.core.words import listed, many
from flagboss.startup import late
from flagboss.ui.window.shell import Screen, Shell
from flagboss.ui.window.waiting import Waiting
from flagboss.views.nodes import Button, Column, Flow, Grid, Grow, Node, Panel, Row, Text, section

FILE_KINDS = "BattleScribe catalogues (*.zip *.cat *.catz *.gst *.gstz);;All files (*)"
STEPS = (
    f"Open {library.WHERE_TO_GET} in a browser.",
    "Press Code, then Download ZIP.",
    "Add that zip here, or drop it on this window.",
)
LOOSE_FILES = f"For one race, its .cat will do, with {library.GAME_SYSTEM} the first time."
MOST_REMARKS = 100


def add_file(shell: Shell, path: Path) -> None:
    """Adds a catalogue that was opened or dropped on any screen."""
    if not isinstance(screen := shell.current, OtherArmiesScreen):
        shell.push(screen := OtherArmiesScreen(shell))
    screen.dropped(path)


class OtherArmiesScreen(Screen):
    widest = 1000

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.folder = shell.store.folder
        self.catalogues: list[Catalogue] = []
        self.waiting: list[Path] = []
        """Catalogues that came before their game system did."""

    def enter(self) -> None:
        self.catalogues = library.list_catalogues(self.folder)

    def title(self) -> str:
        return "Other armies"

    def tools(self) -> list[Node]:
        return [Button("Add a file", icon="plus", solid=True, on_tap=self._choose)]

    def body(self) -> Node:
        lacking = f"Waiting for {library.GAME_SYSTEM}: {listed([path.name for path in self.waiting])}."
        return Column(
            bool(self.waiting) and Text(lacking, "strong", "danger", icon="warning"),
            Grid(map(self._row, self.catalogues), least=400, most=2, gap=8),
            Panel(
                Text("Get more races" if self.catalogues else "Fight any army", "heading"),
                Text(
                    "The NetEpic community keeps Space Marines, Eldar, Chaos and the rest as free "
                    "BattleScribe catalogues. Add them, and every card is in the builder, marked †.",
                    tone="quiet",
                ),
                (Text(f"{number}.  {step}") for number, step in enumerate(STEPS, 1)),
                Text(LOOSE_FILES, "small", "quiet"),
                Flow(Button("Copy the address", icon="copy", on_tap=self._copy_address)),
            ),
            gap=14,
        )

    def dropped(self, path: Path) -> None:
        paths = [*(each for each in self.waiting if each != path), path]
        try:
            added = Waiting(self.shell, "Reading the catalogues").with_store(
                lambda store, progress: library.add_catalogues(store.folder, paths)
            )
        except library.NoGameSystem:
            self.waiting = paths
            raise
        self.waiting = []
        self._changed(" ".join((*_told_of(added.catalogues), *added.notes)))

    def _row(self, catalogue: Catalogue) -> Node:
        name, remarks = catalogue.name, len(catalogue.remarks)
        report = Button(
            name,
            name=f"Report on {name}",
            sub=f"{many(catalogue.cards, 'card')} · revision {catalogue.revision}",
            tail=f"{remarks} to check" if remarks else "",
            icon="flag",
            tone=self.shell.content.race(catalogue.race).colour,
            left=True,
            on_tap=lambda: self.shell.push(ReportScreen(self.shell, catalogue)),
        )
        remove = Button(icon="bin", name=f"Remove {name}", flat=True, on_tap=partial(self._remove, name))
        return Row(Grow(report), remove, gap=0)

    def _choose(self) -> None:
        if path := self.shell.ask_to_open("Add a catalogue", FILE_KINDS):
            self.dropped(path)

    def _copy_address(self) -> None:
        QApplication.clipboard().setText(f"https://{library.WHERE_TO_GET}")
        self.shell.tell("Copied. Paste it into a browser.")

    def _remove(self, name: str) -> None:
        _, path, was = library.remove_catalogue(self.folder, name)

        def put_back() -> None:
            path.parent.mkdir(exist_ok=True)
            save_file(path, was)
            self._changed(f"{name} is back.")

        self._changed("")
        self.shell.tell(f"Removed {name}. Its armies are kept until you add it again.", undo=put_back)

    def _changed(self, message: str) -> None:
        if message:
            self.shell.tell(message)
        self.shell.content = self.shell.read_content()
        self.enter()


def _told_of(added: Sequence[Catalogue]) -> list[str]:
    cards = many(sum(each.cards for each in added), "card")
    return [f"Added {listed([each.name for each in added])}: {cards}."] if added else []


class ReportScreen(Screen):
    widest = 1000

    def __init__(self, shell: Shell, catalogue: Catalogue) -> None:
        super().__init__(shell)
        self.catalogue = catalogue

    def title(self) -> str:
        return self.catalogue.name

    def body(self) -> Node:
        catalogue = self.catalogue
        remarks, more = catalogue.remarks[:MOST_REMARKS], len(catalogue.remarks) - MOST_REMARKS
        ours = ", ".join(catalogue.already_shipped)
        return Column(
            Text(f"{catalogue.summary.capitalize()}."),
            section(
                "Tap one to correct it. A newer catalogue keeps your corrections",
                remarks and Grid(map(self._remark, remarks), least=440, most=2, gap=6),
            ),
            more > 0 and Text(f"And {more} more, which flagboss catalogue report lists.", tone="quiet"),
            section("You had these already, and their figures are unchanged", ours and Text(ours, "small")),
            gap=14,
        )

    def _remark(self, remark: Remark) -> Node:
        entry = getattr(self.shell.content, remark.section, {}).get(remark.entry)
        corrected = "player" in getattr(entry, "sources", {}).values()
        written = f" “{remark.written}”" if remark.written else ""
        return Button(
            remark.about,
            name=f"Correct {remark.about}",
            sub=f"{'Corrected' if corrected else remark.text[:1].upper() + remark.text[1:]}.{written}",
            icon="tick" if corrected else "pencil" if entry else "warning",
            left=True,
            enabled=bool(entry),
            on_tap=partial(self._correct, remark),
        )

    def _correct(self, remark: Remark) -> None:
        late.edit(self.shell, late.Draft(self.shell.store.folder), remark.section, remark.entry)
