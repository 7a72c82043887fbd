"""What a scenario has for each moment of a battle. A game lists these, and begins them by name."""

from collections.abc import Iterator, Sequence

from flagboss.content.scenarios.model import Moment
from flagboss.rules.core.actions import by_stored_name
from flagboss.rules.core.procedures import Procedure
from flagboss.rules.scenarios import ending, orders, reserves, set_up
from flagboss.rules.scenarios.battlefield import Battlefield, Task

STEPS = by_stored_name(
    (
        set_up.agree_options,
        set_up.place_objectives,
        set_up.decide_deployment,
        set_up.deploy,
        set_up.decide_first_turn,
        reserves.call_reserves,
        orders.call_order,
        orders.carry_on,
        orders.end_order,
        ending.check_length,
    )
)
TASKS = {
    "set-up": (set_up.set_up_tasks,),
    "turn-start": (reserves.reserve_tasks, orders.carry_on_tasks, orders.calls),
    "shooting": (orders.endings,),
    "turn-end": (ending.ending_tasks,),
}


def tasks(field: Battlefield, moment: Moment) -> Iterator[Task]:
    for each in TASKS[moment]:
        yield from each(field)
    yield from (Task(each.name, each.text) for each in field.scenario.reminders if each.when == moment)


def offers(field: Battlefield) -> list[Task]:
    """What a player may begin at any time, since the table is the authority."""
    return [*orders.calls(field), *orders.endings(field)]


def perform(field: Battlefield, step: str, args: Sequence[int]) -> Procedure[None]:
    yield from STEPS[step](field, *args)
