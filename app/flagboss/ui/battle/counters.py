"""The counters beside a unit: its order, whether it has moved and fired, and its marks."""

from collections.abc import Iterator

from flagboss.rules.epic import by_hand, marks
from flagboss.rules.epic.orders import ORDERS, give_order, has_fired, orders_for
from flagboss.rules.epic.state import TABLE, Piece
from flagboss.ui.battle.desk import Desk
from flagboss.ui.kit import Button


def order_buttons(desk: Desk, piece: Piece, peek: bool = False) -> Iterator[Button]:
    """A face-down order shows only with `peek`, on its own side's board."""
    if piece.destroyed or not desk.battle.phases_on or not desk.battle.turn:
        return
    placed = piece.mark(marks.ORDER)
    shown = placed.value if placed and (peek or placed.seen_by is None) else ""
    for order in orders_for(desk.battle, piece).choices:
        yield Button(
            ORDERS[order].name * peek,
            icon=order,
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
            on=bool(done),
            tone="good" if done else "",
            name=f"Has {key}: {piece.name}",
            on_tap=desk.does(by_hand.set_progress, who=piece.id, what=key, done=not done),
        )


def chips(desk: Desk, piece: Piece | None, seen_by: int | None = None) -> Iterator[Button]:
    """Marks, of a unit or of the table. A tap clears one."""
    for mark in (piece or desk.battle).marks:
        if mark.text and mark.seen_by in (None, seen_by):
            clear = desk.does(
                by_hand.clear_mark, who=piece.id if piece else TABLE, key=mark.key, waiting=mark.waiting
            )
            yield Button(
                mark.text, icon="close", tone="fire", lines=3, name=f"Clear: {mark.text}", on_tap=clear
            )
