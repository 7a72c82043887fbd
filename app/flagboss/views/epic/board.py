"""One army's units in a list, for giving all their orders or ticking them off as they move."""

from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.state import Piece
from flagboss.rules.epic.turn.orders import ORDERS, face_down, known_order, orders_for
from flagboss.views.battle.taps import look
from flagboss.views.epic.counters import chips, order_buttons, progress_buttons
from flagboss.views.epic.seat_view import SCORE, EpicView
from flagboss.views.nodes import Button, Column, Grid, Grow, Node, Panel, Row, Text


def board(seat: EpicView, army: int) -> Node:
    battle = seat.battle
    pieces = [piece for piece in battle.pieces_of(army) if not piece.destroyed]
    ordering = battle.phase == "orders"
    if ordering:
        pieces.sort(key=lambda piece: not orders_for(battle, piece).choices)
        left = sum(bool(orders_for(battle, each).choices) and not each.mark(marks.ORDER) for each in pieces)
        state = f"{left} without an order."
        if face_down(battle):
            state += " Only you should see this page."
    else:
        state = f"{sum(not each.mark(marks.MOVED) for each in pieces)} not yet ticked off."
    return Column(
        Row(
            Grow(
                Column(
                    Text(battle.army_title(army), "title", battle.colours[army], 1),
                    Text(state, "small", "quiet"),
                    gap=0,
                )
            ),
            Button("Hide" if ordering else "Done", icon="eye", solid=True, on_tap=look(showing=SCORE)),
        ),
        ordering
        and Text(
            "   ".join(f"{each.name}: {each.allows.lower()}" for each in ORDERS.values()), "small", "quiet"
        ),
        Grid((_line(seat, piece, ordering) for piece in pieces), least=440 if ordering else 280, gap=4),
    )


def _line(seat: EpicView, piece: Piece, ordering: bool) -> Node:
    order = ORDERS.get(known_order(seat.battle, piece))
    why = orders_for(seat.battle, piece).why if ordering else order.name if order else ""
    words = Column(Text(piece.name, "strong", lines=2), Text(why, "tiny", "quiet"), gap=0)
    if not ordering:
        return Panel(Row(Grow(words), progress_buttons(seat, piece), gap=4), pad=6)
    # The one page that shows a side its own secrets.
    own = seat.sight.state(seat.step, piece.side).pieces[piece.id]
    secrets = [mark for mark in own.marks if mark not in piece.marks]
    return Panel(Row(Grow(words), order_buttons(seat, own), gap=4), chips(secrets), pad=6)
