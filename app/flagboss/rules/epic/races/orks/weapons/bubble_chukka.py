"""Bubble Chukka counters. The app holds the cup, and neither player sees what it draws."""

from collections.abc import Iterable
from dataclasses import replace

from flagboss.content.model.figures import Dice
from flagboss.rules.core.events import NOBODY, Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, choose, confirm, count, roll
from flagboss.rules.core.requests import Roll
from flagboss.rules.core.words import many
from flagboss.rules.epic.battle.casualties import model_name
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.marks import Mark
from flagboss.rules.epic.battle.parts import one_of
from flagboss.rules.epic.battle.requests import pick_target
from flagboss.rules.epic.battle.state import SET_UP, TABLE, Battle, Game, Machine, Piece
from flagboss.rules.epic.races.orks.weapons.victims import hit_one_model, on_table
from flagboss.rules.epic.races.orks.weirdboy import ENERGY, bolts
from flagboss.rules.epic.registry import FIRE_MODES, Job, Urgency, action, before_firing, due, fire_mode, job
from flagboss.rules.epic.shooting import armament
from flagboss.rules.epic.shooting.armament import Gun
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.firing import fire, firers, gun_of, spend, weapon_of
from flagboss.rules.epic.shooting.hits_and_saves import has_template, land_hits
from flagboss.rules.epic.shooting.volleys import artillery
from flagboss.rules.epic.turn.orders import ORDERS, known_order

CUP, DRAWN = 4, 2
"""One counter in the cup is a hit."""
BUBBLE = Key[int | str]("bubble")
"""With a Chukka's id and a number: a counter. The value is the model's place, or a Titan's gun key."""
TRAPPED = Key[int | str]("trapped")
"""A counter that was turned up as a hit, keyed and valued as it was."""
LIVE = Key[int]("live")
"""On the table, with a counter's key: that one is the hit."""


def _sticks_to(battle: Battle, side: int) -> list[Piece]:
    return [p for p in on_table(battle, side) if any(not p.units[n].is_troops for n in p.standing)]


@fire_mode("bubble-chukka")
def chuck_bubbles(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    chukka = game.now.pieces[shot.firer]
    first: Target | None = target
    for _ in range(firers(game.now, shot)):
        # The place of the hit in the shuffled cup; only the first two are drawn.
        live = yield Roll("Draw two counters", Dice(1, CUP), side=chukka.side, secret=True)
        placed = 0
        while placed < DRAWN:
            title = f"Tap a target for {many(DRAWN - placed, 'counter')}"
            among = _sticks_to(game.now, chukka.enemy)
            if not (aimed := first or (yield from pick_target(game, title, chukka.side, among))):
                break
            first = None
            placed += yield from _place(game, chukka, aimed, DRAWN - placed, live - placed)


def _place(game: Game, chukka: Piece, target: Target, left: int, live: int) -> Procedure[int]:
    """How many counters it takes. The `live`th of those left is the hit."""
    piece = game.now.pieces[target.who]
    if piece.units[target.model].is_troops:
        yield Said(f"Bubbles will not stick to {model_name(piece, target.model)}", (piece.id,))
        return 0
    spot: int | str = target.model
    label = one_of(piece, target.model)
    if has_template(piece):
        arms = {each.key: f"{each.place} {each.weapon.name}".strip() for each in _arms(game.now, piece)}
        if not arms:
            yield Said(f"{piece.name} has no weapon left to bubble", (piece.id,))
            return 0
        spot = yield from choose(f"Which weapon of {piece.name}?", arms, chukka.side, piece.id)
        label = f"{arms[spot]}: "
    number = yield from count(f"How many counters on {piece.name}?", left, chukka.side, piece.id, least=1)
    for nth in range(1, number + 1):
        key = _unused_key(game.now, chukka)
        yield MarkPlaced(piece.id, key, spot, f"{label}Bubble counter", game.now.turn)
        # Placed for a miss too, so that the marks give nothing away by their number.
        yield MarkPlaced(TABLE, LIVE.of(key), int(nth == live), until=game.now.turn, seen_by=NOBODY)
    counters = many(number, "counter")
    yield Said(f"{chukka.name} puts {counters} face down on {piece.name}", (chukka.id, piece.id))
    return number


def _arms(battle: Battle, titan: Piece) -> list[Gun]:
    return [
        gun for gun in armament.guns(battle.content, titan) if gun.shoots and gun.status != armament.WRECKED
    ]


def _unused_key(battle: Battle, chukka: Piece) -> Key[int | str]:
    return BUBBLE.of(chukka.id, len(battle.marks_of(LIVE)))


def _on_gun(piece: Piece, gun: Gun, kind: Key[int | str]) -> list[Mark]:
    spots = (gun.key, *piece.standing_like(gun.model))
    return [mark for mark in piece.marks_of(kind) if mark.value in spots]


@before_firing()
def _turn_counters_over(game: Game, shot: Shot) -> Procedure[bool]:
    piece, gun = game.now.pieces[shot.firer], gun_of(game.now, shot)
    if not _on_gun(piece, gun, BUBBLE) and not _on_gun(piece, gun, TRAPPED):
        return True
    question = "Is the one with the bubble counter among those firing?"
    if 0 < shot.firers < len(gun.able) and not (yield from confirm(question, piece.side, piece.id)):
        return True
    for counter in _on_gun(piece, gun, BUBBLE):
        yield MarkCleared(piece.id, counter.key)
        if game.now.number(LIVE.of(counter.key)):
            text = counter.text.replace("Bubble counter", "Trapped in a bubble")
            yield MarkPlaced(piece.id, TRAPPED.of(counter.key.detail), counter.value, text, game.now.turn)
            yield Said(f"The counter is a hit: {piece.name} fires inside a bubble", (piece.id,), "key")
        else:
            yield Said(f"The counter on {piece.name} is a miss", (piece.id,))
    trapped = _on_gun(game.now.pieces[piece.id], gun, TRAPPED)[: firers(game.now, shot)]
    if not trapped:
        return True
    free = firers(game.now, shot) - len(trapped)
    for bubble in trapped:
        yield from _rebound(game, shot, bubble)
    if free and not game.now.pieces[piece.id].destroyed:
        yield from _fire_the_rest(game, replace(shot, firers=free))
    return False


def _fire_the_rest(game: Game, shot: Shot) -> Procedure[None]:
    """Fire the models that are not in the bubble, which may aim afresh."""
    piece, weapon = game.now.pieces[shot.firer], weapon_of(game.now, shot)
    title = f"Tap the target of the other {many(shot.firers, 'model')}"
    if target := (yield from pick_target(game, title, piece.side, on_table(game.now, piece.enemy))):
        yield from FIRE_MODES[weapon.fire_mode](game, shot, target)


def _rebound(game: Game, shot: Shot, bubble: Mark) -> Procedure[None]:
    piece, gun, weapon = game.now.pieces[shot.firer], gun_of(game.now, shot), weapon_of(game.now, shot)
    if weapon.fire_mode == "weirdboy":
        weapon = bolts(game.now, piece.number(ENERGY)) or weapon
    if weapon.shots:
        yield from spend(game, shot)
    if weapon.fire_mode in ("deluxe-kannon", "speedsta-kannon"):
        hits = yield from artillery(game, shot, "attack dice")
    elif weapon.attack_dice and weapon.fire_mode in ("direct", "cluster-buster"):
        hits = yield from roll(
            f"Attack dice ({weapon.attack_dice})", weapon.attack_dice, piece.side, piece.id
        )
    else:
        hits = 1
    yield Said(f"{weapon.name} rebounds on {piece.name} for {many(hits, 'hit')}", (piece.id,))
    chukka, _ = bubble.key.details()
    hit = Hit(piece.enemy, chukka, weapon.save_modifier, weapon.damage_bonus, bypass_shields=True, shot=False)
    if isinstance(piece, Machine):
        yield from land_hits(game, hit, _square_of(piece, gun), hits)
    else:
        yield from hit_one_model(game, hit, Target(piece.id, int(bubble.value)), hits)


def _square_of(machine: Machine, gun: Gun) -> Target:
    """The player is asked for the square of a weapon that no template shows."""
    squares = (
        Target(machine.id, gun.model, view.id, row, column)
        for view in machine.card.views
        for row, line in enumerate(view.grid)
        for column, location in enumerate(line)
        if location == gun.mount
    )
    return next(squares, Target(machine.id, gun.model))


@action("blow_bubbles", "who", "gun")
def blow_bubbles(game: Game, who: str, gun: str) -> Procedure[None]:
    chukka = game.now.pieces[who]
    title, among = "Tap a vehicle or Titan within 50cm", _sticks_to(game.now, chukka.enemy)
    if target := (yield from pick_target(game, title, chukka.side, among)):
        yield from fire(game, Shot(who, gun), target)


@due["first-fire"]("bubble-chukka")
def _bubbles_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    order = ORDERS.get(known_order(battle, piece))
    if (order and not order.fires_in) or not _sticks_to(battle, piece.enemy):
        return
    for gun in armament.guns(battle.content, piece):
        if gun.weapon.fire_mode == "bubble-chukka" and not gun.status:
            title, hint = f"{piece.name}: place its counters", "Before anything else fires."
            yield job(title, blow_bubbles, piece.id, hint=hint, who=piece.id, gun=gun.key)


@due[SET_UP]("bubble-chukka")
def _counters_note(battle: Battle, piece: Piece) -> Iterable[Job]:
    hint = "The app shuffles one hit and three misses each turn, and keeps them secret."
    yield Job(f"{piece.name}: no counters needed", who=piece.id, hint=hint, urgency=Urgency.NOTE)
