"""One battle of a campaign."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from flagboss.rules.campaign.narrative import Narrative
from flagboss.rules.campaign.records import SIDES, Entry, Fighter, day
from flagboss.rules.campaign.story import Report
from flagboss.rules.core.words import many
from flagboss.rules.filers import FILERS
from flagboss.sheets.campaign.report import vp_series
from flagboss.store.battles import list_battles
from flagboss.store.campaigns import filing, results
from flagboss.store.database import StoreError
from flagboss.store.schema import ResultRow
from flagboss.ui import battles
from flagboss.ui.campaigns.filed import Filed
from flagboss.ui.campaigns.form import ResultForm
from flagboss.ui.campaigns.paging import PagedScreen
from flagboss.ui.campaigns.parts import TONES
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Column, Grid, Grow, LineChart, Node, Panel, Row, Text, section


def show_result(shell: Shell, result_id: str) -> None:
    entry = results.entry_with_id(shell.store, result_id)
    if not entry:
        raise StoreError("That battle has been deleted")
    shell.push(ResultScreen(shell, entry))


class ResultScreen(PagedScreen):
    def __init__(self, shell: Shell, entry: Entry) -> None:
        super().__init__(shell)
        self.entry = entry
        logs = list_battles(shell.store) if entry[0].logged else []
        self.narrative: Narrative | None = None
        self.log = next((each for each in logs if each.id == entry[0].id), None)

    def enter(self) -> None:
        """The battle may have been played on since, so its log is read again."""
        self.narrative, _ = filing.read_log(self.shell.store, self.entry[0], FILERS)
        super().enter()

    def refresh(self) -> None:
        self.entry = results.entry_with_id(self.shell.store, self.entry[0].id) or self.entry
        super().refresh()

    def title(self) -> str:
        return self.entry[0].title

    def tools(self) -> list[Node]:
        log = (
            [
                Button(
                    icon="swords",
                    under="Battle",
                    name="Open the battle",
                    on_tap=partial(battles.resume_listed, self.shell, self.log),
                )
            ]
            if self.log
            else []
        )
        return [
            *log,
            Button(
                icon="pencil",
                under="Correct",
                on_tap=lambda: self.shell.push(ResultForm(self.shell, self.entry)),
            ),
            Button(icon="bin", under="Delete", on_tap=self.delete),
        ]

    def body(self) -> Node:
        report = Report(*self.entry, narrative=self.narrative)
        result = report.result
        scores = Column(
            Text(" · ".join(filter(None, (day(result.date), result.scenario, result.place))), tone="quiet"),
            (self._score(report, side) for side in SIDES),
            gap=12,
        )
        series = tuple(
            (tone, tuple(values)) for tone, (_, values) in zip(TONES, vp_series(report), strict=True)
        )
        chart = bool(report.detail.vp_by_turn) and section("VP by turn", LineChart(series, 140))
        forces = (
            Column(
                (
                    section(title, self.paged(title if place else f"side {side + 1}", force, _fates))
                    for place, (title, force) in enumerate(report.forces(side))
                ),
                gap=16,
            )
            for side in SIDES
            if report.force(side)
        )
        return Column(
            Panel(Grid(scores, chart, least=300, most=2 if chart else 1, gap=24), pad=16, edge="accent"),
            Text(report.summary) if report.summary else None,
            Filed(self.shell, self.entry).node(),
            _how_it_went(report),
            Grid(forces, least=320, most=2, gap=24),
            gap=16,
        )

    def _score(self, report: Report, number: int) -> Node:
        side, outcome = report.result.sides[number], report.result.outcome(number)
        lost = f"lost {many(report.detail.losses(number), 'model')}" if report.detail.losses(number) else ""
        about = " · ".join(filter(None, (outcome.capitalize(), side.army if side.players else "", lost)))
        name = Text(side.title, "heading", TONES[number], 2, icon="cup" if outcome == "won" else "flag")
        return Row(
            Grow(Column(name, Text(about, "small", "quiet"), gap=0)),
            Text(f"{side.vp} VP", "display", TONES[number]),
        )

    def dropped(self, path: Path) -> None:
        Filed(self.shell, self.entry).add_photo(path)

    def delete(self) -> None:
        shell, result = self.shell, self.entry[0]

        def restore() -> None:
            results.set_deleted(shell.store, ResultRow, [result.id], False)
            shell.current.enter()

        results.set_deleted(shell.store, ResultRow, [result.id], True)
        shell.back()
        shell.tell(f"Deleted {result.title}", undo=restore)


def _how_it_went(report: Report) -> Node | None:
    turns = [
        Column(Text(title, "compact"), (Text(each, "small") for each in paragraphs), gap=4)
        for title, paragraphs in report.turns()
    ]
    return section("How it went", Grid(turns, least=420, most=2, gap=16)) if turns else None


def _fates(force: Sequence[tuple[Fighter, str]]) -> Node:
    rows = (
        Row(
            Grow(Text(fighter.name, "compact" if fighter.machine else "small"), 2),
            Grow(Text(fate, "small", "quiet"), 3),
            top=True,
        )
        for fighter, fate in force
    )
    return Column(rows, gap=4)
