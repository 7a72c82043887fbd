"""From a hit to its result: shields, then location, save and damage."""

from flagboss.content.model.datacards import Armour
from flagboss.content.model.figures import read_dice, signed
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, roll, stage, successes
from flagboss.rules.core.words import many
from flagboss.rules.epic.abilities.elite import takes_reroll
from flagboss.rules.epic.abilities.tough_models import next_hit, past_own_shields, shields_up, wound_like
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.casualties import model_name
from flagboss.rules.epic.battle.requests import AIM, Aim, pick_square
from flagboss.rules.epic.battle.state import Battle, Game, Machine, Piece
from flagboss.rules.epic.machines.damage import Harm, roll_damage, wound_at
from flagboss.rules.epic.machines.shields import past_shields, shield_kind, too_weak
from flagboss.rules.epic.registry import action, before_hits, instead_of_armour, instead_of_saves
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.transports.aboard import exposed_like, target_doubt


def has_template(piece: Piece) -> bool:
    return isinstance(piece, Machine) and bool(piece.card.views)


@action("take_hits", "hit", "target", "hits")
def take_hits(game: Game, hit: Hit, target: Target, hits: int) -> Procedure[None]:
    """Resolve hits that the players rolled themselves, from a weapon on neither roster."""
    name = model_name(game.now.pieces[target.who], target.model)
    notes = [f"at {signed(hit.save_mod)}"] if hit.save_mod else []
    if hit.bypass_shields:
        notes.append("past shields")
    if hit.bypass_saves:
        notes.append("with no save")
    if doubt := target_doubt(game.now.pieces[target.who], target.model):
        notes.append(f"(against the rules: {doubt})")
    yield Said(" ".join([f"{name} takes {many(hits, 'hit')}", *notes]), (target.who,))
    yield from land_hits(game, hit, target, hits)


@stage
def land_hits(game: Game, hit: Hit, target: Target, hits: int) -> Procedure[None]:
    """Resolve hits: first whatever turns them aside, then shields, then armour."""
    piece = game.now.pieces[target.who]
    if not exposed_like(piece, target.model):
        return
    for hook in before_hits.of(piece.rules):
        if hits:
            hits = yield from hook(game, hit, target, hits)
    # A hook may have harmed it, as a ricochet does.
    piece = game.now.pieces[target.who]
    if not hits or not exposed_like(piece, target.model):
        return
    if isinstance(piece, Machine) and not _bypasses(hit, piece):
        hits = yield from past_shields(game, piece.id, target.model, hits, hit.save_mod)
    if hits and has_template(piece):
        yield from hit_template(game, hit, target, hits)
    elif hits and piece.units[target.model].void_shields and not hit.bypass_shields:
        yield from _hit_shielded(game, hit, target, hits)
    elif hits:
        failed = yield from unsaved(game, hit, target, hits)
        yield from wound_like(game, target, failed, hit.by)


def _hit_shielded(game: Game, hit: Hit, target: Target, hits: int) -> Procedure[None]:
    """Hits on a formation's models that have void shields, which fall on one model until it is lost."""
    while hits and exposed_like(piece := game.now.pieces[target.who], target.model):
        model = next_hit(piece, target.model)
        if shields_up(piece, model) and too_weak(game.now.content, hit.save_mod):
            name = model_name(piece, model)
            yield Said(f"{name}’s void shields stop {many(hits, 'hit')}, too weak to drop one", (piece.id,))
            return
        if hits := (yield from past_own_shields(game, piece.id, model, hits)):
            together = hits if len(exposed_like(piece, model)) == 1 else 1
            yield from wound_like(game, target, (yield from unsaved(game, hit, target, together)), hit.by)
            hits -= together


def _bypasses(hit: Hit, machine: Machine) -> bool:
    return hit.bypass_shields or (hit.psychic and shield_kind(machine) == "kustom")


@stage
def hit_template(game: Game, hit: Hit, target: Target, hits: int) -> Procedure[None]:
    """Aim each hit at a machine's template. The square is picked once for the whole volley.

    A creature that collapses under the volley lies still only for the next one.
    """
    still = game.now.machine(target.who).collapsed
    target = yield from pick_square(game.now.machine(target.who), target, hit.side)
    for number in range(1, hits + 1):
        if game.now.pieces[target.who].destroyed:
            return
        which = f" for hit {number} of {hits}" if hits > 1 else ""
        armour = yield from aim(game, hit, target, which, still)
        if armour:
            yield from hit_armour(game, hit, target.who, armour)


def aim(
    game: Game, hit: Hit, target: Target, which: str = "", still: bool = False
) -> Procedure[Armour | None]:
    """Roll the aim dice on a template, or the dice of a location table. None if the shot goes wide.

    A target that lies `still` is hit where it is aimed at.
    """
    view = game.now.machine(target.who).card.view(target.view)
    if view.dice:
        dice = read_dice(view.dice)
        total = yield from roll(f"Location{which} ({dice})", dice, hit.side, target.who)
        row, column = view.square_rolled(total)
    else:
        row, column = target.row, target.column
        for nth in range(0 if still else hit.aims):
            title = f"Aim dice{' again' if nth else ''}{which}"
            shift = yield Aim(title, side=hit.side, about=target.who, hint="Tap where they point.")
            down, across = divmod(AIM.index(shift), 3)
            row, column = row + down - 1, column + across - 1
    machine = game.now.machine(target.who)
    armour = machine.armour_at(view.id, row, column)
    if not armour:
        yield Said(f"The shot goes wide of {machine.name}", (machine.id,))
    return armour


def hit_armour(game: Game, hit: Hit, who: str, armour: Armour) -> Procedure[None]:
    """Roll a square's save and, if that fails, the damage behind it."""
    for hook in instead_of_armour.of((hit.rule,)):
        return (yield from hook(game, hit, who, armour))
    machine = game.now.machine(who)
    location, save = armour.location, None if hit.bypass_saves else armour.save
    modifier = hit.save_mod + sum(int(mark.value) for mark in machine.marks_of(marks.SAVE_MODIFIER))
    if not (yield from failed_saves(machine, location.name, save, modifier, 1)):
        return
    harm = Harm(machine.id, location.id, hit.side, hit.by)
    if armour.critical is None:
        yield from roll_damage(game, harm, hit.damage_bonus)
    else:
        yield from wound_at(game, harm, hit.damage_bonus, armour.critical)


def unsaved(game: Game, hit: Hit, target: Target, hits: int) -> Procedure[int]:
    """Roll the saves of anything without a template, and return how many fail."""
    piece = game.now.pieces[target.who]
    for hook in instead_of_saves.of(piece.units[target.model].rules):
        return (yield from hook(game, hit, target, hits))
    if hit.bypass_saves:
        return hits
    unit = piece.units[target.model]
    name, save = unit.name, save_of(piece, target.model)
    modifier = hit.save_mod + facing_modifier(game.now, hit, target)
    if unit.fixed_save and (save is None or unit.fixed_save < save - modifier or save == unit.fixed_save):
        name, save, modifier = f"{unit.name} fixed", unit.fixed_save, 0
    failed = yield from failed_saves(piece, name, save, modifier, hits)
    for _ in range(failed if save is not None and save - modifier <= 6 else 0):
        if not (yield from takes_reroll(game, piece.id, target.model, "a failed save")):
            break
        failed -= 1 - (yield from failed_saves(piece, name, save, modifier, 1))
    return failed


def save_of(piece: Piece, model: int) -> int | None:
    return piece.number(marks.SAVE) or piece.units[model].saves_on


def facing_modifier(battle: Battle, hit: Hit, target: Target) -> int:
    unit = battle.pieces[target.who].units[target.model]
    flanked = hit.facing and unit.type in ("vehicle", "super-heavy") and not unit.all_round
    return battle.content.figure(hit.facing) if flanked else 0


def failed_saves(piece: Piece, what: str, save: int | None, modifier: int, hits: int) -> Procedure[int]:
    """Roll saves, and return how many fail. A modifier creates no save for a model that has none."""
    if save is None:
        return hits
    needs = save - modifier
    after = f" after {signed(modifier)}" if modifier else ""
    if needs > 6:
        yield Said(f"{what}: no save{after}", (piece.id,))
        return hits
    saved = yield from successes(f"{what} save: {needs}+{after}", hits, needs, piece.side, piece.id)
    if saved:
        how = "cannot be pierced by" if needs <= 1 else "saves"
        yield Said(f"{what} {how} {many(saved, 'hit')}", (piece.id,))
    return hits - saved
