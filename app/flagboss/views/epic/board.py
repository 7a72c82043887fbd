"""One army's units in a list, for giving all their orders or ticking them off as they move."""

from collections.abc import Iterator

from flagboss.memo import memoised_per_unit
from flagboss.rules.core.frozen import replace
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import able
from flagboss.rules.epic.battle.marks import Mark
from flagboss.rules.epic.battle.state import Battle, Piece
from flagboss.rules.epic.races.orks.command import OUT_OF_COMMAND, command_switch, needs_command
from flagboss.rules.epic.registry import Job
from flagboss.rules.epic.turn.orders import (
    ORDERS,
    USUAL,
    face_down,
    known_order,
    order_the_rest,
    orders_for,
    without_orders,
)
from flagboss.views.battle.frame import Frame
from flagboss.views.battle.taps import Do, does, look
from flagboss.views.epic.counters import chips, order_buttons, progress_buttons
from flagboss.views.epic.seat_view import SCORE, EpicView
from flagboss.views.nodes import Button, Column, Grid, Grow, Node, Panel, Row, Sized, Text

INSTINCT = 58


def board(seat: EpicView, army: int) -> Node:
    battle = seat.battle
    pieces = [piece for piece in battle.pieces_of(army) if not piece.destroyed]
    ordering = battle.phase == "orders"
    if ordering:
        # One that goes out of command keeps its place.
        pieces.sort(key=lambda piece: not (orders_for(battle, piece).choices or piece.mark(OUT_OF_COMMAND)))
        state = f"{len(without_orders(battle, army))} without an order."
        if face_down(battle):
            state += " Only you should see this page."
        lines = _order_lines(seat, battle.setup.forces[army].side, pieces)
    else:
        state = f"{sum(not each.mark(marks.MOVED) for each in pieces)} not yet ticked off."
        lines = (_progress_line(battle, piece) for piece in pieces)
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
        and Grid(
            _for_the_rest(seat, army), least=100 if Frame(seat.viewport).handheld else 150, most=3, gap=4
        ),
        Grid(lines, least=440 if ordering else 280, gap=4),
    )


def _for_the_rest(seat: EpicView, army: int) -> Iterator[Button]:
    own = any(seat.sight.holds(piece.side) for piece in seat.battle.pieces_of(army))
    phone = Frame(seat.viewport).handheld
    for key in USUAL if own else ():
        order, waiting = ORDERS[key], without_orders(seat.battle, army, key)
        yield Button(
            order.name if phone else f"The rest: {order.name.lower()}",
            sub="for the rest" if phone else order.allows,
            icon="" if phone else key,
            tone="accent",
            left=not phone,
            lines=1,
            enabled=bool(waiting),
            name=f"{order.name} for the rest",
            on_tap=does(order_the_rest, army=army, order=key),
        )


def _instinct(piece: Piece, job: Job | None) -> Node:
    """The switch for out of command, or the room that it would take, so that the orders line up."""
    if not job:
        return Sized(Column(), INSTINCT)
    adrift, name = bool(piece.mark(OUT_OF_COMMAND)), f"{job.title}: {piece.name}"
    switch = Button(
        icon="warning", under="Instinct", tone="fire", on=adrift, name=name, on_tap=Do(job.action, job.args)
    )
    return Sized(switch, INSTINCT)


def _order_lines(seat: EpicView, side: int, pieces: list[Piece]) -> Iterator[Node]:
    battle, held, instincts = seat.battle, seat.sight.holds(side), any(map(needs_command, pieces))
    # The one page that shows a side its own secrets.
    own = seat.sight.state(seat.step, side).pieces
    return (_order_line(battle, piece, own[piece.id].marks, held, instincts) for piece in pieces)


@memoised_per_unit
def _order_line(
    battle: Battle, piece: Piece, own_marks: tuple[Mark, ...], held: bool, instincts: bool
) -> Node:
    """`own_marks` are the unit's as its own side sees them, and `held` is whether the seat is that side's."""
    own = piece if own_marks == piece.marks else replace(piece, marks=own_marks)
    switch = command_switch(battle, piece) if instincts and held and able(piece) else None
    return Panel(
        Row(
            _named(piece, orders_for(battle, piece).why),
            held and order_buttons(battle, own),
            instincts and _instinct(piece, switch),
            gap=4,
        ),
        chips(mark for mark in own_marks if mark not in piece.marks),
        pad=6,
    )


@memoised_per_unit
def _progress_line(battle: Battle, piece: Piece) -> Node:
    order = ORDERS.get(known_order(battle, piece))
    return Panel(
        Row(_named(piece, order.name if order else ""), progress_buttons(battle, piece), gap=4), pad=6
    )


def _named(piece: Piece, note: str) -> Node:
    return Grow(Column(Text(piece.name, "strong", lines=2), Text(note, "tiny", "quiet"), gap=0))
