"""Madboyz roll their orders, and roll on their chart where other Orks would check morale."""

from collections.abc import Iterable
from dataclasses import replace

from flagboss.content.model.figures import Dice
from flagboss.rules.core.actions import stored_name
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, confirm, roll, roll_row
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import conferring
from flagboss.rules.epic.battle.casualties import lose
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.marks import Mark
from flagboss.rules.epic.battle.requests import pick_target, stray
from flagboss.rules.epic.battle.state import Battle, Game, Piece
from flagboss.rules.epic.races.orks.weapons.victims import on_table
from flagboss.rules.epic.races.orks.weirdboy import soak_up
from flagboss.rules.epic.registry import (
    Job,
    Orders,
    action,
    before_firing,
    due,
    job,
    offer,
    on_loss,
    order_rule,
)
from flagboss.rules.epic.shooting import armament
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.blast_templates import barrage_needs, each_caught, hit_on
from flagboss.rules.epic.shooting.buildings import building_hit_on
from flagboss.rules.epic.shooting.firing import gun_of
from flagboss.rules.epic.shooting.hits_and_saves import land_hits
from flagboss.rules.epic.shooting.volleys import direct_fire
from flagboss.rules.epic.turn.morale import instead_of_morale
from flagboss.rules.epic.turn.orders import ORDERS, has_fired, known_order, order_roll, roll_order, show_order

MOOD = Key[str]("mad-mood")
"""The key of the row that was rolled last."""
OWED = Key[int]("mad-rolls-owed")
HIDING = Key[int]("hiding")
TANK_HUNTING = Key[int]("tank-hunting")
EXTRA_SHOT = Key[int]("extra-shot")
DOUBLE_MOVE = Key[int]("double-move")
MINDLESS = frozenset({"robots", "tinbotz"})
MOOD_MARKS = {
    "distracted": (Mark(marks.IDLE, text="Distracted: does nothing"),),
    "play-dead": (
        Mark(marks.IDLE, text="Playing dead: does nothing"),
        Mark(marks.UNTOUCHABLE, text="Cannot be shot or fought"),
    ),
    "cover": (Mark(HIDING, text="Makes for the nearest terrain"),),
    "invulnerable": (Mark(marks.SAVE, 3, "Invulnerable: saves on 3+"),),
    "fury": (
        Mark(DOUBLE_MOVE, text="Fury: double move"),
        Mark(marks.CAF, 8, "CAF +8"),
        Mark(marks.TO_HIT, 2, "Hits on 2+"),
    ),
    "tanks": (
        Mark(TANK_HUNTING, text="Charges the nearest tanks at double move"),
        Mark(marks.SAVE, 3, "Saves on 3+"),
        Mark(marks.CANNOT_FIRE, text="Will not shoot"),
        Mark(marks.DOUBLE_DICE, text="Close combat dice doubled"),
    ),
}
"""What each row leaves on the mob until its next roll."""


@order_rule("madboyz")
def _mad_orders(battle: Battle, piece: Piece) -> Orders:
    if hunting := piece.mark(TANK_HUNTING):
        return Orders((), f"{hunting.text}.", fixed="charge")
    return Orders((), "Its order is rolled once the others are revealed.")


@action("order_hiding_mob", "who")
def order_hiding_mob(game: Game, who: str) -> Procedure[None]:
    mob = game.now.pieces[who]
    if (yield from confirm(f"Can {mob.name} charge enemies in the nearest terrain?", mob.side, who)):
        yield from show_order(game, who, "charge", ", to clear the terrain")
    else:
        yield from roll_order(game, who)


@due["initiative"]("madboyz")
def _order_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if not (piece.mark(marks.ORDER) or known_order(battle, piece)):
        rolled = order_roll(piece)
        yield replace(rolled, action=stored_name(order_hiding_mob)) if piece.mark(HIDING) else rolled


@offer("madboyz")
def _mad_offers(battle: Battle, piece: Piece) -> Iterable[Job]:
    if battle.turn and not battle.phases_on:
        yield from _order_due(battle, piece)
    yield job("Roll on the Mad Boy Chart", go_mad, piece.id, who=piece.id)


def _owe(game: Game, who: str, more: int) -> Procedure[None]:
    """Counted before the roll is asked for, so that a skipped one stays on the mob."""
    if (owed := game.now.pieces[who].number(OWED) + more) > 0:
        yield MarkPlaced(who, OWED, owed, f"Mad Boy rolls owed: {owed}")
    else:
        yield MarkCleared(who, OWED)


@on_loss("madboyz")
def _casualty(game: Game, who: str, model: int, by: str) -> Procedure[None]:
    if not game.now.pieces[who].destroyed:
        yield from _owe(game, who, 1)
        yield from go_mad(game, who)


@action("go_mad", "who")
@instead_of_morale("madboyz")
def go_mad(game: Game, who: str) -> Procedure[None]:
    row, _ = yield from roll_row(game.now.content.tables["mad-boyz"], game.now.pieces[who].side, who)
    yield from _owe(game, who, -1)
    mob = game.now.pieces[who]
    for mark in MOOD_MARKS.get(mob.word(MOOD), ()):
        yield MarkCleared(who, mark.key)
    yield MarkPlaced(who, MOOD, row.key)
    yield Said(f"{mob.name}: {row.title}. {row.text}", (who,), "key")
    for mark in MOOD_MARKS.get(row.key, ()):
        yield MarkPlaced(who, mark.key, mark.value, mark.text)
    match row.key:
        case "flee":
            yield from lose(game, who, mob.standing)
        case "grenades":
            yield from _throw_grenades(game, mob)
        case "squabble":
            text = "Squabbling: does nothing, and neither side fights"
            yield MarkPlaced(who, marks.IDLE, text=text, until=game.now.turn)
            yield MarkPlaced(who, marks.TRUCE, "squabbling, so neither side fights", until=game.now.turn)
        case "dakka":
            yield from _shoot_again(game, game.now.pieces[who])
        case "chant":
            yield from _chant(game, mob)


def _throw_grenades(game: Game, mob: Piece) -> Procedure[None]:
    where = yield from stray("Which way the grenades go", mob.side, mob.id, Dice(plus=5))
    points = yield from roll("Barrage points (D6)", Dice(), mob.side, mob.id)
    needs, source = barrage_needs(game.now, points), game.now.content.tables["barrage"].mark("rows")
    yield Said(f"From a random stand the grenades fly {where}, and hit on {needs}+{source}", (mob.id,))
    hit = Hit(mob.side, mob.id, barrage=True, shot=False)
    strike, building = hit_on(game, hit, needs), building_hit_on(game, hit, needs)
    yield from each_caught(game, strike, mob.side, last=False, building=building)


def _shoot_again(game: Game, mob: Piece) -> Procedure[None]:
    """Let the mob shoot again: at once, unless its own shot is still to come this turn."""
    order = ORDERS.get(known_order(game.now, mob))
    if not has_fired(mob) and game.now.phase != "end" and (order is None or order.fires_in):
        yield MarkPlaced(mob.id, EXTRA_SHOT, text="Fires twice, at the nearest enemy", until=game.now.turn)
        return
    enemies = on_table(game.now, mob.enemy)
    if target := (yield from pick_target(game, "Tap the nearest enemy", mob.side, enemies, "Out of range")):
        for gun in armament.guns(game.now.content, game.now.pieces[mob.id]):
            if gun.shoots and gun.able:
                yield from direct_fire(game, Shot(mob.id, gun.key, len(gun.able)), target)


@before_firing("madboyz")
def _first_of_two(game: Game, shot: Shot) -> Procedure[bool]:
    if game.now.pieces[shot.firer].mark(EXTRA_SHOT) and not gun_of(game.now, shot).ready:
        yield MarkCleared(shot.firer, EXTRA_SHOT)
        yield MarkCleared(shot.firer, marks.FIRED.of(shot.gun))
        yield Said(f"{game.now.pieces[shot.firer].name} has another shot to come", (shot.firer,))
    return True


def _chant(game: Game, mob: Piece) -> Procedure[None]:
    towers = conferring(game.now, mob.side, "weirdboy")
    title = "Tap a Weirdboy within 25cm"
    if tower := (yield from pick_target(game, title, mob.side, towers, "None is", any_model=True)):
        energy = yield from roll("Energy from the chant (4D6)", Dice(4), mob.side, tower.who)
        yield from soak_up(game, tower.who, energy)
        return

    def shock(target: Target, models: int) -> Procedure[None]:
        piece = game.now.pieces[target.who]
        if MINDLESS.intersection(piece.units[target.model].rules):
            yield Said(f"{piece.name} has no mind to harm", (piece.id,))
        else:
            yield from land_hits(game, Hit(mob.side, mob.id, bypass_shields=True, shot=False), target, models)

    yield Said(f"{mob.name} explodes in a psychic shockwave", (mob.id,), "key")
    yield from lose(game, mob.id, game.now.pieces[mob.id].standing)
    yield from each_caught(game, shock, mob.side, "within 25cm", last=False)
