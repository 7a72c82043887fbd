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
GUNS_FIRED = "guns-fired"
"""With "early" or "late": how many of the battery have fired in that segment."""
LATE = "advance-fire"


@before_firing("fires-twice")
def _count_volley(game: Game, shot: Shot) -> Procedure[bool]:
    """Each gun has a shot in each segment; with the phases off, two in the turn."""
    battle, battery = game.now, game.now.pieces[shot.firer]
    who, guns = battery.id, len(battery.standing)
    late = battle.phases_on and battle.phase in (LATE, "end")
    segment = marks.of(GUNS_FIRED, "late" if late else "early")
    fired = battery.number(segment) + (shot.firers or guns)
    yield MarkPlaced(who, segment, fired, until=battle.turn)
    volleys = 2 if late or fired > guns else 1
    yield MarkPlaced(who, VOLLEYS, volleys, until=battle.turn)
    if volleys == 1:
        yield MarkPlaced(who, SECOND_SHOT, text="Fires again in advance fire", until=battle.turn)
    else:
        yield MarkCleared(who, SECOND_SHOT)
    if fired > (guns if battle.phases_on else 2 * guns):
        yield Said("That is against the rules: one shot in first fire, and one in advance fire", (who,))
    return True


@due[LATE]("fires-twice")
def _second_shot_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    dug_in = known_order(battle, piece) == "first-fire" or piece.mark(SECOND_SHOT)
    if dug_in and piece.number(VOLLEYS) < 2 and not piece.mark(marks.CANNOT_FIRE):
        yield Job(f"{piece.name}: second shot", who=piece.id, urgency=Urgency.NOTE)
