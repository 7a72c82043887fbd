"""Troops on a Berserker Battlecar shoot from it, on the train's order."""

from flagboss.rules.epic.battle.state import Battle, Piece
from flagboss.rules.epic.registry import Orders, order_rule
from flagboss.rules.epic.transports.aboard import on_battlements
from flagboss.rules.epic.turn.orders import USUAL, order_of


@order_rule()
def _on_the_battlements(battle: Battle, piece: Piece) -> Orders | None:
    """Its own order counts once it gets off, so it may always be given one."""
    cars = on_battlements(piece)
    if not cars or len(cars) < len(piece.standing):
        return None
    car = cars[piece.standing[0]]
    train = battle.pieces[car.who]
    why = f"Shoots from the battlements, on {train.name}’s order. Give it its own to get off."
    return Orders(USUAL, why, fixed=order_of(battle, train, car.model))
