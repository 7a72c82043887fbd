"""Freebooterz obey only their Kaptin, and brawl for his hat when he falls."""

from collections.abc import Iterable
from typing import Any

from flagboss.content.model.figures import Dice
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, count, roll
from flagboss.rules.core.words import doing
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import able, conferred
from flagboss.rules.epic.battle.casualties import lose
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced, ModelReplaced
from flagboss.rules.epic.battle.state import Battle, Game, Piece
from flagboss.rules.epic.registry import (
    Job,
    Orders,
    Urgency,
    action,
    due,
    job,
    offer,
    on_hand_edit,
    on_loss,
    order_rule,
)
from flagboss.rules.epic.turn.timing import is_time_for

KAPTIN = "freebooter-kaptin"
BRAWLED = Key[int]("brawled")
PULPED_ON, PROMOTED_ON = 1, 5


def _has_no_kaptin(band: Piece) -> bool:
    return not band.destroyed and KAPTIN not in band.rules


@order_rule("freebooterz")
def _brawling(battle: Battle, piece: Piece) -> Orders | None:
    if _has_no_kaptin(piece):
        return Orders((), "No Kaptin: it halts and brawls over the job.")
    held = KAPTIN in piece.rules - conferred(piece)
    return Orders((), "Its Kaptin is held, and it obeys nobody else.") if held else None


@on_loss(KAPTIN)
def _kaptin_lost(game: Game, who: str, model: int, by: str) -> Procedure[None]:
    band = game.now.pieces[who]
    if _has_no_kaptin(band):
        yield MarkPlaced(who, marks.CANNOT_FIRE, text="No Kaptin: halts and brawls", until=game.now.turn)
        yield Said(doing(band.name, "stops dead to settle who is the next Kaptin"), (who,))


@on_hand_edit(KAPTIN)
def _kaptin_restored(game: Game, who: str, key: Key[Any]) -> Procedure[None]:
    if not key and game.now.pieces[who].mark(marks.CANNOT_FIRE):
        yield MarkCleared(who, marks.CANNOT_FIRE)


@action("fight_for_kaptin", "who")
def fight_for_kaptin(game: Game, who: str) -> Procedure[None]:
    """Roll for a new Kaptin stand by stand, stopping at the first to win."""
    band = game.now.pieces[who]
    brawlers = able(band)[::-1] if _has_no_kaptin(band) else ()
    if any(band.mark(marks.FIGHTS.of(model)) for model in brawlers):
        free = yield from count("How many stands are not in close combat?", len(brawlers), band.side, who)
        brawlers = brawlers[:free]
    for nth, model in enumerate(brawlers, 1):
        title = f"Brawl, stand {nth} of {len(brawlers)}: {PULPED_ON} is pulped, {PROMOTED_ON}+ is Kaptin"
        rolled = yield from roll(title, Dice(), band.side, who)
        if rolled <= PULPED_ON:
            yield from lose(game, who, [model])
        elif rolled >= PROMOTED_ON and model not in game.now.pieces[who].lost:
            yield ModelReplaced(who, model, next((u.id for u in band.units if KAPTIN in u.rules), KAPTIN))
            yield MarkCleared(who, marks.CANNOT_FIRE)
            yield Said(doing(band.name, "has a new Kaptin"), (who,), "key")
            return
    if _has_no_kaptin(game.now.pieces[who]):
        yield MarkPlaced(who, BRAWLED, until=game.now.turn)
        yield MarkPlaced(who, marks.CANNOT_FIRE, text="No Kaptin: halts and brawls", until=game.now.turn + 1)
        yield Said(doing(band.name, "brawls on without a Kaptin"), (who,))


@due["end"]("freebooterz")
@offer("freebooterz")
def _brawl_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    in_time = is_time_for(battle, "end") or any(owed.who == piece.id for owed in battle.owed)
    if in_time and _has_no_kaptin(piece) and not piece.mark(BRAWLED):
        yield job(f"{piece.name}: fight for Kaptin", fight_for_kaptin, piece.id, Urgency.ASK, who=piece.id)
