"""The counters beside a unit: its order, whether it has moved and fired, and its marks."""

from collections.abc import Iterable, Iterator, Sequence

from flagboss.memo import memoised_per_unit
from flagboss.rules.epic.battle import by_hand, marks
from flagboss.rules.epic.battle.marks import Mark
from flagboss.rules.epic.battle.state import TABLE, Battle, Piece
from flagboss.rules.epic.turn.orders import ORDERS, give_order, has_fired_all, orders_for
from flagboss.views.battle.taps import does
from flagboss.views.epic.seat_view import EpicView
from flagboss.views.nodes import Button, Chip, Flow, Node


@memoised_per_unit
def order_buttons(battle: Battle, piece: Piece) -> Sequence[Button]:
    """The orders that a unit may be given, with the one that it has turned on."""
    if piece.destroyed or not battle.phases_on or not battle.turn:
        return ()
    placed = piece.mark(marks.ORDER)
    shown = placed.value if placed else ""
    return [
        Button(
            icon=order,
            under=ORDERS[order].name,
            on=order == shown,
            name=f"{ORDERS[order].name} order: {piece.name}",
            on_tap=does(give_order, who=piece.id, order="" if order == shown else order),
        )
        for order in orders_for(battle, piece).choices
    ]


@memoised_per_unit
def progress_buttons(battle: Battle, piece: Piece) -> Sequence[Button]:
    if piece.destroyed or not battle.phases_on or battle.phase in ("set-up", "orders"):
        return ()
    return [
        Button(
            icon=icon,
            under=key.title(),
            on=bool(done),
            tone="good" if done else "",
            name=f"Has {key}: {piece.name}",
            on_tap=does(by_hand.set_progress, who=piece.id, what=key, done=not done),
        )
        for key, icon, done in (
            (marks.MOVED, "boot", piece.mark(marks.MOVED)),
            (marks.FIRED, "tick", has_fired_all(battle, piece)),
        )
    ]


def chips(marked: Iterable[Mark]) -> Node:
    return Flow((Chip(mark.text, "compact", "fire") for mark in marked if mark.text), gap=4)


def clear_buttons(seat: EpicView, piece: Piece | None) -> Iterator[Button]:
    for mark in (piece or seat.battle).marks:
        if mark.text:
            who = piece.id if piece else TABLE
            clear = does(by_hand.clear_mark, who=who, key=mark.key, waiting=mark.waiting)
            yield Button(mark.text, icon="close", lines=3, name=f"Clear: {mark.text}", on_tap=clear)
