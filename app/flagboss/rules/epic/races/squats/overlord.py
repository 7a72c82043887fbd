"""The Overlord airship: its altitude, its own hit table and its crash."""

from collections.abc import Iterable

from flagboss.content.model.figures import Dice
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, confirm, count, roll_row
from flagboss.rules.epic.battle.casualties import lose, lose_like
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.requests import stray
from flagboss.rules.epic.battle.state import Battle, Game, Piece
from flagboss.rules.epic.combat.fights import out_of_reach
from flagboss.rules.epic.registry import (
    Job,
    Urgency,
    action,
    due,
    instead_of_saves,
    job,
    lands_true,
    offer,
    on_loss,
)
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.blast_templates import each_caught, hit_on
from flagboss.rules.epic.shooting.buildings import building_hit_on
from flagboss.rules.epic.shooting.hits_and_saves import failed_saves
from flagboss.rules.epic.turn.timing import mistimed

HIGH = Key[int]("high")
"""How many of the formation's airships are at high level."""
GUNDOLA_SAVE = 1


def flying_high(piece: Piece) -> int:
    return min(piece.number(HIGH), len(piece.standing))


def _mark_altitude(piece: Piece, high: int) -> Procedure[None]:
    if high > 0:
        level = "High" if high == len(piece.standing) else f"{high} high"
        yield MarkPlaced(piece.id, HIGH, high, f"{level}: +25cm to the range, cannot be fought")
    elif piece.mark(HIGH):
        yield MarkCleared(piece.id, HIGH)


@action("change_altitude", "who")
def change_altitude(game: Game, who: str) -> Procedure[None]:
    piece = game.now.pieces[who]
    if len(piece.standing) == 1:
        high = 1 - flying_high(piece)
        story = "climbs to high level" if high else "drops to low level"
    else:
        high = yield from count(f"How many of {piece.name} fly high?", len(piece.standing), piece.side, who)
        story = f"has {high or 'none'} of its airships at high level"
    yield from _mark_altitude(game.now.pieces[who], high)
    yield Said(f"{piece.name} {story}{mistimed(game.now, 'movement')}", (who,))


@due["movement"]("overlord")
@offer("overlord")
def _altitude_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    change = "set altitudes" if len(piece.standing) > 1 else "fly low" if flying_high(piece) else "fly high"
    hint = "If you like, at the end of its move."
    yield job(f"{piece.name}: {change}", change_altitude, piece.id, Urgency.NOTE, hint, who=piece.id)


@on_loss("overlord")
def _one_fewer(game: Game, who: str, model: int, by: str) -> Procedure[None]:
    piece = game.now.pieces[who]
    yield from _mark_altitude(piece, flying_high(piece))


@instead_of_saves("overlord")
def _roll_for_each_hit(game: Game, hit: Hit, target: Target, hits: int) -> Procedure[int]:
    """Takes its own losses, so that an airship is down before it crashes on anything."""
    table, save = game.now.content.tables["overlord-hit"], None if hit.bypass_saves else GUNDOLA_SAVE
    for number in range(1, hits + 1):
        piece = game.now.pieces[target.who]
        if piece.destroyed or (target.only and target.model in piece.lost):
            break
        name = f"{table.name}, {number} of {hits}" if hits > 1 else table.name
        row, _ = yield from roll_row(table.model_copy(update={"name": name}), hit.side, target.who)
        piece = game.now.pieces[target.who]
        yield Said(f"{piece.name}: {row.title.lower()}{table.mark('rows')}", (piece.id,))
        if row.key == "ruptured":
            yield from _crash(game, target, hit.by)
        elif row.key == "gundola" and (yield from failed_saves(piece, "Gundola", save, hit.save_mod, 1)):
            yield from _bring_down(game, target, hit.by)
    return 0


def _bring_down(game: Game, target: Target, by: str) -> Procedure[bool]:
    """Whether it was flying high."""
    piece = game.now.pieces[target.who]
    high = flying_high(piece)
    was_high = high > 0
    if 0 < high < len(piece.standing):
        was_high = yield from confirm("Was that airship at high level?", piece.side, piece.id)
    yield from _mark_altitude(game.now.pieces[piece.id], high - 1 if was_high else high)
    if target.only:
        yield from lose(game, piece.id, [target.model], by)
    else:
        yield from lose_like(game, piece.id, target.model, 1, by)
    return was_high


def _crash(game: Game, target: Target, by: str) -> Procedure[None]:
    side, high = game.now.pieces[target.who].side, (yield from _bring_down(game, target, by))
    where = yield from stray("Which way it falls", side, target.who, Dice(3 if high else 2))
    yield Said(f"The Overlord crashes {where}", (target.who,), "key")
    hit = Hit(side, target.who, shot=False)
    strike, building = hit_on(game, hit, 1), building_hit_on(game, hit)
    yield from each_caught(game, strike, side, "under the wreck", last=False, building=building)


@lands_true("overlord")
def _bombs_fall_straight(game: Game, shot: Shot) -> Procedure[bool]:
    yield Said("The bombs fall straight down, and do not scatter", (shot.firer,))
    return True


@out_of_reach("overlord")
def _too_high(battle: Battle, model: Target, foe: Target) -> str:
    airship, attacker = battle.pieces[model.who], battle.pieces[foe.who].units[foe.model]
    if flying_high(airship) == len(airship.standing):
        return "the Overlord is at high level"
    # A player's own troops may well have jet packs.
    flies = attacker.source == "player" or {"skimmer", "overlord"}.intersection(attacker.rules)
    return "" if flies else "only skimmers and jump troops reach an Overlord"
