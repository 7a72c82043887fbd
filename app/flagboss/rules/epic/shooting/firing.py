"""Firing a weapon, and the fire modes that many weapons share."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from flagboss.content.model.figures import Dice, signed
from flagboss.content.model.units import Weapon
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, choose, dry_run, roll, roll_with_d3
from flagboss.rules.core.requests import Pool
from flagboss.rules.core.scatter import MISFIRE, Artillery
from flagboss.rules.core.words import doing, many
from flagboss.rules.epic.abilities.elite import takes_reroll
from flagboss.rules.epic.abilities.tough_models import all_down
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import able
from flagboss.rules.epic.battle.casualties import model_name
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.parts import marked, naming
from flagboss.rules.epic.battle.requests import scatter
from flagboss.rules.epic.battle.state import SET_UP, Battle, Game, Piece
from flagboss.rules.epic.machines.lasting_damage import after_damage, to_hit_modifier
from flagboss.rules.epic.registry import (
    FIRE_MODES,
    Job,
    Urgency,
    action,
    after_shooting,
    before_firing,
    due,
    fire_mode,
    harder_to_hit,
    job,
    lands_true,
    on_phase,
    rolls_attack_dice,
    to_hit,
)
from flagboss.rules.epic.shooting import armament
from flagboss.rules.epic.shooting.armament import Gun
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.blast_templates import Strike, barrage_needs, each_caught, is_deflected
from flagboss.rules.epic.shooting.buildings import building_hit_on
from flagboss.rules.epic.shooting.hits_and_saves import land_hits
from flagboss.rules.epic.shooting.long_shots import can_hit, count_hits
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
        pool = Pool(title, dice, needs, by=firer.side, about=target.who)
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
    yield from _land(game, shot, target, hit, (yield from _multiplied(game, shot, weapon, hits)))
    for _ in range(dice - hits):
        foe, model = game.now.pieces.get(target.who), gun_of(game.now, shot).model
        if not foe or not foe.standing_like(target.model):
            return
        if not (yield from takes_reroll(game, shot.firer, model, "a miss", optional=True)):
            return
        more = yield from roll_to_hit(game, shot, target, 1, needs, weapon)
        yield from _land(game, shot, target, hit, (yield from _multiplied(game, shot, weapon, more)))


def _multiplied(game: Game, shot: Shot, weapon: Weapon, hits: int) -> Procedure[int]:
    """The hits that so many successful dice score."""
    if "d3-hits" not in weapon.rules:
        return hits
    side, dice = game.now.pieces[shot.firer].side, Dice(hits, 3)
    return (yield from roll_with_d3(f"How many hits? ({dice})", dice, side, shot.firer))


def _land(game: Game, shot: Shot, target: Target, hit: Hit, hits: int) -> Procedure[None]:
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
    rolled: int = yield Artillery(f"Artillery dice: {what}", by=side, about=shot.firer, hint=hint)
    return rolled


@fire_mode("direct")
@fire_mode("none")
def direct_fire(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    if weapon_of(game.now, shot).shots:
        yield from spend(game, shot, firers(game.now, shot))
    dice = yield from attack_dice(game, shot, "Attack dice", firers(game.now, shot))
    yield from volley(game, shot, target, dice)


def shelling(
    game: Game, shot: Shot, needs: int, weapon: Weapon | None = None, barrage: bool = True
) -> Strike:
    """What a weapon's template does to the models under it."""
    hit = replace(hit_of(game.now, shot, weapon), barrage=barrage, template=True)

    def strike(target: Target, models: int) -> Procedure[None]:
        hits = yield from roll_to_hit(game, shot, target, models, needs, weapon, template=True)
        yield from _land(game, shot, target, hit, hits)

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


@action("load", "who", "gun")
def load(game: Game, who: str, gun: str) -> Procedure[None]:
    piece, content = game.now.pieces[who], game.now.content
    weapon = armament.gun(content, piece, gun).weapon
    rounds = {each: content.weapons[each].name.rpartition(": ")[2] for each in weapon.rounds}
    chosen = yield from choose(f"{piece.name}: load the {weapon.name}", rounds, piece.side, who)
    yield MarkPlaced(who, marks.LOADED.of(gun), chosen)
    yield Said(f"{piece.name} loads its {weapon.name} with {rounds[chosen].lower()}", (who,))


@on_phase()
def _reloading_waits(game: Game, who: str) -> Procedure[None]:
    """Put reloading back a turn while the crew can do nothing."""
    piece = game.now.pieces[who]
    for mark in piece.marks_of(marks.RELOADING):
        if mark.until == game.now.turn and not able(piece):
            yield MarkPlaced(who, mark.key, until=game.now.turn + 1)


@due[SET_UP]("gutbuster")
@due["orders"]("gutbuster")
@due["end"]("gutbuster")
def _loading_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    """Fired in one turn, it is loaded at the end of the next."""
    for gun in armament.guns(battle.content, piece):
        reloaded = gun.status == armament.RELOADING and battle.phase == "end"
        reloaded &= gun.fires_as is gun.weapon and not piece.mark(marks.FIRED.of(gun.key))
        if gun.status == armament.UNLOADED or reloaded:
            title = f"{piece.name}: load the {gun.weapon.name}"
            yield job(title, load, piece.id, Urgency.CARD, lapses=True, who=piece.id, gun=gun.key)
