"""What a formation or war machine can shoot with, and whether it is ready to."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from typing import TypeVar, cast

from flagboss.content.model.library import Content
from flagboss.content.model.units import Weapon
from flagboss.rules.epic.battle import acting, marks
from flagboss.rules.epic.battle.parts import marked
from flagboss.rules.epic.battle.state import Machine, Piece
from flagboss.rules.epic.transports.aboard import shut_in

T = TypeVar("T")
WRECKED, EMPTY, RELOADING, UNLOADED = "wrecked", "none left", "reloading", "not loaded"
FOUGHT, FIRED, BARRED = "fought this turn", "fired", "cannot fire"
DAMAGED, ABOARD = "damaged", "aboard"
FIRED_AS_ONE = ("pulsa", "hop-splat")
"""The fire modes in which a battery makes one attack a turn, and so cannot split its fire."""


@dataclass(frozen=True)
class Gun:
    """One weapon of a machine, or one weapon of all the like models in a formation."""

    key: str
    weapon: Weapon
    """As fitted: the Gutbuster, not its round."""
    fires_as: Weapon
    model: int
    firers: int
    """How many models fire, unless the player says fewer."""
    place: str = ""
    """The mount, car or kind of model."""
    mount: str = ""
    arc: str = ""
    shots: int = 0
    """For a limited weapon: how many it began with."""
    spent: int = 0
    status: str = ""
    """Empty when ready."""
    able: tuple[int, ...] = ()
    """The models that could fire it: not held, not barred and not shut in a transport."""
    ready: tuple[int, ...] = ()
    """Those of them that have not fired it this turn."""

    @property
    def works(self) -> bool:
        return self.status not in (WRECKED, DAMAGED)

    @property
    def shoots(self) -> bool:
        return self.weapon.fire_mode != "none" or bool(self.weapon.rounds)


def _cached_on_piece(work_out: Callable[[Content, Piece], T]) -> Callable[[Content, Piece], T]:
    """Cache the result on the piece, which never changes. The checklist asks about each on every tap."""

    @wraps(work_out)
    def cached(content: Content, piece: Piece) -> T:
        known = vars(piece).get(work_out.__name__)
        if known is None or known[0] is not content:
            known = vars(piece)[work_out.__name__] = content, work_out(content, piece)
        return cast(T, known[1])

    return cached


@_cached_on_piece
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
            housing = piece.card.housing(weapon_id) if isinstance(piece, Machine) else ""
            found.append(_gun(content, piece, key, content.weapons[weapon_id], places, label, housing))
    return found


def gun(content: Content, piece: Piece, key: str) -> Gun:
    return {each.key: each for each in guns(content, piece)}[key]


@_cached_on_piece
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
    free = set(acting.able(piece)) - marked(piece, marks.CANNOT_FIRE)
    unbarred, inside = [n for n in standing if n in free], shut_in(piece)
    able, fired = tuple(n for n in unbarred if n not in inside), marked(piece, marks.FIRED.of(key))
    ready = tuple(n for n in able if n not in fired)
    loaded, spent = piece.word(marks.LOADED.of(key)), piece.number(marks.SPENT.of(key))
    shots = weapon.shots * len(places)
    reasons = {
        WRECKED: not standing or (isinstance(piece, Machine) and mount in piece.wrecked),
        DAMAGED: mount and piece.mark(marks.DISABLED.of(mount)),
        EMPTY: shots and spent >= shots,
        RELOADING: piece.mark(marks.RELOADING.of(key)),
        UNLOADED: weapon.rounds and not loaded,
        BARRED: not unbarred or piece.mark(marks.NO_FIRING) or piece.mark(marks.POWER_OFF),
        ABOARD: not able,
        FOUGHT: piece.mark(marks.FOUGHT.of(key)),
        FIRED: not ready,
    }
    status = next((reason for reason, holds in reasons.items() if holds), "")
    fires_as = content.weapons[loaded] if loaded else weapon
    model, firers = (standing or places)[0], len(ready or able or unbarred)
    return Gun(key, weapon, fires_as, model, firers, place, mount, arc, shots, spent, status, able, ready)
