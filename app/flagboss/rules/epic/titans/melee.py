"""A Titan in close combat: its defences against small foes, and the burner, the ram and the wrecker."""

from collections.abc import Iterable

from flagboss.content.model.figures import Dice
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, choose, confirm, passes, roll
from flagboss.rules.epic.abilities.tough_models import wound
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.casualties import lose_like, model_name
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.battle.requests import pick_target
from flagboss.rules.epic.battle.state import Battle, Game, Machine, Piece
from flagboss.rules.epic.combat.fighting_arms import after_winning, instead_of_damage
from flagboss.rules.epic.combat.fights import before_round
from flagboss.rules.epic.combat.rounds import Edge, damage_squares, edges
from flagboss.rules.epic.machines.damage import Harm, worst_damage
from flagboss.rules.epic.registry import Job, action, job, offer
from flagboss.rules.epic.shooting import armament
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.blast_templates import each_caught
from flagboss.rules.epic.shooting.buildings import building_falls, building_hit_on, bury_occupants
from flagboss.rules.epic.shooting.hits_and_saves import has_template, land_hits, unsaved

SWUNG = Key[int]("swung")
"""How many wreckers it has swung this turn."""
DRAINED_DEFENCES = 5
RAM_MARGIN, RAM_TOPPLES_ON, RAM_MODIFIER = 7, 4, -5
WRECKER_MODIFIER = -6
BATTERING = {"power-ram": RAM_MODIFIER, "wrecker": WRECKER_MODIFIER}
"""Each weapon's rule, and what it does to a building's save."""


def _working(battle: Battle, piece: Piece, rule: str) -> int:
    """How many of its weapons with that rule can be used."""
    return sum(rule in gun.weapon.rules and gun.works for gun in armament.guns(battle.content, piece))


@before_round("titan")
def _anti_personnel(game: Game, titan: Target, foe: Target) -> Procedure[None]:
    defender, attacker = game.now.pieces[titan.who], game.now.pieces[foe.who]
    unit = attacker.units[foe.model]
    if unit.is_huge:
        return
    needs = game.now.content.figure("anti-personnel")
    if "elite" in unit.rules:
        needs += 1
    if defender.mark(marks.DRAINED):
        needs = max(needs, DRAINED_DEFENCES)
    title = f"{defender.name}’s defences hit {model_name(attacker, foe.model)} on {needs}+"
    hit = Hit(defender.side, defender.id, shot=False)
    if (yield from passes(title, needs, defender.side, defender.id)) and (
        yield from unsaved(game, hit, foe, 1)
    ):
        yield from wound(game, foe.who, foe.model, 1, defender.id)


@edges()
def _drained(battle: Battle, piece: Piece, model: int) -> Iterable[Edge]:
    if piece.mark(marks.DRAINED):
        yield Edge("Its reactor is drained, so it rolls no 2D6.", dice=-2)


@instead_of_damage("laser-burner")
def _burn(game: Game, who: str, loser: Target) -> Procedure[bool]:
    titan = game.now.pieces[who]
    if not _working(game.now, titan, "laser-burner"):
        return False
    if not (yield from confirm("Strike with the laser burner?", titan.side, who, "D6 damage rolls.")):
        return False
    yield from damage_squares(game, loser.who, titan.side, who)
    return True


@after_winning("power-ram")
def _ram(game: Game, who: str, loser: Target, margin: int) -> Procedure[None]:
    titan, beaten = game.now.pieces[who], game.now.pieces[loser.who]
    upright = isinstance(beaten, Machine) and beaten.units[0].type == "titan" and not beaten.destroyed
    if margin < RAM_MARGIN or not upright or not _working(game.now, titan, "power-ram"):
        return
    far = yield from roll(f"{beaten.name} is driven back (D6cm)", Dice(), titan.side, who)
    yield Said(f"{titan.name}’s ram drives {beaten.name} back {far}cm", (who, beaten.id))

    def trample(victim: Target, models: int) -> Procedure[None]:
        if not game.now.pieces[victim.who].units[victim.model].is_huge:
            yield from lose_like(game, victim.who, victim.model, models, who)

    building = building_hit_on(game, Hit(titan.side, who, RAM_MODIFIER, shot=False))
    yield from each_caught(game, trample, titan.side, "behind it", last=False, building=building)
    machine = game.now.machine(beaten.id)
    legs = [each.id for each in machine.card.locations if each.leg or each.id.endswith(("-leg", "-foot"))]
    if legs and (yield from passes(f"It topples on {RAM_TOPPLES_ON}+", RAM_TOPPLES_ON, titan.side, who)):
        yield from worst_damage(game, Harm(machine.id, legs[0], titan.side, who))


@action("swing_wrecker", "who")
def swing_wrecker(game: Game, who: str) -> Procedure[None]:
    titan = game.now.pieces[who]
    foes = [each for each in game.now.pieces.values() if each.side != titan.side]
    if not (target := (yield from pick_target(game, "Tap a unit within 5cm", titan.side, foes))):
        return
    yield MarkPlaced(who, SWUNG, titan.number(SWUNG) + 1, until=game.now.turn)
    yield Said(f"{titan.name} swings its wrecker at {game.now.pieces[target.who].name}", (who, target.who))
    if has_template(game.now.pieces[target.who]):
        hit = Hit(titan.side, who, WRECKER_MODIFIER, bypass_shields=True, shot=False, aims=2)
        yield from land_hits(game, hit, target, 1)
    else:
        yield from lose_like(game, target.who, target.model, 1, who)


def _batterers(battle: Battle, piece: Piece) -> dict[str, str]:
    """The rule and name of each working weapon that can batter a building."""
    working = (gun.weapon for gun in armament.guns(battle.content, piece) if gun.works)
    return {rule: weapon.name for weapon in working for rule in weapon.rules if rule in BATTERING}


@action("batter_building", "who")
def batter_building(game: Game, who: str) -> Procedure[None]:
    titan = game.now.pieces[who]
    if not (options := _batterers(game.now, titan)):
        return
    rule = yield from choose("With which weapon?", options, titan.side, who)
    yield Said(f"{titan.name} batters a building with its {options[rule]}", (who,))
    if (yield from building_falls(game, who, BATTERING[rule])):
        yield from bury_occupants(game, who)


@offer()
def _battering_offer(battle: Battle, piece: Piece) -> Iterable[Job]:
    if isinstance(piece, Machine) and _batterers(battle, piece):
        yield job("Batter a building", batter_building, piece.id, who=piece.id)


@offer("wrecker")
def _wrecker_offer(battle: Battle, piece: Piece) -> Iterable[Job]:
    if piece.number(SWUNG) < _working(battle, piece, "wrecker"):
        yield job("Swing the wrecker", swing_wrecker, piece.id, who=piece.id)
