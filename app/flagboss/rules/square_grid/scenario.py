"""A scenario in a Square-grid battle."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from flagboss.content.scenarios.model import MOST_OBJECTIVES, Moment, Scenario
from flagboss.rules.core.actions import by_stored_name, stored_as, stored_name
from flagboss.rules.core.events import Event, Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure
from flagboss.rules.core.requests import Skipped
from flagboss.rules.core.words import many
from flagboss.rules.scenarios import agenda
from flagboss.rules.scenarios.battlefield import SIDES, Role, Task, Unit
from flagboss.rules.skirmish import actions, events
from flagboss.rules.skirmish.state import RESERVE, Game

OBJECTIVES, FIRST_TURN, SET_UP = Key[int]("objectives"), Key[int]("first-turn"), Key[int]("set-up")
HOLDER = Key[int]("objective")
"""With an objective's number: the side that holds it."""
DONE = Key[int]("done")
ROLES: dict[str, tuple[Role, ...]] = {"Wounds": ("hq",), "Hits": ("troops",)}
"""By a card's track: characters have Wounds, and infantry Hits."""


@dataclass(frozen=True)
class GridField:
    """The scenario's `Battlefield`. What it remembers is kept as the battle's notes."""

    game: Game
    scenario: Scenario

    @property
    def turn(self) -> int:
        return self.game.now.turn

    @property
    def objectives(self) -> list[int | None]:
        """Who holds each."""
        return [self.recall(HOLDER.of(n)) for n in range(self.recall(OBJECTIVES) or 0)]

    def could_be(self, moment: Moment) -> bool:
        """A turn has no phases here, but it is past its start once anything has been hurt in it."""
        units = self.game.now.units.values()
        return moment != "turn-start" or not any(
            unit.lost and unit.last_hurt[0] == self.turn for unit in units
        )

    def side_name(self, side: int) -> str:
        return self.game.now.sides[side]

    def is_orks(self, side: int) -> bool:
        force = self.game.now.force(side)
        return 2 * sum(unit.card.force.endswith("Orks") for unit in force) > len(force)

    def units(self, side: int) -> list[Unit]:
        battle = self.game.now
        return [
            Unit(unit.id, unit.name, ROLES.get(unit.card.track, ()), battle.in_reserve(unit.id))
            for unit in battle.force(side)
            if unit.left
        ]

    def score(self, side: int) -> int:
        return self.game.now.vp[side]

    def recall(self, key: Key[int]) -> int | None:
        note = self.game.now.notes.get(key)
        return note.value if note else None

    def remember(self, key: Key[int], value: int, shown: str = "", this_turn: bool = False) -> Event:
        return events.Noted(key, value, shown, this_turn)

    def forget(self, key: Key[int]) -> Event:
        return events.Noted(key, None)

    def place_objectives(self, number: int) -> Event:
        return self.remember(OBJECTIVES, number)

    def hold_back(self, who: str, in_reserve: bool) -> Procedure[None]:
        yield events.Noted(RESERVE.of(who), 1 if in_reserve else None)

    def give_first_turn(self, side: int) -> Procedure[None]:
        yield self.remember(FIRST_TURN, side)

    def finish(self, winner: int | None) -> Event:
        return events.Ended(True, winner)


def _done_key(task: Task) -> Key[int]:
    return DONE.of(str(task.does and stored_name(task.does)), str(task.args))


def _open(field: GridField, moment: Moment) -> list[Task]:
    return [task for task in agenda.tasks(field, moment) if not field.recall(_done_key(task))]


def to_do(field: GridField) -> Iterator[Task]:
    """The scenario's tasks for the whole turn, which has no phases here, with any skipped in set-up."""
    yield from (task for task in _open(field, "set-up") if task.does or not field.turn)
    if field.turn:
        yield from (*_open(field, "turn-start"), *_open(field, "shooting"))
        yield from (task for task in _open(field, "turn-end") if not task.does)


def perform(field: GridField, step: str, args: list[Any]) -> Procedure[None]:
    if step in BY_HAND:
        yield from BY_HAND[step](field, *args)
        return
    of_set_up = any(task.does is agenda.STEPS[step] for task in agenda.tasks(field, "set-up"))
    yield from agenda.perform(field, step, args)
    done = _done_key(Task("", does=agenda.STEPS[step], args=tuple(args)))
    yield field.remember(done, 1, this_turn=not of_set_up)


def _ask(field: GridField, moment: Moment) -> Procedure[None]:
    for task in _open(field, moment):
        if task.asked and task.does:
            with suppress(Skipped):
                yield from perform(field, stored_name(task.does), list(task.args))


def pass_turn(field: GridField, roll_initiative: Procedure[None]) -> Procedure[None]:
    """The first call lays the table, and each later one ends a turn and begins the next."""
    if not field.recall(SET_UP) and not field.turn:
        yield field.remember(SET_UP, 1)
        yield Said(field.scenario.name, weight="heading")
        yield from _ask(field, "set-up")
        return
    if field.turn:
        yield from _ask(field, "turn-end")
    if field.game.now.finished:
        return
    yield from actions.next_turn(field.game)
    if field.turn == 1 and (first := field.recall(FIRST_TURN)) is not None:
        yield events.InitiativeTaken(first)
    else:
        with suppress(Skipped):
            yield from roll_initiative
    yield from _ask(field, "turn-start")


@stored_as("pass_objective", "number")
def pass_objective(field: GridField, number: int) -> Procedure[None]:
    """Pass an objective on: from nobody to each side in turn, and back."""
    yield from give_objective(field, number, {None: 0, 0: 1}.get(field.objectives[number]))


@stored_as("give_objective", "number", "taker")
def give_objective(field: GridField, number: int, taker: int | None) -> Procedure[None]:
    yield from _hold(field, number, taker)
    yield Said(f"{'Nobody' if taker is None else field.side_name(taker)} holds objective {number + 1}")


def _hold(field: GridField, number: int, taker: int | None) -> Procedure[None]:
    holder = field.objectives[number]
    yield events.Noted(HOLDER.of(number), taker)
    for side in SIDES if field.scenario.by_objectives else ():
        gained, lost = 1 if side == taker else 0, 1 if side == holder else 0
        yield events.Scored(side, max(field.score(side) + gained - lost, 0))


@stored_as("change_objectives", "by")
def change_objectives(field: GridField, amount: int) -> Procedure[None]:
    if 0 <= (number := len(field.objectives) + amount) <= MOST_OBJECTIVES:
        if amount < 0:
            yield from _hold(field, number, None)
        yield field.place_objectives(number)
        yield Said(f"{many(number, 'objective').capitalize()} on the table (by hand)")


BY_HAND = by_stored_name((pass_objective, give_objective, change_objectives))
