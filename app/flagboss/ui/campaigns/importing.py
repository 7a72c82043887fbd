"""Shows what a spreadsheet would add to a campaign, and asks what it cannot tell."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from flagboss.content.text import CODE_PAGES
from flagboss.errors import BadInput
from flagboss.exchange.results.dates import ORDERS, AmbiguousDate
from flagboss.exchange.results.reader import Read, read_results
from flagboss.progress import Progress
from flagboss.rules.campaign.records import Campaign, day
from flagboss.rules.words import many
from flagboss.store import campaigns
from flagboss.store.database import Store
from flagboss.store.schema import ResultRow
from flagboss.ui.campaigns.paging import PagedScreen
from flagboss.ui.kit import (
    Button,
    Column,
    Flow,
    Grid,
    Grow,
    Node,
    Panel,
    Row,
    Sized,
    Text,
    choices,
    empty,
    section,
)
from flagboss.ui.shell import Shell
from flagboss.ui.waiting import Waiting

SHEETS = "Spreadsheets (*.csv *.xlsx *.tsv *.txt);;All files (*)"


class ImportScreen(PagedScreen):
    """The campaign need not be saved yet. `then` is called once it has the new battles."""

    def __init__(
        self, shell: Shell, campaign: Campaign, path: Path, then: Callable[[], object] | None = None
    ) -> None:
        super().__init__(shell)
        self.campaign, self.path, self.then = campaign, path, then
        self.order = self.encoding = ""
        self.read = Read()
        self.added = campaigns.Added(campaign)
        self.problem: BadInput | None = None
        self.answer()

    def answer(self, order: str = "", encoding: str = "") -> None:
        self.order, self.encoding, self.problem = order or self.order, encoding or self.encoding, None
        try:
            self.read, self.added = Waiting(self.shell, "Reading the file").with_store(self._try_out)
        except BadInput as error:
            self.problem = error

    def _try_out(self, store: Store, progress: Progress) -> tuple[Read, campaigns.Added]:
        players = (each.name for each in self.campaign.players)
        read = read_results(self.path, self.order, self.encoding, players, progress)
        return read, campaigns.add_results(store, self.campaign, read.results, read.details, True, progress)

    def _add_to(self, store: Store, progress: Progress) -> campaigns.Added:
        read = self.read
        return campaigns.add_results(store, self.campaign, read.results, read.details, progress=progress)

    def title(self) -> str:
        return f"Import {self.path.name}"

    def footer(self) -> Node | None:
        if self.problem or not self.added.new:
            return None
        return Row(
            Grow(Text("Nothing is saved until you add them.", "small", "quiet")),
            Button(f"Add {many(len(self.added.new), 'battle')}", icon="tick", solid=True, on_tap=self.add),
        )

    def body(self) -> Node:
        encoding = self.encoding or self.read.assumed_encoding
        alphabets = bool(encoding) and section(
            "If the names look wrong, try another alphabet",
            Flow(choices(CODE_PAGES, encoding, partial(self.answer, "")), gap=4),
        )
        if isinstance(self.problem, AmbiguousDate):
            return self._question(self.problem)
        if self.problem:
            again = Flow(Button("Read it again", icon="redo", on_tap=self.answer))
            return Column(
                Panel(
                    Text(str(self.problem), tone="danger", icon="warning"),
                    Text("Nothing was imported.", tone="quiet"),
                    again,
                ),
                alphabets,
            )
        known = len(self.read.results) - len(self.added.new)
        return Column(
            not self.added.new and empty("Nothing to add", "The campaign has every battle in this file."),
            known
            and Text(f"Already in {self.campaign.name}: {many(known, 'battle')}", tone="quiet", icon="tick"),
            self.paged(
                "notes",
                [*self.read.notes, *self.added.notes],
                lambda notes: Column(Text(each, tone="fire", icon="info") for each in notes),
                6,
            ),
            alphabets,
            self.paged("battles", list(self.added.new), partial(_preview, self.added)),
            gap=12,
        )

    def _question(self, doubt: AmbiguousDate) -> Node:
        answers = (
            Button(
                f"{when.day} {when:%B %Y}",
                sub=f"Every date has its {ORDERS[order]}",
                tall=88,
                on_tap=partial(self.answer, order),
            )
            for order, when in doubt.readings.items()
        )
        return Panel(
            Text(f"Which day is {doubt.text}?", "title", align="centre"),
            Grid(answers, least=220, most=len(doubt.readings)),
            pad=28,
            gap=20,
        )

    def add(self) -> None:
        shell = self.shell
        added = Waiting(shell, "Adding the battles").with_store(self._add_to)

        def take_back() -> None:
            campaigns.set_deleted(shell.store, ResultRow, added.new, True)
            shell.current.enter()

        shell.back()
        if self.then:
            self.then()
        shell.tell(f"Added {added.title}", undo=take_back)


def _preview(added: campaigns.Added, ids: Sequence[str]) -> Node:
    def row(result_id: str) -> Node:
        result, kills = added.new[result_id], added.kills.get(result_id, 0)
        sides = " against ".join(
            ", ".join(dict.fromkeys(filter(None, (side.title, side.army)))) for side in result.sides
        )
        sides += f" · {many(kills, 'kill')}" * bool(kills)
        words = Column(Text(result.title, "strong", lines=1), Text(sides, "small", "quiet", 2), gap=0)
        return Panel(
            Row(
                Sized(Text(day(result.date), tone="quiet"), 100),
                Grow(words, 3),
                Grow(Text(result.verdict, "strong", "accent", 2, "right")),
            ),
            pad=8,
        )

    return Column(map(row, ids), gap=4)
