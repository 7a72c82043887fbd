"""Titans' guns that fire in ways of their own, or that cost the Titan something."""

from collections.abc import Iterable
from dataclasses import replace

from flagboss.content.model.figures import Dice
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, choose, count, roll
from flagboss.rules.core.words import many
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.battle.requests import stray
from flagboss.rules.epic.battle.state import Battle, Game, Machine
from flagboss.rules.epic.machines.damage import Harm, roll_damage
from flagboss.rules.epic.registry import after_shooting, fire_mode, on_start, to_hit
from flagboss.rules.epic.shooting import armament
from flagboss.rules.epic.shooting.attack import Shot, Target
from flagboss.rules.epic.shooting.barrages import lay_barrage, shelling
from flagboss.rules.epic.shooting.blast_templates import barrage_needs, each_caught
from flagboss.rules.epic.shooting.firing import gun_of, hit_of, spend, weapon_of
from flagboss.rules.epic.shooting.hits_and_saves import land_hits
from flagboss.rules.epic.shooting.volleys import attack_dice, roll_to_hit, volley
from flagboss.rules.epic.turn.orders import known_order

EMPTIED = Key[int]("emptied")
"""With a gun's key: the dice that it lacked when last turn ended."""
SPLATTER_POINTS = 4
MOST_SPREAD = 3


@fire_mode("charged")
def charged(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    """It regains one die a turn, or two on first fire, and need not fire all that it holds."""
    firer, key = game.now.pieces[shot.firer], EMPTIED.of(shot.gun)
    full = yield from attack_dice(game, shot, "Attack dice", 1)
    lacking = max(firer.number(key) - (2 if known_order(game.now, firer) == "first-fire" else 1), 0)
    options = {str(dice): many(dice, "die", "dice") for dice in range(max(full - lacking, 1), 0, -1)}
    dice = int((yield from choose("How much plasma?", options, firer.side, firer.id)))
    yield MarkPlaced(firer.id, key, lacking + dice, until=game.now.turn + 1, waiting=True)
    yield from volley(game, shot, target, dice)


@fire_mode("spread")
def spread(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    """Its barrage points are shared among its templates."""
    side = game.now.pieces[shot.firer].side
    points = yield from attack_dice(game, shot, "Barrage points", 1)
    number = yield from count("How many templates?", MOST_SPREAD, side, shot.firer, least=1)
    for nth in range(1, number + 1):
        yield from lay_barrage(game, shot, target if nth == 1 else None, points // number, last=nth == number)


@fire_mode("carpet", aimed=False)
def carpet(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    """One template that always scatters, and D6 more that touch it."""
    side = game.now.pieces[shot.firer].side
    yield from spend(game, shot)
    landing = yield from stray("Where the first template lands", side, shot.firer)
    number = 1 + (yield from roll("How many more templates? (D6)", Dice(), side, shot.firer))
    yield Said(f"The missiles land {landing}, under {many(number, 'template')}", (shot.firer,))
    points = yield from attack_dice(game, shot, "Barrage points", 1)
    strike = shelling(game, shot, barrage_needs(game.now, points))
    yield from each_caught(game, strike, side, "under the templates")


@fire_mode("mind-blast")
def mind_blast(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    """No shield or armour helps, and a machine with a template is hit where its crew are."""
    hit = replace(hit_of(game.now, shot), bypass_shields=True, bypass_saves=True, psychic=True)

    def strike(victim: Target, models: int) -> Procedure[None]:
        needs = weapon_of(game.now, shot).needs or 1
        hits = yield from roll_to_hit(game, shot, victim, models, needs, template=True)
        piece = game.now.pieces[victim.who]
        places = piece.card.locations if isinstance(piece, Machine) else ()
        crew = next((each.id for each in places if each.id in ("head", "bridge")), "")
        if not crew:
            yield from land_hits(game, hit, victim, hits)
        elif hits:
            yield from roll_damage(game, Harm(piece.id, crew, hit.side, hit.by))

    yield from each_caught(game, strike, hit.side, first=target)


@after_shooting("splatter")
def _splatter(game: Game, shot: Shot, target: Target, hits: int) -> Procedure[None]:
    if not hits:
        return
    hit = replace(hit_of(game.now, shot), save_mod=0, template=True)

    def strike(victim: Target, models: int) -> Procedure[None]:
        needs = barrage_needs(game.now, SPLATTER_POINTS)
        splashed = yield from roll_to_hit(game, shot, victim, models, needs, template=True)
        yield from land_hits(game, hit, victim, splashed)

    yield from each_caught(game, strike, hit.side, "splattered")


@after_shooting("drains-guns")
def _drain_guns(game: Game, shot: Shot, target: Target, hits: int) -> Procedure[None]:
    if not game.now.pieces[shot.firer].mark(marks.NO_FIRING):
        text = f"{gun_of(game.now, shot).weapon.name} fired: no other shots"
        yield MarkPlaced(shot.firer, marks.NO_FIRING, text=text, until=game.now.turn)


@after_shooting("drains-legs")
def _drain_legs(game: Game, shot: Shot, target: Target, hits: int) -> Procedure[None]:
    turn = game.now.turn + 1
    yield MarkPlaced(shot.firer, marks.DRAINED, text=f"Cannot move in turn {turn}", until=turn, waiting=True)


@to_hit("fire-control")
def _fire_control(battle: Battle, shot: Shot, target: Target, template: bool) -> Iterable[tuple[int, str]]:
    fitted = armament.guns(battle.content, battle.pieces[shot.firer])
    if any("fire-control" in gun.weapon.rules and gun.works for gun in fitted):
        yield 1, "fire control"


@on_start()
def _top_heavy(game: Game, who: str) -> Procedure[None]:
    if "top-heavy" in armament.working_rules(game.now.content, game.now.pieces[who]):
        yield MarkPlaced(who, marks.HALF_MOVE, text="Half move")
        yield Said(f"{game.now.pieces[who].name} is top-heavy, and moves at half rate", (who,))
