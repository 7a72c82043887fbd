"""Firing a weapon: who fires what at whom, up to the moment that its fire mode takes over."""

from dataclasses import replace
from typing import Any

from flagboss.content.model.units import Weapon
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, choose, dry_run
from flagboss.rules.core.words import doing
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.casualties import model_name
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.parts import marked, naming
from flagboss.rules.epic.battle.state import Battle, Game, Piece
from flagboss.rules.epic.registry import (
    FIRE_MODES,
    action,
    after_shooting,
    before_firing,
    rolls_attack_dice,
)
from flagboss.rules.epic.shooting import armament
from flagboss.rules.epic.shooting.armament import Gun
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.hits_and_saves import land_hits
from flagboss.rules.epic.shooting.loading import load
from flagboss.rules.epic.transports.aboard import in_sight, target_doubt
from flagboss.rules.epic.turn.orders import due_to_fire, orders_of

CHARGING = {"charge": "on charge orders", "fall-back": "falling back"}
ON_ANY_ORDER = frozenset({"always-first-fire", "point-defence"})
UNREADY = {armament.FIRED: "already fired", armament.ABOARD: "fired from aboard†"}


@action("fire", "shot", "target", "spare_rolls")
def fire(game: Game, shot: Shot, target: Target, spare_rolls: bool = False) -> Procedure[None]:
    """Fire a weapon. With `spare_rolls`, dice that could do no harm are not asked for.

    It is never refused for breaking a rule, since the table decides; the log says what was amiss.
    """
    if target.who:
        target = in_sight(game.now.pieces[target.who], target)
    if not (fired := (yield from open_fire(game, shot, target))):
        return
    weapon = weapon_of(game.now, fired)
    if spare_rolls and _is_harmless(game.now, fired, target):
        name = model_name(game.now.pieces[target.who], target.model)
        yield Said(f"{weapon.name} cannot harm {name}, so no dice are needed", (shot.firer, target.who))
    else:
        yield from FIRE_MODES[weapon.fire_mode](game, fired, target)


def _is_harmless(battle: Battle, shot: Shot, target: Target) -> bool:
    """Whether a hit would be sure to change nothing, and the dice mean nothing to the firer either."""
    weapon, rules = weapon_of(battle, shot), battle.pieces[shot.firer].rules
    plain = weapon.fire_mode == "direct" and not weapon.shots and bool(target.who)
    if not plain or after_shooting.of(weapon.rules) or rolls_attack_dice.of(rules):
        return False
    events, request = dry_run(battle, lambda game: land_hits(game, hit_of(battle, shot), target, 1))
    return not request and all(isinstance(event, Said) for event in events)


def open_fire(game: Game, shot: Shot, target: Target) -> Procedure[Shot | None]:
    """All that comes before a weapon's dice. Returns the shot as it leaves, or None if it never does."""
    firer, gun = game.now.pieces[shot.firer], gun_of(game.now, shot)
    if gun.status == armament.EMPTY:
        yield Said(f"{firer.name} has no shot left for its {gun.weapon.name}", (firer.id,))
        return None
    models = _firing(game.now, shot)
    doubt, shot = _doubt(game.now, shot, models, target), replace(shot, firers=len(models))
    if gun.weapon.rounds and gun.fires_as is gun.weapon:
        yield from load(game, firer.id, gun.key)
        gun = gun_of(game.now, shot)
    if gun.weapon.profiles and not shot.round:
        shot = replace(shot, round=(yield from _pick_profile(game.now, firer, gun.weapon)))
        gun = replace(gun, fires_as=weapon_of(game.now, shot))
    at = f" at {model_name(game.now.pieces[target.who], target.model)}" if target.who else ""
    about = (firer.id, target.who) if target.who else (firer.id,)
    alike = len(firer.standing_like(gun.model))
    some = f", {len(models)} of {alike} firing" if len(models) < alike else ""
    yield Said(doing(firer.name, f"fires {gun.fires_as.name}{at}{some}{doubt}"), about)
    yield _fired_by(game.now, firer, gun, models)
    yield from _observe(game, shot, target)
    # A reloading weapon is emptied first, so that a skipped roll cannot leave it loaded.
    if gun.weapon.rounds:
        yield MarkCleared(firer.id, marks.LOADED.of(gun.key))
        yield MarkPlaced(firer.id, marks.RELOADING.of(gun.key), until=game.now.turn + 1)
        shot = replace(shot, round=gun.fires_as.id)
    for hook in before_firing.of(firer.rules):
        if not (yield from hook(game, shot)):
            return None
    # A model that was lost in the act, as in a dive, does not fire.
    survivors = set(models) - (game.now.pieces[firer.id].lost - firer.lost)
    return replace(shot, firers=len(survivors)) if survivors else None


def _pick_profile(battle: Battle, firer: Piece, weapon: Weapon) -> Procedure[str]:
    profiles = (weapon, *(battle.content.weapons[each] for each in weapon.profiles))
    labels = {each.id: each.profile or each.name for each in profiles}
    return (yield from choose(f"How does the {weapon.name} fire?", labels, firer.side, firer.id))


def _firing(battle: Battle, shot: Shot) -> list[int]:
    """The models that fire: first those whose turn it is, and from the back, where losses fall."""
    firer, gun = battle.pieces[shot.firer], gun_of(battle, shot)
    timely = due_to_fire(battle, firer).get(gun.key, ())
    models = gun.ready or gun.able or firer.standing_like(gun.model)[: gun.firers or 1] or (gun.model,)
    return sorted(models, key=lambda model: (model not in timely, -model))[: shot.firers or None]


def _fired_by(battle: Battle, firer: Piece, gun: Gun, models: list[int]) -> MarkPlaced[Any]:
    key = marks.FIRED.of(gun.key)
    fired = marked(firer, key).union(models)
    whole = fired.issuperset(firer.standing_like(gun.model)) or gun.weapon.fire_mode in armament.FIRED_AS_ONE
    return MarkPlaced(firer.id, key, 1 if whole else naming(fired), until=battle.turn)


def _doubt(battle: Battle, shot: Shot, models: list[int], target: Target) -> str:
    firer, gun = battle.pieces[shot.firer], gun_of(battle, shot)
    orders = {order for model, order in orders_of(battle, firer).items() if model in models}
    if ON_ANY_ORDER.intersection(gun.weapon.rules):
        orders = set()
    foe = battle.pieces.get(target.who)
    doubts = (
        "" if _may_fire_again(gun) else UNREADY.get(gun.status, gun.status),
        *(words for order, words in CHARGING.items() if order in orders),
        _out_of_sequence(battle, gun, "advance" in orders),
        "indirect fire needs first fire orders†" if "advance" in orders and shot.indirect else "",
        target_doubt(foe, target.model) if foe else "",
    )
    return f" (against the rules: {', '.join(filter(None, doubts))})" if any(doubts) else ""


def _may_fire_again(gun: Gun) -> bool:
    """Any number of missiles may go in one turn, each at a target of its own."""
    return gun.status == armament.FIRED and gun.weapon.fire_mode == "missiles"


def _out_of_sequence(battle: Battle, gun: Gun, advancing: bool) -> str:
    if gun.weapon.fire_mode == "bubble-chukka":
        late = battle.phases_on and battle.phase in ("close-combat", "advance-fire")
        return "its bubbles go before all other shooting" if late else ""
    return "advancing, so it shoots last†" if advancing and battle.phase == "first-fire" else ""


def gun_of(battle: Battle, shot: Shot) -> Gun:
    return armament.gun(battle.content, battle.pieces[shot.firer], shot.gun)


def weapon_of(battle: Battle, shot: Shot) -> Weapon:
    return battle.content.weapons[shot.round] if shot.round else gun_of(battle, shot).fires_as


def firers(battle: Battle, shot: Shot) -> int:
    return shot.firers or gun_of(battle, shot).firers or 1


def hit_of(battle: Battle, shot: Shot, weapon: Weapon | None = None) -> Hit:
    weapon = weapon or weapon_of(battle, shot)
    return Hit(
        side=battle.pieces[shot.firer].side,
        by=shot.firer,
        save_mod=weapon.save_modifier,
        damage_bonus=weapon.damage_bonus,
        facing=shot.facing,
        bypass_shields=shot.bypass_shields,
        bypass_saves=shot.bypass_saves,
    )


def spend(game: Game, shot: Shot, shots: int = 1) -> Procedure[None]:
    yield MarkPlaced(shot.firer, marks.SPENT.of(shot.gun), gun_of(game.now, shot).spent + shots)


def spotters(battle: Battle, piece: Piece) -> dict[str, str]:
    """Each working observation turret's key, with whom it watches this turn, if anyone."""
    turrets = (gun for gun in armament.guns(battle.content, piece) if "observation" in gun.weapon.rules)
    working = (gun.key for gun in turrets if gun.status not in (armament.WRECKED, armament.DAMAGED))
    return {key: piece.word(marks.OBSERVING.of(key)) for key in working}


def _observe(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    turrets = spotters(game.now, game.now.pieces[shot.firer])
    free = [key for key, watched in turrets.items() if not watched]
    if shot.observed and free and target.who and target.who not in turrets.values():
        text = f"+1 to hit {game.now.pieces[target.who].name}"
        yield MarkPlaced(shot.firer, marks.OBSERVING.of(free[0]), target.who, text, game.now.turn)
