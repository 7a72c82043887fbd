"""Service records: the list, the hall of fame, and one machine's or formation's own page."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from flagboss.rules.campaign.condition import Condition
from flagboss.rules.campaign.fame import Honour
from flagboss.rules.campaign.records import Result, day
from flagboss.rules.campaign.service import Service, career
from flagboss.store.campaigns.results import each_entry
from flagboss.ui.campaigns.paging import PagedScreen
from flagboss.ui.campaigns.parts import battle_rows, counting, figure, likeness
from flagboss.ui.campaigns.result import show_result
from flagboss.ui.campaigns.season.conditions import condition_lines
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Column, Grid, Grow, Node, Panel, Row, Sized, Text, section
from flagboss.views.viewport import NARROW

SHOWN = 8
Line = tuple[str, str, Result]


def record_rows(shell: Shell, show: Callable[[Service], object], records: Sequence[Service]) -> Node:
    def row(record: Service) -> Node:
        fighter, drawing = record.fighter, likeness(shell, record.fighter, 60)
        about = " · ".join(
            filter(None, (fighter.kind if fighter.machine else "", record.army, record.summary))
        )
        button = Button(
            fighter.name, sub=about, left=True, tall=64 if drawing else 56, on_tap=partial(show, record)
        )
        return Row(Sized(drawing or Column(), 84) if fighter.machine else None, Grow(button))

    return Column(map(row, records), gap=4)


def honours(shell: Shell, hall: Sequence[Honour], records: Mapping[str, Service]) -> Node:
    def plaque(honour: Honour) -> Node:
        drawing = likeness(shell, records[honour.fighter].fighter, 84) if honour.fighter else None
        words = Column(
            Text(honour.title, "label", "accent", icon="star"),
            Text(honour.holder, "heading", lines=3),
            Text(honour.feat, "small", "quiet", 3),
            gap=2,
        )
        return Panel(Row(Grow(words), drawing and Sized(drawing, 100)), edge="line", pad=14)

    return Grid(map(plaque, hall), least=300, most=3)


class ServiceScreen(PagedScreen):
    """A unit's whole career, in every campaign and none: what its datacard prints."""

    def __init__(self, shell: Shell, record: Service, condition: Condition | None = None) -> None:
        super().__init__(shell)
        self.record, self.condition = record, condition

    def enter(self) -> None:
        fighter = self.record.fighter
        self.record = counting(self.shell, lambda store: career(each_entry(store, None, fighter.id), fighter))

    def title(self) -> str:
        return self.record.fighter.name

    def body(self) -> Node:
        record, fighter = self.record, self.record.fighter
        tallies = (
            figure(len(record.battles), "Battles"),
            figure(record.wins, "Wins"),
            figure(len(record.titans), "Titans killed"),
            figure(record.other_kills, "Other kills"),
            figure(
                len(record.destroyed), "Times destroyed" if fighter.machine else "Times wiped out", "danger"
            ),
            fighter.models > 1 and figure(record.models_lost, "Models lost", "danger"),
        )
        about = Column(
            Text(" · ".join(filter(None, (fighter.kind, record.army))), "heading"),
            Text(", ".join(fighter.fit), tone="quiet"),
            Grid(tallies, least=108, most=6 if fighter.models > 1 else 5, gap=6),
            Text("Its whole career, in every campaign and in none.", "small", "quiet"),
            section("In this campaign", condition_lines(self.condition)) if self.condition else None,
        )
        lists: dict[tuple[str, str], list[Line]] = {
            ("Titans killed", "skull"): [
                (each.kill.title, each.when, each.result) for each in record.titan_kills
            ],
            ("Other kills", "target"): [
                (each.kill.title, each.when, each.result) for each in record.lesser_kills
            ],
            ("Destroyed", "fire"): [
                (f"By {each.by}" if each.by else "Nobody has the credit", each.when, each.result)
                for each in record.destroyed
            ],
            ("Refits", "wrench"): [
                (each.title, f"For {each.result.title}, {day(each.result.date)}", each.result)
                for each in record.refits
            ],
        }
        deeds = (
            section(title, self.paged(title.lower(), lines[::-1], partial(self._lines, icon), SHOWN))
            for (title, icon), lines in lists.items()
            if lines
        )
        fought = [result for result, _ in reversed(record.battles)]
        tall = 190 if self.wide else 130 if self.width() >= NARROW else 80
        return Column(
            Row(likeness(self.shell, fighter, tall), Grow(about), gap=20),
            Grid(deeds, least=360, most=2, gap=16),
            section(
                "Battles",
                self.paged(
                    "battles", fought, partial(battle_rows, show=partial(show_result, self.shell)), SHOWN
                ),
            ),
            gap=16,
        )

    def _lines(self, icon: str, lines: Sequence[Line]) -> Node:
        buttons = (
            Button(
                what,
                sub=when,
                icon=icon,
                tone="accent",
                left=True,
                on_tap=partial(show_result, self.shell, result.id),
            )
            for what, when, result in lines
        )
        return Column(buttons, gap=4)
