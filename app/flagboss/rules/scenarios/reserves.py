"""Who starts on the table, and when the rest arrive."""

from collections.abc import Iterator

from flagboss.rules.core.actions import stored_as
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, choose, passes
from flagboss.rules.core.words import doing, listed, many
from flagboss.rules.scenarios import briefing
from flagboss.rules.scenarios.battlefield import SIDES, Battlefield, Role, Task, Unit

ROLLED = Key[int]("reserve-roll")
"""With a unit's id: it has rolled to arrive this turn."""
ARRIVALS = Key[int]("arrivals")
"""With a side: names the units that arrive this turn."""
OTHER, NONE = "(other)", "(none)"


def waiting(field: Battlefield, side: int) -> list[Unit]:
    return [unit for unit in field.units(side) if unit.in_reserve]


def pick_starting_force(field: Battlefield, side: int) -> Procedure[None]:
    if not (rule := field.scenario.reserves):
        return
    left = list(field.units(side))
    places: list[tuple[Role, str]] = [("hq", _place("HQ", n, rule.hq)) for n in range(rule.hq)]
    places += [("troops", _place("Troops", n, rule.troops)) for n in range(rule.troops)]
    if len(left) <= len(places):
        yield Said(f"{field.side_name(side)} starts with all that it has")
        return
    starting = []
    for role, place in places:
        who = yield from _pick(field, side, f"Deploy {place}", role, left)
        starting += [unit.name for unit in left if unit.id == who]
        left = [unit for unit in left if unit.id != who]
    for unit in left:
        yield from field.hold_back(unit.id, True)
    rest = many(len(left), "unit")
    yield Said(f"{field.side_name(side)} starts with {listed(starting) or 'nothing'}; {rest} in reserve")


def _place(name: str, number: int, of: int) -> str:
    return f"{name}, {number + 1} of {of}" if of > 1 else name


def _pick(field: Battlefield, side: int, title: str, role: Role, left: list[Unit]) -> Procedure[str]:
    """Ask for a unit.

    Those that fit the role are offered first, but the players may count anything as one.
    """
    hint, who = briefing.deploying(field.scenario.deployment), OTHER
    if fitting := {unit.id: unit.name for unit in left if role in unit.roles}:
        who = yield from choose(title, fitting | {OTHER: "Another unit"}, side, hint=hint)
    if who == OTHER:
        who = yield from choose(
            title, {unit.id: unit.name for unit in left} | {NONE: "None"}, side, hint=hint
        )
    return who


def reserve_tasks(field: Battlefield) -> Iterator[Task]:
    rule = field.scenario.reserves
    for side in SIDES if rule and field.turn >= rule.from_turn else ():
        if units := _yet_to_roll(field, side):
            hint = listed([unit.name for unit in units])
            yield Task(f"Reserves: {field.side_name(side)}", hint, call_reserves, (side,), asked=True)


def _yet_to_roll(field: Battlefield, side: int) -> list[Unit]:
    return [unit for unit in waiting(field, side) if not field.recall(ROLLED.of(unit.id))]


@stored_as("call_reserves", "side")
def call_reserves(field: Battlefield, side: int) -> Procedure[None]:
    if not (rule := field.scenario.reserves):
        return
    needs, arrived = 1 if field.turn >= rule.by_turn else rule.arrive_on, []
    # The list is read again after each roll, since a unit can be brought on by hand meanwhile.
    while unit := next(iter(_yet_to_roll(field, side)), None):
        title = f"{unit.name}: arrives on {briefing.needs(needs)}{rule.mark('arrive_on')}"
        arrives = yield from passes(title, needs, side, unit.id, series=f"reserves:{side}")
        yield field.remember(ROLLED.of(unit.id), 1, this_turn=True)
        if arrives:
            arrived.append(unit.name)
            yield from field.hold_back(unit.id, False)
            yield field.remember(ARRIVALS.of(side), 1, f"Arriving: {listed(arrived)}", this_turn=True)
        yield Said(doing(unit.name, "arrives from reserve" if arrives else "is still in reserve"), (unit.id,))
