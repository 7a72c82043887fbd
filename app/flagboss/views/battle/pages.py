"""The panes of a battle. Each game's `PAGES` says what goes in them, and a front end arranges them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from flagboss.rules.core.play import Step
from flagboss.views.battle.log import log, log_tools, recent
from flagboss.views.battle.prompt import looking_back, prompt
from flagboss.views.battle.seat_view import AnySeat
from flagboss.views.battle.sight import Sight
from flagboss.views.battle.taps import Go, Place, Redo, Undo, look
from flagboss.views.nodes import Button, Column, Grow, Node, Row, Sized, Tap, Text
from flagboss.views.viewport import Viewport

V = TypeVar("V", bound=AnySeat)
ONE_ROW = 940


@dataclass(frozen=True)
class GamePages(Generic[V]):
    """The functions that build one game's pages from a seat's view."""

    view: Callable[[Sight[Any]], V]
    """Makes a new seat's view."""
    status: Callable[[V], list[Node]]
    """Up to three buttons for the top bar, such as the turn and the score."""
    roster: Callable[[V], tuple[Node, Node]]
    """What stays pinned at the top of the roster, and what scrolls below it."""
    main: Callable[[V, Viewport], Node]
    """Given the room in its pane."""
    tray: Callable[[V], Node | None]
    """None leaves the tray to the open question."""
    subjects: Callable[[V], tuple[object, object]]
    """What the main pane and the tray are about. Each scrolls back to its top when that changes."""
    likely: Callable[[V, Viewport], Iterator[Node]] = lambda seat, room: iter(())
    """Main pages that a front end may paint in advance, the costliest first."""
    use_odds: Callable[[V, Any], None] | None = None
    """Given by a game whose pages show odds. It hands a view the odds client, or None to hide them."""


@dataclass
class Panes:
    header: Node
    pinned: Node
    roster: Node
    story: Node
    tray: Node
    log_tools: Node
    log: Node
    main: Node


def panes(pages: GamePages[V], seat: V) -> Panes:
    """Builds every pane but the main one, whose size depends on the others."""
    logged = (log_tools(seat), log(seat)) if seat.log_open else (Column(), Column())
    header = _header(seat, pages.status(seat))
    return Panes(header, *pages.roster(seat), recent(seat), _tray(pages, seat), *logged, Column())


def _tray(pages: GamePages[V], seat: V) -> Node:
    if seat.moment is not None:
        return looking_back(seat, seat.moment)
    if (side := seat.sight.waiting_for) is not None:
        return Text(f"Waiting for {seat.side_name(side)}", "heading", "quiet")
    return pages.tray(seat) or (prompt(seat, seat.request) if seat.request else Column())


def undo(seat: AnySeat) -> Undo:
    last = seat.sight.last
    return Undo(seat.sight.cursor, last.label if last else "")


def redo(seat: AnySeat) -> Redo:
    undone = seat.sight.undone
    return Redo(seat.sight.cursor, undone.label if undone else "")


def _header(seat: AnySeat, status: list[Node]) -> Node:
    window, undone = seat.viewport, seat.sight.undone
    home = Button(icon="home", name="Home", flat=True, on_tap=Go(Place.HOME))
    history = [
        Grow(_history("Undo", seat.sight.last, undo(seat)), 3),
        Grow(_history("Redo", undone, redo(seat)), 2),
        Button(
            icon="log", under="Log", on=seat.log_open, on_tap=look(log_open=not seat.log_open, moment=None)
        ),
    ]
    if window.width < window.scaled(ONE_ROW):
        if window.width < ONE_ROW or window.width <= window.height:
            return Column(Row(home, map(Grow, status), gap=6), Row(history, gap=6, stretch=True), gap=6)
        # Large text in a low window: a second row would leave little of the battle in view.
        history[1] = Button(icon="redo", under="Redo", enabled=bool(undone), on_tap=redo(seat))
    return Row(home, (Sized(each, 156) for each in status), history, gap=6, stretch=True)


def menu_button(turn: str, sub: str, on: bool, show: Tap) -> Node:
    return Button(turn, sub=sub, icon="menu", on=on, left=True, lines=1, name="Turn and menu", on_tap=show)


def next_button(onward: Tap, over: bool, text: str = "Next turn", sub: str = "", name: str = "") -> Node:
    return Button(text, sub=sub, icon="next", solid=True, lines=1, enabled=not over, name=name, on_tap=onward)


def score_button(score: str, sub: str, on: bool, show: Tap, name: str = "Score") -> Node:
    return Button(score, sub=sub, icon="cup", on=on, lines=1, name=name, on_tap=show)


def _history(verb: str, step: Step | None, tap: Tap) -> Button:
    label = step.label if step else ""
    return Button(verb, sub=label, icon=verb.lower(), enabled=bool(step), left=True, lines=1, on_tap=tap)
