"""A scenario to look at: its map and its rules, and the way to the printer."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from flagboss.content.model.figures import SOURCE_KEY
from flagboss.content.scenarios.model import Scenario
from flagboss.rules.scenarios.briefing import briefing, special_rules
from flagboss.sheets.scenarios.map import Lettering, deployment_map, map_height, map_key
from flagboss.ui.kit import Column, Grid, Node, QtLeaf, Text, Theme, section
from flagboss.ui.painter import paint
from flagboss.ui.shell import Shell

EDGE = 2
"""Room for the half of the table's outline that lies outside it."""


@dataclass
class Map(QtLeaf):
    scenario: Scenario
    tall: int = 300

    def width(self, theme: Theme) -> int:
        table = self.scenario.deployment
        return round(self.tall * table.width / table.depth)

    def measure(self, theme: Theme, width: int) -> int:
        return round(map_height(self.scenario.deployment, min(width, self.width(theme)))) + 2 * EDGE

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        wide = min(rect.width(), self.width(theme)) - 2 * EDGE
        type_ = Lettering(theme.font("compact").pixelSize(), lambda words: theme.width(words, "compact"))
        areas = {"body": theme.blend("accent", 0.22, "panel"), "plate": theme.blend("shield", 0.22, "panel")}
        painter.save()
        painter.translate(rect.x() + (rect.width() - wide) / 2, rect.y() + EDGE)
        colours = areas | {"ink": theme["ink"], "paper": theme["panel"]}
        paint(painter, deployment_map(self.scenario, wide, type_), colours)
        painter.restore()


def map_with_key(scenario: Scenario, tall: int = 300) -> Node:
    key = Text(map_key(scenario), "tiny", "quiet", align="centre")
    return Column(Map(scenario, tall, name="Deployment map"), key, gap=4)


def rules(scenario: Scenario) -> Node:
    special = special_rules(scenario)
    return Column(
        section("The battle", _entries(briefing(scenario))),
        bool(special) and section("Special rules", _entries(special)),
        Text(SOURCE_KEY, "tiny", "quiet"),
        gap=16,
    )


def _entries(lines: Iterable[tuple[str, str]]) -> Node:
    entries = (Column(Text(name, "strong", "accent"), Text(words, "small"), gap=0) for name, words in lines)
    return Grid(entries, least=280, most=2, gap=12)


def print_briefing(shell: Shell, scenario: Scenario, sides: tuple[str, str] = ("", "")) -> None:
    from flagboss.sheets.scenarios.page import briefing_page
    from flagboss.ui.printing.offers import FILLED, Offer
    from flagboss.ui.printing.screen import PrintScreen

    states = {FILLED: partial(briefing_page, scenario, sides)}
    shell.push(PrintScreen(shell, [Offer("briefing", "The scenario", scenario.name, "Briefing", states)]))
