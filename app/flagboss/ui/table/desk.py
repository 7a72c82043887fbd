"""What the players are looking at and about to do. None of it is part of the game, so none is saved."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

from flagboss.errors import BadInput
from flagboss.rules.core.play import Play
from flagboss.rules.core.procedures import Live, Procedure, State
from flagboss.rules.core.requests import Answer, Request
from flagboss.ui.kit import Node
from flagboss.ui.shell import Shell

P = ParamSpec("P")
N = TypeVar("N", bound=Node)
Tap = Callable[[], None]


@dataclass
class TableDesk(Generic[State]):
    shell: Shell
    play: Play[State]
    keypad: bool = False
    typed: str = ""
    """Digits on the keypad."""
    own_card: list[str] | None = None
    """The effects picked so far, when a table is read from the player's own card."""
    log_open: bool = False
    log_filtered: bool = False
    log_length: int = 40
    moment: int | None = None
    """The step that the log is scrubbed back to."""
    _asked: Request | None = None
    _kept: dict[Hashable, tuple[object, Node]] = field(default_factory=dict, repr=False)

    @property
    def battle(self) -> State:
        return self.play.state if self.moment is None else self.play.states[self.moment]

    @property
    def request(self) -> Request | None:
        return self.play.request if self.moment is None else None

    def side_name(self, side: int) -> str:
        return str(self.play.rules.summary(self.battle)["sides"][side])

    def tone(self, side: int) -> str:
        return ("ork", "squat")[side % 2]

    def subject(self) -> tuple[str, str] | None:
        """The id and name of the unit on show, which the log can be filtered by."""
        return None

    def chances(self, request: Request) -> str:
        """A line of odds for the tray."""
        return ""

    def kept(self, part: Hashable, shows: object, build: Callable[[], N]) -> N:
        """The same node, already laid out, for as long as `shows` (all that it depends on) is equal."""
        found = self._kept.get(part)
        if not found or found[0] != shows:
            found = self._kept[part] = shows, build()
        return cast(N, found[1])

    def set(self, **changes: object) -> Tap:
        return partial(vars(self).update, changes)

    def does(
        self, action: Callable[Concatenate[Live[State], P], Procedure[None]], *_: P.args, **args: P.kwargs
    ) -> Tap:
        return partial(self.begin, action.__name__, args)

    def begin(self, action: str, args: Mapping[str, object]) -> None:
        if self.moment is not None:
            raise BadInput("This is a look back. Tap ‘Back to now’ to play on.")
        # A unit's button may stand for the very roll that the tray already wants.
        self.play.begin(action, args, once=True)

    def answers(self, answer: Answer) -> Tap:
        return partial(self.play.answer, answer)

    def undo(self) -> None:
        self.moment = None
        self.play.undo()

    def redo(self) -> None:
        self.moment = None
        self.play.redo()

    def settle(self) -> None:
        """Called before each drawing."""
        if self.play.request is not self._asked:
            self._asked, self.typed, self.own_card = self.play.request, "", None
            self.keypad = False
            self.follow(self._asked)

    def follow(self, request: Request | None) -> None:
        """A new question has come, or the last has gone: the moment to show what it is about."""


AnyDesk = TableDesk[Any]
