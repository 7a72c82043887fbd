"""A scenario to look at: its map and its rules."""

from collections.abc import Iterable
from dataclasses import dataclass

from flagboss.content.model.figures import SOURCE_KEY
from flagboss.content.scenarios.model import Scenario
from flagboss.rules.scenarios.briefing import briefing, special_rules
from flagboss.sheets.scenarios.map import Lettering, deployment_map, map_height, map_key
from flagboss.views.nodes import Column, Drawing, Grid, Leaf, Node, Text, section

DRAWN_WIDTH, EDGE = 400, 2
ROUGH_LETTERING = Lettering(16, lambda words: 7.6 * len(words))


@dataclass
class Map(Leaf):
    """The table from above, with each side’s deployment area."""

    scenario: Scenario
    tall: int = 300

    @property
    def drawing(self) -> Drawing:
        """For a front end that cannot measure its type before it draws."""
        height = map_height(self.scenario.deployment, DRAWN_WIDTH)
        bounds = (-EDGE, -EDGE, DRAWN_WIDTH + 2 * EDGE, height + 2 * EDGE)
        return Drawing(deployment_map(self.scenario, DRAWN_WIDTH, ROUGH_LETTERING), bounds)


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
