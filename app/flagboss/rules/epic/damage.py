"""Damage tables: rolling on them, and carrying out their effects."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from flagboss.content.figures import Dice
from flagboss.content.library import OWN_FIRE_TABLE
from flagboss.content.tables import REPAIRABLE, Effect, Row, Table
from flagboss.rules.epic import marks
from flagboss.rules.epic.casualties import lose
from flagboss.rules.epic.events import BonusChanged, FiresChanged, LocationWrecked, MarkPlaced, ShieldsChanged
from flagboss.rules.epic.handicaps import handicap
from flagboss.rules.epic.registry import Job, Urgency, action, due, implements, job, on_wreck
from flagboss.rules.epic.state import Battle, Game, Machine, Piece
from flagboss.rules.events import Said
from flagboss.rules.procedures import Procedure, stage
from flagboss.rules.requests import TableRoll
from flagboss.rules.words import many

LONGEST_CHAIN = 8
"""The most rolls that one result can lead on to: a player's tables may lead back to themselves."""
SET_ALIGHT_BY = "set-alight-by"
OWN_EFFECTS = {
    "bonus": ("+1 here", Effect(do="bonus")),
    "fire": ("One fire", Effect(do="fires")),
    "two-fires": ("Two fires", Effect(do="fires", n=2)),
    "fire-out": ("A fire goes out", Effect(do="fires", n=-1)),
    "wrecked": ("Location destroyed", Effect(do="destroy-location")),
    "half-move": ("Half move", Effect(do="half-move")),
    "slowed": ("Move −1cm", Effect(do="slow")),
    "no-charge": ("No charging", Effect(do="no-charge")),
    "half-dice": ("Dice halved", Effect(do="half-dice")),
    "damaged": ("Weapon out of action", Effect(do="disable")),
    "immobilised": ("Immobilised", Effect(do="immobilise")),
    "no-shields": ("Fields lost", Effect(do="lose-shields")),
    "rolled-orders": ("Orders rolled", Effect(do="rolled-orders")),
    "fire-table": ("Roll on the Fire Table", Effect(do="roll", table=OWN_FIRE_TABLE)),
    "destroyed": ("Machine destroyed", Effect(do="destroy")),
}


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
    machine = game.now.machine(harm.who)
    location = machine.card.location(harm.location)
    table = game.now.content.tables[location.table]
    yield from roll_on(game, harm, table, f"{location.name} damage", machine.bonus(location.id) + plus)


def worst_damage(game: Game, harm: Harm) -> Procedure[None]:
    table = game.now.content.tables[game.now.machine(harm.who).card.location(harm.location).table]
    yield from suffer(game, harm, table, table.rows[-1])


def roll_on(game: Game, harm: Harm, table: Table, title: str, plus: int = 0) -> Procedure[None]:
    dice = Dice(table.roll.count, table.roll.sides, table.roll.plus + plus)
    needs_location = ("bonus", "destroy-location", "disable")
    own = {
        key: each for key, each in OWN_EFFECTS.items() if harm.location or each[1].do not in needs_location
    }
    rolled = yield TableRoll(
        f"{title} ({dice})", dice, by=harm.side, about=harm.who, table=table, own_effects=own
    )
    if isinstance(rolled, list):
        picked = ", ".join(own[key][0].lower() for key in rolled) or "no effect"
        yield Said(f"{_place(game, harm)}: {picked}", _about(harm))
        yield from take_effects(game, harm, (own[key][1] for key in rolled))
    else:
        yield from suffer(game, harm, table, table.row(rolled + dice.plus))


def suffer(game: Game, harm: Harm, table: Table, row: Row, note: str = "") -> Procedure[None]:
    serious = any(effect.do in ("destroy-location", "immobilise") for effect in row.effects)
    story = f"{_place(game, harm)}: {row.title}{table.mark('rows')}. {row.text}{note}"
    yield Said(story, _about(harm), "key" if serious else "")
    yield from take_effects(game, harm, row.effects)


def take_effects(game: Game, harm: Harm, effects: Iterable[Effect]) -> Procedure[None]:
    effects = tuple(effects)
    # A row's rolls share what is left of the chain, so a loop that branches is bounded too.
    onward = max(sum(effect.do == "roll" for effect in effects), 1)
    share = replace(harm, depth=LONGEST_CHAIN - (LONGEST_CHAIN - harm.depth) // onward)
    for effect in effects:
        if not game.now.pieces[harm.who].destroyed:
            yield from _take(game, share, effect)


def _take(game: Game, harm: Harm, effect: Effect) -> Procedure[None]:
    machine = game.now.machine(harm.who)
    match effect.do:
        case "bonus" if harm.location:
            yield BonusChanged(machine.id, harm.location, effect.n)
        case "fires":
            yield FiresChanged(machine.id, effect.n)
            if effect.n > 0 and harm.by:
                yield MarkPlaced(machine.id, SET_ALIGHT_BY, harm.by)
        case "destroy-location" if harm.location:
            yield from wreck(game, machine.id, harm.location)
        case "lose-shields":
            yield ShieldsChanged(machine.id, -machine.shields)
            yield from handicap(machine, harm.location, effect)
        case verb if verb in REPAIRABLE:
            yield from handicap(machine, harm.location, effect)
        case "remind":
            until = game.now.turn + effect.n if effect.n >= 0 else None
            when = f" in turn {until}" if effect.n == 1 else ""
            yield MarkPlaced(
                machine.id, marks.of("remind", effect.text), text=effect.text + when, until=until
            )
        case "roll":
            yield from _roll_onward(game, replace(harm, depth=harm.depth + 1), effect.table)
        case "destroy":
            yield from lose(game, machine.id, machine.standing, harm.by)


def _roll_onward(game: Game, harm: Harm, table_id: str) -> Procedure[None]:
    if harm.depth > LONGEST_CHAIN:
        yield Said(
            f"A result leads on to {LONGEST_CHAIN} rolls at most, so the chain stops here", _about(harm)
        )
    elif table_id == OWN_FIRE_TABLE:
        yield from roll_for_fires(game, replace(harm, location=""))
    else:
        table = game.now.content.tables[table_id]
        yield from roll_on(game, harm, table, table.name)


def wreck(game: Game, who: str, location: str) -> Procedure[None]:
    machine = game.now.machine(who)
    if location in machine.wrecked:
        return
    yield LocationWrecked(who, location)
    if option := machine.fitted(location):
        for hook in on_wreck.of(game.now.content.weapons[option.weapon].rules):
            yield from hook(game, who)


@action
@implements("fires")
def fight_fires(game: Game, who: str) -> Procedure[None]:
    """One roll on the Fire Table. If it burns out, whoever last set it alight has the kill."""
    gargant = game.now.machine(who)
    yield from roll_for_fires(game, Harm(who, "", gargant.side, gargant.word(SET_ALIGHT_BY)))


@stage
def roll_for_fires(game: Game, harm: Harm) -> Procedure[None]:
    gargant = game.now.machine(harm.who)
    if gargant.fires and gargant.card.fire_table:
        table = game.now.content.tables[gargant.card.fire_table]
        title = f"Fire Table for {gargant.name}, {many(gargant.fires, 'fire')}"
        yield from roll_on(game, replace(harm, side=gargant.side), table, title, plus=gargant.fires - 1)


@due["end"]()
def _fires_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if isinstance(piece, Machine) and piece.fires and piece.card.fire_table:
        yield job(f"{piece.name}: fight fires", fight_fires, piece.id, Urgency.CARD, who=piece.id)


def _place(game: Game, harm: Harm) -> str:
    machine = game.now.machine(harm.who)
    if not harm.location:
        return machine.name
    return f"{machine.name}’s {machine.card.location(harm.location).name.lower()}"


def _about(harm: Harm) -> tuple[str, ...]:
    return (harm.who, harm.by) if harm.by else (harm.who,)
