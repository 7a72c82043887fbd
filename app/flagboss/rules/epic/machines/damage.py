"""Damage tables: rolling on them, and carrying out their effects."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from flagboss.content.model.figures import Dice, read_dice
from flagboss.content.model.library import OWN_FIRE_TABLE
from flagboss.content.model.tables import BESIDE, PERILS, REPAIRABLE, Effect, Row, Table
from flagboss.rules.core.events import Said
from flagboss.rules.core.frozen import replace
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, passes, roll_with_d3, stage
from flagboss.rules.core.requests import TableRoll
from flagboss.rules.core.words import many
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.casualties import lose
from flagboss.rules.epic.battle.events import BonusChanged, FiresChanged, LocationWrecked, MarkPlaced
from flagboss.rules.epic.battle.state import Battle, Game, Machine, Piece
from flagboss.rules.epic.machines.kaptins import bind_orders
from flagboss.rules.epic.machines.lasting_damage import collapse, handicap, lift_fire_limits
from flagboss.rules.epic.machines.own_effects import AWAY_FROM_A_LOCATION, OWN_EFFECTS
from flagboss.rules.epic.machines.wounds import add_wounds
from flagboss.rules.epic.registry import Job, Urgency, action, due, job, on_debris, on_wreck

LONGEST_CHAIN = 8
"""The most rolls that one result can lead on to: a player's tables may lead back to themselves."""
REMINDER = Key[int]("remind")
"""With its text: what a damage table leaves for the players to apply."""
SET_ALIGHT_BY = Key[str]("set-alight-by")
IMPERILLED_BY = Key[str]("imperilled-by")
"""With a location: who has the kill if it fails later."""
WORST = 100
"""As a bonus to a damage roll: no roll, and the table's worst result."""
FELT_OUTSIDE = ("explode", "fly-off", "fall", "stagger", "hit-passengers", "unload")
"""The effects that reach other units."""


@dataclass(frozen=True)
class Harm:
    """Where a table's effects land, and whose doing they are."""

    who: str
    location: str
    side: int
    by: str = ""
    depth: int = 0
    """How much of `LONGEST_CHAIN` is used up, or set aside for other rolls."""


@stage
def roll_damage(game: Game, harm: Harm, plus: int = 0) -> Procedure[None]:
    """Roll on a location's table, adding its bonus and the weapon's `plus`."""
    yield from _roll_at_location(game, harm, plus)


def _roll_at_location(game: Game, harm: Harm, plus: int = 0) -> Procedure[None]:
    if plus >= WORST:
        return (yield from worst_damage(game, harm))
    machine = game.now.machine(harm.who)
    location = machine.card.location(harm.location)
    table = game.now.content.tables[location.table]
    yield from roll_on(game, harm, table, f"{location.name} damage", machine.bonus(location.id) + plus)


@stage
def damage_what_is_left(game: Game, harm: Harm, plus: int = 0) -> Procedure[None]:
    """Roll for damage at a location or, if it is destroyed, at whatever is hit in its place."""
    machine = game.now.machine(harm.who)
    if machine.has(harm.location):
        yield from _roll_at_location(game, harm, plus)
    elif behind := machine.behind(harm.location):
        yield from damage_what_is_left(game, replace(harm, location=behind), plus)


@stage
def wound_at(game: Game, harm: Harm, plus: int, critical: int) -> Procedure[None]:
    """An unsaved hit on a creature: one wound, and a roll for damage too if a D6 reaches `critical`."""
    creature = game.now.machine(harm.who)
    if creature.has(harm.location) or creature.behind(harm.location):
        yield from add_wounds(game, harm.who, "1", harm.side, harm.by)
        if (yield from passes(f"Critical hit on {critical}+", critical, harm.side, harm.who)):
            yield from damage_what_is_left(game, harm, plus)


def worst_damage(game: Game, harm: Harm) -> Procedure[None]:
    table = game.now.content.tables[game.now.machine(harm.who).card.location(harm.location).table]
    yield from suffer(game, harm, table, table.rows[-1])


def roll_on(game: Game, harm: Harm, table: Table, title: str, plus: int = 0) -> Procedure[None]:
    """Ask for a roll on a table and apply its row, or the effects that the player reads off their card."""
    dice = Dice(table.roll.count, table.roll.sides, table.roll.plus + plus)
    own = OWN_EFFECTS if harm.location else AWAY_FROM_A_LOCATION
    rolled = yield TableRoll(
        f"{title} ({dice})", dice, side=harm.side, about=harm.who, table=table, own_effects=own
    )
    if table.id == game.now.machine(harm.who).card.fire_table:
        yield from lift_fire_limits(game.now.machine(harm.who))
    if isinstance(rolled, list):
        picked = ", ".join(own[key][0].lower() for key in rolled) or "no effect"
        yield Said(f"{_place(game, harm)}: {picked}", _about(harm))
        yield from take_effects(game, harm, (own[key][1] for key in rolled))
    else:
        yield from suffer(game, harm, table, table.row(rolled + dice.plus))


def suffer(game: Game, harm: Harm, table: Table, row: Row, note: str = "") -> Procedure[None]:
    """Log a table's row and carry out its effects."""
    serious = any(
        effect.do in ("destroy-location", "immobilise", "explode", "fall", "power-off")
        for effect in row.effects
    )
    story = f"{_place(game, harm)}: {row.title}{table.mark('rows')}. {row.text}{note}"
    yield Said(story, _about(harm), "key" if serious else "")
    yield from take_effects(game, harm, row.effects)


def take_effects(game: Game, harm: Harm, effects: Iterable[Effect]) -> Procedure[None]:
    effects = tuple(effects)
    # A row's rolls share what is left of the chain, so a loop that branches is bounded too.
    if (onward := sum(effect.do in ("roll", "roll-at") for effect in effects)) > 1:
        harm = replace(harm, depth=LONGEST_CHAIN - (LONGEST_CHAIN - harm.depth) // onward)
    for effect in effects:
        machine = game.now.machine(harm.who)
        if machine.destroyed:
            return
        if not effect.location:
            yield from _take(game, harm, effect)
        elif elsewhere := _named(machine, harm.location, effect.location):
            yield from _take(game, replace(harm, location=elsewhere), effect)


def _take(game: Game, harm: Harm, effect: Effect) -> Procedure[None]:
    machine = game.now.machine(harm.who)
    match effect.do:
        case "bonus" if harm.location:
            yield BonusChanged(machine.id, harm.location, effect.n)
        case "destroy-location" if harm.location:
            yield from wreck(game, machine.id, harm.location)
        case "fires" if effect.dice:
            yield from roll_how_many_fires(game, harm, effect)
        case "fires":
            yield from _start_fires(harm, effect.n)
        case "fires-out":
            yield from put_out_fires(game, harm)
        case "wounds":
            yield from add_wounds(game, machine.id, effect.dice or str(effect.n), harm.side, harm.by)
        case "roll" | "roll-at" | "roll-each":
            yield from _roll_onward(game, replace(harm, depth=harm.depth + 1), effect)
        case "destroy" | "explode" | "fall":
            yield from lose(game, machine.id, machine.standing, harm.by)
        case _:
            yield from _leave_mark(game, harm, effect)
    if effect.do in FELT_OUTSIDE:
        yield from throw_debris(game, harm, effect)


def _leave_mark(game: Game, harm: Harm, effect: Effect) -> Procedure[None]:
    """Carry out an effect that limits the machine, or binds its orders."""
    machine = game.now.machine(harm.who)
    match effect.do:
        case verb if verb in REPAIRABLE:
            yield from handicap(machine, harm.location, effect, game.now.turn)
            if verb in PERILS and harm.by:
                yield MarkPlaced(machine.id, IMPERILLED_BY.of(harm.location), harm.by)
        case "collapse":
            yield from collapse(game, machine.id, harm.location)
        case "must-charge":
            turn = game.now.turn + 1
            text = f"Must charge in turn {turn}"
            yield MarkPlaced(machine.id, marks.MUST_CHARGE, text=text, until=turn, waiting=True)
        case "run-amok":
            key = marks.AMOK.of(harm.location if effect.location else "")
            yield MarkPlaced(machine.id, key, effect.dice, f"Runs {effect.dice}cm straight ahead")
        case "repeat-order" | "roll-to-change-order":
            yield from bind_orders(game, machine.id, effect)
        case "remind":
            yield _reminder(game.now, machine, effect)


def _reminder(battle: Battle, machine: Machine, effect: Effect) -> MarkPlaced[Any]:
    until = battle.turn + effect.n if effect.n >= 0 else None
    when = f" in turn {until}" if effect.n == 1 else ""
    return MarkPlaced(machine.id, REMINDER.of(effect.text), text=effect.text + when, until=until)


def _named(machine: Machine, here: str, name: str) -> str:
    """The id of the location that an effect names; empty if this machine has none such."""
    if name == BESIDE:
        return machine.card.location(here).beside if here else ""
    return name if any(location.id == name for location in machine.card.locations) else ""


@stage
def roll_how_many_fires(game: Game, harm: Harm, effect: Effect) -> Procedure[None]:
    dice, name = read_dice(effect.dice), game.now.machine(harm.who).name
    rolled = yield from roll_with_d3(f"How many fires? ({dice})", dice, harm.side, harm.who)
    fires = -rolled if effect.n < 0 else rolled
    yield Said(f"{name}: {many(rolled, 'fire')}{' out' if fires < 0 else ''}", _about(harm))
    yield from _start_fires(harm, fires)


def _start_fires(harm: Harm, fires: int) -> Procedure[None]:
    yield FiresChanged(harm.who, fires)
    if fires > 0 and harm.by:
        yield MarkPlaced(harm.who, SET_ALIGHT_BY, harm.by)


@stage
def put_out_fires(game: Game, harm: Harm) -> Procedure[None]:
    yield FiresChanged(harm.who, -game.now.machine(harm.who).fires)


@stage
def set_off(game: Game, harm: Harm) -> Procedure[None]:
    """If a location is still intact, destroy it and roll for its damage, as fire does to a magazine."""
    machine = game.now.machine(harm.who)
    if machine.has(harm.location) and not machine.destroyed:
        yield from wreck(game, harm.who, harm.location)
        yield from _roll_at_location(game, harm)


@stage
def throw_debris(game: Game, harm: Harm, effect: Effect) -> Procedure[None]:
    """Hit whatever a flying weapon, a blast or a fall reaches. A hook does it, since hits lead back here."""
    for hook in on_debris.of():
        yield from hook(game, harm.who, harm.location, effect)


def _roll_onward(game: Game, harm: Harm, effect: Effect) -> Procedure[None]:
    if effect.do == "roll-each":
        # Each location can be set off only once, so each may start a chain of its own.
        for location in game.now.machine(harm.who).card.locations:
            if location.table == effect.table:
                yield from set_off(game, replace(harm, location=location.id, depth=0))
    elif harm.depth > LONGEST_CHAIN:
        yield Said(
            f"A result leads on to {LONGEST_CHAIN} rolls at most, so the chain stops here", _about(harm)
        )
    elif effect.do == "roll-at":
        yield from damage_what_is_left(game, harm, effect.plus)
    elif effect.table == OWN_FIRE_TABLE:
        yield from roll_for_fires(game, replace(harm, location=""))
    else:
        table = game.now.content.tables[effect.table]
        yield from roll_on(game, harm, table, table.name)


def wreck(game: Game, who: str, location: str) -> Procedure[None]:
    """Destroy a location, and the weapon on it."""
    machine = game.now.machine(who)
    if location in machine.wrecked:
        return
    yield LocationWrecked(who, location)
    if option := machine.fitted(location):
        for hook in on_wreck.of(game.now.content.weapons[option.weapon].rules):
            yield from hook(game, who)


@action("fight_fires", "who")
def fight_fires(game: Game, who: str) -> Procedure[None]:
    """Roll once on the Fire Table. If it burns out, whoever last set it alight has the kill."""
    gargant = game.now.machine(who)
    yield from roll_for_fires(game, Harm(who, "", gargant.side, gargant.word(SET_ALIGHT_BY)))


@stage
def roll_for_fires(game: Game, harm: Harm) -> Procedure[None]:
    """If it burns, roll on its Fire Table, +1 for each fire after the first."""
    gargant = game.now.machine(harm.who)
    if gargant.fires and gargant.card.fire_table:
        table = game.now.content.tables[gargant.card.fire_table]
        title = f"Fire Table for {gargant.name}, {many(gargant.fires, 'fire')}"
        yield from roll_on(game, replace(harm, side=gargant.side), table, title, plus=gargant.fires - 1)


@due["end"]()
def _fires_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if isinstance(piece, Machine) and piece.fires and piece.card.fire_table:
        fight = job(f"{piece.name}: fight fires", fight_fires, piece.id, Urgency.CARD, who=piece.id)
        yield replace(fight, comes_first=True)


def _place(game: Game, harm: Harm) -> str:
    machine = game.now.machine(harm.who)
    if not harm.location:
        return machine.name
    return f"{machine.name}’s {machine.card.location(harm.location).name.lower()}"


def _about(harm: Harm) -> tuple[str, ...]:
    return (harm.who, harm.by) if harm.by else (harm.who,)
