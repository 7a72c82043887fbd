"""Both Lifta Droppas: whatever fails its save is picked up and dropped on something else."""

from dataclasses import replace

from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure
from flagboss.rules.epic.battle.casualties import lose_like
from flagboss.rules.epic.battle.state import Game, Machine
from flagboss.rules.epic.machines.shields import past_shields
from flagboss.rules.epic.races.orks.weapons.falling import NO_SAVE, basic_save, drop_on
from flagboss.rules.epic.races.orks.weapons.victims import is_titan, undeflected
from flagboss.rules.epic.registry import fire_mode
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.blast_templates import each_caught, is_deflected
from flagboss.rules.epic.shooting.buildings import building_hit_on
from flagboss.rules.epic.shooting.firing import firers, hit_of, weapon_of
from flagboss.rules.epic.shooting.hits_and_saves import unsaved
from flagboss.rules.epic.shooting.volleys import roll_to_hit
from flagboss.rules.epic.transports.aboard import exposed_like


def _lift(game: Game, shot: Shot, target: Target, dice: int, template: bool) -> Procedure[list[int]]:
    """The save of each model that is picked up, which is as good as lost."""
    piece, hit = game.now.pieces[target.who], replace(hit_of(game.now, shot), barrage=template)
    if is_titan(piece):
        yield Said(f"{piece.name} is too heavy to lift", (piece.id,))
        return []
    hits = yield from roll_to_hit(game, shot, target, dice, weapon_of(game.now, shot).needs or 1)
    hits = yield from undeflected(game, hit, target, hits)
    if hits and isinstance(piece, Machine) and not hit.bypass_shields:
        hits = yield from past_shields(game, piece.id, target.model, hits, hit.save_mod)
    failed = (yield from unsaved(game, hit, target, hits)) if hits else 0
    lifted = min(failed, len(exposed_like(game.now.pieces[piece.id], target.model)))
    if not lifted:
        return []
    save = yield from basic_save(game, piece.id, target.model, hit.by)
    yield Said(
        f"The beam hoists {lifted} × {piece.units[target.model].name} into the air", (hit.by, piece.id)
    )
    yield from lose_like(game, piece.id, target.model, lifted, hit.by)
    return [save or NO_SAVE] * lifted


@fire_mode("lifta-droppa")
def lifta_droppa(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    name = game.now.pieces[target.who].units[target.model].name
    for save in (yield from _lift(game, shot, target, firers(game.now, shot), template=False)):
        yield from drop_on(game, shot.firer, save, f"The {name}, aimed within 6cm,")


@fire_mode("super-lifta-droppa")
def super_lifta_droppa(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    catch: list[int] = []

    def scoop(victim: Target, models: int) -> Procedure[None]:
        catch.extend((yield from _lift(game, shot, victim, models, template=True)))

    side = game.now.pieces[shot.firer].side
    first = None if (yield from is_deflected(game, side, target)) else target
    building = building_hit_on(game, Hit(side, shot.firer), weapon_of(game.now, shot).needs or 1)
    yield from each_caught(game, scoop, side, first=first, last=False, building=building)
    if catch:
        yield from drop_on(game, shot.firer, min(catch), "The catch, aimed within 6cm,", template=True)
