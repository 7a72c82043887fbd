"""The scenario's page and its part of the tray, in a Square-grid battle."""

from collections.abc import Callable

from flagboss.content.scenarios.model import Scenario
from flagboss.rules.core.actions import stored_name
from flagboss.rules.core.procedures import Live, Procedure
from flagboss.rules.scenarios.battlefield import Task
from flagboss.rules.square_grid.game import scenario_step
from flagboss.rules.square_grid.scenario import GridField, change_objectives, give_objective, to_do
from flagboss.views.battle.frame import Frame
from flagboss.views.battle.objectives import objective_grid
from flagboss.views.battle.taps import does, look
from flagboss.views.nodes import (
    Button,
    Column,
    Flow,
    Grid,
    Grow,
    Node,
    Row,
    Sized,
    Tap,
    TapStepper,
    Text,
    section,
)
from flagboss.views.scenarios.progress import progress_page
from flagboss.views.skirmish.seat_view import CardView


def _step(seat: CardView, step: Callable[..., Procedure[None]], *args: int | None) -> Tap:
    return does(scenario_step, step=stored_name(step), args=list(args))


def _begin(seat: CardView, task: Task) -> Tap:
    return _step(seat, task.does, *task.args) if task.does else look()


def page(seat: CardView, scenario: Scenario) -> Node:
    field = GridField(Live(seat.battle), scenario)
    held = field.objectives
    buttons = objective_grid(seat, held, lambda number, side: _step(seat, give_objective, number, side))
    number = TapStepper("Objectives", len(held), lambda by: _step(seat, change_objectives, by))
    markers = Column(
        section("Objectives · tap the side that holds each", bool(held) and buttons),
        Flow(Sized(number, 240)),
    )
    return progress_page(seat, field, markers, lambda task: _begin(seat, task))


def tray(seat: CardView, scenario: Scenario) -> Node:
    tasks = list(to_do(GridField(Live(seat.battle), scenario)))
    buttons = [
        Button(task.title, sub=task.hint, icon="next", tone="accent", left=True, on_tap=_begin(seat, task))
        for task in tasks
        if task.does
    ]
    return Column(
        _next_first(seat, buttons) if Frame(seat.viewport).handheld else Grid(buttons, least=260, gap=4),
        (Text(note.shown, "compact", "fire") for note in seat.battle.notes.values() if note.shown),
        (
            Text(f"{task.title}. {task.hint}", "small", "quiet", icon="info")
            for task in tasks
            if not task.does
        ),
    )


def _next_first(seat: CardView, tasks: list[Button]) -> Node:
    """The others wait behind a button, so that a phone's page keeps its room."""
    if len(tasks) <= 1:
        return Column(tasks)
    first, *others = tasks
    more = Button(
        icon="menu",
        under=f"{len(others)} more",
        on=seat.all_tasks,
        name="Whole checklist",
        on_tap=look(all_tasks=not seat.all_tasks),
    )
    return Column(Row(Grow(first), more, gap=4, stretch=True), seat.all_tasks and others, gap=4)
