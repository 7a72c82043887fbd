"""Orders that a side may give once a game, and those that it may then carry on."""

from collections.abc import Iterator

from flagboss.content.scenarios.model import Order
from flagboss.rules.core.actions import stored_as
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, choose
from flagboss.rules.scenarios import briefing
from flagboss.rules.scenarios.battlefield import SIDES, Battlefield, Task

DEPLOYED_FIRST = Key[int]("deployed-first")
GIVEN = Key[int]("order-given")
"""With a side and an order's number: the turn in which it was given."""
CARRIED_ON = Key[int]("order-carried-on")
"""As `GIVEN`: the turn in which it was carried on."""
IN_FORCE = Key[int]("order-in-force")
"""With a side and an order's number: it holds this turn."""
ENDLESS = Key[int]("endless")
"""With an order's number: the players have agreed that it may be carried on."""


def could_give(field: Battlefield, side: int, order: Order) -> bool:
    """Whether the side's race may give this order, leaving aside who deploys first."""
    return not order.never_orks if field.is_orks(side) else order.given_by != "orks"


def held(field: Battlefield) -> Iterator[tuple[int, int, Order]]:
    """Each side's orders, used or not, with their numbers."""
    first = field.recall(DEPLOYED_FIRST)
    for side in SIDES:
        place = "" if first is None else "first" if side == first else "second"
        for number, order in enumerate(field.scenario.orders):
            if order.given_by in ("both", "orks", place) and could_give(field, side, order):
                yield side, number, order


def given_in(field: Battlefield, side: int, number: int) -> int | None:
    return field.recall(GIVEN.of(side, number))


def calls(field: Battlefield) -> Iterator[Task]:
    for side, number, order in held(field) if field.turn else ():
        if given_in(field, side, number) is None:
            hint = f"Once a game. {briefing.effect(order)}"
            yield Task(f"{field.side_name(side)}: call {order.name}", hint, call_order, (side, number))


@stored_as("call_order", "side", "number")
def call_order(field: Battlefield, side: int, number: int) -> Procedure[None]:
    order, name = field.scenario.orders[number], field.side_name(side)
    yield field.remember(GIVEN.of(side, number), field.turn)
    shown = f"{name}: {order.name} {briefing.effect(order)}".strip()
    yield field.remember(IN_FORCE.of(side, number), 1, shown, this_turn=True)
    amiss = "" if field.could_be("turn-start") else " (against the rules: only at the start of a turn)"
    yield Said(f"{name} calls {order.name}{amiss}", weight="key")


def carry_on_tasks(field: Battlefield) -> Iterator[Task]:
    for side, number, order in held(field):
        just_over = given_in(field, side, number) == field.turn - 1
        if just_over and field.recall(ENDLESS.of(number)):
            title = f"{field.side_name(side)}: {order.endless}"
            yield Task(title, order.endless_text, carry_on, (side, number), asked=True)


@stored_as("carry_on", "side", "number")
def carry_on(field: Battlefield, side: int, number: int) -> Procedure[None]:
    order, name = field.scenario.orders[number], field.side_name(side)
    options = {"carry": "Carry it on", "stop": "Let it end"}
    if (yield from choose(order.endless, options, side, hint=order.endless_text)) == "carry":
        shown = f"{name}: {order.endless}. {order.endless_text}".strip()
        yield field.remember(CARRIED_ON.of(side, number), field.turn, shown)
        yield Said(f"{name} carries on: {order.endless}", weight="key")
    else:
        yield Said(f"{name} lets it end: {order.name}")


def endings(field: Battlefield) -> Iterator[Task]:
    for side, number, order in held(field):
        if field.recall(CARRIED_ON.of(side, number)):
            title = f"{field.side_name(side)}: end {order.name}"
            yield Task(title, "Only as a shooting phase starts.", end_order, (side, number))


@stored_as("end_order", "side", "number")
def end_order(field: Battlefield, side: int, number: int) -> Procedure[None]:
    yield field.forget(CARRIED_ON.of(side, number))
    amiss = "" if field.could_be("shooting") else " (against the rules: only as a shooting phase starts)"
    yield Said(f"{field.side_name(side)} ends {field.scenario.orders[number].name}{amiss}")
