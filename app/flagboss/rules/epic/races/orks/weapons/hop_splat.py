"""Hop Splat guns: one barrage that lands three times, and the tow that gets them there."""

from collections.abc import Iterable
from dataclasses import replace

from flagboss.content.model.figures import Dice
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import conferring
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.requests import pick_target, stray
from flagboss.rules.epic.battle.state import SET_UP, Battle, Game, Piece
from flagboss.rules.epic.races.orks.weapons.victims import on_table
from flagboss.rules.epic.registry import Job, action, fire_mode, job, offer, on_loss
from flagboss.rules.epic.shooting.attack import Shot, Target
from flagboss.rules.epic.shooting.barrages import lay_barrage, lay_template
from flagboss.rules.epic.shooting.blast_templates import barrage_needs
from flagboss.rules.epic.shooting.firing import firers
from flagboss.rules.epic.shooting.volleys import attack_dice
from flagboss.rules.epic.turn.timing import mistimed

LANDINGS = 3
HITCHED = Key[int]("hitched")
"""It has hitched or unhitched this turn. While it is on tow, the value of its CANNOT_FIRE mark is the tow."""


@fire_mode("hop-splat")
def hop_splat(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    shot, side = replace(shot, indirect=False), game.now.pieces[shot.firer].side
    points = yield from attack_dice(game, shot, "Barrage points", firers(game.now, shot))
    yield from lay_barrage(game, shot, target, points, last=False)
    for landing in range(2, LANDINGS + 1):
        hop = yield from stray(f"The shell hops, landing {landing} of {LANDINGS}", side, shot.firer, Dice(3))
        yield Said(f"The shell hops {hop}", (shot.firer,))
        yield from lay_template(game, shot, None, barrage_needs(game.now, points), last=landing == LANDINGS)


def tow_of(battle: Battle, battery: Piece) -> Piece | None:
    return battle.pieces.get(battery.word(marks.CANNOT_FIRE))


def _change_hitch(game: Game, who: str, story: str) -> Procedure[None]:
    again = (
        " (against the rules: once a turn)" if game.now.pieces[who].mark(HITCHED) and game.now.turn else ""
    )
    yield MarkPlaced(who, HITCHED, until=game.now.turn)
    yield Said(story + again, (who,))


@action("hitch", "who")
def hitch(game: Game, who: str) -> Procedure[None]:
    battery = game.now.pieces[who]
    tows = conferring(game.now, battery.side, "tows")
    if picked := (yield from pick_target(game, "Tap what tows it", battery.side, tows, any_model=True)):
        tow = game.now.pieces[picked.who]
        yield MarkPlaced(who, marks.CANNOT_FIRE, tow.id, f"Towed by {tow.name}")
        short = len(tow.standing) < len(battery.standing)
        note = f", which can take only {len(tow.standing)} of the guns" if short else ""
        yield from _change_hitch(game, who, f"{battery.name} hitches up to {tow.name}{note}")


@action("unhitch", "who")
def unhitch(game: Game, who: str) -> Procedure[None]:
    tow = tow_of(game.now, game.now.pieces[who])
    stranded = tow is not None and tow.destroyed
    if game.now.turn:
        yield MarkPlaced(who, marks.CANNOT_FIRE, text="Unhitched: cannot fire this turn", until=game.now.turn)
    else:
        yield MarkCleared(who, marks.CANNOT_FIRE)
    amiss = "" if stranded else mistimed(game.now, "movement")
    yield from _change_hitch(game, who, f"{game.now.pieces[who].name} unhitches{amiss}")


@offer("towed")
def _towing_offer(battle: Battle, piece: Piece) -> Iterable[Job]:
    hint = "It has already hitched or unhitched this turn." if piece.mark(HITCHED) and battle.turn else ""
    if tow_of(battle, piece):
        yield job("Unhitch", unhitch, piece.id, hint=hint or "It cannot fire this turn.", who=piece.id)
    elif battle.phase in (SET_UP, "orders", "movement") and conferring(battle, piece.side, "tows"):
        yield job("Hitch to a tow", hitch, piece.id, hint=hint or "One gun to a vehicle.", who=piece.id)


@on_loss("tows")
def _tow_lost(game: Game, who: str, model: int, by: str) -> Procedure[None]:
    """Unhitch the guns of a tow that is destroyed."""
    tow = game.now.pieces[who]
    for battery in on_table(game.now, tow.side, "towed"):
        if tow.destroyed and battery.word(marks.CANNOT_FIRE) == who:
            yield MarkCleared(battery.id, HITCHED)
            yield from unhitch(game, battery.id)
