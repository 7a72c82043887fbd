"""What a dropped or thrown model does to whatever it lands on."""

from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, confirm, successes
from flagboss.rules.epic.battle.casualties import lose_like, model_name
from flagboss.rules.epic.battle.requests import pick_square, pick_target, scatter
from flagboss.rules.epic.battle.state import Game, Machine
from flagboss.rules.epic.machines.damage import Harm, roll_damage
from flagboss.rules.epic.machines.shields import drop_shields, past_shields, roll_fields, shield_kind
from flagboss.rules.epic.races.orks.speedstas import rolled_save
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.blast_templates import each_caught
from flagboss.rules.epic.shooting.buildings import building_hit_on
from flagboss.rules.epic.shooting.hits_and_saves import aim, has_template, save_of

NO_SAVE = 7
GUNDOLA_SAVE = 1
DEBRIS_HITS_ON = 4
FELLS_BUILDINGS = 1
"""The save of a super-heavy tank, the lightest model that harms a building by itself."""


def basic_save(game: Game, who: str, model: int, against: str = "") -> Procedure[int | None]:
    """The save that stands for a model's weight, even where its data sheet says only "Special"."""
    piece = game.now.pieces[who]
    if "speedsta-save" in piece.units[model].rules:
        return (yield from rolled_save(game, who, against))
    return GUNDOLA_SAVE if "overlord" in piece.units[model].rules else save_of(piece, model)


def drop_on(
    game: Game, by: str, what_fell_save: int | None, what: str = "The wreck", template: bool = False
) -> Procedure[None]:
    """Scatters what `by` drops or throws, asks what it lands on, and crushes that.

    The caller removes the model that fell. With `template` a whole load falls, and strikes on 4+.
    """
    side, weight = game.now.pieces[by].side, what_fell_save or NO_SAVE
    drift = yield from scatter(f"{what} falls: where?", side, by)
    yield Said(f"{what} comes down {drift or 'on target'}", (by,))

    def debris(target: Target, models: int) -> Procedure[None]:
        title = f"Falling debris strikes on {DEBRIS_HITS_ON}+"
        if struck := (yield from successes(title, models, DEBRIS_HITS_ON, side, target.who)):
            yield from _crush(game, by, weight, target, struck)

    if template:
        building = building_hit_on(game, Hit(side, by), DEBRIS_HITS_ON)
        yield from each_caught(game, debris, side, "under the falling load", building=building)
    elif target := (yield from pick_target(game, "Tap what it lands on", side)):
        yield from _crush(game, by, weight, target, 1)
    elif weight <= FELLS_BUILDINGS and (yield from confirm("Does it land on a building?", side)):
        yield from building_hit_on(game, Hit(side, by))()


def _crush(game: Game, by: str, weight: int, target: Target, models: int) -> Procedure[None]:
    if (yield from _shielded(game, target)):
        return
    piece = game.now.pieces[target.who]
    if has_template(piece):
        yield from _crush_location(game, by, weight, target)
    elif ((yield from basic_save(game, piece.id, target.model, by)) or NO_SAVE) < weight:
        yield Said(f"{model_name(piece, target.model)} is too tough to be crushed", (piece.id,))
    else:
        yield from lose_like(game, piece.id, target.model, models, by)


def _shielded(game: Game, target: Target) -> Procedure[bool]:
    """Whether a shield stops what falls on it.

    It costs a shield, with no flicker roll. A kustom field treats it as any other hit.
    """
    if not isinstance(game.now.pieces[target.who], Machine):
        return False
    yield from roll_fields(game, target.who)
    machine = game.now.machine(target.who)
    if not machine.shields or target.model not in machine.linked:
        return False
    if shield_kind(machine) == "kustom":
        return not (yield from past_shields(game, machine.id, target.model, 1))
    yield from drop_shields(game, machine.id, 1)
    return True


def _crush_location(game: Game, by: str, weight: int, target: Target) -> Procedure[None]:
    side = game.now.pieces[by].side
    target = yield from pick_square(game.now.machine(target.who), target, side)
    armour = yield from aim(game, Hit(side, by), target)
    titan = game.now.machine(target.who)
    if armour and armour.save < weight:
        yield Said(f"It bounces off {titan.name}’s {armour.location.name.lower()}", (titan.id,))
    elif armour:
        yield from roll_damage(game, Harm(titan.id, armour.location.id, side, by))
