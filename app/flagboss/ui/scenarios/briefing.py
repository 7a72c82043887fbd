"""Paints a scenario's map, and prints its briefing."""

from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from flagboss.content.scenarios.model import Scenario
from flagboss.sheets.scenarios.map import Lettering, deployment_map, map_height
from flagboss.sheets.scenarios.page import briefing_page
from flagboss.ui.kit import Theme
from flagboss.ui.kit.renderer import LeafRenderer, renders
from flagboss.ui.painter import paint
from flagboss.ui.printing.offers import FILLED, Offer
from flagboss.ui.printing.screen import PrintScreen
from flagboss.ui.window.shell import Shell
from flagboss.views.scenarios.briefing import Map

EDGE = 2
"""Room for the half of the table's outline that lies outside it."""


@renders(Map)
class MapRenderer(LeafRenderer[Map]):
    def width(self, node: Map, theme: Theme) -> int:
        table = node.scenario.deployment
        return round(node.tall * table.width / table.depth)

    def measure(self, node: Map, theme: Theme, width: int) -> int:
        return round(map_height(node.scenario.deployment, min(width, self.width(node, theme)))) + 2 * EDGE

    def paint(self, node: Map, painter: QPainter, rect: QRect, theme: Theme) -> None:
        wide = min(rect.width(), self.width(node, theme)) - 2 * EDGE
        type_ = Lettering(theme.font("compact").pixelSize(), lambda words: theme.width(words, "compact"))
        areas = {"body": theme.blend("accent", 0.22, "panel"), "plate": theme.blend("shield", 0.22, "panel")}
        painter.translate(rect.x() + (rect.width() - wide) / 2, rect.y() + EDGE)
        colours = areas | {"ink": theme["ink"], "paper": theme["panel"]}
        paint(painter, deployment_map(node.scenario, wide, type_), colours)


def print_briefing(shell: Shell, scenario: Scenario, sides: tuple[str, str] = ("", "")) -> None:
    states = {FILLED: partial(briefing_page, scenario, sides)}
    shell.push(PrintScreen(shell, [Offer("briefing", "The scenario", scenario.name, "Briefing", states)]))
