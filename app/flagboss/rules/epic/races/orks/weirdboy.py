"""The Weirdboy soaks up energy in one turn and spends it on bolts in the next."""

from collections.abc import Iterable
from dataclasses import replace

from flagboss.content.model.figures import Dice
from flagboss.content.model.units import Weapon
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, confirm, count, passes, roll
from flagboss.rules.epic.battle.casualties import lose
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.requests import TWO_D6
from flagboss.rules.epic.battle.state import Battle, Game, Machine, Piece
from flagboss.rules.epic.machines.shields import past_shields
from flagboss.rules.epic.races.orks.weapons.victims import destroy_all_but_titans, is_titan
from flagboss.rules.epic.registry import Job, Urgency, action, due, fire_mode, job, offer
from flagboss.rules.epic.shooting.attack import Shot, Target
from flagboss.rules.epic.shooting.blast_templates import Strike, each_caught
from flagboss.rules.epic.shooting.firing import hit_of
from flagboss.rules.epic.shooting.volleys import volley
from flagboss.rules.epic.turn.orders import has_fired
from flagboss.rules.epic.turn.timing import is_time_for

ENERGY = Key[int]("energy")
INFLUX = Key[int]("influx")
"""From a Madboyz' chant that came too late to be fired; it joins the next count."""
OVERLOADED = Key[int]("overloaded")
EXPLODES_ON = 6


def bolts(battle: Battle, energy: int) -> Weapon | None:
    row = battle.content.tables["weirdboy-bolts"].row(energy)
    return battle.content.weapons.get(row.key) if energy > 0 else None


def _is_for_next_turn(battle: Battle, tower: Piece) -> bool:
    return battle.phase == "end" or has_fired(tower)


def _missed_last_count(battle: Battle, tower: Piece) -> bool:
    """Whether last turn's count was not made, and could still feed this turn's bolts."""
    return battle.turn > 1 and not tower.mark(ENERGY) and not _is_for_next_turn(battle, tower)


@action("count_energy", "who")
def count_energy(game: Game, who: str) -> Procedure[None]:
    tower = game.now.pieces[who]
    orks = [each for each in game.now.pieces.values() if each.spec.race == "ork" and each.id != who]
    models = [each.units[n] for each in orks for n in each.standing if "gretchin" not in each.units[n].rules]
    stands = sum(unit.type == "infantry" for unit in models)
    gargants = sum(unit.type == "titan" for unit in models)
    others = len(models) - stands - gargants
    title = f"Boyz and Nobz stands within 25cm of {tower.name}?"
    energy = yield from count(title, stands, tower.side, who, hint="1 energy each; none from Gretchin.")
    hint = "A half each: vehicles, bikes, boars, walkers and guns."
    energy += (yield from count("Other Ork models within 25cm?", others, tower.side, who, hint=hint)) // 2
    gargant = gargants > 0 and (yield from confirm("Is a Gargant within 25cm?", tower.side, who))
    yield from gather_energy(game, who, energy, gargant)


def gather_energy(game: Game, who: str, energy: int, gargant: bool) -> Procedure[None]:
    if gargant:
        energy += yield from roll("Energy from the Gargant (D6)", Dice(), game.now.pieces[who].side, who)
    tower = game.now.pieces[who]
    later = not _missed_last_count(game.now, tower)
    if later and tower.mark(INFLUX):
        energy += tower.number(INFLUX)
        yield MarkCleared(who, INFLUX)
    yield from _hold(game, who, energy, later)


def soak_up(game: Game, who: str, more: int) -> Procedure[None]:
    """Add energy that arrives between counts."""
    tower = game.now.pieces[who]
    if not _is_for_next_turn(game.now, tower):
        yield from _hold(game, who, tower.number(ENERGY) + more, later=False)
    elif counted := tower.mark(ENERGY, waiting=True):
        yield from _hold(game, who, int(counted.value) + more, later=True)
    else:
        more += tower.number(INFLUX)
        yield MarkPlaced(who, INFLUX, more, f"+{more} energy at the next count")
        yield Said(f"{tower.name} will add {more} energy at the next count", (who,))


def _hold(game: Game, who: str, energy: int, later: bool) -> Procedure[None]:
    tower, weapon = game.now.pieces[who], bolts(game.now, energy)
    power = game.now.content.tables["weirdboy-bolts"].row(energy).text if weapon else "no bolts."
    until = game.now.turn + 1 if later else game.now.turn
    yield MarkPlaced(who, ENERGY, energy, f"{energy} energy: {power[:-1]}", until, later)
    yield Said(f"{tower.name} holds {energy} energy{' for next turn' if later else ''}: {power}", (who,))
    if energy >= game.now.content.figure("weirdboy-overload"):
        # Marked first, so that a skipped roll stays on the checklist.
        yield MarkPlaced(who, OVERLOADED, text="Overload roll owed")
        yield from risk_overload(game, who)


@action("risk_overload", "who")
def risk_overload(game: Game, who: str) -> Procedure[None]:
    tower, title = game.now.pieces[who], f"Overload: his head explodes on a {EXPLODES_ON}"
    explodes = yield from passes(title, EXPLODES_ON, tower.side, who)
    yield MarkCleared(who, OVERLOADED)
    if not explodes:
        yield Said(f"{tower.name} keeps his head", (who,))
        return
    yield Said(f"{tower.name} overloads, and his head explodes", (who,), "key")
    tower = game.now.pieces[who]
    yield from lose(game, who, [n for n in tower.standing if "weirdboy" in tower.units[n].rules][-1:])
    reach = yield from roll("The psychic flash reaches 2D6cm", TWO_D6, tower.side, who)
    yield from each_caught(game, _flash(game, who), tower.side, f"within {reach}cm", last=False)


def _flash(game: Game, by: str) -> Strike:
    """It allows no save, but a void shield stops it as it does his bolts."""
    destroy = destroy_all_but_titans(game, by)

    def strike(target: Target, models: int) -> Procedure[None]:
        piece = game.now.pieces[target.who]
        if isinstance(piece, Machine) and not is_titan(piece):
            models = yield from past_shields(game, piece.id, target.model, models)
        if models:
            yield from destroy(target, models)

    return strike


@due["end"]("weirdboy")
@offer("weirdboy")
def _count_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    due_now = is_time_for(battle, "end") and not piece.mark(ENERGY, waiting=True)
    if due_now or _missed_last_count(battle, piece):
        yield job(f"{piece.name}: count energy", count_energy, piece.id, Urgency.ASK, who=piece.id)


@due["orders"]("weirdboy")
@due["end"]("weirdboy")
@offer("weirdboy")
def _overload_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if piece.mark(OVERLOADED):
        yield job(f"{piece.name}: roll for overload", risk_overload, piece.id, who=piece.id)


@fire_mode("weirdboy")
def psychic_bolts(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    tower = game.now.pieces[shot.firer]
    weapon = bolts(game.now, tower.number(ENERGY))
    if weapon is None or weapon.attack_dice is None:
        yield Said(f"{tower.name} has no energy to throw", (tower.id,))
        return
    hit = replace(hit_of(game.now, shot, weapon), psychic=True)
    dice = yield from roll(f"Bolts ({weapon.attack_dice})", weapon.attack_dice, tower.side, tower.id)
    yield from volley(game, shot, target, dice, weapon, hit)
