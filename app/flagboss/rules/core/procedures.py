"""A procedure is a generator that yields requests and events. Rules are built from the small ones here."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass
from functools import wraps
from inspect import unwrap
from typing import Any, Generic, TypeVar, cast

from flagboss import limits
from flagboss.content.model.figures import Dice
from flagboss.content.model.tables import Row, Table
from flagboss.rules.core.events import Event
from flagboss.rules.core.requests import Choice, Count, Pool, Request, Roll, TableRoll

T = TypeVar("T")
State = TypeVar("State")
Procedure = Generator[Request | Event, Any, T]
Stage = TypeVar("Stage", bound=Callable[..., Procedure[None]])
D3_HINT = "For a D3, halve a D6 and round up."
"""For a roll that is answered with the D3 itself. A stored roll cannot change to `roll_with_d3`, or back."""


@dataclass
class Live(Generic[State]):
    """A procedure's view of the game: `now` moves on with every event that it yields."""

    now: State
    put_off: frozenset[Callable[..., Procedure[None]]] = frozenset()
    """Stages that the odds count apart. In play there are none."""


@dataclass(frozen=True)
class Later(Event):
    """Stands in for a stage that was put off. It is never stored."""

    stage: Callable[..., Procedure[None]]
    args: tuple[Any, ...]

    def carry_out(self, game: Live[Any]) -> Procedure[None]:
        return self.stage(game, *self.args)

    def carry_out_itself(self, game: Live[Any]) -> Procedure[None]:
        """Run it even though its stage is among those put off."""
        procedure: Procedure[None] = unwrap(self.stage)(game, *self.args)
        return procedure


def stage(procedure: Stage) -> Stage:
    """Marks a part of a rule at which the odds may cut it. Its arguments are hashable, and unnamed."""

    @wraps(procedure)
    def run(game: Live[Any], *args: Any) -> Procedure[None]:
        if run in game.put_off:
            yield Later(run, args)
        else:
            yield from procedure(game, *args)

    return cast(Stage, run)


def dry_run(
    state: State, start: Callable[[Live[State]], Procedure[Any]]
) -> tuple[list[Event], Request | None]:
    """What a procedure would do before it first asks anything, and what it would ask."""
    game, events = Live(state), list[Event]()
    for item in start(game):
        if isinstance(item, Request):
            return events, item
        events.append(item)
        game.now = item.apply(game.now)
    return events, None


def roll(
    title: str, dice: Dice, side: int, about: str = "", hint: str = "", needs: int | None = None
) -> Procedure[int]:
    """Ask for a roll and return its total. Give `needs` only if all that matters is reaching it."""
    if not dice.count:
        return dice.plus
    rolled: int = yield Roll(title, dice, side=side, about=about, hint=hint, needs=needs)
    return rolled + dice.plus


def roll_with_d3(title: str, dice: Dice, side: int, about: str = "") -> Procedure[int]:
    """As `roll`, but a D3 is asked for as the D6 that players really throw."""
    if (dice.count, dice.sides) != (1, 3):
        return (yield from roll(title, dice, side, about))
    face = yield from roll(title, Dice(), side, about, hint="A D6, halved and rounded up.")
    return (face + 1) // 2 + dice.plus


def passes(
    title: str, needs: int, side: int, about: str = "", hint: str = "", series: str = ""
) -> Procedure[bool]:
    """Ask whether a D6 reaches `needs`. No face is special, so a sure thing is not rolled."""
    if not 1 < needs <= 6:
        return needs <= 1
    rolled: int = yield Roll(title, side=side, about=about, hint=hint, needs=needs, series=series)
    return rolled >= needs


def successes(title: str, count: int, needs: int, side: int, about: str = "") -> Procedure[int]:
    """How many of `count` D6s reach `needs`."""
    if count <= 0 or needs > 6:
        return 0
    if needs <= 1:
        return count
    if count == 1:
        return int((yield from passes(title, needs, side, about)))
    total = 0
    for rolled in range(0, count, limits.DICE):
        total += yield Pool(title, min(count - rolled, limits.DICE), needs, side=side, about=about)
    return total


def choose(
    title: str, options: Mapping[str, str], side: int, about: str = "", hint: str = ""
) -> Procedure[str]:
    """Ask a side to pick an option, and return its key. A single option is taken without asking."""
    if len(options) == 1:
        return next(iter(options))
    chosen: str = yield Choice(title, options, side=side, about=about, hint=hint)
    return chosen


def confirm(title: str, side: int, about: str = "", hint: str = "") -> Procedure[bool]:
    return (yield from choose(title, {"yes": "Yes", "no": "No"}, side, about, hint)) == "yes"


def count(
    title: str, most: int, side: int, about: str = "", least: int = 0, hint: str = ""
) -> Procedure[int]:
    if most <= least:
        return most
    counted: int = yield Count(title, most, least, side=side, about=about, hint=hint)
    return counted


def roll_row(table: Table, side: int, about: str = "", plus: int = 0) -> Procedure[tuple[Row, int]]:
    """Ask for a roll on a table, and return the row and the total. The caller acts on the row's key."""
    dice = Dice(table.roll.count, table.roll.sides, table.roll.plus + plus)
    rolled: int = yield TableRoll(table.name, dice, side=side, about=about, table=table, own_effects={})
    return table.row(rolled + dice.plus), rolled + dice.plus
