"""How a page asks for odds. The host's odds client answers."""

from collections.abc import Callable, Iterable
from enum import Enum
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from flagboss.rules.core.odds import Effort
from flagboss.rules.epic.battle.state import Battle

P = ParamSpec("P")
T = TypeVar("T")
SHORT, LONG = True, False


class Unknown(Enum):
    WAITING = "Working out the odds…"
    REFUSED = "These odds cannot be counted exactly."


class OddsSource(Protocol):
    def ask(
        self,
        battle: Battle,
        about: Iterable[str],
        short: bool,
        function: Callable[Concatenate[Battle, Effort, P], T],
        *args: P.args,
        **_: P.kwargs,
    ) -> T | Unknown:
        """The answer holds until a unit that it is `about` changes. A `short` one is tried at once."""
