"""What a formation or war machine can shoot with, and whether it is ready to."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from typing import TypeVar, cast

from flagboss.content.library import Content
from flagboss.content.units import Weapon
from flagboss.rules.epic import marks
from flagboss.rules.epic.state import Machine, Piece

T = TypeVar("T")
WRECKED, EMPTY, RELOADING, UNLOADED = "wrecked", "none left", "reloading", "not loaded"
FOUGHT, FIRED, BARRED = "fought this turn", "fired", "cannot fire"
DAMAGED = "damaged"


@dataclass(frozen=True)
class Gun:
    """One weapon of a machine, or one weapon of all the like models in a formation."""

    key: str
    weapon: Weapon
    """As fitted: the Gutbuster, not its round."""
    fires_as: Weapon
    model: int
    firers: int
    place: str = ""
    """The mount, car or kind of model."""
    mount: str = ""
    arc: str = ""
    shots: int = 0
    """For a limited weapon: how many it began with."""
    spent: int = 0
    status: str = ""
    """Empty when ready."""

    @property
    def shoots(self) -> bool:
        return self.weapon.way != "none" or bool(self.weapon.rounds)


def _kept_with_piece(work_out: Callable[[Content, Piece], T]) -> Callable[[Content, Piece], T]:
    """A piece never changes, and the checklist asks about every one on every tap."""

    @wraps(work_out)
    def kept(content: Content, piece: Piece) -> T:
        known = vars(piece).get(work_out.__name__)
        if known is None or known[0] is not content:
            known = vars(piece)[work_out.__name__] = content, work_out(content, piece)
        return cast(T, known[1])

    return kept


@_kept_with_piece
def guns(content: Content, piece: Piece) -> list[Gun]:
    found = list(_mounted(content, piece)) if isinstance(piece, Machine) else []
    batteries = (
        [(n,) for n in range(len(piece.units))] if isinstance(piece, Machine) else piece.kinds.values()
    )
    for places in batteries:
        unit = piece.units[places[0]]
        label = unit.name if len(batteries) > 1 else ""
        for weapon_id in unit.weapons:
            key = f"{places[0] if isinstance(piece, Machine) else unit.id}/{weapon_id}"
            found.append(_gun(content, piece, key, content.weapons[weapon_id], places, label))
    return found


def gun(content: Content, piece: Piece, key: str) -> Gun:
    return {each.key: each for each in guns(content, piece)}[key]


@_kept_with_piece
def working_rules(content: Content, piece: Piece) -> frozenset[str]:
    """Its own special rules, with those of the weapons that it still has."""
    weapons = [
        weapon
        for places in piece.kinds.values()
        if not piece.lost.issuperset(places)
        for weapon in piece.units[places[0]].weapons
    ]
    if isinstance(piece, Machine) and not piece.destroyed:
        options = (piece.fitted(mount.id) for mount in piece.card.mounts if mount.id not in piece.wrecked)
        weapons += [weapon for each in options if each for weapon in (each.weapon, each.carries) if weapon]
    return piece.rules.union(*(content.weapons[weapon].rules for weapon in weapons))


def _mounted(content: Content, machine: Machine) -> Iterator[Gun]:
    for mount in machine.card.mounts:
        if option := machine.fitted(mount.id):
            for key, weapon in ((mount.id, option.weapon), (f"{mount.id}/top", option.carries)):
                if weapon:
                    yield _gun(
                        content, machine, key, content.weapons[weapon], (0,), mount.name, mount.id, mount.arc
                    )


def _gun(
    content: Content,
    piece: Piece,
    key: str,
    weapon: Weapon,
    places: tuple[int, ...],
    place: str,
    mount: str = "",
    arc: str = "",
) -> Gun:
    standing = [each for each in places if each not in piece.lost]
    able = sum(not (piece.is_idle(n) or piece.mark(marks.of(marks.CANNOT_FIRE, n))) for n in standing)
    loaded, spent = piece.word(marks.of(marks.LOADED, key)), piece.number(marks.of(marks.SPENT, key))
    shots = weapon.shots * len(places)
    reasons = {
        WRECKED: not standing or (isinstance(piece, Machine) and mount in piece.wrecked),
        DAMAGED: mount and piece.mark(marks.of(marks.DISABLED, mount)),
        EMPTY: shots and spent >= shots,
        RELOADING: piece.mark(marks.of(marks.RELOADING, key)),
        UNLOADED: weapon.rounds and not loaded,
        BARRED: not able or piece.mark(marks.CANNOT_FIRE),
        FOUGHT: piece.mark(marks.of(marks.FOUGHT, key)),
        FIRED: piece.mark(marks.of(marks.FIRED, key)),
    }
    status = next((reason for reason, holds in reasons.items() if holds), "")
    fires_as = content.weapons[loaded] if loaded else weapon
    return Gun(key, weapon, fires_as, (standing or places)[0], able, place, mount, arc, shots, spent, status)
