"""Power fields, the kustom force field and void shields."""

from collections.abc import Iterable
from fractions import Fraction

from flagboss.content.model.figures import Dice, read_dice
from flagboss.content.model.library import NETEPIC_SHIELDS, Content
from flagboss.rules.core.dice import chance_of_at_least, percent
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, choose, roll, roll_with_d3, successes
from flagboss.rules.core.words import many
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import able
from flagboss.rules.epic.battle.events import MarkPlaced, ShieldsChanged, ShieldsFitted
from flagboss.rules.epic.battle.state import SET_UP, Battle, Game, Machine, Piece
from flagboss.rules.epic.machines.damage import Harm, roll_damage, roll_on
from flagboss.rules.epic.machines.lasting_damage import has_power
from flagboss.rules.epic.registry import Job, Urgency, action, due, job

MOST_HEAT_DICE = 20
HEAT_IN_END_PHASE = "heat-in-end-phase"


@action("roll_fields", "who")
def roll_fields(game: Game, who: str) -> Procedure[None]:
    machine = game.now.machine(who)
    if machine.fitted_shields is not None or not machine.card.shields:
        return
    dice, noun = read_dice(machine.card.shields.number), machine.card.shields.noun
    title = f"{machine.name}: starting {noun}s ({dice})"
    number = yield from roll_with_d3(title, dice, machine.side, who)
    yield ShieldsFitted(who, number)
    yield ShieldsChanged(who, number - game.now.machine(who).shields)
    yield Said(f"{machine.name} raises {many(number, noun)}", (who,))


@due[SET_UP]()
@due["orders"]()
def _fields_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if isinstance(piece, Machine) and piece.fitted_shields is None:
        yield job(
            f"{piece.name}: roll its fields", roll_fields, piece.id, Urgency.CARD, lapses=True, who=piece.id
        )


def past_shields(game: Game, who: str, model: int, hits: int, save_mod: int | None = None) -> Procedure[int]:
    """How many of the hits get through. With no `save_mod`, they are strong enough for any shield."""
    yield from roll_fields(game, who)
    machine = game.now.machine(who)
    if not (machine.card.shields and machine.shields and model in machine.linked):
        return hits
    if machine.card.shields.kind != "kustom" and too_weak(game.now.content, save_mod):
        through = (yield from _flicker(game, machine, hits)) if machine.card.shields.kind == "power" else 0
        stops = f"{machine.card.shields.noun}s stop {many(hits - through, 'hit')}"
        yield Said(f"{machine.name}’s {stops}, too weak to drop one", (who,))
        return through
    if machine.card.shields.kind == "power":
        return (yield from _past_power_fields(game, machine, hits))
    if machine.card.shields.kind == "kustom":
        through = yield from _flicker(game, machine, hits)
        yield Said(f"{machine.name}’s kustom field stops {hits - through} of {many(hits, 'hit')}", (who,))
        return through
    stopped = min(hits, machine.shields)
    yield from drop_shields(game, who, stopped, hits - stopped)
    return hits - stopped


def too_weak(content: Content, save_mod: int | None) -> bool:
    netepic = save_mod is not None and content.plays(NETEPIC_SHIELDS)
    return netepic and (save_mod or 0) > content.figure("netepic-shield-modifier")


def _past_power_fields(game: Game, gargant: Machine, hits: int) -> Procedure[int]:
    """Resolve hits on power fields, a few at a time so that no roll is made after the last one falls."""
    slipped = 0
    while hits and (fields := game.now.machine(gargant.id).shields):
        dice = min(hits, fields)
        flickers = yield from _flicker(game, gargant, dice)
        # Fields may have been dropped by hand while the dice were asked for.
        stopped = min(dice - flickers, game.now.machine(gargant.id).shields)
        yield from drop_shields(game, gargant.id, stopped, dice - stopped)
        hits, slipped = hits - dice, slipped + dice - stopped
    return slipped + hits


def _flicker(game: Game, gargant: Machine, hits: int) -> Procedure[int]:
    needs = game.now.content.figure("flicker")
    title = f"Flicker: a {needs}{'+' if needs < 6 else ''} slips through"
    return (yield from successes(title, hits, needs, gargant.side, gargant.id))


def drop_shields(game: Game, who: str, number: int, through: int = 0) -> Procedure[None]:
    machine = game.now.machine(who)
    noun = machine.card.shields.noun if machine.card.shields else "shield"
    if number:
        yield ShieldsChanged(who, -number)
    past = f"; {many(through, 'hit gets', 'hits get')} through" if through else ""
    yield Said(f"{machine.name} loses {many(number, noun)}, {machine.shields - number} left{past}", (who,))


@action("repair_shields", "who")
def repair_shields(game: Game, who: str) -> Procedure[None]:
    machine = game.now.machine(who)
    down = machine.most_shields - machine.shields
    needs = game.now.content.figure(game.now.content.shield_repair)
    if down > 0:
        title = f"{machine.name}: repair {many(down, 'void shield')} on {needs}+"
        repaired = yield from successes(title, down, needs, machine.side, who)
        machine = game.now.machine(who)
        repaired = min(repaired, machine.most_shields - machine.shields)
        yield ShieldsChanged(who, repaired)
        state = f"{machine.shields + repaired} of {machine.most_shields} up"
        yield Said(f"{machine.name} repairs {many(repaired, 'void shield')}: {state}", (who,))


@due["end"]()
def _repairs_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if not isinstance(piece, Machine) or 0 not in able(piece) or piece.mark(marks.NO_SHIELDS):
        return
    if shield_kind(piece) == "void" and piece.shields < piece.most_shields and has_power(piece):
        yield job(f"{piece.name}: repair void shields", repair_shields, piece.id, Urgency.CARD, who=piece.id)


def shield_kind(machine: Machine) -> str:
    return machine.card.shields.kind if machine.card.shields else ""


def heat_dice(gargant: Machine, turn: int) -> int:
    """The field cannot be switched back on, so it has run for as many turns as the battle."""
    return min(max(turn + gargant.number(marks.HEAT), 1), MOST_HEAT_DICE)


def overheat_chance(battle: Battle, dice: int) -> Fraction:
    return chance_of_at_least(Dice(dice), battle.content.figure("overheat"))


@action("tend_kustom_field", "who", "turn")
def tend_kustom_field(game: Game, who: str, turn: int) -> Procedure[None]:
    gargant = game.now.machine(who)
    if not gargant.shields:
        return
    dice, limit = Dice(heat_dice(gargant, turn)), game.now.content.figure("overheat")
    risk = overheat_chance(game.now, dice.count)
    hint = f"{dice} overheats on {limit}+: {percent(risk)} ({risk})." if risk else "It cannot overheat yet."
    heat = f"Heat: {dice}, overheats on {limit}+"
    options = {"keep": f"Keep it up ({percent(risk)} risk)", "shut": "Shut it down for good"}
    if (yield from choose(f"{gargant.name}: kustom force field", options, gargant.side, who, hint)) == "shut":
        yield ShieldsChanged(who, -gargant.shields)
        yield MarkPlaced(who, marks.NO_SHIELDS, "shut down")
        yield Said(f"{gargant.name} shuts its kustom field down", (who,), "key")
    elif risk and (yield from roll(heat, dice, gargant.side, who, needs=limit)) >= limit:
        yield Said(f"{gargant.name}’s generator overheats", (who,), "key")
        yield from _overheat(game, gargant)
    else:
        yield Said(f"{gargant.name}’s kustom field holds", (who,))


def _overheat(game: Game, gargant: Machine) -> Procedure[None]:
    table = gargant.card.shields.table if gargant.card.shields else ""
    generator = next((each.id for each in gargant.card.locations if each.table == table), "")
    harm = Harm(gargant.id, generator, gargant.side)
    if generator:
        yield from roll_damage(game, harm)
    elif table:
        yield from roll_on(game, harm, game.now.content.tables[table], "Overheating")


@due["orders"]()
def _heat_as_turn_begins(battle: Battle, piece: Piece) -> Iterable[Job]:
    return () if battle.content.plays(HEAT_IN_END_PHASE) else _kustom_field_due(battle, piece)


@due["end"]()
def _heat_as_turn_ends(battle: Battle, piece: Piece) -> Iterable[Job]:
    return _kustom_field_due(battle, piece) if battle.content.plays(HEAT_IN_END_PHASE) else ()


def _kustom_field_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if isinstance(piece, Machine) and shield_kind(piece) == "kustom" and piece.shields:
        title = f"{piece.name}: keep or shut down the field"
        yield job(title, tend_kustom_field, piece.id, Urgency.CARD, who=piece.id, turn=battle.turn)
