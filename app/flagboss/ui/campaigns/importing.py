"""Shows what a spreadsheet would add to a campaign, and asks what it cannot tell."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from flagboss.errors import BadInput
from flagboss.exchange.results.answers import SETTING, Answers, Layout, load_layouts, with_layouts
from flagboss.exchange.results.dates import AmbiguousDate
from flagboss.exchange.results.reader import NoDate, Read, first_table, read_results
from flagboss.exchange.results.tables import Table, UnclearColumns
from flagboss.exchange.results.winners import UnknownWinner
from flagboss.files.decoding import CODE_PAGES
from flagboss.progress import Progress
from flagboss.rules.campaign.records import Campaign, day
from flagboss.rules.core.words import many
from flagboss.store.campaigns import results
from flagboss.store.campaigns.importing import Added, add_results
from flagboss.store.database import Store
from flagboss.store.schema import ResultRow
from flagboss.ui.campaigns.paging import PagedScreen
from flagboss.ui.campaigns.sheet_columns import ColumnsQuestion
from flagboss.ui.campaigns.sheet_questions import DateQuestion, OrderQuestion, WinnersQuestion
from flagboss.ui.window.shell import Shell
from flagboss.ui.window.waiting import Waiting
from flagboss.views.nodes import (
    Button,
    Column,
    Flow,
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

SHEETS = "Spreadsheets (*.csv *.xlsx *.tsv *.txt);;All files (*)"
Question = ColumnsQuestion | DateQuestion | OrderQuestion | WinnersQuestion


class ImportScreen(PagedScreen):
    """Imports a spreadsheet of results, and passes `then` the campaign, which may have been unsaved."""

    widest = 1280

    def __init__(
        self, shell: Shell, campaign: Campaign, path: Path, then: Callable[[Campaign], object] | None = None
    ) -> None:
        super().__init__(shell)
        self.campaign, self.path, self.then = campaign, path, then
        self.answers = Answers(layouts=load_layouts(shell.store.setting(SETTING)))
        self.read = Read()
        self.added = Added(campaign)
        self.problem: BadInput | None = None
        self.question: Question | None = None
        self.read_with(self.answers)

    def read_with(self, answers: Answers) -> None:
        """Reads the file afresh, and asks the next question if there is one."""
        self.answers, self.problem = answers, None
        try:
            self.read, self.added = Waiting(self.shell, "Reading the file").with_store(self._try_out)
        except BadInput as error:
            self.problem = error
        self.ask(self._question_about(self.problem))

    def ask(self, question: Question | None) -> None:
        self.question = question
        self.page.to_top()

    def _question_about(self, problem: BadInput | None) -> Question | None:
        match problem:
            case UnclearColumns(table=table):
                return self._columns_question(table)
            case UnknownWinner(table=table, words=words):
                return WinnersQuestion(table, words, partial(self._lay_out, table))
            case AmbiguousDate():
                return OrderQuestion(
                    problem, lambda order: self.read_with(replace(self.answers, order=order))
                )
            case NoDate(battles=battles):
                today = self.shell.store.clock().astimezone().date()
                return DateQuestion(
                    battles, today, lambda when: self.read_with(replace(self.answers, date=when))
                )
        return None

    def _columns_question(self, table: Table) -> ColumnsQuestion:
        return ColumnsQuestion(self, table, partial(self._lay_out, table))

    def _lay_out(self, table: Table, layout: Layout) -> None:
        self.read_with(replace(self.answers, layouts={**self.answers.layouts, table.key: layout}))

    def change_columns(self) -> None:
        """Asks about the columns again, even after a refusal: a wrong column is a likely cause."""
        table = self.read.tables[0] if not self.problem else first_table(self.path, self.answers)
        self.ask(self._columns_question(table))

    def change_winners(self) -> None:
        table, words = self.read.words[0]
        self.ask(WinnersQuestion(table, words, partial(self._lay_out, table)))

    def _try_out(self, store: Store, progress: Progress) -> tuple[Read, Added]:
        players = (each.name for each in self.campaign.players)
        read = read_results(self.path, self.answers, players, progress)
        return read, add_results(store, self.campaign, read.results, read.details, True, progress)

    def _add_to(self, store: Store, progress: Progress) -> Added:
        read = self.read
        return add_results(store, self.campaign, read.results, read.details, progress=progress)

    def title(self) -> str:
        return f"Import {self.path.name}"

    def tools(self) -> list[Node]:
        if isinstance(self.question, ColumnsQuestion):
            return []
        tools: list[Node] = []
        if not self.problem and not self.question:
            if self.answers.date:
                ask_again = partial(self.read_with, replace(self.answers, date=None))
                tools.append(Button(icon="pencil", under="Date", on_tap=ask_again))
            if self.read.words:
                tools.append(Button(icon="cup", under="Winners", on_tap=self.change_winners))
        return [*tools, Button(icon="sliders", under="Columns", on_tap=self.change_columns)]

    def footer(self) -> Node | None:
        if self.question:
            return self.question.footer()
        if self.problem or not self.added.new:
            return None
        return Row(
            Grow(Text("Nothing is saved until you add them.", "small", "quiet")),
            Button(f"Add {many(len(self.added.new), 'battle')}", icon="tick", solid=True, on_tap=self.add),
        )

    def body(self) -> Node:
        if self.question:
            return self.question.body()
        encoding = self.answers.encoding or self.read.assumed_encoding
        alphabets = bool(encoding) and section(
            "If the names look wrong, try another alphabet",
            Flow(
                choices(
                    CODE_PAGES, encoding, lambda page: self.read_with(replace(self.answers, encoding=page))
                ),
                gap=4,
            ),
        )
        if self.problem:
            again = Flow(Button("Read it again", icon="redo", on_tap=partial(self.read_with, self.answers)))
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

    def add(self) -> None:
        shell = self.shell
        added = Waiting(shell, "Adding the battles").with_store(self._add_to)
        if self.read.layouts:
            shell.store.set_setting(SETTING, with_layouts(shell.store.setting(SETTING), self.read.layouts))

        def take_back() -> None:
            results.set_deleted(shell.store, ResultRow, added.new, True)
            shell.current.enter()

        shell.back()
        if self.then:
            self.then(added.campaign)
        shell.tell(f"Added {added.title}", undo=take_back)


def _preview(added: Added, ids: Sequence[str]) -> Node:
    def row(result_id: str) -> Node:
        result, kills = added.new[result_id], added.kills.get(result_id, 0)
        sides = " against ".join(
            ", ".join(dict.fromkeys(filter(None, (side.title, side.army)))) for side in result.sides
        )
        if kills:
            sides += f" · {many(kills, 'kill')}"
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
