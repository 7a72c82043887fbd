"""What a player may want of a volley at a machine. Destroying it meets every goal."""

from collections.abc import Callable
from dataclasses import dataclass

from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.events import FiresChanged, LocationWrecked, MarkPlaced, ModelLost
from flagboss.rules.epic.battle.state import Machine
from flagboss.rules.epic.odds.trials import Until


@dataclass(frozen=True)
class Goal:
    label: str
    means: str
    """Follows "the chance to"."""
    met_by: Callable[[Machine, object], bool]
    """(the machine before the volley, an event)."""
    is_open: Callable[[Machine], bool]
    end_phases: int = 0
    """How long its fires are given to finish it."""

    def until(self, machine: Machine) -> Until:
        return lambda item: (
            getattr(item, "who", "") == machine.id
            and (isinstance(item, ModelLost) or self.met_by(machine, item))
        )


def _catches_fire(machine: Machine, event: object) -> bool:
    return isinstance(event, FiresChanged) and event.by > 0


def _working_weapons(machine: Machine) -> list[str]:
    fitted = (mount.id for mount in machine.card.mounts if machine.fitted(mount.id) and machine.has(mount.id))
    return [mount for mount in fitted if not _lasts(machine, marks.DISABLED.of(mount))]


def _loses_weapon(machine: Machine, event: object) -> bool:
    if isinstance(event, MarkPlaced) and not event.until_fire_roll and event.until is None:
        return event.key.kind == marks.DISABLED and event.key.detail in _working_weapons(machine)
    return isinstance(event, LocationWrecked) and event.location in _working_weapons(machine)


def _halts(machine: Machine, event: object) -> bool:
    if not isinstance(event, MarkPlaced):
        return False
    return event.key == marks.IMMOBILE and not event.until_fire_roll and event.until is None


def _can_be_stopped(machine: Machine) -> bool:
    """A creature stops only when two legs are gone, which the odds cannot follow from one to the other."""
    return not _lasts(machine, marks.IMMOBILE) and not machine.card.wounds


def _lasts(machine: Machine, key: str) -> bool:
    """Whether it has a mark that neither time nor a Fire roll will lift."""
    return any(mark.key == key and not mark.until_fire_roll and mark.until is None for mark in machine.marks)


GOALS = {
    "fire": Goal("Fire", "start a fire", _catches_fire, lambda machine: bool(machine.card.fire_table)),
    "weapon": Goal("Weapon", "knock out a weapon", _loses_weapon, lambda each: bool(_working_weapons(each))),
    "stop": Goal("Stop", "immobilise it for good", _halts, _can_be_stopped),
    "kill": Goal(
        "Kill",
        "have it lost, end phases included",
        lambda machine, event: False,
        lambda machine: True,
        end_phases=2,
    ),
}
