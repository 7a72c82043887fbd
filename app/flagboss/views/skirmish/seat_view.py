"""What a small card game gives the shared pages, and the unit that a seat is looking at."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from flagboss.rules.core.actions import stored_name
from flagboss.rules.core.requests import Request
from flagboss.rules.skirmish.game import Move
from flagboss.rules.skirmish.state import Skirmish, Unit
from flagboss.sheets.art.pen import Drawing
from flagboss.views.battle.seat_view import SeatView
from flagboss.views.battle.taps import Do
from flagboss.views.nodes import Node, Tap

TONES = ("blue", "green")


@dataclass(frozen=True)
class Cards:
    name: str
    picture: Callable[[str], Drawing]
    moves: Callable[[Skirmish[Any], Unit], Iterable[Move]]
    tools: tuple[Node, ...] = ()
    """Buttons that lead to screens of its own."""
    in_tray: Callable[["CardView"], Node | None] = lambda seat: None
    """Shown when nothing is being asked."""
    scenario_page: Callable[["CardView"], Node | None] | None = None
    """Given by a game that can be fought to a scenario. It is shown on the menu."""


@dataclass(eq=False)
class CardView(SeatView[Skirmish[Any]]):
    game: Cards = field(kw_only=True)
    all_tasks: bool = False
    """A phone lists all of a scenario's tasks, and not only the next."""

    @property
    def unit(self) -> Unit | None:
        return self.battle.units.get(self.showing)

    def tone(self, side: int) -> str:
        return TONES[side]

    def subject(self) -> tuple[str, str] | None:
        return (self.unit.id, self.unit.name) if self.unit else None

    def make(self, move: Move) -> Tap:
        """A move for which nothing has been answered yet gives way to the next."""
        action = stored_name(move.action)
        return Do(action, move.args, instead=self.unanswered([action]))

    def follow(self, request: Request | None) -> None:
        if request and request.about:
            self.showing = request.about
