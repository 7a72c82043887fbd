"""How a scenario stands in a battle of any game: orders used, reserves waiting, and its briefing."""

from collections.abc import Callable, Iterator
from functools import partial

from flagboss.rules.scenarios import agenda, orders, reserves
from flagboss.rules.scenarios.battlefield import SIDES, Battlefield, Task
from flagboss.ui.kit import Button, Column, Flow, Grid, Grow, Node, Panel, Row, Text, section
from flagboss.ui.scenarios.briefing import map_with_key, print_briefing, rules
from flagboss.ui.table.desk import AnyDesk, Tap


def progress_page(
    desk: AnyDesk,
    field: Battlefield,
    objectives: Node,
    begin: Callable[[Task], Tap],
    show: Callable[[str], object],
) -> Node:
    """The map comes first while the table is being laid, and the objectives after that."""
    scenario, sides = field.scenario, (field.side_name(0), field.side_name(1))
    printing = partial(print_briefing, desk.shell, scenario, sides)
    ground = map_with_key(scenario, 250)
    offers = (
        Button(task.title, icon="star", tone="accent", left=True, on_tap=begin(task))
        for task in agenda.offers(field)
    )
    return Column(
        Row(
            Grow(Text(scenario.name, "title", lines=1)),
            Button(icon="print", name="Print the briefing", on_tap=printing),
        ),
        objectives if field.turn else ground,
        Grid(offers, least=280, most=2, gap=4),
        Grid((_side(desk, field, side, show) for side in SIDES), least=280, most=2),
        ground if field.turn else objectives,
        rules(scenario),
        gap=12,
    )


def _side(desk: AnyDesk, field: Battlefield, side: int, show: Callable[[str], object]) -> Node:
    waiting = [
        Button(unit.name, lines=1, name=f"In reserve: {unit.name}", on_tap=partial(show, unit.id))
        for unit in reserves.waiting(field, side)
    ]
    return Panel(
        Text(field.side_name(side), "heading", desk.tone(side), 1),
        (Text(line, "small", "quiet") for line in _standing(field, side)),
        waiting and section("In reserve", Flow(waiting, gap=4)),
        gap=4,
    )


def _standing(field: Battlefield, side: int) -> Iterator[str]:
    if (first := field.recall(orders.DEPLOYED_FIRST)) is not None:
        yield f"Deployed {'first' if side == first else 'second'}"
    for holder, number, order in orders.held(field):
        if holder == side:
            turn = orders.given_in(field, side, number)
            yield f"{order.name} {'is still to call' if turn is None else f'was called in turn {turn}'}"
