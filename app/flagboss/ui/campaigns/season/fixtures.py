"""A campaign's rounds: tap a fixture to play it, or to see its result."""

from collections.abc import Sequence
from functools import partial

from flagboss.rules.campaign.fixtures import Fixture, Round, rounds, sides_for
from flagboss.rules.campaign.records import Campaign, Detail, Result, day
from flagboss.rules.core.words import listed
from flagboss.sheets.campaign.fixtures import fixture_sheet
from flagboss.startup import late
from flagboss.store.campaigns import results
from flagboss.ui.campaigns.filed import with_suffix
from flagboss.ui.campaigns.form import ResultForm
from flagboss.ui.campaigns.paging import PagedScreen
from flagboss.ui.campaigns.parts import catch_up, paper
from flagboss.ui.campaigns.result import show_result
from flagboss.ui.window.places import NextBattle
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Grid, Grow, Node, Panel, Row, Text, empty

ROUNDS_SHOWN = 6


class FixturesScreen(PagedScreen):
    def __init__(self, shell: Shell, campaign: Campaign) -> None:
        super().__init__(shell)
        self.campaign = campaign
        self.results: list[Result] = []
        self.rounds: list[Round] = []

    def enter(self) -> None:
        catch_up(self.shell)
        self.campaign = results.campaign_with_id(self.shell.store, self.campaign.id) or self.campaign
        self.results = results.results_of(self.shell.store, self.campaign.id)
        self.rounds = rounds(self.campaign, self.results)
        unplayed = (n for n, each in enumerate(self.rounds) if not all(f.result for f in each.fixtures))
        self.pages.setdefault("rounds", next(unplayed, 0) // ROUNDS_SHOWN)

    def title(self) -> str:
        return "Fixtures"

    def tools(self) -> list[Node]:
        return [Button(icon="print", under="Sheet", enabled=bool(self.rounds), on_tap=self.save_sheet)]

    def body(self) -> Node:
        if not self.rounds:
            return empty("No fixtures yet", "Add two players or more under the campaign’s Set-up.")
        return Grid(self.paged("rounds", self.rounds, self._rounds, ROUNDS_SHOWN), most=1)

    def _rounds(self, shown: Sequence[Round]) -> Node:
        panels = (
            Panel(
                Text(f"Round {each.number}", "heading"),
                map(self._fixture, each.fixtures),
                bool(each.byes) and Text(f"Bye: {listed(each.byes)}", "small", "quiet"),
                gap=6,
            )
            for each in shown
        )
        return Grid(panels, least=380, most=2)

    def _fixture(self, fixture: Fixture) -> Node:
        if result := fixture.result:
            about, show = (
                f"{result.verdict} · {day(result.date)}",
                partial(show_result, self.shell, result.id),
            )
            return Button(fixture.title, sub=about, icon="tick", tone="good", left=True, on_tap=show)
        play = Button(
            fixture.title,
            sub="Play it",
            icon="swords",
            tone="accent",
            left=True,
            name=f"Play {fixture.title}",
            on_tap=partial(self.play, fixture),
        )
        enter = partial(self.enter_result, fixture)
        return Row(
            Grow(play),
            Button(icon="pencil", under="Enter", name=f"Enter {fixture.title}", on_tap=enter),
            gap=4,
        )

    def play(self, fixture: Fixture) -> None:
        self.shell.go(NextBattle(self.campaign, sides_for(self.campaign, self.results, fixture)))

    def enter_result(self, fixture: Fixture) -> None:
        shell, sides = self.shell, sides_for(self.campaign, self.results, fixture)
        blank = Result(campaign=self.campaign.id, date=shell.store.clock().astimezone().date(), sides=sides)
        form = ResultForm(shell, (blank, Detail()), partial(show_result, shell))
        form.field_both_armies()
        shell.push(form)

    def save_sheet(self) -> None:
        shell = self.shell
        if chosen := shell.ask_to_save(
            "Save the fixtures", f"{self.campaign.name} fixtures.pdf", "PDF (*.pdf)"
        ):
            path = with_suffix(chosen, ".pdf")
            warning = late.write_pdf(fixture_sheet(self.campaign, self.rounds), paper(shell), path)
            shell.tell(f"Saved {path}, but {warning}" if warning else f"Saved {path}", problem=bool(warning))
