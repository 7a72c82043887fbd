"""How far a charge goes, for the models that do not simply double their move."""

import re

from flagboss.content.model.figures import modifier
from flagboss.content.model.units import Unit
from flagboss.rules.epic.battle.state import Battle, Piece
from flagboss.rules.epic.races.orks.command import held_to_normal_rate
from flagboss.rules.epic.turn.orders import ORDERS

OWN_CHARGE = re.compile(r"(\d+) ?cm (?:charge|on charge|max)")


def charge_move(unit: Unit) -> int | None:
    """A model's charge move in cm; None if it simply doubles its move."""
    if printed := OWN_CHARGE.search(unit.move):
        return int(printed[1])
    if "supercharger" in unit.rules:
        return 3 * modifier(unit.move)
    return modifier(unit.move) if "tunneller" in unit.rules else None


def order_allows(battle: Battle, piece: Piece, order: str) -> str:
    """What the order lets this unit do, in a few words."""
    if order != "charge":
        return ORDERS[order].allows.lower()
    if held_to_normal_rate(battle, piece):
        return "normal move; no shooting."
    moves = {piece.units[n].name: charge_move(piece.units[n]) for n in piece.standing}
    own = {name: far for name, far in moves.items() if far is not None}
    if len(own) == len(moves) == 1:
        return f"up to {max(own.values())}cm; no shooting."
    exceptions = "".join(f", but {name} {far}cm" for name, far in own.items())
    return f"double move{exceptions}; no shooting."
