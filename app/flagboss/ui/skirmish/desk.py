"""What a small card game gives the shared screens, and the unit that the players are looking at."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Generic

from flagboss.content.skirmish import D
from flagboss.rules.core.play import Rules
from flagboss.rules.core.requests import Choice, Request
from flagboss.rules.skirmish.game import Move
from flagboss.rules.skirmish.state import Setup, Skirmish, Unit
from flagboss.sheets.art.pen import Drawing
from flagboss.ui.kit import Node
from flagboss.ui.printing.offers import Offer
from flagboss.ui.shell import Shell
from flagboss.ui.table.desk import TableDesk

MENU = "menu"
TONES = ("squat", "ork")


@dataclass(frozen=True)
class CardGame(Generic[D]):
    name: str
    rules: Rules[Skirmish[D]]
    deck: Callable[[], D]
    usual: Callable[[D], Setup]
    """The sides that are offered the first time."""
    picture: Callable[[str], Drawing]
    moves: Callable[[Skirmish[D], Unit], Iterable[Move]]
    papers: Callable[[Skirmish[D]], list[Offer]]
    tools: Callable[[Shell], list[Node]] = lambda shell: []
    """Buttons that lead to screens of its own."""
    in_tray: Callable[["Desk"], Node | None] = lambda desk: None
    """Shown when nothing is being asked."""
    scenario_page: Callable[["Desk"], Node | None] | None = None
    """Given by a game that can be fought to a scenario. It is shown on the menu."""


@dataclass
class Desk(TableDesk[Skirmish[Any]]):
    game: CardGame[Any] = field(kw_only=True)
    showing: str = MENU
    """A unit's id, or the menu."""

    @property
    def unit(self) -> Unit | None:
        return self.battle.units.get(self.showing)

    def tone(self, side: int) -> str:
        return TONES[side]

    def subject(self) -> tuple[str, str] | None:
        return (self.unit.id, self.unit.name) if self.unit else None

    def show(self, who: str) -> None:
        """A tap on the roster, which also answers a question about a unit."""
        if isinstance(self.request, Choice) and self.request.accepts(who):
            self.play.answer(who)
        self.showing = who

    def make(self, move: Move) -> None:
        """A move for which nothing has been answered yet gives way to the next."""
        last = self.play.last
        if self.request and last and last.action == move.action.__name__ and not last.answers:
            self.play.undo()
        self.begin(move.action.__name__, move.args)

    def follow(self, request: Request | None) -> None:
        if request and request.about:
            self.showing = request.about
