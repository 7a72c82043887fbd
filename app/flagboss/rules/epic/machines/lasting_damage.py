"""Damage that limits a machine: for good, until it is repaired, or until the next roll on its Fire Table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from flagboss.content.model.figures import signed
from flagboss.content.model.tables import Effect
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, passes
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced, ShieldsChanged
from flagboss.rules.epic.battle.state import Battle, Game, Machine, Piece
from flagboss.rules.epic.registry import Job, Urgency, action, due, job

LASTING = {
    "half-move": (marks.HALF_MOVE, "Half move"),
    "no-charge": (marks.NO_CHARGE, "No charging"),
    "immobilise": (marks.IMMOBILE, "Immobilised"),
    "rolled-orders": (marks.ROLLED_ORDERS, "Orders are rolled"),
}
REPAIR = Key[int]("repair")
"""With a location and the key of a handicap that it caused: the roll that mends it."""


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


def handicap(machine: Machine, location: str, effect: Effect) -> Procedure[None]:
    """Place an effect's mark. Of two like limits the longer lasting stands, whichever comes first."""
    if effect.do == "lose-shields":
        yield ShieldsChanged(machine.id, -machine.shields)
    if not (counter := _counter(machine, location, effect)):
        return
    key, value, text = counter
    old = machine.mark(key)
    mendable = [each for each in repairs(machine) if each.handicap == key]
    if effect.until_fire_roll:
        if not old or old.until_fire_roll:
            yield MarkPlaced(machine.id, key, value, f"{text} until the next Fire roll", until_fire_roll=True)
    elif not effect.repair:
        for each in mendable:
            yield MarkCleared(machine.id, each.key)
        yield MarkPlaced(machine.id, key, value, text)
    elif mendable or not old or old.until_fire_roll:
        yield MarkPlaced(machine.id, key, value, f"{text or 'No shields'} until repaired")
        yield MarkPlaced(machine.id, Repair(location, key, effect.repair).key, effect.repair)


def lift_fire_limits(machine: Machine) -> Procedure[None]:
    """Clear the limits that last only until a roll on the Fire Table."""
    for mark in machine.marks:
        if mark.until_fire_roll:
            yield MarkCleared(machine.id, mark.key)


def to_hit_modifier(piece: Piece) -> int:
    """What damage and smoke add to its rolls to hit."""
    return sum(int(mark.value) for mark in piece.marks_of(marks.TO_HIT_MODIFIER))


def _counter(machine: Machine, location: str, effect: Effect) -> tuple[Key[Any], int, str] | None:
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
        case "lose-shields":
            return marks.NO_SHIELDS, 1, ""
    key, text = LASTING[effect.do]
    return key, 1, text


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
    yield Said(f"{machine.name} repairs {what}", (who,))


def _part(machine: Machine, location: str) -> str:
    return f"its {machine.card.location(location).name.lower() if location else 'damage'}"


@due["end"]()
def _damage_repairs_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if not isinstance(piece, Machine):
        return
    for location in dict.fromkeys(each.location for each in repairs(piece)):
        if location not in piece.wrecked:
            title = f"{piece.name}: repair {_part(piece, location)}"
            yield job(title, repair_damage, piece.id, Urgency.CARD, who=piece.id, location=location)
