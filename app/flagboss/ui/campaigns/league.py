"""League tables and the race, and one player's page."""

from collections.abc import Callable, Sequence
from functools import partial

from flagboss.rules.campaign.records import Campaign, Player, Result
from flagboss.rules.campaign.standings import Standing, head_to_head, standings
from flagboss.rules.core.words import same_name
from flagboss.store.armies import list_armies
from flagboss.store.campaigns import results as campaigns
from flagboss.ui.campaigns.naming import ask_name
from flagboss.ui.campaigns.paging import PagedScreen
from flagboss.ui.campaigns.parts import battle_rows, figure
from flagboss.ui.campaigns.result import show_result
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import (
    Button,
    Column,
    Flow,
    Grid,
    Grow,
    LineChart,
    Meter,
    Node,
    Panel,
    Row,
    Sized,
    Text,
    section,
)

LINES = ("accent", "blue", "green", "fire")
WIDE_COLUMNS = {
    "Played": 58,
    "Won": 44,
    "Drawn": 56,
    "Lost": 44,
    "VP for": 64,
    "Against": 64,
    "Last five": 104,
}
NARROW_COLUMNS = {"Won": 30, "Drawn": 42, "Lost": 30}
RACE = 36
"""Battles, at most, in the chart."""


def league(
    rows: Sequence[tuple[int, Standing]], wide: bool, show: Callable[[str], object] | None = None
) -> Node:
    widths = WIDE_COLUMNS if wide else NARROW_COLUMNS

    def row(rank: int, each: Standing) -> Node:
        values = (each.played, each.won, each.drawn, each.lost, each.vp, each.vp_against, each.form)
        figures = dict(zip(WIDE_COLUMNS, values, strict=True))
        tone = "accent" if rank == 1 and each.played else "ink"
        name = (
            Button(
                each.name,
                left=True,
                lines=2,
                icon="cup" if tone == "accent" and wide else "",
                tone=tone,
                on_tap=partial(show, each.name),
            )
            if show
            else Text(each.name, "strong", lines=2)
        )
        return Row(
            Sized(Text(str(rank), "heading", "quiet", align="centre"), 36),
            Grow(name),
            (Sized(Text(str(figures[title]), align="centre"), width) for title, width in widths.items()),
            Sized(Text(str(each.points), "title", tone, align="centre"), 64),
            gap=4,
        )

    titles = (
        Sized(Text(title, "tiny", "quiet", align="centre"), width)
        for title, width in (widths | {"Points": 64}).items()
    )
    return Panel(Row(Grow(), titles, gap=4), (row(*each) for each in rows), gap=4)


def race(table: Sequence[Standing], battles: int) -> Node:
    leaders = list(zip(LINES, table, strict=False))
    latest = [(tone, each.progress(battles)[-RACE - 1 :]) for tone, each in leaders]
    series = tuple((tone, tuple(value - values[0] for value in values)) for tone, values in latest)
    key = Flow(
        (
            Text(f"{'– –' if n % 2 else '——'} {each.name}", "compact", tone, 1)
            for n, (tone, each) in enumerate(leaders)
        ),
        gap=20,
        centre=True,
    )
    title = "Points, battle by battle" if battles <= RACE else f"Points won in the last {RACE} battles"
    return section(title, Panel(LineChart(series, 200), key))


class PlayerScreen(PagedScreen):
    def __init__(self, shell: Shell, campaign: Campaign, name: str) -> None:
        super().__init__(shell)
        self.campaign, self.player = campaign, Player(name=name)
        self.standing = Standing(name)
        self.rivals: list[Standing] = []
        self.fought: list[Result] = []

    def enter(self) -> None:
        store, key = self.shell.store, same_name(self.player.name)
        self.campaign = campaigns.campaign_with_id(store, self.campaign.id) or self.campaign
        results = campaigns.results_of(store, self.campaign.id)
        self.player = next(
            (each for each in self.campaign.players if same_name(each.name) == key), self.player
        )
        self.standing = next(
            (each for each in standings(self.campaign, results) if same_name(each.name) == key),
            Standing(self.player.name),
        )
        self.fought = [results[number] for number in dict.fromkeys(reversed(self.standing.battles))]
        self.rivals = head_to_head(self.campaign, results).get(self.standing.name, [])

    def title(self) -> str:
        return self.player.name

    def tools(self) -> list[Node]:
        if self.player not in self.campaign.players:
            return []
        rename = partial(ask_name, self.shell, "Rename in every battle", self.rename, typed=self.player.name)
        remove = (
            [] if self.fought else [Button(icon="bin", under="Remove", on_tap=partial(self.replace, None))]
        )
        return [Button(icon="pencil", under="Rename", on_tap=rename), *remove]

    def body(self) -> Node:
        each = self.standing
        tallies = {
            "Points": each.points,
            "Played": each.played,
            "Won": each.won,
            "Drawn": each.drawn,
            "Lost": each.lost,
            "Best run": each.longest_run,
        }
        return Column(
            Grid((figure(value, caption) for caption, value in tallies.items()), least=90, most=6),
            section("Head to head", self.paged("opponents", self.rivals, _rivals, 12)),
            self.player in self.campaign.players
            and section("Armies · their battles are filed under this player", self._armies()),
            section(
                "Battles",
                self.paged(
                    "battles", self.fought, partial(battle_rows, show=partial(show_result, self.shell)), 10
                ),
            ),
            gap=16,
        )

    def _armies(self) -> Node:
        armies = self.player.armies
        drop = (
            Button(
                army,
                icon="close",
                lines=1,
                name=f"Take away {army}",
                on_tap=partial(self.own, tuple(other for other in armies if other != army)),
            )
            for army in armies
        )
        return Flow(drop, Button("Army", icon="plus", name="Add an army", on_tap=self.ask_army), gap=4)

    def ask_army(self) -> None:
        known = [army.name for army in list_armies(self.shell.store)]
        ask_name(
            self.shell,
            "Which army?",
            lambda name: self.own(tuple(dict.fromkeys((*self.player.armies, name)))),
            known,
        )

    def own(self, armies: tuple[str, ...]) -> None:
        self.replace(Player(name=self.player.name, armies=armies))

    def replace(self, player: Player | None) -> None:
        players = tuple(
            filter(None, (player if each == self.player else each for each in self.campaign.players))
        )
        campaigns.save_campaign(self.shell.store, self.campaign.model_copy(update={"players": players}))
        self.enter() if player else self.shell.back()

    def rename(self, name: str) -> None:
        campaigns.rename_player(self.shell.store, self.campaign, self.player.name, name)
        self.player = Player(name=name)
        self.enter()


def _rivals(rivals: Sequence[Standing]) -> Node:
    def against(each: Standing) -> Node:
        tally = f"Won {each.won}, drawn {each.drawn}, lost {each.lost} · VP {each.vp}–{each.vp_against}"
        return Panel(
            Text(f"Against {each.name}", "strong", lines=2),
            Meter(each.won + each.drawn / 2, each.played, "good"),
            Text(tally, "small", "quiet"),
        )

    return Grid(map(against, rivals), least=280, most=3)
