"""Troops on a Berserker Battlecar shoot from it, on the train's order."""

from flagboss.rules.epic import marks
from flagboss.rules.epic.orders import order_of
from flagboss.rules.epic.registry import Orders, implements, order_rule
from flagboss.rules.epic.state import Battle, Machine, Piece
from flagboss.rules.epic.transports import rides


@order_rule()
@implements("battlements")
def _on_the_battlements(battle: Battle, piece: Piece) -> Orders | None:
    for load in rides(piece) if piece.mark(marks.ABOARD) else ():
        train, car = battle.pieces[load.carrier.who], load.carrier.model
        if isinstance(train, Machine) and "battlements" in train.units[car].rules:
            order = order_of(battle, train, car)
            return Orders((), f"Shoots from the battlements, on {train.name}’s order.", fixed=order)
    return None
