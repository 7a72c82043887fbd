"""Everything that a touch in a battle can ask for. The host carries these out, the same in every game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Concatenate, ParamSpec

from flagboss.rules.core.actions import stored_name
from flagboss.rules.core.frozen import replace
from flagboss.rules.core.mending import Change
from flagboss.rules.core.procedures import Live, Procedure, State
from flagboss.views.nodes import Tap

P = ParamSpec("P")
Prompt = tuple[int, str]
"""Names an open question: the step that asked it, and its title."""


@dataclass(frozen=True)
class Do(Tap):
    """Begins an action of the game."""

    action: str
    args: Mapping[str, object]
    expects: object = None
    """For an action that toggles or moves on: the state on show. Once that has changed, this tap is stale."""
    instead: bool = False
    """First takes back the last step: an attack for which nothing has been rolled."""
    first: tuple[str, object] | None = None
    """The title of the action's first question, which was shown in advance, and the answer to it."""
    app_rolls: bool = False
    """The app rolls the action's first dice, and the rest of their series."""

    def expecting(self, state: object) -> "Do":
        return replace(self, expects=state)


@dataclass(frozen=True)
class Reply(Tap):
    """Answers a prompt. None skips it."""

    prompt: Prompt | None
    answer: object


@dataclass(frozen=True)
class RollDice(Tap):
    """Answers a prompt with the app's dice, and with `the_rest` all that follow in its series."""

    prompt: Prompt | None
    the_rest: bool = False


@dataclass(frozen=True)
class Undo(Tap):
    step: int
    label: str


@dataclass(frozen=True)
class Redo(Tap):
    step: int
    label: str


@dataclass(frozen=True)
class Mend(Tap):
    """Makes the change to the past that is being previewed."""

    change: Change
    replies: tuple[object, ...]


@dataclass(frozen=True)
class Agree(Tap):
    """Carries out what the other side has proposed."""

    proposal: int


@dataclass(frozen=True)
class Decline(Tap):
    """Turns a proposal down, or takes it back."""

    proposal: int


@dataclass(frozen=True)
class Look(Tap):
    """Sets fields of the seat's own view, and changes nothing in the battle."""

    changes: Mapping[str, object]


@dataclass(frozen=True)
class Point(Tap):
    """Touches a part of a unit. `SeatView.meaning` says what that does, so its picture can be kept."""

    target: object


@dataclass(frozen=True)
class Several(Tap):
    taps: tuple[Tap, ...]


@dataclass(frozen=True)
class Tell(Tap):
    """Has the front end show a message."""

    message: str


class Place(Enum):
    HOME = auto()
    PRINT = auto()
    RULES = auto()
    DICE = auto()
    SETTINGS = auto()
    BRIEFING = auto()
    TRIBE = auto()
    REINFORCE = auto()
    SHARE = auto()


@dataclass(frozen=True)
class Go(Tap):
    """Has the front end open a screen outside the battle."""

    place: Place
    about: str = ""
    """The id of a unit or a tribe."""


def does(action: Callable[Concatenate[Live[State], P], Procedure[None]], *_: P.args, **args: P.kwargs) -> Do:
    """The tap that begins an action, given its arguments by name."""
    return Do(stored_name(action), args)


def look(**changes: object) -> Look:
    return Look(changes)


def several(*taps: Tap) -> Several:
    return Several(taps)
