"""What one datacard is printed from."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from flagboss.content.model.datacards import Armour, Datacard, Mount, View
from flagboss.content.model.library import Content
from flagboss.content.model.units import Unit
from flagboss.rules.epic.battle.marks import Mark

if TYPE_CHECKING:
    # A blank card needs none of the battle's rules, and prints sooner without importing them.
    from flagboss.rules.campaign.condition import Condition
    from flagboss.rules.epic.battle.state import Machine
    from flagboss.rules.epic.shooting.armament import Gun


@dataclass(frozen=True)
class ServiceRecord:
    battles: int = 0
    kills: tuple[str, ...] = ()
    """The names of the Titans and war machines that it has destroyed."""
    conditions: "tuple[tuple[str, Condition], ...]" = ()
    """As its campaign has left it, by the name of its army: an army's copy has the same machines."""


@dataclass(frozen=True)
class Subject:
    """Without a `machine`, the card is blank."""

    content: Content
    card: Datacard
    machine: "Machine | None" = None
    guns: "tuple[Gun, ...]" = ()
    points: str = ""
    vp: str = ""
    record: ServiceRecord | None = None
    moment: str = ""
    """The turn and phase, for a card as it stands."""
    turn: int = 0
    remarks: tuple[str, ...] = ()
    """Its order, counters, repair cards and passengers."""
    heat_dice: int = 0
    """How many the kustom field has come to."""
    passengers: int = 0
    written_in: bool = False
    """A blank card has a line to write on for each mount, in place of every weapon to tick."""
    repeats_order: bool = False
    rolls_to_change_order: bool = False

    @property
    def unit(self) -> Unit:
        return self.content.units[self.card.unit]

    @property
    def title(self) -> str:
        name = self.machine.name if self.machine else self.card.name
        return name if name.startswith(self.card.name) else f"{name} ({self.card.name})"

    def short_name(self, mount: Mount) -> str:
        return next((each.short for each in self.card.locations if each.id == mount.id), mount.name)

    def armour_at(self, view: View, row: int, column: int) -> Armour | None:
        """What a square that is not blank shows; None if it has become a miss."""
        if self.machine:
            return self.machine.armour_at(view.id, row, column)
        return view.armour(self.card.location(view.at(row, column)), self.card.save_at(view, row, column))

    def lasting(self, key: str) -> Mark | None:
        """Its mark of that key, unless the next Fire roll will lift it."""
        placed = self.machine.marks if self.machine else ()
        return next((mark for mark in placed if mark.key == key and not mark.until_fire_roll), None)

    def lost(self, model: int) -> bool:
        return bool(self.machine and model in self.machine.lost)
