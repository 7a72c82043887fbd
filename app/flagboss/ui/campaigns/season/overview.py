"""How the war stands: the map, each army's supply and condition, the grudges, and anything to put right."""

from collections.abc import Iterator, Sequence
from functools import partial

from flagboss.content.model.figures import signed
from flagboss.rules.campaign.aftermath import Force, Line, Problem
from flagboss.rules.campaign.condition import Condition
from flagboss.rules.campaign.grudges import Grudge
from flagboss.rules.campaign.options import OURS
from flagboss.rules.campaign.records import Campaign, day
from flagboss.rules.campaign.season import Season
from flagboss.rules.core.words import many
from flagboss.ui.campaigns.paging import PagedScreen
from flagboss.ui.campaigns.season.aftermath import show_aftermath
from flagboss.ui.campaigns.season.conditions import condition_lines
from flagboss.ui.campaigns.season.map import campaign_map
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Column, Grid, Grow, Node, Row, Sized, Text, empty, section

SHOWN = 6


def overview(screen: PagedScreen, campaign: Campaign, season: Season) -> Iterator[Node]:
    shell, forces = screen.shell, list(season.forces.values())
    yield section("To put right", screen.paged("problems", season.problems, partial(_problems, shell), SHOWN))
    drawn = campaign_map(campaign, season)
    armies = screen.paged("armies", forces if campaign.options.has_aftermath else [], partial(_armies, shell))
    parts = [section("The map", drawn), section("Armies", armies)]
    yield Grid(
        (each for each in parts if isinstance(each, Column) and each.children), least=460, most=2, gap=16
    )
    if not (drawn or forces):
        yield empty("Nothing has happened yet", "Play a battle, or enter one with its armies and kills.")
    if campaign.options.grudges:
        grudges = season.book.grudges[::-1]
        blank = not grudges and Text("No wrongs are written down yet.", "small", "quiet")
        yield section("The book of grudges", blank, screen.paged("grudges", grudges, _grudges, SHOWN))
    yield Text(OURS, "small", "quiet")


def _problems(shell: Shell, problems: Sequence[Problem]) -> Node:
    buttons = (
        Button(
            words,
            sub=f"{result.title}, {day(result.date)}",
            icon="warning",
            tone="danger",
            left=True,
            lines=0,
            on_tap=partial(show_aftermath, shell, result.id),
        )
        for result, words in problems
    )
    return Column(buttons, gap=4)


def _armies(shell: Shell, forces: Sequence[Force]) -> Node:
    return Column((_army(shell, each) for each in forces), gap=4)


def _army(shell: Shell, force: Force) -> Node:
    hurt = sum(bool(unit.faults) and unit.fate != "lost" for unit in force.units.values())
    honours = sum(len(unit.honours) for unit in force.units.values())
    about = (
        f"{many(hurt, 'unit')} to mend" if hurt else "Fit to fight",
        many(honours, "honour") if honours else "",
        f"{len(force.fallen)} lost for good" if force.fallen else "",
    )
    button = Button(
        force.name,
        sub=" · ".join(filter(None, about)),
        tail=f"{force.supply} supply" if force.options.carry_over else "",
        icon="flag",
        left=True,
        on_tap=lambda: shell.push(ForceScreen(shell, force)),
    )
    aftermath = force.last and Button(
        icon="wrench",
        under="Aftermath",
        on=not force.last.aftermath_of(force.name).done,
        name=f"Aftermath of {force.name}",
        on_tap=partial(show_aftermath, shell, force.last.id),
    )
    return Row(Grow(button), aftermath, gap=4, stretch=True)


def _grudges(grudges: Sequence[Grudge]) -> Node:
    entries = (
        Column(
            Text(each.wrong, "compact", icon="tick" if each.avenged_in else "skull"),
            Text(f"{each.army} · {each.reckoning}", "small", "good" if each.avenged_in else "quiet"),
            gap=0,
        )
        for each in grudges
    )
    return Grid(entries, least=420, most=2)


class ForceScreen(PagedScreen):
    """One army's units as they stand, and its ledger."""

    def __init__(self, shell: Shell, force: Force) -> None:
        super().__init__(shell)
        self.force = force

    def title(self) -> str:
        return self.force.name

    def body(self) -> Node:
        force = self.force
        units = sorted(force.units.values(), key=lambda unit: not (unit.faults or unit.traits))
        return Grid(
            section("Units", self.paged("units", units, self._units)),
            section(
                f"Ledger: {force.supply} supply", self.paged("ledger lines", force.ledger[::-1], _ledger)
            ),
            least=380,
            most=2,
            gap=24,
        )

    def _units(self, units: Sequence[Condition]) -> Node:
        return Column(
            Column(
                Row(
                    Grow(Text(unit.fighter.name, "strong")),
                    self.force.options.honours and Text(f"Renown {unit.renown}", "small", "quiet"),
                ),
                condition_lines(unit),
                gap=2,
            )
            for unit in units
        )


def _ledger(lines: Sequence[Line]) -> Node:
    return Column(
        Row(
            Grow(
                Column(
                    Text(what, "compact"),
                    Text(f"{result.title}, {day(result.date)}", "small", "quiet"),
                    gap=0,
                )
            ),
            Sized(Text(signed(supply), "strong", "good" if supply > 0 else "ink", align="right"), 44),
            Sized(Text(str(balance), tone="danger" if balance < 0 else "quiet", align="right"), 52),
        )
        for result, what, supply, balance in lines
    )
