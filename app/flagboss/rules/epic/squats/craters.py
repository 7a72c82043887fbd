"""A Mole Mortar's crater, and the climb out of it."""

from collections.abc import Iterable

from flagboss.rules.epic import marks
from flagboss.rules.epic.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.orders import ORDERS, known_order, show_order
from flagboss.rules.epic.registry import Job, Urgency, action, after_shooting, due, job, offer
from flagboss.rules.epic.shots import Shot, Target
from flagboss.rules.epic.state import Battle, Game, Piece
from flagboss.rules.epic.timing import mistimed
from flagboss.rules.events import Said
from flagboss.rules.procedures import Procedure, passes

CRATER, CLIMBED = "crater", "climbed"
FALLS_ON, CLIMBS_ON = 6, 3


@after_shooting("craters")
def _undermine(game: Game, shot: Shot, target: Target, hits: int) -> Procedure[None]:
    """Hit or miss: the ground gives way whatever the shields stopped."""
    piece, side = game.now.pieces[target.who], game.now.pieces[shot.firer].side
    heavy = piece.units[target.model].type in ("super-heavy", "titan")
    if not heavy or not piece.standing_like(target.model) or piece.mark(CRATER):
        return
    if (yield from passes(f"{piece.name} falls into the crater on a {FALLS_ON}", FALLS_ON, side, piece.id)):
        yield MarkPlaced(piece.id, CRATER, text="In a crater: cannot move")
        yield Said(f"The ground gives way, and {piece.name} is trapped", (piece.id, shot.firer), "key")
    else:
        yield Said(f"{piece.name} keeps clear of the crater", (piece.id,))


@action
def climb_out(game: Game, who: str) -> Procedure[None]:
    piece = game.now.pieces[who]
    free = yield from passes(f"{piece.name} climbs out on {CLIMBS_ON}+", CLIMBS_ON, piece.side, who)
    order, doubt = known_order(game.now, piece), mistimed(game.now, "movement")
    if "no-orders" in piece.rules:
        yield MarkPlaced(who, marks.CANNOT_FIRE, text="Climbing: no shooting*", until=game.now.turn)
    elif not order:
        yield from show_order(game, who, "charge", ", to climb")
    elif order != "charge":
        doubt = f" (against the rules: on {ORDERS[order].name.lower()} orders)"
    yield MarkPlaced(who, CLIMBED, text="Out of the crater: no move this turn" * free, until=game.now.turn)
    if free:
        yield MarkCleared(who, CRATER)
    yield Said(f"{piece.name} {'climbs out of' if free else 'slides back into'} the crater{doubt}", (who,))


@offer()
def _climbing(battle: Battle, piece: Piece) -> Iterable[Job]:
    if piece.mark(CRATER) and not piece.mark(CLIMBED):
        hint = f"On charge orders, {CLIMBS_ON}+."
        yield job(f"{piece.name}: climb out", climb_out, piece.id, Urgency.NOTE, hint, who=piece.id)


@due["movement"]()
def _climbing_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if not piece.mark(CRATER) or piece.is_idle():
        return
    if "no-orders" in piece.rules or known_order(battle, piece) in ("", "charge"):
        yield from _climbing(battle, piece)
