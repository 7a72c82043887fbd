"""Shooting that was rolled on the table, and is entered only as its dead."""

from contextlib import suppress
from dataclasses import replace

from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure
from flagboss.rules.core.requests import Skipped
from flagboss.rules.core.words import doing
from flagboss.rules.epic.abilities.tough_models import counts_wounds
from flagboss.rules.epic.battle.casualties import lose_like
from flagboss.rules.epic.battle.state import Battle, Game, Piece
from flagboss.rules.epic.registry import action, after_own_dice, after_shooting
from flagboss.rules.epic.shooting import armament
from flagboss.rules.epic.shooting.armament import Gun
from flagboss.rules.epic.shooting.attack import Shot, Target
from flagboss.rules.epic.shooting.firing import gun_of, open_fire, spend, weapon_of
from flagboss.rules.epic.transports.aboard import in_sight
from flagboss.rules.epic.turn.orders import guns_to_fire

ONLY_KILL = ("direct", "barrage", "own-barrage", "template", "missiles", "rad-bomb", "cluster-buster")
"""The fire modes whose dice decide nothing but who dies."""
FALLS_FROM_THE_SKY = "overlord"


def only_kills(gun: Gun) -> bool:
    return gun.fires_as.fire_mode in ONLY_KILL and gun.status != armament.EMPTY


def simply_dies(piece: Piece, model: int) -> bool:
    """Whether a count of the dead says all that became of such models."""
    unit = piece.units[model]
    return not (FALLS_FROM_THE_SKY in unit.rules or unit.void_shields or counts_wounds(piece, model))


def guns_beside(battle: Battle, shot: Shot) -> list[Gun]:
    """The firer's other guns that can be counted in with this shot. A limited one is never assumed."""
    others = (gun for gun in guns_to_fire(battle, battle.pieces[shot.firer]) if gun.key != shot.gun)
    return [gun for gun in others if only_kills(gun) and not gun.shots]


@action("shoot_dead", "shot", "target", "dead", "others")
def shoot_dead(game: Game, shot: Shot, target: Target, dead: int, others: list[str]) -> Procedure[None]:
    """Fire a weapon and the firer's `others`, and take off so many models of the target's kind.

    A limited weapon spends one shot for each model that fires it.
    """
    target, fired = in_sight(game.now.pieces[target.who], target), []
    for each in (shot, *(replace(shot, gun=key, firers=0) for key in others)):
        weapon = gun_of(game.now, each).weapon
        # It makes no difference now which profile was used.
        aimed = replace(each, round=weapon.id) if weapon.profiles else each
        if left := (yield from open_fire(game, aimed, target)):
            fired.append(left)
            if weapon.shots:
                yield from spend(game, left, left.firers)
    if not dead:
        yield Said(doing(game.now.pieces[target.who].name, "is unharmed"), (target.who, shot.firer))
    yield from lose_like(game, target.who, target.model, dead, shot.firer)
    for each in fired:
        with suppress(Skipped):
            for after_hits in after_shooting.of(weapon_of(game.now, each).rules):
                yield from after_hits(game, each, target, dead)
            for after_dice in after_own_dice.of(game.now.pieces[shot.firer].rules):
                yield from after_dice(game, each)
