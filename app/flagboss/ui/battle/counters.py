"""The counters beside a unit: its order, whether it has moved and fired, and its marks."""

from collections.abc import Iterator

from flagboss.rules.epic.battle import by_hand, marks
from flagboss.rules.epic.battle.state import TABLE, Marked, Piece
from flagboss.rules.epic.turn.orders import ORDERS, give_order, has_fired, orders_for
from flagboss.ui.battle.desk import Desk
from flagboss.ui.kit import Button, Flow, Node
from flagboss.views.nodes import Chip


def order_buttons(desk: Desk, piece: Piece, peek: bool = False) -> Iterator[Button]:
    """A face-down order shows only with `peek`, on its own side's board."""
    if piece.destroyed or not desk.battle.phases_on or not desk.battle.turn:
        return
    placed = piece.mark(marks.ORDER)
    shown = placed.value if placed and (peek or placed.seen_by is None) else ""
    for order in orders_for(desk.battle, piece).choices:
        yield Button(
            icon=order,
            under=ORDERS[order].name,
            on=order == shown,
            name=f"{ORDERS[order].name} order: {piece.name}",
            on_tap=desk.does(give_order, who=piece.id, order="" if order == shown else order),
        )


def progress_buttons(desk: Desk, piece: Piece) -> Iterator[Button]:
    if piece.destroyed or not desk.battle.phases_on or desk.battle.phase in ("set-up", "orders"):
        return
    for key, icon, done in (
        (marks.MOVED, "boot", piece.mark(marks.MOVED)),
        (marks.FIRED, "tick", has_fired(piece)),
    ):
        yield Button(
            icon=icon,
            under=key.title(),
            on=bool(done),
            tone="good" if done else "",
            name=f"Has {key}: {piece.name}",
            on_tap=desk.does(by_hand.set_progress, who=piece.id, what=key, done=not done),
        )


def chips(holder: Marked, seen_by: int | None = None) -> Node:
    """The marks of a unit or of the table: those open to all, or else one side's secrets."""
    shown = (mark for mark in holder.marks if mark.text and mark.seen_by == seen_by)
    return Flow((Chip(mark.text, "compact", "fire") for mark in shown), gap=4)


def clear_buttons(desk: Desk, piece: Piece | None) -> Iterator[Button]:
    for mark in (piece or desk.battle).marks:
        if mark.text and mark.seen_by is None:
            who = piece.id if piece else TABLE
            clear = desk.does(by_hand.clear_mark, who=who, key=mark.key, waiting=mark.waiting)
            yield Button(mark.text, icon="close", lines=3, name=f"Clear: {mark.text}", on_tap=clear)
