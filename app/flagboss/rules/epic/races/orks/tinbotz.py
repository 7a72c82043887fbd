"""Tinbotz act on the order that was sent to them a turn ago."""

from collections.abc import Iterable

from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, choose
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.battle.state import Battle, Game, Piece
from flagboss.rules.epic.registry import Job, Orders, Urgency, action, due, job, offer, order_rule
from flagboss.rules.epic.turn.orders import ORDERS

SENT_AHEAD = Key[int]("sent-ahead")
MOVES = {
    "first-fire": "Stands, and shoots the nearest enemy.",
    "advance": "10cm straight at the nearest enemy, then shoots it.",
    "charge": "20cm straight at the nearest enemy, and must fight if it can.",
    "fall-back": "10 to 20cm straight away from the nearest enemy; no shooting.",
}


@action("send_next_order", "who")
def send_next_order(game: Game, who: str) -> Procedure[None]:
    """Place next turn's order. It is face up with the phases off, when nothing would turn it over."""
    mob, options = game.now.pieces[who], {order: ORDERS[order].name for order in MOVES}
    hint = "It always acts on the nearest enemy."
    order = yield from choose(f"{mob.name}: next turn’s order", options, mob.side, who, hint)
    until, seen_by = game.now.turn + 1, mob.side if game.now.phases_on else None
    yield MarkPlaced(who, marks.ORDER, order, until=until, waiting=True, seen_by=seen_by)
    yield MarkPlaced(who, SENT_AHEAD, text="Order sent ahead", until=until, waiting=True)
    yield Said(f"{mob.name} is sent its order for turn {until}", (who,))


@order_rule("tinbotz")
def _sent_orders(battle: Battle, piece: Piece) -> Orders:
    order = piece.mark(marks.ORDER)
    move = MOVES.get(str(order.value), "") if order and order.seen_by is None else ""
    if order and piece.mark(SENT_AHEAD):
        return Orders((), move or "Acts on the order sent last turn.")
    return Orders(tuple(MOVES), move)


def _sending(piece: Piece, urgency: Urgency) -> Job:
    title = f"{piece.name}: next turn’s order"
    return job(title, send_next_order, piece.id, urgency, "At the end of movement.", True, who=piece.id)


@due["first-fire"]("tinbotz")
def _sending_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    """Asked as movement ends, which is when first fire begins."""
    if not piece.mark(marks.ORDER, waiting=True):
        yield _sending(piece, Urgency.ASK)


@offer("tinbotz")
def _sending_offer(battle: Battle, piece: Piece) -> Iterable[Job]:
    if battle.phase == "movement" or (battle.turn and not battle.phases_on):
        yield _sending(piece, Urgency.TASK)
