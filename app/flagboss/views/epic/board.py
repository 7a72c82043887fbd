"""One army's units in a list, for giving all their orders or ticking them off as they move."""

from collections.abc import Iterator

from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import able
from flagboss.rules.epic.battle.state import Piece
from flagboss.rules.epic.races.orks.command import OUT_OF_COMMAND, command_offer, needs_command
from flagboss.rules.epic.turn.orders import (
    ORDERS,
    USUAL,
    face_down,
    known_order,
    order_the_rest,
    orders_for,
    without_orders,
)
from flagboss.views.battle.taps import does, look
from flagboss.views.epic.counters import chips, order_buttons, progress_buttons
from flagboss.views.epic.seat_view import SCORE, EpicView
from flagboss.views.nodes import Button, Column, Grid, Grow, Node, Panel, Row, Sized, Text

INSTINCT = 58


def board(seat: EpicView, army: int) -> Node:
    battle = seat.battle
    pieces = [piece for piece in battle.pieces_of(army) if not piece.destroyed]
    ordering = battle.phase == "orders"
    instincts = any(map(needs_command, pieces))
    if ordering:
        # One that goes out of command keeps its place.
        pieces.sort(key=lambda piece: not (orders_for(battle, piece).choices or piece.mark(OUT_OF_COMMAND)))
        state = f"{len(without_orders(battle, army))} without an order."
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
        ordering and Grid(_for_the_rest(seat, army), least=150, most=3, gap=4),
        Grid(
            (_line(seat, piece, ordering, instincts) for piece in pieces),
            least=440 if ordering else 280,
            gap=4,
        ),
    )


def _for_the_rest(seat: EpicView, army: int) -> Iterator[Button]:
    own = any(seat.sight.holds(piece.side) for piece in seat.battle.pieces_of(army))
    for key in USUAL if own else ():
        order, waiting = ORDERS[key], without_orders(seat.battle, army, key)
        yield Button(
            f"The rest: {order.name.lower()}",
            sub=order.allows,
            icon=key,
            tone="accent",
            left=True,
            lines=1,
            enabled=bool(waiting),
            name=f"{order.name} for the rest",
            on_tap=does(order_the_rest, army=army, order=key),
        )


def _instinct(seat: EpicView, piece: Piece) -> Node:
    """The switch for out of command, or the room that it would take, so that the orders line up."""
    own = seat.sight.holds(piece.side) and able(piece)
    job = next(iter(command_offer(seat.battle, piece)), None) if own else None
    if not job:
        return Sized(Column(), INSTINCT)
    adrift, name = bool(piece.mark(OUT_OF_COMMAND)), f"{job.title}: {piece.name}"
    switch = Button(
        icon="warning", under="Instinct", tone="fire", on=adrift, name=name, on_tap=seat.does_job(job)
    )
    return Sized(switch, INSTINCT)


def _line(seat: EpicView, piece: Piece, ordering: bool, instincts: bool) -> Node:
    order = ORDERS.get(known_order(seat.battle, piece))
    why = orders_for(seat.battle, piece).why if ordering else order.name if order else ""
    words = Column(Text(piece.name, "strong", lines=2), Text(why, "tiny", "quiet"), gap=0)
    if not ordering:
        return Panel(Row(Grow(words), progress_buttons(seat, piece), gap=4), pad=6)
    # The one page that shows a side its own secrets.
    own = seat.sight.state(seat.step, piece.side).pieces[piece.id]
    secrets = [mark for mark in own.marks if mark not in piece.marks]
    return Panel(
        Row(Grow(words), order_buttons(seat, own), instincts and _instinct(seat, piece), gap=4),
        chips(secrets),
        pad=6,
    )
