"""All that a damage roll can read of a machine, packed into one whole number for speed.

There is one slot for the fires, and one for each location: its bonus, or that it is gone. A creature has one
for its wounds, and each peril that a table can cause has one. A slot that can no longer matter is forgotten,
so that states which differ only there become one.
"""

from flagboss.content.model.tables import PERILS, Effect, Table
from flagboss.rules.core.frozen import replace
from flagboss.rules.core.keys import Key
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.marks import Mark
from flagboss.rules.epic.battle.state import Battle, Machine
from flagboss.rules.epic.machines.lasting_damage import Repair

Hurt = int
Mask = int
"""All the bits of some of the slots."""
FIRES = ""
"""In place of a location's id: the slot for the fires."""
WOUNDS = ":wounds"
"""Likewise, for a creature's wounds."""
UNBOUNDED = 2**24 - 2


class Slot:
    """A value, under a bit for gone and a bit for forgotten. A forgotten slot has every bit set."""

    def __init__(self, shift: int, most: int, samples: range) -> None:
        """Any more than `most` would change nothing. Between them, `samples` reach every row of its table."""
        self.shift, self.most, self.samples = shift, most, samples
        self.gone = 1 << (shift + most.bit_length())
        self.forgotten = self.gone << 1
        self.mask = (self.forgotten << 1) - (1 << shift)

    def holding(self, value: int) -> Hurt:
        return min(max(value, 0), self.most) << self.shift

    def plus(self, more: int, hurt: Hurt) -> Hurt:
        if hurt & self.gone:
            return hurt
        return hurt & ~self.mask | self.holding(((hurt & self.mask) >> self.shift) + more)

    def wrecked(self, hurt: Hurt) -> Hurt:
        return hurt if hurt & self.gone else hurt & ~self.mask | self.gone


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
        self.named: dict[str, Slot] = {}
        self._add(FIRES, tables.get(machine.card.fire_table), 1, "fires" in lowered)
        for location in machine.card.locations:
            self._add(location.id, tables[location.table], max(-least_plus, 0), "bonus" in lowered)
        self.perils: dict[Key[int], Effect] = {
            marks.PERIL.of(location.id, effect.do): effect
            for location in machine.card.locations
            for table in battle.content.tables_reached(location.table)
            for row in tables[table].rows
            for effect in row.effects
            if effect.do in PERILS
        }
        for key in self.perils:
            self.named[key] = Slot(self._free_bit, 1, range(2))
        if wounds := machine.card.wounds:
            self.named[WOUNDS] = Slot(self._free_bit, UNBOUNDED, range(0, wounds + 1, wounds))
        self.all = sum(slot.mask for slot in self.named.values())
        self.flags = sum(slot.gone | slot.forgotten for slot in self.named.values())
        self.owed = Slot(self.all.bit_length(), 1, range(0))
        """Holds 1 while a roll on the Fire Table is still to be made."""

    @property
    def _free_bit(self) -> int:
        return max((slot.mask.bit_length() for slot in self.named.values()), default=0)

    def _add(self, name: str, table: Table | None, offset: int, can_fall: bool) -> None:
        """From `offset` on, the slot's value is added to the table's dice."""
        last_row = max(table.rows[-1].span[0] - table.roll.lowest, 0) + offset if table else 0
        spread = table.roll.highest - table.roll.lowest + 1 if table else 1
        samples = range(1 if name == FIRES else 0, last_row + spread, spread)
        self.named[name] = Slot(self._free_bit, UNBOUNDED if can_fall else last_row, samples)

    def pack(self, machine: Machine) -> Hurt:
        hurt = self.named[FIRES].holding(machine.fires)
        for location in machine.card.locations:
            slot = self.named[location.id]
            hurt |= slot.holding(machine.bonus(location.id)) if machine.has(location.id) else slot.gone
        for key in self.perils:
            if machine.mark(key):
                hurt |= self.named[key].holding(1)
        if WOUNDS in self.named:
            hurt |= self.named[WOUNDS].holding(machine.wounds)
        return hurt

    def unpack(self, name: str, hurt: Hurt) -> Machine:
        """The machine, with one slot as it is in `hurt`."""
        slot = self.named[name]
        if hurt & slot.gone:
            return replace(self.machine, wrecked=self.machine.wrecked | {name})
        value = (hurt & slot.mask) >> slot.shift
        if name == FIRES:
            return replace(self.machine, fires=value)
        if name == WOUNDS:
            return replace(self.machine, wounds=value)
        if name in self.perils:
            return self._imperilled(Key[int](name)) if value else self.machine
        return replace(self.machine, bonuses=((name, value),))

    def _imperilled(self, key: Key[int]) -> Machine:
        effect, placed = self.perils[key], self.machine.marks
        if not self.machine.mark(key):
            placed += (Mark(key, effect.n),)
            if effect.repair:
                placed += (Mark(Repair(key.details()[0], key, effect.repair).key, effect.repair),)
        return replace(self.machine, marks=placed)
