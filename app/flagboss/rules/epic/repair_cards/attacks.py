"""What repair cards do to a model's shots: misfires, a steadier aim, and a dive that goes wrong."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from flagboss.content.model.repair_cards import RepairEffect
from flagboss.content.model.units import Weapon
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, choose, count, stage, successes
from flagboss.rules.core.requests import Pool, Roll, Skipped
from flagboss.rules.core.words import many
from flagboss.rules.epic.battle.casualties import lose, lose_like
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.battle.state import Game
from flagboss.rules.epic.registry import after_own_dice, before_firing, rolls_attack_dice
from flagboss.rules.epic.repair_cards.holders import holders
from flagboss.rules.epic.repair_cards.moving import USED
from flagboss.rules.epic.repair_cards.ones import Ones, RiskyPool
from flagboss.rules.epic.repair_cards.refit import KUSTOMISED, Gain, gains, is_improved_by
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.firing import firers, gun_of, weapon_of
from flagboss.rules.epic.shooting.hits_and_saves import land_hits
from flagboss.rules.epic.shooting.long_shots import count_hits


@before_firing(KUSTOMISED)
def _pull_out_of_dive(game: Game, shot: Shot) -> Procedure[bool]:
    """Rolled before the turn's first shot. A craft that crashes does not fire."""
    piece = game.now.pieces[shot.firer]
    for card, effect, models in holders(piece, "crash"):
        if not piece.mark(USED.of(card.id)):
            title = f"{piece.name}: {card.title}. Each pulls out of its dive on {effect.on + 1}+"
            flying = yield from successes(title, len(models), effect.on + 1, piece.side, piece.id)
            yield MarkPlaced(piece.id, USED.of(card.id), until=game.now.turn)
            yield from lose(game, piece.id, models[flying:])
    return gun_of(game.now, shot).model not in game.now.pieces[piece.id].lost


@rolls_attack_dice(KUSTOMISED)
def _kustom_attack(game: Game, shot: Shot, weapon: Weapon, pool: Pool) -> Procedure[int]:
    firer = Target(shot.firer, gun_of(game.now, shot).model)
    unit = game.now.pieces[firer.who].units[firer.model]
    hits = 0
    for lens in gains(unit, "aim"):
        if pool.count and (yield from _uses(game, firer.who, lens)):
            needs = max(pool.needs - lens.effect.n, min(pool.needs, 2))
            title = f"To hit with {lens.card.title}: {needs}+"
            hits += yield from count_hits(game.now.content, title, 1, needs, pool.side, pool.about)
            pool = replace(pool, count=pool.count - 1)
    risk = next(iter(_risks(gains(unit, "misfire"), weapon)), None)
    if risk and pool.count and 1 < pool.needs <= 6:
        return hits + (yield from _roll_at_risk(game, firer, firers(game.now, shot), pool, risk))
    return hits + (
        yield from count_hits(game.now.content, pool.title, pool.count, pool.needs, pool.side, pool.about)
    )


@after_own_dice(KUSTOMISED)
def _own_misfires(game: Game, shot: Shot) -> Procedure[None]:
    piece, model = game.now.pieces[shot.firer], gun_of(game.now, shot).model
    for risk in _risks(gains(piece.units[model], "misfire"), weapon_of(game.now, shot))[:1]:
        title = f"{risk.card.title}: how many models rolled a 1?"
        if unlucky := (yield from count(title, firers(game.now, shot), piece.side, piece.id)):
            yield from _misfire(game, Target(piece.id, model), unlucky, risk.card.title, risk.effect)


def _uses(game: Game, who: str, lens: Gain) -> Procedure[bool]:
    """Asked at each shot until it has been used this turn."""
    piece, key = game.now.pieces[who], USED.of(lens.card.id)
    if piece.mark(key):
        return False
    options = {"use": "Use it on one die", "later": "Keep it for another shot"}
    if (yield from choose(f"{lens.card.title}?", options, piece.side, who, lens.card.text)) == "later":
        return False
    yield MarkPlaced(who, key, text=f"{lens.card.name} used", until=game.now.turn)
    return True


def _risks(misfires: Iterable[Gain], weapon: Weapon) -> list[Gain]:
    """A card's misfire belongs to the weapon that it adds, or else to those that it improves."""
    return [each for each in misfires if each.effect.weapon == weapon.id or is_improved_by(weapon, each.card)]


def _roll_at_risk(game: Game, firer: Target, models: int, pool: Pool, risk: Gain) -> Procedure[int]:
    """Count the hits, then deal with each model that rolled a 1. The hits stand whatever befalls it."""
    if pool.count == 1:
        rolled = yield Roll(pool.title, side=pool.side, about=pool.about, needs=pool.needs)
        if rolled == 1:
            with suppress(Skipped):
                yield from _misfire(game, firer, 1, risk.card.title, risk.effect)
        return int(rolled >= pool.needs)
    hint = "Leave the dice lying: the 1s count too."
    hits: int = yield RiskyPool(
        pool.title, pool.count, pool.needs, side=pool.side, about=pool.about, hint=hint
    )
    if hits < pool.count:
        title = f"{risk.card.title}: how many models rolled a 1?"
        ones = Ones(
            title,
            side=pool.side,
            about=firer.who,
            dice=pool.count,
            needs=pool.needs,
            hits=hits,
            models=models,
        )
        with suppress(Skipped):
            yield from count_misfires(game, firer, ones, risk.card.title, risk.effect)
    return hits


@stage
def count_misfires(game: Game, firer: Target, ones: Ones, card: str, effect: RepairEffect) -> Procedure[None]:
    """Resolve the 1s that a risky weapon rolled.

    They harm only the firer, so a shot's odds leave them out.
    """
    if unlucky := (yield ones):
        yield from _misfire(game, firer, unlucky, card, effect)


def _misfire(game: Game, firer: Target, models: int, card: str, effect: RepairEffect) -> Procedure[None]:
    piece = game.now.pieces[firer.who]
    yield Said(f"{piece.name}: {many(models, 'misfire')} of {card}", (piece.id,))
    if effect.on:
        title = f"Misfire: each {effect.on}+ destroys a model"
        killed = yield from successes(title, models, effect.on, piece.side, piece.id)
        yield from lose_like(game, piece.id, firer.model, killed)
    else:
        yield from land_hits(game, Hit(piece.side, save_mod=effect.n, shot=False), firer, models)
