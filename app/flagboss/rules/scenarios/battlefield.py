"""All that a scenario needs of a game."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from flagboss.content.scenarios.model import Moment, Scenario
from flagboss.rules.core.events import Event
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure

SIDES = (0, 1)
Role = Literal["hq", "troops"]


@dataclass(frozen=True)
class Unit:
    """Something that deploys and arrives by itself, with any passengers."""

    id: str
    name: str
    roles: Collection[Role]
    """What it can count as in a starting force."""
    in_reserve: bool


class Battlefield(Protocol):
    """A live view of a battle: it moves on with every event that a procedure yields."""

    @property
    def scenario(self) -> Scenario: ...

    @property
    def turn(self) -> int:
        """The turn's number; 0 during set-up."""

    def could_be(self, moment: Moment) -> bool:
        """Whether the turn may be at that moment, as far as the game knows."""

    def side_name(self, side: int) -> str: ...

    def is_orks(self, side: int) -> bool: ...

    def units(self, side: int) -> Sequence[Unit]:
        """Those that are not destroyed."""

    def score(self, side: int) -> int: ...

    def recall(self, key: Key[int]) -> int | None: ...

    def remember(self, key: Key[int], value: int, shown: str = "", this_turn: bool = False) -> Event:
        """`shown` stays in front of the players for as long as it is remembered."""

    def forget(self, key: Key[int]) -> Event: ...

    def place_objectives(self, number: int) -> Event: ...

    def hold_back(self, who: str, in_reserve: bool) -> Procedure[None]: ...

    def give_first_turn(self, side: int) -> Procedure[None]: ...

    def finish(self, winner: int | None) -> Event: ...


@dataclass(frozen=True)
class Task:
    """Something that the scenario wants done, or offers."""

    title: str
    hint: str = ""
    does: Callable[..., Procedure[None]] | None = None
    """Given the battlefield and `args`. None for a reminder."""
    args: tuple[int, ...] = ()
    asked: bool = False
    """Asked for as its moment comes; otherwise only listed."""
