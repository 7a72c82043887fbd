"""Which models of a formation a repair card works for."""

from typing import NamedTuple

from flagboss.content.model.repair_cards import Does, Repair, RepairEffect
from flagboss.rules.epic.battle.state import Piece
from flagboss.rules.epic.repair_cards.refit import gains


class Holders(NamedTuple):
    card: Repair
    effect: RepairEffect
    models: list[int]
    """The places of those that still stand."""


def holders(piece: Piece, *kinds: Does) -> list[Holders]:
    """Each effect of those kinds that a standing model has."""
    found: dict[tuple[str, RepairEffect], Holders] = {}
    for place in piece.standing:
        for card, effect in gains(piece.units[place], *kinds):
            found.setdefault((card.id, effect), Holders(card, effect, [])).models.append(place)
    return list(found.values())
