"""An open battle, and the seats at it. A seat builds its pages, and takes only the taps that they offer."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

from flagboss.errors import BadInput
from flagboss.host.agreement import carry_out_or_propose
from flagboss.host.gestures import only_looks
from flagboss.rules.core.play import Play
from flagboss.rules.games import game_called
from flagboss.startup import late
from flagboss.views.battle.company import Company, Sides
from flagboss.views.battle.pages import GamePages, Panes, main_pane, panes
from flagboss.views.battle.sight import Sight
from flagboss.views.battle.taps import Go, Tell
from flagboss.views.nodes import Tap, Typing, taps_in
from flagboss.views.viewport import Viewport

if TYPE_CHECKING:
    from flagboss.host.odds import OddsClient


class NotOffered(BadInput):
    """A tap that is on none of the seat's pages as the battle now stands."""


class OpenBattle:
    def __init__(self, play: Play[Any], after_step: Callable[["OpenBattle"], object]) -> None:
        self.play, self.after_step = play, after_step
        self.id = play.journal.battle_id if play.journal else ""
        self.game = game_called(play.rules.id)
        self.seats: list[Seat] = []
        self.company = Company()
        self.not_filed = ""
        """Why its result could not be filed, if it could not."""

    @property
    def finished(self) -> bool:
        return bool(self.play.state.finished)

    def seats_changed(self) -> None:
        apart = frozenset(side for seat in self.seats if len(seat.sides) == 1 for side in seat.sides)
        if apart != self.company.apart:
            self.company.apart = apart
            self.company.proposals = tuple(each for each in self.company.proposals if each.side in apart)
            for seat in self.seats:
                seat.on_change()


class Seat:
    """One front end's place at a battle: for a side, for both, or for neither."""

    def __init__(self, battle: OpenBattle, sides: Sides, odds: Callable[[], "OddsClient"]) -> None:
        self.battle, self.sides = battle, sides
        self.pages: GamePages[Any] = battle.game.module("views", "pages").PAGES
        self.view = self.pages.view(Sight(battle.play, sides, battle.company))
        self.on_change: Callable[[], object] = lambda: None
        """Called when another seat's tap, or an answer of odds, has changed this seat's pages."""
        self.odds: OddsClient | None = None
        self._odds_client = odds
        self._drawn: Panes | None = None
        self._room: Viewport | None = None
        battle.seats.append(self)
        battle.seats_changed()

    @property
    def play(self) -> Play[Any]:
        return self.battle.play

    def leave(self) -> None:
        self.hide_odds()
        if self in self.battle.seats:
            self.battle.seats.remove(self)
            self.battle.seats_changed()

    def show_odds(self) -> None:
        if self.pages.use_odds and not self.odds:
            self.odds, self._drawn = self._odds_client(), None
            self.pages.use_odds(self.view, self.odds)

    def hide_odds(self) -> None:
        if self.odds and self.pages.use_odds:
            self.odds.forget(self._changed)
            self.pages.use_odds(self.view, None)
            self.odds = self._drawn = None

    def settle(self) -> None:
        """Brings the view up to date with the battle."""
        if not self.view.sight.is_of(self.play):
            self.view.sight, self._drawn = Sight(self.play, self.sides, self.battle.company), None
        self.view.settle()

    def draw(self, viewport: Viewport, arrange: Callable[[Panes], Viewport] | None = None) -> Panes:
        """Builds the pages. `arrange` is given the other panes, and returns the room in the main one."""
        self.view.viewport = viewport
        self.settle()
        with self.odds.asking(self._changed) if self.odds else nullcontext():
            drawn = panes(self.pages, self.view)
            if arrange:
                self._room = arrange(drawn)
            drawn.main = main_pane(self.pages, self.view, self._room or viewport)
        self._drawn = drawn
        return drawn

    def televise(self, room: Viewport) -> Panes:
        """Builds the pages for a television, which offer no taps."""
        self.settle()
        return late.television(self.view, self.pages.scoreboard(self.view), room)

    def offered(self) -> Iterator[Tap]:
        """The taps on this seat's pages as the battle now stands. A spectator may only look."""
        if not self._drawn or not self.view.sight.is_of(self.play):
            self._drawn = self.draw(self.view.viewport)
        taps = (tap for tap in taps_in(*vars(self._drawn).values()) if isinstance(tap, Tap))
        return taps if self.sides else (tap for tap in taps if only_looks(tap, self.view))

    def tap(self, tap: Tap) -> Go | Tell | None:
        """Carries out a tap, or returns one that is the front end's to carry out."""
        # The page's own copy is used, as one from outside may only compare equal: 1.0 is no die's face.
        offer = next((each for each in self.offered() if type(each) is type(tap) and each == tap), None)
        if offer is None:
            raise NotOffered(
                "That is no longer on offer, so nothing was changed. The battle may have moved on."
            )
        if isinstance(offer, Go | Tell):
            return offer
        try:
            made = tap if isinstance(offer, Typing) else offer
            carry_out_or_propose(made, self.play, self.view, self.pages, self.battle.company)
        finally:
            self._drawn = None
            if not self.view.sight.is_of(self.play):
                self.battle.after_step(self.battle)
                for other in self.battle.seats:
                    if other is not self:
                        other.on_change()
        return None

    def show_detour(self, detour: Go | None) -> None:
        """Covers the battle with one of `pages.detours`, or with None uncovers it."""
        self.view.detour, self.view.search, self._drawn = detour, "", None

    def escape(self) -> None:
        self.view.escape()
        self._drawn = None

    def _changed(self) -> None:
        self._drawn = None
        self.on_change()
