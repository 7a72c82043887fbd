"""The scenarios: read one, print it, fight it, or copy it to make your own."""

from functools import partial
from pathlib import Path

from flagboss import limits
from flagboss.content.scenarios.files import ScenarioFile, load_scenarios
from flagboss.paths import SCENARIOS
from flagboss.store.deleted import copies
from flagboss.store.deleted.deletions import Deletion
from flagboss.ui import square_grid
from flagboss.ui.new_battle import NewBattleScreen
from flagboss.ui.scenarios.briefing import print_briefing
from flagboss.ui.scenarios.form import ScenarioForm
from flagboss.ui.scenarios.picking import ScenarioPicker, problems
from flagboss.ui.skirmish.front import FrontScreen
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import Button, Column, Flow, Grid, Grow, Node, Row, Text, section
from flagboss.views.scenarios.briefing import map_with_key, rules

PAGE = 12


class ScenariosScreen(Screen):
    side_share = 0.3

    def __init__(self, shell: Shell) -> None:
        self.shelf = load_scenarios(shell.store.folder)
        super().__init__(shell)
        self.path: Path | None = None
        self.listed = PAGE

    def enter(self) -> None:
        self.shelf = load_scenarios(self.shell.store.folder)

    @property
    def filed(self) -> ScenarioFile:
        return next(
            (each for each in self.shelf.scenarios if each.path == self.path), self.shelf.scenarios[0]
        )

    def title(self) -> str:
        return self.filed.scenario.name

    def tools(self) -> list[Node]:
        printing = partial(print_briefing, self.shell, self.filed.scenario)
        return [Button(icon="print", under="Print", name="Print the briefing", on_tap=printing)]

    def body(self) -> Node:
        scenario = self.filed.scenario
        return Column(Text(scenario.about), map_with_key(scenario, 280), rules(scenario), gap=14)

    def side(self) -> Node:
        chosen = self.filed
        buttons = (
            Button(
                each.scenario.name,
                sub=each.path.name if each.players else "Comes with Flagboss",
                icon="pencil" if each.players else "flag",
                left=True,
                on=each is chosen,
                on_tap=partial(self.show_file, each.path),
            )
            for each in self.shelf.scenarios[: self.listed]
        )
        more = partial(setattr, self, "listed", self.listed + PAGE)
        where = f"To write your own, make a copy, or put a TOML file in {self.shell.store.folder / SCENARIOS}"
        return section(
            "Scenarios",
            problems(self.shelf),
            Grid(buttons, least=260, gap=4),
            len(self.shelf.scenarios) > self.listed and Button("More scenarios", icon="down", on_tap=more),
            Text(where, "tiny", "quiet"),
        )

    def footer(self) -> Node:
        own = self.filed.players
        changes = Flow(
            Button("Make a copy", icon="copy", on_tap=self.copy),
            own and Button("Edit", icon="pencil", on_tap=self.edit),
            own and Button(icon="bin", name="Delete this scenario", on_tap=self.delete),
        )
        return Row(
            Grow(changes),
            Button("On a square grid", icon="army", on_tap=self.fight_on_a_grid),
            Button("Fight it in Epic", icon="swords", solid=True, on_tap=self.fight),
        )

    def show_file(self, path: Path) -> None:
        self.path = path
        self.page.to_top()

    def fight(self) -> None:
        screen = NewBattleScreen(self.shell)
        screen.scenario = ScenarioPicker(self.shell, self.filed.scenario)
        self.shell.push(screen)

    def fight_on_a_grid(self) -> None:
        screen = FrontScreen(self.shell, square_grid.GAME)
        screen.scenario = ScenarioPicker(self.shell, self.filed.scenario)
        self.shell.push(screen)

    def copy(self) -> None:
        scenario = self.filed.scenario
        named = scenario.model_copy(update={"name": f"{scenario.name[: limits.NAME_LENGTH - 7]} (copy)"})
        self.shell.push(ScenarioForm(self.shell, named, None, self.show_file))

    def edit(self) -> None:
        self.shell.push(ScenarioForm(self.shell, self.filed.scenario, self.filed.path, self.show_file))

    def delete(self) -> None:
        filed = self.filed
        copy = copies.delete_scenario(self.shell.store, filed)
        self.enter()
        self.shell.tell(f"Deleted {filed.scenario.name}", undo=partial(self.put_back, copy))

    def put_back(self, copy: Deletion) -> None:
        copies.put_back(self.shell.store, copy)
        self.enter()
