"""Before the first turn: optional rules, objectives, deployment and who goes first."""

from collections.abc import Iterator

from flagboss.content.model.figures import Dice
from flagboss.rules.core.actions import stored_as
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import D3_HINT, Procedure, choose, confirm, passes, roll
from flagboss.rules.core.requests import Choice
from flagboss.rules.core.words import many
from flagboss.rules.scenarios import briefing
from flagboss.rules.scenarios.battlefield import SIDES, Battlefield, Task
from flagboss.rules.scenarios.orders import DEPLOYED_FIRST, ENDLESS, could_give
from flagboss.rules.scenarios.reserves import pick_starting_force

ORKS_FIRST = Key[int]("orks-first")


def set_up_tasks(field: Battlefield) -> Iterator[Task]:
    scenario = field.scenario
    if any(_options(field)):
        yield Task("Agree the optional rules", does=agree_options, asked=True)
    if scenario.objectives:
        yield Task("Place the objectives", does=place_objectives, asked=True)
    yield Task("Decide who deploys first", does=decide_deployment, asked=True)
    for place in range(2) if scenario.reserves else ():
        title = f"Starting force of the side that deploys {('first', 'second')[place]}"
        yield Task(title, does=deploy, args=(place,), asked=True)
    yield Task("Decide the first turn", does=decide_first_turn, asked=True)


def _lone_orks(field: Battlefield) -> int | None:
    orks = [side for side in SIDES if field.is_orks(side)]
    return orks[0] if len(orks) == 1 else None


def _options(field: Battlefield) -> Iterator[tuple[Key[int], str, str, int]]:
    """Key, name, meaning and the side to ask, for those that could matter in this battle."""
    if field.scenario.first_turn.orks_first == "optional" and (orks := _lone_orks(field)) is not None:
        yield ORKS_FIRST, "Orks go first", briefing.ORKS_FIRST, orks
    for number, order in enumerate(field.scenario.orders):
        if order.endless and (givers := [side for side in SIDES if could_give(field, side, order)]):
            yield ENDLESS.of(number), order.endless, briefing.carrying_on(order), givers[0]


def _favoured(field: Battlefield) -> int | None:
    """The Orks, when they go first in everything."""
    agreed = field.scenario.first_turn.orks_first == "always" or field.recall(ORKS_FIRST)
    return _lone_orks(field) if agreed else None


@stored_as("agree_options")
def agree_options(field: Battlefield) -> Procedure[None]:
    for key, name, meaning, side in _options(field):
        agreed = yield from confirm(f"Optional rule: {name}", side, hint=meaning)
        yield field.remember(key, int(agreed))
        yield Said(f"{name}: {'in play' if agreed else 'left out'}")


def _roll_off(field: Battlefield, title: str) -> Procedure[int]:
    first = second = 0
    while first == second:
        again = ", again" if first else ""
        first = yield from roll(f"{title}{again}: {field.side_name(0)}", Dice(), 0)
        second = yield from roll(f"{title}{again}: {field.side_name(1)}", Dice(), 1)
    return int(second > first)


@stored_as("place_objectives")
def place_objectives(field: Battlefield) -> Procedure[None]:
    if not (objectives := field.scenario.objectives):
        return
    side, dice = _favoured(field), objectives.dice
    hint = D3_HINT if dice.sides == 3 else ""
    number = yield from roll(f"Objectives: {dice}{objectives.mark('number')}", dice, side or 0, hint=hint)
    yield field.place_objectives(number)
    if side is None:
        side = yield from _roll_off(field, "Roll-off for objectives")
    news = f"{many(number, 'objective')}: {field.side_name(side)} places the first"
    yield Said(news)
    # The table is laid before anyone rolls for an area, and this holds the roll back until it is.
    where = briefing.placing(field.scenario.deployment, objectives)
    yield Choice(news, {"placed": "They are placed"}, side=side, hint=where)


@stored_as("decide_deployment")
def decide_deployment(field: Battlefield) -> Procedure[None]:
    side = _favoured(field)
    if side is None:
        winner = yield from _roll_off(field, "Roll-off for deployment")
        options = {str(each): field.side_name(each) for each in (winner, 1 - winner)}
        hint = f"Pick your area too*. {briefing.deploying(field.scenario.deployment)}"
        side = int((yield from choose("Who deploys first?", options, winner, hint=hint)))
    yield field.remember(DEPLOYED_FIRST, side)
    yield Said(f"{field.side_name(side)} deploys first")


@stored_as("deploy", "place")
def deploy(field: Battlefield, place: int) -> Procedure[None]:
    yield from pick_starting_force(field, (field.recall(DEPLOYED_FIRST) or 0) ^ place)


@stored_as("decide_first_turn")
def decide_first_turn(field: Battlefield) -> Procedure[None]:
    if field.recall(DEPLOYED_FIRST) is None:
        yield from decide_deployment(field)
    side, rule = field.recall(DEPLOYED_FIRST) or 0, field.scenario.first_turn
    if rule.seize_on and _favoured(field) is None:
        options = {"seize": "Try to seize it", "leave": "Let them go first"}
        hint = f"Once both sides are deployed. Otherwise {field.side_name(side)} goes first."
        tries = (yield from choose("Seize the initiative?", options, 1 - side, hint=hint)) == "seize"
        title = f"Seize the initiative on {briefing.needs(rule.seize_on)}{rule.mark('seize_on')}"
        if tries and (yield from passes(title, rule.seize_on, 1 - side)):
            side = 1 - side
            yield Said(f"{field.side_name(side)} seizes the initiative", weight="key")
    yield from field.give_first_turn(side)
    yield Said(f"{field.side_name(side)} takes the first turn")
