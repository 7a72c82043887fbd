"""Speedstas and the Dragster: a move and a save that change, and guns that run on the artillery dice."""

from collections.abc import Iterable
from dataclasses import replace

from flagboss.content.model.figures import Dice, modifier
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, choose, roll
from flagboss.rules.core.scatter import MISFIRE
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import mobile
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.battle.state import Battle, Game, Piece
from flagboss.rules.epic.races.orks.command import held_to_normal_rate
from flagboss.rules.epic.registry import (
    Job,
    action,
    due,
    fire_mode,
    instead_of_saves,
    job,
    offer,
)
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.barrages import lay_barrage
from flagboss.rules.epic.shooting.firing import firers, gun_of, hit_of
from flagboss.rules.epic.shooting.hits_and_saves import facing_modifier, failed_saves, land_hits
from flagboss.rules.epic.shooting.volleys import artillery, volley
from flagboss.rules.epic.turn.orders import known_order

ROLLED_MOVE = Key[int]("rolled-move")
ROLLED_SAVE = Key[int]("rolled-save")
"""With a firer's id: the save that holds against it this turn."""


@action("rev_engine", "who")
def rev_engine(game: Game, who: str) -> Procedure[None]:
    piece = game.now.pieces[who]
    base = modifier(next((u for u in piece.units if "speedsta-move" in u.rules), piece.units[0]).move)
    paces = {"advance": f"Advance: {base}cm + 2D6", "charge": f"Charge: {2 * base}cm + 4D6"}
    order = known_order(game.now, piece)
    if order not in paces:
        order = yield from choose(f"{piece.name}: how is it moving?", paces, piece.side, who)
    rate = 2 if order == "charge" and not held_to_normal_rate(game.now, piece) else 1
    dice = Dice(2 * rate, plus=base * rate)
    far = yield from roll(f"{piece.name}’s move ({dice}cm)", dice, piece.side, who)
    yield MarkPlaced(who, ROLLED_MOVE, far, f"Moves {far}cm", game.now.turn)
    yield Said(f"{piece.name} can move {far}cm", (who,))


@due["movement"]("speedsta-move")
@offer("speedsta-move")
def _move_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    stopped = known_order(battle, piece) == "first-fire" or not mobile(piece)
    if battle.turn and not (stopped or piece.mark(ROLLED_MOVE) or piece.mark(marks.MOVED)):
        yield job(f"{piece.name}: roll its move", rev_engine, piece.id, who=piece.id)


def rolled_save(game: Game, who: str, against: str) -> Procedure[int]:
    """Rolled once a turn for each unit that fires at it, and every time if the firer is unknown."""
    piece, key = game.now.pieces[who], ROLLED_SAVE.of(against)
    if save := piece.number(key):
        return save
    title = f"{piece.name}’s fields: 1-2 saves on 1+, 3-4 on 2+, 5-6 on 3+"
    save = ((yield from roll(title, Dice(), piece.side, who)) + 1) // 2
    if against:
        yield MarkPlaced(who, key, save, until=game.now.turn)
    yield Said(f"{piece.name}’s fields give it a {save}+ save", (who,))
    return save


@instead_of_saves("speedsta-save")
def _save_behind_fields(game: Game, hit: Hit, target: Target, hits: int) -> Procedure[int]:
    if hit.bypass_saves:
        return hits
    save = yield from rolled_save(game, target.who, hit.by)
    piece, total = game.now.pieces[target.who], hit.save_mod + facing_modifier(game.now, hit, target)
    return (yield from failed_saves(piece, piece.units[target.model].name, save, total, hits))


@fire_mode("destruktor")
def destruktor_rokkits(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    points = 0
    for _ in range(firers(game.now, shot)):
        points += yield from artillery(game, shot, "barrage points")
    if points == MISFIRE:
        yield Said(f"{game.now.pieces[shot.firer].name}’s rokkits fizzle; no harm done", (shot.firer,))
    else:
        yield from lay_barrage(game, replace(shot, indirect=False), target, points)


@fire_mode("speedsta-kannon")
def kustom_kannon(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    for _ in range(firers(game.now, shot)):
        dice = yield from artillery(game, shot, "attack dice")
        if dice != MISFIRE:
            yield from volley(game, shot, target, dice)
            continue
        yield Said(f"A shell bursts in {game.now.pieces[shot.firer].name}’s breech", (shot.firer,), "key")
        fired = hit_of(game.now, shot)
        burst = Hit(fired.side, save_mod=fired.save_mod, bypass_shields=True, shot=False)
        yield from land_hits(game, burst, Target(shot.firer, gun_of(game.now, shot).model), 1)
