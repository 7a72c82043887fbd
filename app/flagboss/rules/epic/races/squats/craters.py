"""A Mole Mortar's crater, and the climb out of it."""

from collections.abc import Iterable

from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, passes
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import able
from flagboss.rules.epic.battle.casualties import model_name
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.parts import key_for, marked, one_of
from flagboss.rules.epic.battle.state import Battle, Game, Machine, Piece
from flagboss.rules.epic.registry import Job, Urgency, action, after_shooting, due, job, offer
from flagboss.rules.epic.shooting.attack import Shot, Target
from flagboss.rules.epic.turn.orders import ORDERS, order_of, order_rear, show_order
from flagboss.rules.epic.turn.timing import mistimed

FALLS_ON, CLIMBS_ON = 6, 3


@after_shooting("craters")
def _undermine(game: Game, shot: Shot, target: Target, hits: int) -> Procedure[None]:
    """Open a crater under the target, hit or miss, and whatever its shields stopped."""
    piece, side = game.now.pieces[target.who], game.now.pieces[shot.firer].side
    heavy = piece.units[target.model].type in ("super-heavy", "titan")
    trapped = marked(piece, marks.CRATER)
    model = next((each for each in piece.standing_like(target.model) if each not in trapped), None)
    if not heavy or model is None:
        return
    name = model_name(piece, model)
    if (yield from passes(f"{name} falls into the crater on a {FALLS_ON}", FALLS_ON, side, piece.id)):
        text = f"{one_of(piece, model)}In a crater: cannot move"
        yield MarkPlaced(piece.id, key_for(piece, marks.CRATER, model), text=text)
        yield Said(f"The ground gives way, and {name} is trapped", (piece.id, shot.firer), "key")
    else:
        yield Said(f"{name} keeps clear of the crater", (piece.id,))


@action("climb_out", "who", "model")
def climb_out(game: Game, who: str, model: int = 0) -> Procedure[None]:
    piece, turn = game.now.pieces[who], game.now.turn
    name = model_name(piece, model)
    free = yield from passes(f"{name} climbs out on {CLIMBS_ON}+", CLIMBS_ON, piece.side, who)
    order, doubt = order_of(game.now, piece, model), mistimed(game.now, "movement")
    if "no-orders" in piece.rules:
        yield MarkPlaced(who, marks.CANNOT_FIRE, text="Climbing: no shooting*", until=turn)
    elif not order and isinstance(piece, Machine) and model not in piece.linked:
        yield from order_rear(game, who, "charge")
    elif not order:
        yield from show_order(game, who, "charge", ", to climb")
    elif order != "charge":
        doubt = f" (against the rules: on {ORDERS[order].name.lower()} orders)"
    text = f"{one_of(piece, model)}Out of the crater: no move this turn" if free else ""
    yield MarkPlaced(who, key_for(piece, marks.CLIMBED, model), text=text, until=turn)
    if free:
        yield MarkCleared(who, marks.CRATER if piece.mark(marks.CRATER) else marks.CRATER.of(model))
    yield Said(f"{name} {'climbs out of' if free else 'slides back into'} the crater{doubt}", (who,))


def _climbers(piece: Piece) -> list[int]:
    trapped = sorted(marked(piece, marks.CRATER))
    if piece.mark(marks.CRATER):
        # An older battle has the whole of a train in one crater.
        trapped = trapped[:1]
    return [model for model in trapped if model in able(piece) and model not in marked(piece, marks.CLIMBED)]


def _climb(piece: Piece, model: int) -> Job:
    title, hint = f"{model_name(piece, model)}: climb out", f"On charge orders, {CLIMBS_ON}+."
    return job(title, climb_out, piece.id, Urgency.NOTE, hint, who=piece.id, model=model)


@offer()
def _climbing(battle: Battle, piece: Piece) -> Iterable[Job]:
    return (_climb(piece, model) for model in _climbers(piece))


@due["movement"]()
def _climbing_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    for model in _climbers(piece):
        if "no-orders" in piece.rules or order_of(battle, piece, model) in ("", "charge"):
            yield _climb(piece, model)
