"""One side's units in a list, for giving all their orders or ticking them off as they move."""

from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.state import Piece
from flagboss.rules.epic.turn.orders import ORDERS, face_down, known_order, orders_for
from flagboss.ui.battle.counters import chips, order_buttons, progress_buttons
from flagboss.ui.battle.desk import SCORE, Desk
from flagboss.ui.kit import Button, Column, Grid, Grow, Node, Panel, Row, Text


def board(desk: Desk, side: int) -> Node:
    battle = desk.battle
    pieces = [piece for piece in battle.pieces.values() if piece.side == side and not piece.destroyed]
    ordering = battle.phase == "orders"
    if ordering:
        pieces.sort(key=lambda piece: not orders_for(battle, piece).choices)
        left = sum(bool(orders_for(battle, each).choices) and not each.mark(marks.ORDER) for each in pieces)
        state = f"{left} without an order." + " Only you should see this page." * face_down(battle)
    else:
        state = f"{sum(not each.mark(marks.MOVED) for each in pieces)} not yet ticked off."
    return Column(
        Row(
            Grow(
                Column(
                    Text(battle.side_name(side), "title", desk.tone(side), 1),
                    Text(state, "small", "quiet"),
                    gap=0,
                )
            ),
            Button("Hide" if ordering else "Done", icon="eye", solid=True, on_tap=desk.set(showing=SCORE)),
        ),
        ordering
        and Text(
            "   ".join(f"{each.name}: {each.allows.lower()}" for each in ORDERS.values()), "small", "quiet"
        ),
        Grid((_line(desk, piece, ordering) for piece in pieces), least=440 if ordering else 280, gap=4),
    )


def _line(desk: Desk, piece: Piece, ordering: bool) -> Node:
    order = ORDERS.get(known_order(desk.battle, piece))
    why = orders_for(desk.battle, piece).why if ordering else order.name if order else ""
    words = Column(Text(piece.name, "strong", lines=2), Text(why, "tiny", "quiet"), gap=0)
    buttons = order_buttons(desk, piece, peek=True) if ordering else progress_buttons(desk, piece)
    return Panel(Row(Grow(words), buttons, gap=4), ordering and chips(piece, piece.side), pad=6)
