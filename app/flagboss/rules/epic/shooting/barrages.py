"""Barrages and flame templates: the weapons that hit whatever lies under a template."""

from dataclasses import replace

from flagboss.content.model.units import Weapon
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure
from flagboss.rules.core.words import many
from flagboss.rules.epic.battle.requests import scatter
from flagboss.rules.epic.battle.state import Game
from flagboss.rules.epic.registry import (
    fire_mode,
    lands_true,
)
from flagboss.rules.epic.shooting.attack import Shot, Target
from flagboss.rules.epic.shooting.blast_templates import Strike, barrage_needs, each_caught, is_deflected
from flagboss.rules.epic.shooting.buildings import building_hit_on
from flagboss.rules.epic.shooting.firing import firers, hit_of, weapon_of
from flagboss.rules.epic.shooting.volleys import attack_dice, land_shot, roll_to_hit


def shelling(
    game: Game, shot: Shot, needs: int, weapon: Weapon | None = None, barrage: bool = True
) -> Strike:
    """What a weapon's template does to the models under it."""
    hit = replace(hit_of(game.now, shot, weapon), barrage=barrage, template=True)

    def strike(target: Target, models: int) -> Procedure[None]:
        hits = yield from roll_to_hit(game, shot, target, models, needs, weapon, template=True)
        yield from land_shot(game, shot, target, hit, hits)

    return strike


def lay_template(
    game: Game, shot: Shot, target: Target | None, needs: int, last: bool = True
) -> Procedure[None]:
    side, blind = game.now.pieces[shot.firer].side, shot.indirect
    for hook in lands_true.of(game.now.pieces[shot.firer].rules):
        blind = blind and not (yield from hook(game, shot))
    dazzled = bool(target and target.who and "holo-field" in game.now.pieces[target.who].rules)
    why = "Indirect fire" if blind else "A holo-field spoils the aim"
    if (blind or dazzled) and (drift := (yield from scatter(why, side, shot.firer))):
        yield Said(f"The template scatters {drift}", (shot.firer,))
        target = None
    elif not shot.indirect and (yield from is_deflected(game, side, target)):
        target = None
    hit, harmless = hit_of(game.now, shot), "rad-bomb" in weapon_of(game.now, shot).rules
    building = None if harmless else building_hit_on(game, hit, needs)
    yield from each_caught(
        game, shelling(game, shot, needs), side, first=target, last=last, building=building
    )


def lay_barrage(
    game: Game, shot: Shot, target: Target | None, points: int, last: bool = True
) -> Procedure[None]:
    needs, source = barrage_needs(game.now, points), game.now.content.tables["barrage"].mark("rows")
    yield Said(f"A barrage of {many(points, 'point')} hits on {needs}+{source}", (shot.firer,))
    yield from lay_template(game, shot, target, needs, last)


@fire_mode("barrage")
def barrage(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    """Fire a battery's barrage points together, under one template."""
    points = yield from attack_dice(game, shot, "Barrage points", firers(game.now, shot))
    if points or "artillery-dice" not in weapon_of(game.now, shot).rules:
        yield from lay_barrage(game, shot, target, points)


@fire_mode("own-barrage")
def barrage_each(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    number = firers(game.now, shot)
    for nth in range(1, number + 1):
        what = f"Barrage points, {nth} of {number}" if number > 1 else "Barrage points"
        points = yield from attack_dice(game, shot, what, 1)
        yield from lay_barrage(game, shot, target if nth == 1 else None, points, last=nth == number)


@fire_mode("template")
def flame_template(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    strike = shelling(game, shot, weapon_of(game.now, shot).needs or 1, barrage=False)
    yield from each_caught(game, strike, game.now.pieces[shot.firer].side, first=target)
