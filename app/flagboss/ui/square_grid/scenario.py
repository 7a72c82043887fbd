"""The scenario's page and its part of the tray, in a Square-grid battle."""

from collections.abc import Callable

from flagboss.content.scenarios.model import Scenario
from flagboss.rules.core.procedures import Live, Procedure
from flagboss.rules.scenarios.battlefield import Task
from flagboss.rules.square_grid.game import scenario_step
from flagboss.rules.square_grid.scenario import GridField, change_objectives, pass_objective, to_do
from flagboss.ui.kit import Button, Column, Flow, Grid, Node, Sized, Stepper, Text, section
from flagboss.ui.scenarios.progress import progress_page
from flagboss.ui.skirmish.desk import Desk
from flagboss.ui.table.desk import Tap
from flagboss.ui.table.objectives import objective_buttons


def _step(desk: Desk, does: Callable[..., Procedure[None]], *args: int) -> Tap:
    return desk.does(scenario_step, step=does.__name__, args=list(args))


def _begin(desk: Desk, task: Task) -> Tap:
    return _step(desk, task.does, *task.args) if task.does else desk.set()


def page(desk: Desk, scenario: Scenario) -> Node:
    field = GridField(Live(desk.battle), scenario)
    held = field.objectives
    buttons = objective_buttons(desk, held, lambda number: _step(desk, pass_objective, number))
    number = Stepper("Objectives", len(held), lambda by: _step(desk, change_objectives, by)())
    markers = Column(
        section("Objectives · tap to pass one on", bool(held) and Grid(buttons, least=100, gap=4)),
        Flow(Sized(number, 240)),
    )
    return progress_page(desk, field, markers, lambda task: _begin(desk, task), desk.show)


def tray(desk: Desk, scenario: Scenario) -> Node:
    tasks = list(to_do(GridField(Live(desk.battle), scenario)))
    buttons = (
        Button(task.title, sub=task.hint, icon="next", tone="accent", left=True, on_tap=_begin(desk, task))
        for task in tasks
        if task.does
    )
    return Column(
        Grid(buttons, least=260, gap=4),
        (Text(note.shown, "compact", "fire") for note in desk.battle.notes.values() if note.shown),
        (
            Text(f"{task.title}. {task.hint}", "small", "quiet", icon="info")
            for task in tasks
            if not task.does
        ),
    )
