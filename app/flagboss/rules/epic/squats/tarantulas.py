"""Tarantulas shoot in first fire, and again in advance fire."""

from collections.abc import Iterable

from flagboss.rules.epic import marks
from flagboss.rules.epic.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.orders import known_order
from flagboss.rules.epic.registry import Job, Urgency, before_firing, due
from flagboss.rules.epic.shots import Shot
from flagboss.rules.epic.state import Battle, Game, Piece
from flagboss.rules.events import Said
from flagboss.rules.procedures import Procedure

VOLLEYS, SECOND_SHOT = "volleys", "second-shot"
LATE = "advance-fire"


@before_firing("fires-twice")
def _count_volley(game: Game, shot: Shot) -> Procedure[bool]:
    """One that waits until advance fire has let its first shot go by."""
    battle, who = game.now, shot.firer
    fired = battle.pieces[who].number(VOLLEYS)
    volleys = max(fired + 1, 2 * (battle.phase == LATE))
    yield MarkPlaced(who, VOLLEYS, volleys, until=battle.turn)
    if volleys == 1:
        yield MarkPlaced(who, SECOND_SHOT, text="Fires again in advance fire", until=battle.turn)
    else:
        yield MarkCleared(who, SECOND_SHOT)
    if volleys > 2:
        yield Said("That is against the rules: it has had both its shots", (who,))
    elif fired and battle.phases_on and battle.phase != LATE:
        yield Said("That is against the rules: its second shot is in advance fire", (who,))
    return True


@due[LATE]("fires-twice")
def _second_shot_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    dug_in = known_order(battle, piece) == "first-fire" or piece.mark(SECOND_SHOT)
    if dug_in and piece.number(VOLLEYS) < 2 and not piece.mark(marks.CANNOT_FIRE):
        yield Job(f"{piece.name}: second shot", who=piece.id, urgency=Urgency.NOTE)
