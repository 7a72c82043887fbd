"""What one seat is looking at and about to do. None of it is part of the game, so none is saved."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, Generic

from flagboss.rules.core.mending import Change
from flagboss.rules.core.procedures import State
from flagboss.rules.core.requests import Answer, Choice, Request
from flagboss.views.battle.frame import Frame
from flagboss.views.battle.sight import Sight
from flagboss.views.battle.taps import Go, Point, Reply, RollDice, look, several
from flagboss.views.nodes import Node, Tap
from flagboss.views.viewport import Viewport

MENU = "menu"


@dataclass(frozen=True)
class Mending:
    """An entry of the log that is open to be mended, and the change that is being previewed."""

    run: int
    showing: str
    """The page that it covers. Turning to another gives the mend up."""
    change: Change | None = None
    replies: tuple[Answer, ...] = ()
    """To the questions that the change raises."""
    listed: int = 10
    """How many entries each part of the preview names."""


@dataclass(eq=False)
class SeatView(Generic[State]):
    """All that a page is built from. Its methods that return a `Tap` only describe: they change nothing."""

    sight: Sight[State]
    viewport: Viewport = Viewport(1280, 800)  # noqa: RUF009 (it is frozen)
    showing: str = MENU
    """A unit's id, or the name of one of the game's other pages."""
    keypad: bool = False
    typed: str = ""
    """Digits on the keypad."""
    own_card: tuple[str, ...] | None = None
    """The effects picked so far, when a table is read from the player's own card."""
    log_open: bool = False
    log_filtered: bool = False
    log_length: int = 40
    moment: int | None = None
    """The step that the log is scrubbed back to."""
    mending: Mending | None = None
    detour: Go | None = None
    """The screen that covers the battle, in a front end that has no screens of its own."""
    search: str = ""
    campaign_form: Callable[[], Node | None] | None = None
    """Given by a front end that has the campaigns, to go below the result."""
    _asked: Request | None = None
    _settled: Sight[State] | None = None

    @property
    def step(self) -> int:
        """How many steps lead to the battle on show."""
        return self.sight.cursor if self.moment is None else self.moment

    @property
    def battle(self) -> State:
        """As the whole table sees it, with no side's secrets."""
        return self.sight.state(self.step)

    @property
    def request(self) -> Request | None:
        return self.sight.request if self.moment is None and not self.mending else None

    @property
    def low(self) -> bool:
        """Whether pages must be sparing with height."""
        frame = Frame(self.viewport)
        return frame.low or frame.handheld

    def side_name(self, side: int) -> str:
        return str(self.sight.summary(self.battle)["sides"][side])

    def tone(self, side: int) -> str:
        return ("green", "blue")[side % 2]

    def subject(self) -> tuple[str, str] | None:
        """The id and name of the unit on show, which the log can be filtered by."""
        return None

    def chances(self, request: Request) -> str:
        """A line of odds for the tray."""
        return ""

    def answers(self, answer: Answer) -> Tap:
        return Reply(self.sight.prompt, answer)

    def rolls(self) -> Tap:
        """Hands the open question to the app's dice."""
        return RollDice(self.sight.prompt)

    def show(self, what: str) -> Tap:
        """Shows a unit or a page. If the open question is which unit, this answers it too."""
        return several(self.answers(what), self.turn_to(what)) if self.picks(what) else self.turn_to(what)

    def turn_to(self, what: str) -> Tap:
        return look(showing=what)

    def picks(self, who: str) -> bool:
        return isinstance(self.request, Choice) and self.request.accepts(who)

    def unanswered(self, actions: Collection[str]) -> bool:
        """Whether this seat's step was the last, and began one of these actions with nothing answered yet."""
        last = self.sight.last if self.request and self.sight.made(self.sight.cursor - 1) else None
        return bool(last and self.sight.run == last.run and last.action in actions and not last.answers)

    def meaning(self, point: Point) -> Tap:
        raise NotImplementedError

    def settle(self) -> None:
        """Brings the view into line with the battle, before its pages are built."""
        moved_on, self._settled = self.sight is not self._settled, self.sight
        if self.mending and (moved_on or self.log_open or self.showing != self.mending.showing):
            self.mending = None
        if self.moment is not None and self.moment > self.sight.length:
            self.moment = None
        if self.sight.request is not self._asked:
            self._asked, self.typed, self.own_card, self.keypad = self.sight.request, "", None, False
            self.follow(self._asked)

    def follow(self, request: Request | None) -> None:
        """Shows what a new question is about. None when the last has gone."""

    def escape(self) -> None:
        """Closes whatever is open, as the Esc key does."""
        self.moment, self.mending, self.log_open = None, None, False


AnySeat = SeatView[Any]
