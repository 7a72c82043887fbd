"""Tarantulas shoot in first fire, and again in advance fire."""

from collections.abc import Iterable

from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.state import Battle, Game, Piece
from flagboss.rules.epic.registry import Job, Urgency, before_firing, due, on_phase
from flagboss.rules.epic.shooting.armament import guns
from flagboss.rules.epic.shooting.attack import Shot
from flagboss.rules.epic.turn.orders import known_order

VOLLEYS = Key[int]("volleys")
"""Which of the turn's two volleys the battery has come to."""
SECOND_SHOT = Key[int]("second-shot")
LATE = "advance-fire"


def _has_shots_left(battle: Battle, battery: Piece) -> bool:
    return any(gun.ready for gun in guns(battle.content, battery))


@before_firing("fires-twice")
def _count_volley(game: Game, shot: Shot) -> Procedure[bool]:
    """Count a volley. With the phases off, the second volley is ready as soon as the first is over."""
    battle, battery = game.now, game.now.pieces[shot.firer]
    over = not _has_shots_left(battle, battery)
    if battery.number(VOLLEYS) < 2:
        yield MarkPlaced(battery.id, SECOND_SHOT, text="Fires again in advance fire", until=battle.turn)
        if over and not battle.phases_on:
            yield from _ready_again(game, battery)
    elif over:
        yield MarkCleared(battery.id, SECOND_SHOT)
    return True


@on_phase("fires-twice")
def _second_segment(game: Game, who: str) -> Procedure[None]:
    if game.now.phase == LATE and game.now.pieces[who].number(VOLLEYS) < 2:
        yield from _ready_again(game, game.now.pieces[who])


def _ready_again(game: Game, battery: Piece) -> Procedure[None]:
    yield MarkPlaced(battery.id, VOLLEYS, 2, until=game.now.turn)
    for gun in guns(game.now.content, battery):
        yield MarkCleared(battery.id, marks.FIRED.of(gun.key))


@due[LATE]("fires-twice")
def _second_shot_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    dug_in = known_order(battle, piece) == "first-fire" or piece.mark(SECOND_SHOT)
    if dug_in and _has_shots_left(battle, piece):
        yield Job(f"{piece.name}: second shot", who=piece.id, urgency=Urgency.NOTE)
