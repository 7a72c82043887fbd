"""What a Titan launches that no armour was made for: vortex and warp missiles, harpoons and the trident."""

from collections.abc import Iterable
from dataclasses import replace

from flagboss.content.model.datacards import Armour
from flagboss.content.model.figures import Dice
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, passes, roll
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.casualties import lose_like
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.requests import stray
from flagboss.rules.epic.battle.state import TABLE, Battle, Game, Machine, Piece
from flagboss.rules.epic.combat.rounds import caf_of, damage_squares
from flagboss.rules.epic.machines.damage import WORST, Harm, roll_damage
from flagboss.rules.epic.machines.shields import drop_shields, roll_fields
from flagboss.rules.epic.registry import (
    Job,
    Urgency,
    action,
    battle_due,
    due,
    fire_mode,
    instead_of_armour,
    job,
)
from flagboss.rules.epic.shooting.armament import guns
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.blast_templates import each_caught
from flagboss.rules.epic.shooting.buildings import bury_occupants
from flagboss.rules.epic.shooting.firing import gun_of, hit_of, spend, weapon_of
from flagboss.rules.epic.shooting.hits_and_saves import failed_saves, has_template, land_hits
from flagboss.rules.epic.shooting.volleys import roll_to_hit, volley
from flagboss.rules.epic.turn.orders import known_order

VORTEX = Key[str]("vortex")
"""On the table, with its firer and gun. The value is the firer."""
HARPOONED = Key[int]("harpooned")
CAPTURED = Key[int]("captured")
VORTEX_STAYS_ON, VORTEX_DRIFTS_ON = 3, 5
HARPOON_HOLDS_ON = 2


@fire_mode("vortex", aimed=False)
def vortex(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    yield from spend(game, shot)
    landing = yield from stray("Where the vortex opens", game.now.pieces[shot.firer].side, shot.firer)
    yield MarkPlaced(TABLE, VORTEX.of(shot.firer, shot.gun), shot.firer)
    yield Said(f"A vortex opens {landing}", (shot.firer,), "key")
    yield from _swallow(game, shot.firer, "in the vortex")


def _swallow(game: Game, by: str, where: str) -> Procedure[None]:
    side = game.now.pieces[by].side

    def strike(victim: Target, models: int) -> Procedure[None]:
        if not has_template(game.now.pieces[victim.who]):
            yield from lose_like(game, victim.who, victim.model, models, by)
            return
        yield from roll_fields(game, victim.who)
        if shields := game.now.machine(victim.who).shields:
            yield from drop_shields(game, victim.who, shields)
        yield from damage_squares(game, victim.who, side, by, once_each=True)

    yield from each_caught(
        game, strike, side, where, last=False, building=lambda: bury_occupants(game, by, last=False)
    )


@action("tend_vortex", "key")
def tend_vortex(game: Game, key: str) -> Procedure[None]:
    if not (by := game.now.word(Key[str](key))):
        return
    side = game.now.pieces[by].side
    rolled = yield from roll("Vortex: fades on 1-2, stays on 3-4, drifts on 5-6", Dice(), side)
    if rolled < VORTEX_STAYS_ON:
        yield MarkCleared(TABLE, Key[str](key))
        yield Said("The vortex fades")
    elif rolled < VORTEX_DRIFTS_ON:
        yield Said("The vortex stays where it is")
    else:
        yield Said(f"The vortex drifts {(yield from stray('Which way does it drift?', side))}")
        yield from _swallow(game, by, "in its path")


@battle_due["end"]()
def _vortices_due(battle: Battle) -> Iterable[Job]:
    for mark in battle.marks_of(VORTEX):
        yield job("Roll for the vortex", tend_vortex, urgency=Urgency.CARD, key=str(mark.key))


@fire_mode("warp")
def warp(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    yield from spend(game, shot)
    hit = replace(hit_of(game.now, shot), bypass_shields=True, bypass_saves=True, aims=2, rule="warp-missile")
    if has_template(game.now.pieces[target.who]):
        yield from land_hits(game, hit, target, 1)
    else:
        yield from volley(game, shot, target, 1, hit=hit)


@instead_of_armour("warp-missile")
def _burst_inside(game: Game, hit: Hit, who: str, armour: Armour) -> Procedure[None]:
    first = yield from roll("The first of two damage dice", Dice(), hit.side, who)
    yield from roll_damage(game, Harm(who, armour.location.id, hit.side, hit.by), first)


@fire_mode("harpoon")
def harpoon(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    yield from spend(game, shot)
    yield from land_hits(game, replace(hit_of(game.now, shot), rule="harpoon"), target, 1)


@instead_of_armour("harpoon")
def _lodge(game: Game, hit: Hit, who: str, armour: Armour) -> Procedure[None]:
    titan = game.now.machine(who)
    if "gargant" in titan.rules or titan.card.wounds:
        yield Said(f"A harpoon cannot take over {titan.name}", (who,))
    elif (yield from failed_saves(titan, armour.location.name, armour.save, hit.save_mod, 1)):
        yield MarkPlaced(who, HARPOONED, text="Harpooned")
        yield Said(f"The harpoon lodges in {titan.name}", (who, hit.by), "key")


@action("fight_harpoon", "who")
def fight_harpoon(game: Game, who: str) -> Procedure[None]:
    titan = game.now.pieces[who]
    if (yield from passes(f"The harpoon holds on {HARPOON_HOLDS_ON}+", HARPOON_HOLDS_ON, titan.side, who)):
        captor = game.now.side_name(titan.enemy)
        yield MarkPlaced(who, CAPTURED, text=f"Controlled by {captor}", until=game.now.turn)
        yield Said(f"{titan.name} obeys {captor} this turn", (who,), "key")
    else:
        yield MarkCleared(who, HARPOONED)
        yield Said(f"The harpoon falls out of {titan.name}", (who,))


@due["orders"]()
def _harpoon_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if piece.mark(HARPOONED):
        title = f"{piece.name}: roll for the harpoon"
        yield job(title, fight_harpoon, piece.id, Urgency.CARD, lapses=True, who=piece.id)


@fire_mode("trident")
def trident(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    foe = game.now.pieces[target.who]
    if not has_template(foe) and foe.units[target.model].type not in ("vehicle", "super-heavy"):
        yield Said(f"{foe.name} is too small for the {gun_of(game.now, shot).weapon.name}", (foe.id,))
        return
    hits = yield from roll_to_hit(game, shot, target, 1, weapon_of(game.now, shot).needs or 1)
    hit = replace(hit_of(game.now, shot), bypass_shields=True, bypass_saves=True, rule="trident")
    yield from land_hits(game, hit, target, hits)


@instead_of_armour("trident")
def _tug_of_war(game: Game, hit: Hit, who: str, armour: Armour) -> Procedure[None]:
    firer, titan = game.now.pieces[hit.by], game.now.pieces[who]
    hauls = Dice(3 if known_order(game.now, firer) == "first-fire" else 2, 6, caf_of(firer, 0))
    resists = Dice(2, 6, caf_of(titan, 0))
    haul = yield from roll(f"{firer.name} hauls ({hauls})", hauls, firer.side, firer.id)
    pull = yield from roll(f"{titan.name} resists ({resists} against {haul})", resists, titan.side, who)
    if haul > pull:
        yield from roll_damage(game, Harm(who, armour.location.id, hit.side, hit.by), WORST)
    elif haul < pull:
        yield Said(f"{titan.name} shakes the trident off", (who, firer.id))
    elif isinstance(firer, Machine):
        thrown = (gun for gun in guns(game.now.content, firer) if "trident" in gun.weapon.rules and gun.works)
        if gun := next((gun for gun in thrown if firer.mark(marks.FIRED.of(gun.key))), None):
            yield MarkPlaced(firer.id, marks.DISABLED.of(gun.mount), text=f"{gun.place}: chain broken")
        yield Said("The trident’s chain breaks", (who, firer.id))
