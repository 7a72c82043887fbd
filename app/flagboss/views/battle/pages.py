"""The panes of a battle. Each game's `PAGES` says what goes in them, and a front end arranges them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from flagboss.rules.core.steps import Step
from flagboss.views.battle.detour import Detour, detour_bar, detour_page
from flagboss.views.battle.frame import Frame
from flagboss.views.battle.last_roll import last_roll, waiting_for
from flagboss.views.battle.log import CLOSE_LOG, log, log_tools, recent
from flagboss.views.battle.mending import mending_page, mending_tray
from flagboss.views.battle.prompt import looking_back, prompt
from flagboss.views.battle.proposals import proposals
from flagboss.views.battle.scoreboard import Scoreboard
from flagboss.views.battle.seat_view import AnySeat
from flagboss.views.battle.sight import Sight
from flagboss.views.battle.taps import Do, Go, Place, Redo, Undo, look, several
from flagboss.views.nodes import NOTHING, Button, Column, Grow, Node, Row, Tap, Text
from flagboss.views.viewport import Viewport

V = TypeVar("V", bound=AnySeat)
ONE_ROW, NAMED_UNDO = 690, 840
"""The widths of top bar from which it is one row, and from which Undo says what it would take back."""
PHONE_SHARES = (7, 7, 6)
WATCHED_DIE = 34


@dataclass(frozen=True)
class GamePages(Generic[V]):
    """The functions that build one game's pages from a seat's view."""

    view: Callable[[Sight[Any]], V]
    """Makes a new seat's view."""
    status: Callable[[V], list[Button]]
    """Up to three buttons for the top bar, such as the turn and the score."""
    roster: Callable[[V], tuple[Node, Node]]
    """What stays pinned at the top of the roster, and what scrolls below it."""
    main: Callable[[V, Viewport], Node]
    """Given the room in its pane."""
    tray: Callable[[V], Node | None]
    """None leaves the tray to the open question."""
    subjects: Callable[[V], tuple[object, object]]
    """What the main pane and the tray are about. Each scrolls back to its top when that changes."""
    scoreboard: Callable[[V], Scoreboard]
    """What a television shows."""
    likely: Callable[[V, Viewport], Iterator[Node]] = lambda seat, room: iter(())
    """Main pages that a front end may paint in advance, the costliest first."""
    use_odds: Callable[[V, Any], None] | None = None
    """Given by a game whose pages show odds. It hands a view the odds client, or None to hide them."""
    alarm: Callable[[Any, Any], str] = lambda before, after: ""
    """The tone to flash when a tap has changed the battle from one state to another, if any."""
    joint: Callable[[V, Do], str] = lambda seat, tap: ""
    """Names an action that both sides must agree to. Moving on always is one."""
    detours: Mapping[Place, Callable[[V, str], Detour]] = field(default_factory=dict)
    """The screens outside the battle that a browser can show. Each is given the `about` of its `Go`."""


@dataclass
class Panes:
    header: Node
    story: Node
    tray: Node
    pinned: Node = NOTHING
    roster: Node = NOTHING
    steps: Node = NOTHING
    """Undo, Redo and Log, where the top bar has no room for them."""
    log_tools: Node = NOTHING
    log: Node = NOTHING
    main: Node = NOTHING
    detour: Node = NOTHING
    detour_bar: Node = NOTHING


def panes(pages: GamePages[V], seat: V) -> Panes:
    """Builds every pane but the main one, whose size depends on the others."""
    handheld = Frame(seat.viewport).handheld
    header = _phone_header(seat, pages.status(seat)) if handheld else _header(seat, pages.status(seat))
    built = Panes(header, recent(seat), _tray(pages, seat), *pages.roster(seat))
    if handheld:
        again = _redo_button(seat) if seat.sight.undone else None
        built.steps = Row(again, _undo_button(seat), _log_button(seat), gap=2)
    if seat.log_open:
        built.log_tools, built.log = log_tools(seat), log(seat)
    if seat.detour:
        detour = pages.detours[seat.detour.place](seat, seat.detour.about)
        built.detour, built.detour_bar = detour_page(detour), detour_bar(seat, detour)
    return built


def main_pane(pages: GamePages[V], seat: V, room: Viewport) -> Node:
    return mending_page(seat, seat.mending) if seat.mending else pages.main(seat, room)


def subjects(pages: GamePages[V], seat: V) -> tuple[object, object]:
    """What the main pane and the tray are about."""
    if mending := seat.mending:
        return (mending.run, mending.change), mending.run
    return pages.subjects(seat)


def _tray(pages: GamePages[V], seat: V) -> Node:
    if seat.mending:
        return mending_tray(seat, seat.mending)
    if seat.moment is not None:
        return looking_back(seat, seat.moment)
    if seat.sight.sides:
        own = pages.tray(seat) or (prompt(seat, seat.request) if seat.request else Column())
    else:
        own = last_roll(seat, WATCHED_DIE) or Text("The last roll is shown here.", "small", "quiet")
    above = [each for each in (*proposals(seat), waiting_for(seat)) if each]
    return Column(above, own) if above else own


def undo(seat: AnySeat) -> Undo:
    last = seat.sight.last
    return Undo(seat.sight.cursor, last.label if last else "")


def redo(seat: AnySeat) -> Redo:
    undone = seat.sight.undone
    return Redo(seat.sight.cursor, undone.label if undone else "")


def _phone_header(seat: AnySeat, status: list[Button]) -> Node:
    """One row, in which only the menu has room for its icon."""
    menu, *others = map(_closing_the_log, status) if seat.log_open else status
    return Row(
        map(Grow, (menu, *(replace(each, icon="") for each in others)), PHONE_SHARES), gap=3, stretch=True
    )


def _closing_the_log(button: Button) -> Button:
    """A phone's log would hide the page that this button opens."""
    tap = button.on_tap
    return (
        replace(button, on_tap=several(tap, CLOSE_LOG))
        if isinstance(tap, Tap) and not button.solid
        else button
    )


def _header(seat: AnySeat, status: list[Button]) -> Node:
    window, last = seat.viewport, seat.sight.last
    width = Frame(window).bar_width
    home = Button(icon="home", name="Home", flat=True, on_tap=Go(Place.HOME))
    small = [_redo_button(seat), _log_button(seat)]
    if width < ONE_ROW:
        history = Row(home, Grow(_named_undo(last, undo(seat))), small, gap=4, stretch=True)
        return Column(Row(map(Grow, status), gap=4, stretch=True), history, gap=4)
    back = _undo_button(seat) if width < NAMED_UNDO else Grow(_named_undo(last, undo(seat)))
    return Row(home, map(Grow, status), back, small, gap=4, stretch=True)


def _undo_button(seat: AnySeat) -> Button:
    return Button(icon="undo", under="Undo", enabled=bool(seat.sight.last), on_tap=undo(seat))


def _redo_button(seat: AnySeat) -> Button:
    return Button(icon="redo", under="Redo", enabled=bool(seat.sight.undone), on_tap=redo(seat))


def _log_button(seat: AnySeat) -> Button:
    return Button(
        icon="log", under="Log", on=seat.log_open, on_tap=look(log_open=not seat.log_open, moment=None)
    )


def menu_button(turn: str, sub: str, on: bool, show: Tap) -> Button:
    return Button(turn, sub=sub, icon="menu", on=on, left=True, lines=1, name="Turn and menu", on_tap=show)


def share_button() -> Button:
    return Button("Share with phones", icon="phone", name="Share", on_tap=Go(Place.SHARE))


def next_button(onward: Tap, over: bool, text: str = "Next turn", sub: str = "", name: str = "") -> Button:
    return Button(text, sub=sub, icon="next", solid=True, lines=1, enabled=not over, name=name, on_tap=onward)


def score_button(score: str, sub: str, on: bool, show: Tap, name: str = "Score") -> Button:
    return Button(score, sub=sub, icon="cup", on=on, lines=1, name=name, on_tap=show)


def _named_undo(step: Step | None, tap: Tap) -> Button:
    label = step.label if step else ""
    return Button("Undo", sub=label, icon="undo", enabled=bool(step), left=True, lines=1, on_tap=tap)
