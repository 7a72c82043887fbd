"""All that a damage roll can read of a machine, packed into one whole number for speed.

There is one slot for the fires, and one for each location: its bonus, or that it is gone.
"""

from dataclasses import dataclass, replace

from flagboss.content.tables import Table
from flagboss.rules.epic.events import BonusChanged, FiresChanged, LocationWrecked
from flagboss.rules.epic.state import Battle, Machine

Hurt = int
Change = FiresChanged | BonusChanged | LocationWrecked
FIRES = ""
"""In place of a location's id: the slot for the fires."""
UNBOUNDED = 2**24 - 2


@dataclass(frozen=True)
class Slot:
    shift: int
    most: int
    """Any more would change nothing, so it counts as this."""
    samples: range
    """Values that between them reach every row of its table."""

    @property
    def gone(self) -> int:
        """All its bits, with a top one that no other value has."""
        return (2 << self.most.bit_length()) - 1

    @property
    def mask(self) -> int:
        return self.gone << self.shift


class Slots:
    """The layout of one machine's `Hurt`."""

    def __init__(self, battle: Battle, machine: Machine, least_plus: int) -> None:
        """`least_plus` is the lowest damage bonus of any weapon that will hit it."""
        self.machine, tables = machine, battle.content.tables
        effects = [
            effect
            for table in battle.content.tables_reached(*machine.card.tables)
            for row in tables[table].rows
            for effect in row.effects
        ]
        lowered = {effect.do for effect in effects if effect.n < 0}
        self.slots: dict[str, Slot] = {}
        self._add(FIRES, tables.get(machine.card.fire_table), 1, "fires" in lowered)
        for location in machine.card.locations:
            self._add(location.id, tables[location.table], max(-least_plus, 0), "bonus" in lowered)
        self.masks = {name: slot.mask for name, slot in self.slots.items()}
        self.top_bits = {name: 1 << (mask.bit_length() - 1) for name, mask in self.masks.items()}
        self.all_gone = sum(self.masks.values()) - self.masks[FIRES]
        self.all_top_bits = sum(self.top_bits.values())

    def _add(self, name: str, table: Table | None, offset: int, can_fall: bool) -> None:
        """From `offset` on, the slot's value is added to the table's dice."""
        last_row = max(table.rows[-1].span[0] - table.roll.lowest, 0) + offset if table else 0
        spread = table.roll.highest - table.roll.lowest + 1 if table else 1
        shift = max((slot.mask.bit_length() for slot in self.slots.values()), default=0)
        samples = range(1 if name == FIRES else 0, last_row + spread, spread)
        self.slots[name] = Slot(shift, UNBOUNDED if can_fall else last_row, samples)

    def pack(self, machine: Machine) -> Hurt:
        hurt = self.put(0, FIRES, machine.fires)
        for location in machine.card.locations:
            hurt = self.put(hurt, location.id, machine.bonus(location.id))
            if not machine.has(location.id):
                hurt |= self.masks[location.id]
        return hurt

    def value(self, hurt: Hurt, name: str) -> int:
        return (hurt & self.masks[name]) >> self.slots[name].shift

    def is_gone(self, hurt: Hurt, name: str) -> bool:
        return bool(hurt & self.top_bits[name])

    def put(self, hurt: Hurt, name: str, value: int) -> Hurt:
        slot = self.slots[name]
        return hurt & ~self.masks[name] | min(max(value, 0), slot.most) << slot.shift

    def after(self, hurt: Hurt, change: Change) -> Hurt:
        name = slot_of(change)
        if isinstance(change, LocationWrecked) or self.is_gone(hurt, name):
            return hurt | self.masks[name]
        return self.put(hurt, name, self.value(hurt, name) + change.by)

    def unpack(self, name: str, value: int) -> Machine:
        """The machine, with one slot at that value."""
        if name == FIRES:
            return replace(self.machine, fires=value)
        if value == self.slots[name].gone:
            return replace(self.machine, wrecked=self.machine.wrecked | {name})
        return replace(self.machine, bonuses=((name, value),))


def slot_of(change: Change) -> str:
    return FIRES if isinstance(change, FiresChanged) else change.location
