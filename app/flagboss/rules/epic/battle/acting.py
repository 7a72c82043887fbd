"""A model that cannot act: one held by a traktor beam, lost in a Madboyz' fancy, or in reserve.

It takes no order, does nothing and confers nothing. One that is only stuck can do all but move.
"""

from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.parts import marked
from flagboss.rules.epic.battle.state import Battle, Machine, Piece

UNWILLED = frozenset({
    "fight_fires", "roll_fields", "tend_kustom_field", "check_morale", "risk_overload", "go_mad",
    "succeed_boss", "send_next_order", "tag_along", "disembark", "lose_transporter", "face_peril",
    "regenerate", "bleed", "regenerate_models", "spend_elite_reroll",
})  # fmt: skip
"""The actions that befall a unit or are done for it. No other is listed or offered while it cannot act."""


def able(piece: Piece) -> tuple[int, ...]:
    """The standing models that can act."""
    if piece.in_reserve:
        return ()
    held = marked(piece, marks.IDLE) | marked(piece, marks.DOWN)
    return tuple(place for place in piece.standing if place not in held) if held else piece.standing


def hindrance(piece: Piece) -> str:
    """Why none of it can act; empty if any of it can."""
    if whole := piece.mark(marks.RESERVE) or piece.mark(marks.IDLE):
        return whole.text or "It can do nothing."
    if piece.destroyed or able(piece):
        return ""
    return f"Every model is {'down' if marked(piece, marks.DOWN) else 'held'}, and can do nothing."


def conferred(piece: Piece) -> frozenset[str]:
    """The special rules of the models that can act."""
    models = able(piece)
    if len(models) == len(piece.standing):
        return piece.rules
    return frozenset(rule for place in models for rule in piece.units[place].rules)


def conferring(battle: Battle, side: int, rule: str) -> list[Piece]:
    """A side's units in which a model with that rule can act."""
    having = (each for each in battle.pieces.values() if each.side == side and rule in each.rules)
    return [each for each in having if rule in conferred(each)]


def mobile(piece: Piece) -> list[int]:
    """The models that can move. One stuck part of a train stops all that are linked to it."""
    if piece.mark(marks.IMMOBILE) or piece.mark(marks.POWER_OFF) or piece.mark(marks.DRAINED):
        return []
    stuck = marked(piece, marks.CRATER) | marked(piece, marks.CLIMBED)
    free = [place for place in able(piece) if place not in stuck]
    if isinstance(piece, Machine) and not set(piece.linked).issubset(free):
        return [place for place in free if place not in piece.linked]
    return free
