"""The counters beside a unit: its order, whether it has moved and fired, and its marks."""

from collections.abc import Iterable, Iterator

from flagboss.rules.epic.battle import by_hand, marks
from flagboss.rules.epic.battle.marks import Mark
from flagboss.rules.epic.battle.state import TABLE, Piece
from flagboss.rules.epic.turn.orders import ORDERS, give_order, has_fired_all, orders_for
from flagboss.views.battle.taps import does
from flagboss.views.epic.seat_view import EpicView
from flagboss.views.nodes import Button, Chip, Flow, Node


def order_buttons(seat: EpicView, piece: Piece) -> Iterator[Button]:
    """The orders that this seat may give a unit, with the one that it has turned on."""
    if not seat.sight.holds(piece.side):
        return
    if piece.destroyed or not seat.battle.phases_on or not seat.battle.turn:
        return
    placed = piece.mark(marks.ORDER)
    shown = placed.value if placed else ""
    for order in orders_for(seat.battle, piece).choices:
        yield Button(
            icon=order,
            under=ORDERS[order].name,
            on=order == shown,
            name=f"{ORDERS[order].name} order: {piece.name}",
            on_tap=does(give_order, who=piece.id, order="" if order == shown else order),
        )


def progress_buttons(seat: EpicView, piece: Piece) -> Iterator[Button]:
    if piece.destroyed or not seat.battle.phases_on or seat.battle.phase in ("set-up", "orders"):
        return
    for key, icon, done in (
        (marks.MOVED, "boot", piece.mark(marks.MOVED)),
        (marks.FIRED, "tick", has_fired_all(seat.battle, piece)),
    ):
        yield Button(
            icon=icon,
            under=key.title(),
            on=bool(done),
            tone="good" if done else "",
            name=f"Has {key}: {piece.name}",
            on_tap=does(by_hand.set_progress, who=piece.id, what=key, done=not done),
        )


def chips(marked: Iterable[Mark]) -> Node:
    return Flow((Chip(mark.text, "compact", "fire") for mark in marked if mark.text), gap=4)


def clear_buttons(seat: EpicView, piece: Piece | None) -> Iterator[Button]:
    for mark in (piece or seat.battle).marks:
        if mark.text:
            who = piece.id if piece else TABLE
            clear = does(by_hand.clear_mark, who=who, key=mark.key, waiting=mark.waiting)
            yield Button(mark.text, icon="close", lines=3, name=f"Clear: {mark.text}", on_tap=clear)
