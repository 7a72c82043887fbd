"""How a scenario stands in a battle of any game: orders used, reserves waiting, and its briefing."""

from collections.abc import Callable, Iterator

from flagboss.rules.scenarios import agenda, orders, reserves
from flagboss.rules.scenarios.battlefield import SIDES, Battlefield, Task
from flagboss.views.battle.seat_view import AnySeat
from flagboss.views.battle.taps import Go, Place
from flagboss.views.nodes import Button, Column, Flow, Grid, Grow, Node, Panel, Row, Tap, Text, section
from flagboss.views.scenarios.briefing import map_with_key, rules


def progress_page(
    seat: AnySeat,
    field: Battlefield,
    objectives: Node,
    begin: Callable[[Task], Tap],
) -> Node:
    """The map comes first while the table is being laid, and the objectives after that."""
    scenario = field.scenario
    ground = map_with_key(scenario, 250)
    offers = (
        Button(task.title, icon="star", tone="accent", left=True, on_tap=begin(task))
        for task in agenda.offers(field)
    )
    return Column(
        Row(
            Grow(Text(scenario.name, "title", lines=1)),
            Button(icon="print", name="Print the briefing", on_tap=Go(Place.BRIEFING)),
        ),
        objectives if field.turn else ground,
        Grid(offers, least=280, most=2, gap=4),
        Grid((_side(seat, field, side) for side in SIDES), least=280, most=2),
        ground if field.turn else objectives,
        rules(scenario),
        gap=12,
    )


def _side(seat: AnySeat, field: Battlefield, side: int) -> Node:
    waiting = [
        Button(unit.name, lines=1, name=f"In reserve: {unit.name}", on_tap=seat.show(unit.id))
        for unit in reserves.waiting(field, side)
    ]
    return Panel(
        Text(field.side_name(side), "heading", seat.tone(side), 1),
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
