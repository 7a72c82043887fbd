"""One campaign: its standings, battles, service records, hall of fame and set-up."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer

from flagboss.errors import BadInput
from flagboss.progress import Progress
from flagboss.rules.campaign.fixtures import next_sides
from flagboss.rules.campaign.records import NO_CAMPAIGN, Campaign, Detail, Result, Side
from flagboss.rules.campaign.service import Service
from flagboss.rules.campaign.standings import ranks
from flagboss.rules.core.words import same_name
from flagboss.rules.filers import FILERS
from flagboss.startup import late
from flagboss.store.campaigns import filing, results
from flagboss.store.database import Store
from flagboss.store.deleted.undeleting import undelete_records
from flagboss.store.schema import CampaignRow
from flagboss.ui.campaigns.filed import with_suffix
from flagboss.ui.campaigns.form import ResultForm
from flagboss.ui.campaigns.importing import SHEETS, ImportScreen
from flagboss.ui.campaigns.league import PlayerScreen, league, race
from flagboss.ui.campaigns.naming import ask_name
from flagboss.ui.campaigns.paging import PagedScreen
from flagboss.ui.campaigns.parts import battle_rows, catch_up, paper
from flagboss.ui.campaigns.result import show_result
from flagboss.ui.campaigns.season.fixtures import FixturesScreen
from flagboss.ui.campaigns.season.overview import overview
from flagboss.ui.campaigns.season.rules import RulesScreen
from flagboss.ui.campaigns.service import ServiceScreen, honours, record_rows
from flagboss.ui.campaigns.tallies import Tallies
from flagboss.ui.window.places import NextBattle
from flagboss.ui.window.shell import Shell
from flagboss.ui.window.waiting import Waiting
from flagboss.views.nodes import (
    Button,
    Column,
    Field,
    Flow,
    Grid,
    Grow,
    Meter,
    Node,
    Panel,
    Row,
    Stepper,
    empty,
    no_match,
    section,
)

STANDINGS, BATTLES, RECORDS, FAME, SET_UP = "Standings", "Battles", "Records", "Hall of fame", "Set-up"
WAR = "The war"
ICONS = {BATTLES: "swords", WAR: "flag", STANDINGS: "cup", RECORDS: "skull", FAME: "star", SET_UP: "sliders"}
LEAST_TAB = 100
EXPORTS = {"Chronicle": ".pdf", "Workbook": ".xlsx", "CSV": ".csv"}
EVERY_BATTLE = Campaign(id=NO_CAMPAIGN, name="Every battle")
"""Stands for all campaigns together, and for the battles in none."""


class CampaignScreen(PagedScreen):
    tallies: Tallies

    def __init__(self, shell: Shell, campaign: Campaign) -> None:
        super().__init__(shell)
        self.campaign, self.real = campaign, campaign is not EVERY_BATTLE
        self.tab, self.search = BATTLES, ""
        self._stamp: object = None
        self._next_part = QTimer(self, singleShot=True)
        self._next_part.timeout.connect(self._go_on)

    def enter(self) -> None:
        catch_up(self.shell)
        self.campaign = results.campaign_with_id(self.shell.store, self.campaign.id) or self.campaign
        stamp = self.campaign, results.results_stamp(self.shell.store)
        if stamp != self._stamp:
            self.tallies, self._stamp = Tallies(self.shell.store, self.campaign), stamp

    def title(self) -> str:
        return self.campaign.name

    def tools(self) -> list[Node]:
        def send() -> None:
            late.send_file(self.shell, "campaign", self.campaign.id, self.campaign.name)

        files = [
            Button(icon="open", under="Import", on_tap=self.choose_sheet),
            Button(icon="send", under="Send", on_tap=send),
            Button(icon="book", under="Chronicle", on_tap=partial(self.export, "Chronicle")),
        ]
        return [
            *(files if self.real else []),
            Button("Enter a battle", icon="plus", solid=True, on_tap=self.enter_battle),
        ]

    def header(self) -> Node:
        tabs = [
            Grow(
                Button(
                    tab,
                    icon=icon if self.wide else "",
                    on=tab == self.tab,
                    lines=1,
                    on_tap=partial(self.turn_to, tab),
                )
            )
            for tab, icon in ICONS.items()
            if self._has_tab(tab)
        ]
        crowded = self.width() < len(tabs) * self.shell.theme.scaled(LEAST_TAB)
        rows = (tabs[:3], tabs[3:]) if crowded else (tabs,)
        return Column(super().header(), (Row(row, gap=4) for row in rows), gap=4)

    def _has_tab(self, tab: str) -> bool:
        if tab == WAR:
            return self.campaign.options.has_season
        return self.real or tab not in (STANDINGS, SET_UP)

    def turn_to(self, tab: str) -> None:
        self.tab, self.search = tab, ""
        self.page.to_top()

    def _go_on(self) -> None:
        if self.isVisible():
            self.refresh()

    def body(self) -> Node:
        if self.tab in (WAR, RECORDS, FAME) and not self.tallies.tally_more():
            self._next_part.start()
            return section("Counting the kills", Meter(self.tallies.tallied, len(self.tallies.unread)))
        tabs: dict[str, Callable[[], Iterator[Node]]] = {
            STANDINGS: self._standings,
            BATTLES: self._battles,
            WAR: lambda: overview(self, self.campaign, self.tallies.season),
            RECORDS: self._records,
            FAME: self._fame,
            SET_UP: self._set_up,
        }
        # A tab finds the damage as it reads, so it is built first.
        shown = list(tabs[self.tab]())
        return Column(self.damage_notices(self.tallies.damage), shown, gap=12)

    def _standings(self) -> Iterator[Node]:
        tallies, wide = self.tallies, self.width() >= self.shell.theme.scaled(760)
        if not tallies.results:
            yield _no_battles()
        ranked = list(zip(ranks(tallies.players), tallies.players, strict=True))
        yield from self.paged("players", ranked, partial(league, wide=wide, show=self.show_player))
        if tallies.results and tallies.players:
            yield race(tallies.players, len(tallies.results))
        armies = list(zip(ranks(tallies.armies), tallies.armies, strict=True))
        yield section("Armies", self.paged("armies", armies, partial(league, wide=wide)))

    def _battles(self) -> Iterator[Node]:
        tallies, wanted = self.tallies, same_name(self.search)
        rows = partial(battle_rows, show=partial(show_result, self.shell))
        if not tallies.unread:
            yield Column(Flow(self._onward(), gap=4), _no_battles())
            return
        yield Row(Grow(self._search("A battle, player, army, place, year or note")), self._onward(), gap=4)
        if not wanted:
            yield from self.paged(
                "battles",
                tallies.unread[::-1],
                lambda page: rows(results.readable(Result, page, tallies.damage)),
                whole=True,
            )
        elif found := [each for each in reversed(tallies.results) if wanted in _searched(each)]:
            yield from self.paged("battles", found, rows, whole=True)
        else:
            yield no_match(self.search)

    def _onward(self) -> Iterator[Node]:
        shell, campaign = self.shell, self.campaign
        if campaign.options.fixtures:
            yield Button("Fixtures", icon="log", on_tap=lambda: shell.push(FixturesScreen(shell, campaign)))
        if self.real:
            yield Button("Next battle", icon="swords", on_tap=self.next_battle)

    def next_battle(self) -> None:
        self.shell.go(NextBattle(self.campaign, next_sides(self.campaign, self.tallies.results)))

    def _records(self) -> Iterator[Node]:
        records, wanted = self.tallies.records.values(), same_name(self.search)
        if not records:
            yield empty(
                "No service records yet",
                "Finish a battle in the app, or enter one with its armies and kills.",
            )
            return
        found = [
            each
            for each in records
            if wanted in same_name(f"{each.fighter.name} {each.fighter.kind} {each.army}")
        ]
        yield self._search("A war machine, formation or army")
        yield from self.paged(
            "records", found, partial(record_rows, self.shell, self.show_record), whole=True
        )

    def _fame(self) -> Iterator[Node]:
        tallies = self.tallies
        yield honours(self.shell, tallies.hall, tallies.records) if tallies.hall else _no_battles()

    def _search(self, hint: str) -> Node:
        def search(words: str) -> None:
            self.search, self.pages = words, {}

        return Field(self.search, name="Search", placeholder=f"Search: {hint.lower()}", on_change=search)

    def _set_up(self) -> Iterator[Node]:
        shell, campaign = self.shell, self.campaign
        rename = partial(
            ask_name, shell, "The campaign's name", lambda name: self.change(name=name), typed=campaign.name
        )
        notes = Field(
            campaign.notes,
            name="The story",
            placeholder="The story so far, for the chronicle",
            rows=4,
            on_change=lambda words: self.change(notes=words),
        )
        points = (Stepper(f"A {name}", value, partial(self.score, name)) for name, value in campaign.points)
        join = partial(
            ask_name,
            shell,
            "Who is playing?",
            lambda name: self.change(players=campaign.joined_by([Side(players=(name,))]).players),
        )
        yield Grid(
            section(
                "Campaign",
                Button(campaign.name, icon="pencil", left=True, name="Rename the campaign", on_tap=rename),
                notes,
            ),
            section("Points", Panel(points, gap=4)),
            least=320,
            most=2,
            gap=16,
        )
        yield Button(
            "Campaign rules",
            sub="Fixtures, carrying over, honours and scars, grudges and territories",
            icon="book",
            left=True,
            on_tap=lambda: shell.push(RulesScreen(shell, self.campaign)),
        )
        yield section(
            "Players",
            self.paged(
                "players",
                campaign.players,
                lambda players: Grid(
                    (
                        Button(
                            each.name,
                            sub=", ".join(each.armies),
                            left=True,
                            on_tap=partial(self.show_player, each.name),
                        )
                        for each in players
                    ),
                    least=240,
                    gap=4,
                ),
            ),
            Flow(Button("Add a player", icon="plus", on_tap=join)),
        )
        exports = (
            Button(
                f"{kind} ({suffix})", icon="save", name=f"Export {kind}", on_tap=partial(self.export, kind)
            )
            for kind, suffix in EXPORTS.items()
        )
        yield section("Export", Flow(exports, gap=4))
        yield Flow(Button("Delete the campaign", icon="bin", tone="danger", flat=True, on_tap=self.delete))

    def change(self, **changes: object) -> None:
        changed = self.campaign.model_copy(update=changes)
        results.save_campaign(self.shell.store, changed)
        self.campaign = changed
        if "notes" not in changes:
            self.enter()

    def score(self, outcome: str, by: int) -> None:
        points = self.campaign.points
        self.change(points=points.model_copy(update={outcome: getattr(points, outcome) + by}))

    def show_player(self, name: str) -> None:
        self.shell.push(PlayerScreen(self.shell, self.campaign, name))

    def show_record(self, record: Service) -> None:
        condition = self.tallies.season.force(record.army).units.get(record.fighter.id)
        self.shell.push(ServiceScreen(self.shell, record, condition))

    def enter_battle(self) -> None:
        blank = Result(campaign=self.campaign.id, date=self.shell.store.clock().astimezone().date())
        self.shell.push(ResultForm(self.shell, (blank, Detail()), partial(show_result, self.shell)))

    def choose_sheet(self) -> None:
        if path := self.shell.ask_to_open("Import past results", SHEETS):
            self.dropped(path)

    def dropped(self, path: Path) -> None:
        if not self.real:
            raise BadInput("Open a campaign, and drop the spreadsheet there")
        self.shell.push(ImportScreen(self.shell, self.campaign, path))

    def export(self, kind: str) -> None:
        shell, campaign, suffix = self.shell, self.campaign, EXPORTS[kind]
        chosen = shell.ask_to_save(f"Export {campaign.name}", campaign.name + suffix, f"{kind} (*{suffix})")
        if not chosen:
            return
        path, size = with_suffix(chosen, suffix), paper(shell)

        def write(store: Store, progress: Progress) -> str:
            if suffix == ".pdf":
                booklet = late.chronicle(filing.load_chronicle(store, campaign.id, FILERS))
                progress("Laying out the chronicle", 0.3)
                return late.write_pdf(booklet, size, path)
            if suffix == ".xlsx":
                return late.save_xlsx(path, campaign, results.entries_of(store, campaign.id), progress)
            return late.save_csv(path, results.results_of(store, campaign.id), progress)

        warning = Waiting(shell, "The export", can_cancel=suffix != ".pdf").with_store(write)
        shell.tell(f"Saved {path}, but {warning}" if warning else f"Saved {path}", problem=bool(warning))

    def delete(self) -> None:
        shell, campaign = self.shell, self.campaign
        results.set_deleted(shell.store, CampaignRow, [campaign.id], True)
        shell.back()
        shell.tell(f"Deleted {campaign.name}", undo=partial(bring_back, shell, campaign))


def bring_back(shell: Shell, campaign: Campaign) -> None:
    if renamed := undelete_records(shell.store, "campaign", (campaign.id,)):
        shell.tell(renamed)
    shell.current.enter()


def _no_battles() -> Node:
    return empty(
        "No battles yet",
        "Name this campaign under New battle, enter a battle fought on paper, or import a spreadsheet.",
    )


def _searched(result: Result) -> str:
    sides = (word for side in result.sides for word in (*side.players, side.army))
    return same_name(
        " ".join((result.name, result.scenario, result.place, result.notes, result.date.isoformat(), *sides))
    )
