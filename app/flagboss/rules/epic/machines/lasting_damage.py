"""Damage that limits a machine: for good, until it is repaired, or until the next roll on its Fire Table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from flagboss.content.model.figures import signed
from flagboss.content.model.tables import Effect
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, passes
from flagboss.rules.core.words import many
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced, ShieldsChanged
from flagboss.rules.epic.battle.state import Battle, Game, Machine, Piece
from flagboss.rules.epic.registry import Job, Urgency, action, due, job

HANDICAPS = {
    "half-move": (marks.HALF_MOVE, "Half move"),
    "no-charge": (marks.NO_CHARGE, "No charging"),
    "immobilise": (marks.IMMOBILE, "Immobilised"),
    "rolled-orders": (marks.ROLLED_ORDERS, "Orders are rolled"),
    "half-caf": (marks.HALF_CAF, "Half CAF"),
    "no-firing": (marks.NO_FIRING, "Cannot fire"),
    "no-rough-ground": (marks.NO_ROUGH_GROUND, "No difficult ground"),
    "power-off": (marks.POWER_OFF, "No power"),
}
"""The effects that are simply on or off, each with its mark and the mark's text."""
REPAIR = Key[int]("repair")
"""With a location and the key of a handicap that it caused: the roll that mends it."""
RESTARTING = Key[int]("restarting")
"""Its power came back this turn, too late for other repairs."""
PERIL_TEXTS = {"worsen": "about to blow", "strain": "may snap", "give-way": "may give way"}


@dataclass(frozen=True)
class Repair:
    location: str
    handicap: Key[Any]
    needs: int

    @property
    def key(self) -> Key[int]:
        return REPAIR.of(self.location, self.handicap)


def repairs(machine: Piece) -> Iterator[Repair]:
    """Those still to be made."""
    for mark in machine.marks_of(REPAIR):
        location, handicap = mark.key.details()
        if machine.mark(Key(handicap)):
            yield Repair(location, Key(handicap), int(mark.value))


def handicap(machine: Machine, location: str, effect: Effect, turn: int) -> Procedure[None]:
    """Place an effect's mark. Of two like limits the longer lasting stands, whichever comes first."""
    if effect.do in ("lose-shields", "power-off"):
        yield ShieldsChanged(machine.id, -machine.shields)
    if not (counter := _counter(machine, location, effect)):
        return
    key, value, text = counter
    old = machine.mark(key)
    mendable = [each for each in repairs(machine) if each.handicap == key]
    if effect.until_fire_roll:
        if not old or old.until_fire_roll:
            yield MarkPlaced(machine.id, key, value, f"{text} until the next Fire roll", until_fire_roll=True)
    elif effect.turns:
        last = turn + effect.turns - 1
        if not old or (old.until is not None and old.until < last):
            yield MarkPlaced(machine.id, key, value, f"{text} until turn {last} ends", last)
    elif not effect.repair:
        for each in mendable:
            yield MarkCleared(machine.id, each.key)
        yield MarkPlaced(machine.id, key, value, text)
    elif mendable or not old or old.until_fire_roll or old.until is not None:
        yield MarkPlaced(machine.id, key, value, f"{text or 'No shields'} until repaired")
        yield MarkPlaced(machine.id, Repair(location, key, effect.repair).key, effect.repair)


def collapse(game: Game, who: str, location: str) -> Procedure[None]:
    """Once two locations like this one are destroyed, it cannot move or turn and has half its CAF."""
    machine = game.now.machine(who)
    table = machine.card.location(location).table if location else ""
    if sum(machine.card.location(each).table == table for each in machine.wrecked) >= 2:
        yield Said(f"{machine.name} can no longer stand", (who,), "key")
        for effect in (Effect(do="no-turning"), Effect(do="half-caf")):
            yield from handicap(game.now.machine(who), location, effect, game.now.turn)


def lift_fire_limits(machine: Machine) -> Procedure[None]:
    """Clear the limits that last only until a roll on the Fire Table."""
    for mark in machine.marks:
        if mark.until_fire_roll:
            yield MarkCleared(machine.id, mark.key)


def to_hit_modifier(piece: Piece) -> int:
    """What damage and smoke add to its rolls to hit."""
    return sum(int(mark.value) for mark in piece.marks_of(marks.TO_HIT_MODIFIER))


def _counter(machine: Machine, location: str, effect: Effect) -> tuple[Key[Any], int | str, str] | None:
    """The key, value and text of its mark; None if there is nothing here for it to harm."""
    name = machine.card.location(location).name if location else ""
    match effect.do:
        case "slow":
            key = marks.SLOWED.of(location) if effect.repair else marks.SLOWED
            lost = machine.number(key) + effect.n
            return key, lost, f"Move −{lost}cm"
        case "half-dice" if machine.fitted(location):
            return marks.HALF_DICE.of(location), 1, f"{name}: half dice"
        case "half-dice":
            return marks.HALF_DICE, 1, "All weapons: half dice"
        case "to-hit":
            cause = (
                "fire" if effect.until_fire_roll else f"repairable {location}" if effect.repair else "damage"
            )
            key = marks.TO_HIT_MODIFIER.of(cause)
            modifier = machine.number(key) + effect.n
            return key, modifier, f"{signed(modifier)} to hit"
        case "immobilise" | "turn-only" | "no-turning":
            return _halt(machine, location, effect)
        case "disable" if effect.location and not (machine.fitted(location) and machine.has(location)):
            return None
        case "disable":
            return (marks.DISABLED.of(location), 1, f"{name}: out of action") if location else None
        case "roll-for-orders":
            return marks.ORDERS_ON, effect.n, f"{effect.n}+ to take an order"
        case "worsen" | "strain" | "give-way" | "bleed" | "fewer-dice":
            return _at_location(machine, location, effect) if location else None
        case "lose-shields":
            return marks.NO_SHIELDS, 1, ""
    key, text = HANDICAPS[effect.do]
    return key, 1, text


def _at_location(machine: Machine, location: str, effect: Effect) -> tuple[Key[Any], int | str, str]:
    """As `_counter`, for the effects that mean nothing away from a location."""
    name = machine.card.location(location).name
    if effect.do == "bleed":
        return marks.BLEEDING.of(location), effect.dice, f"Bleeds {effect.dice} a turn"
    if effect.do == "fewer-dice":
        key = marks.FEWER_DICE.of(location)
        lost = machine.number(key) + effect.n
        return key, lost, f"{name} guns: {many(lost, 'die', 'dice')} fewer"
    return marks.PERIL.of(location, effect.do), effect.n, f"{name} {PERIL_TEXTS[effect.do]}"


def _halt(machine: Machine, location: str, effect: Effect) -> tuple[Key[int], int, str]:
    """A machine turns on the spot only while it has another foot to turn on."""
    table = machine.card.location(location).table if location else ""
    feet = [each.id for each in machine.card.locations if each.table == table]
    footless = effect.do == "turn-only" and len(feet) > 1 and machine.wrecked.issuperset(feet)
    if effect.do == "no-turning" or footless or machine.number(marks.IMMOBILE) == marks.CANNOT_TURN:
        return marks.IMMOBILE, marks.CANNOT_TURN, "Cannot move or turn"
    if effect.do == "turn-only":
        return marks.IMMOBILE, 1, "Can only turn on the spot"
    return marks.IMMOBILE, 1, "Cannot move" if effect.until_fire_roll else "Immobilised"


def after_damage(game: Game, who: str, mount: str, dice: int) -> Procedure[int]:
    """Halve a damaged weapon's attack dice or barrage points, rounding up."""
    piece = game.now.pieces[who]
    if lost := piece.number(marks.FEWER_DICE.of(mount)):
        yield Said(f"Damage takes {min(lost, dice)} off {piece.name}’s {dice}", (who,))
        dice = max(dice - lost, 0)
    if not (piece.mark(marks.HALF_DICE) or piece.mark(marks.HALF_DICE.of(mount))):
        return dice
    halved = (dice + 1) // 2
    yield Said(f"Damage halves {piece.name}’s {dice} to {halved}", (who,))
    return halved


@action("repair_damage", "who", "location")
def repair_damage(game: Game, who: str, location: str) -> Procedure[None]:
    """One roll mends all that can be mended at a location, on the hardest of its scores."""
    machine = game.now.machine(who)
    jobs = [each for each in repairs(machine) if each.location == location]
    if not jobs:
        return
    needs, what = max(each.needs for each in jobs), _part(machine, location)
    if not (yield from passes(f"{machine.name}: repair {what} on {needs}+", needs, machine.side, who)):
        yield Said(f"{machine.name} fails to repair {what}", (who,))
        return
    for each in jobs:
        yield MarkCleared(who, each.key)
        if all(other.handicap != each.handicap for other in repairs(game.now.machine(who))):
            yield MarkCleared(who, each.handicap)
    if any(each.handicap == marks.POWER_OFF for each in jobs):
        yield MarkPlaced(who, RESTARTING, until=game.now.turn)
    yield Said(f"{machine.name} repairs {what}", (who,))


def has_power(piece: Piece) -> bool:
    """Without it, nothing is repaired but whatever took the power away."""
    return not (piece.mark(marks.POWER_OFF) or piece.mark(RESTARTING))


def _part(machine: Machine, location: str) -> str:
    return f"its {machine.card.location(location).name.lower() if location else 'damage'}"


@due["end"]()
def _damage_repairs_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if not isinstance(piece, Machine):
        return
    possible = (each for each in repairs(piece) if has_power(piece) or each.handicap == marks.POWER_OFF)
    for location in dict.fromkeys(each.location for each in possible):
        # A location that is about to blow has its repair rolled with that peril.
        if location not in piece.wrecked and not piece.mark(marks.PERIL.of(location, "worsen")):
            title = f"{piece.name}: repair {_part(piece, location)}"
            yield job(title, repair_damage, piece.id, Urgency.CARD, who=piece.id, location=location)
