"""A weapon's attack dice and its rolls to hit."""

from flagboss.content.model.figures import Dice, signed
from flagboss.content.model.units import Weapon
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, roll, roll_with_d3
from flagboss.rules.core.requests import Pool
from flagboss.rules.core.scatter import MISFIRE, Artillery
from flagboss.rules.core.words import doing, many
from flagboss.rules.epic.abilities.elite import takes_reroll
from flagboss.rules.epic.abilities.tough_models import all_down
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.state import Battle, Game
from flagboss.rules.epic.machines.lasting_damage import after_damage, to_hit_modifier
from flagboss.rules.epic.registry import (
    after_shooting,
    fire_mode,
    harder_to_hit,
    rolls_attack_dice,
    to_hit,
)
from flagboss.rules.epic.shooting import armament
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.firing import firers, gun_of, hit_of, spend, spotters, weapon_of
from flagboss.rules.epic.shooting.hits_and_saves import land_hits
from flagboss.rules.epic.shooting.long_shots import can_hit, count_hits


def _hit_modifiers(
    battle: Battle, shot: Shot, target: Target, weapon: Weapon, template: bool
) -> dict[str, int]:
    """Each modifier to hit that applies, by its cause."""
    firer, foe = battle.pieces[shot.firer], battle.pieces.get(target.who)
    modifiers = {
        "cover": battle.content.figure(shot.cover) if shot.cover and not weapon.ignores_cover else 0,
        "smoke or damage": to_hit_modifier(firer),
        "observation": int(target.who in spotters(battle, firer).values()),
    }
    for hook in harder_to_hit.of(foe.units[target.model].rules) if foe else ():
        modifiers |= {cause: modifier for modifier, cause in hook(battle, target)}
    for other in to_hit.of(armament.working_rules(battle.content, firer)):
        modifiers |= {cause: modifier for modifier, cause in other(battle, shot, target, template)}
    return {cause: modifier for cause, modifier in modifiers.items() if modifier}


def roll_to_hit(
    game: Game,
    shot: Shot,
    target: Target,
    dice: int,
    needs: int,
    weapon: Weapon | None = None,
    template: bool = False,
) -> Procedure[int]:
    """Count the hits, after every modifier. No bonus makes a roll of 1 hit.

    The dice are attack dice, unless there is one for each model under a `template`.
    """
    firer, weapon = game.now.pieces[shot.firer], weapon or weapon_of(game.now, shot)
    modifiers = _hit_modifiers(game.now, shot, target, weapon, template)
    unmodified = firer.number(marks.TO_HIT) or needs
    needs = max(unmodified - sum(modifiers.values()), min(unmodified, 2))
    reasons = [f"{signed(modifier)} {cause}" for cause, modifier in modifiers.items()]
    after = f" after {', '.join(reasons)}" if reasons else ""
    title = f"To hit: {needs}+{after}"
    if target.who and all_down(game.now.pieces[target.who], target.model):
        hits = dice
    elif not template and (hooks := rolls_attack_dice.of(firer.rules)):
        pool = Pool(title, dice, needs, side=firer.side, about=target.who)
        hits = yield from hooks[0](game, shot, weapon, pool)
    else:
        hits = yield from count_hits(game.now.content, title, dice, needs, firer.side, target.who)
    why = "" if can_hit(game.now.content, needs) else f": {needs} would be needed{after}"
    on = f" on {game.now.pieces[target.who].name}" if hits else ""
    yield Said(doing(weapon.name, f"scores {many(hits, 'hit')}{on}{why}"), (firer.id, target.who))
    return hits


def volley(
    game: Game, shot: Shot, target: Target, dice: int, weapon: Weapon | None = None, hit: Hit | None = None
) -> Procedure[None]:
    weapon = weapon or weapon_of(game.now, shot)
    hit, needs = hit or hit_of(game.now, shot, weapon), weapon.needs or 1
    hits = yield from roll_to_hit(game, shot, target, dice, needs, weapon)
    yield from land_shot(game, shot, target, hit, (yield from _multiplied(game, shot, weapon, hits)))
    for _ in range(dice - hits):
        foe, model = game.now.pieces.get(target.who), gun_of(game.now, shot).model
        if not foe or not foe.standing_like(target.model):
            return
        if not (yield from takes_reroll(game, shot.firer, model, "a miss", optional=True)):
            return
        more = yield from roll_to_hit(game, shot, target, 1, needs, weapon)
        yield from land_shot(game, shot, target, hit, (yield from _multiplied(game, shot, weapon, more)))


def _multiplied(game: Game, shot: Shot, weapon: Weapon, hits: int) -> Procedure[int]:
    """The hits that so many successful dice score."""
    if "d3-hits" not in weapon.rules:
        return hits
    side, dice = game.now.pieces[shot.firer].side, Dice(hits, 3)
    return (yield from roll_with_d3(f"How many hits? ({dice})", dice, side, shot.firer))


def land_shot(game: Game, shot: Shot, target: Target, hit: Hit, hits: int) -> Procedure[None]:
    """Land the hits, then do whatever else the weapon's rules do."""
    yield from land_hits(game, hit, target, hits)
    for hook in after_shooting.of(weapon_of(game.now, shot).rules):
        yield from hook(game, shot, target, hits)


def attack_dice(game: Game, shot: Shot, what: str, models: int) -> Procedure[int]:
    """Roll the weapon's attack dice or barrage points, for so many models."""
    weapon, rolled = weapon_of(game.now, shot), 0
    if "artillery-dice" in weapon.rules:
        for _ in range(models):
            if (face := (yield from artillery(game, shot, what.lower()))) == MISFIRE:
                yield Said(f"{weapon.name} misfires. {weapon.note}".strip(), (shot.firer,))
            else:
                rolled += face
    else:
        each = weapon.attack_dice or Dice(0, plus=1)
        dice = Dice(each.count * models, each.sides, each.plus * models)
        rolled = yield from roll(f"{what} ({dice})", dice, game.now.pieces[shot.firer].side, shot.firer)
    return (yield from after_damage(game, shot.firer, gun_of(game.now, shot).mount, rolled))


def artillery(game: Game, shot: Shot, what: str) -> Procedure[int]:
    hint = "On a plain D6, double the roll; a 6 is a misfire."
    side = game.now.pieces[shot.firer].side
    rolled: int = yield Artillery(f"Artillery dice: {what}", side=side, about=shot.firer, hint=hint)
    return rolled


@fire_mode("direct")
@fire_mode("none")
def direct_fire(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    if weapon_of(game.now, shot).shots:
        yield from spend(game, shot, firers(game.now, shot))
    dice = yield from attack_dice(game, shot, "Attack dice", firers(game.now, shot))
    yield from volley(game, shot, target, dice)
