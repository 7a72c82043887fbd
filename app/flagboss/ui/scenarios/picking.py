"""Choosing a scenario for a new battle. Choosing none takes no tap."""

from functools import partial

from flagboss.content.scenarios.files import ScenarioFiles, load_scenarios
from flagboss.content.scenarios.model import Scenario
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Flow, Node, Text, section

FEW = 5


class ScenarioPicker:
    def __init__(self, shell: Shell, chosen: Scenario | None = None) -> None:
        self.chosen, self.listed = chosen, FEW
        self.shelf: ScenarioFiles = load_scenarios(shell.store.folder)

    def node(self) -> Node:
        scenarios = [each.scenario for each in self.shelf.scenarios]
        shown = scenarios[: self.listed]
        if self.chosen and self.chosen not in shown:
            shown.append(self.chosen)
        more = partial(setattr, self, "listed", self.listed + 4 * FEW)
        return section(
            "Scenario",
            Flow(
                (self._button(each) for each in (None, *shown)),
                len(shown) < len(scenarios) and Button("More scenarios", flat=True, icon="down", on_tap=more),
            ),
            self.chosen and Text(self.chosen.about, "small", "quiet"),
            problems(self.shelf),
        )

    def _button(self, scenario: Scenario | None) -> Node:
        name, choose = scenario.name if scenario else "None", partial(setattr, self, "chosen", scenario)
        return Button(name, on=scenario == self.chosen, lines=1, name=f"Scenario: {name}", on_tap=choose)


def problems(shelf: ScenarioFiles) -> list[Node]:
    return [Text(f"Left out {each}", "small", "danger", icon="warning") for each in shelf.problems[:FEW]]
