"""What still matters of a machine's `Hurt`, when only certain rolls are to come."""

from collections import defaultdict
from functools import cache

from flagboss.rules.core.chains import Spread, mixed
from flagboss.rules.epic.odds.damage_rolls import DamageRolls, Roll
from flagboss.rules.epic.odds.hurt import Hurt, Mask


class Outlook:
    def __init__(self, rolls: DamageRolls, to_come: tuple[Roll, ...]) -> None:
        self.rolls, self.slots, self.to_come = rolls, rolls.slots, to_come
        self.spent, self._after_fire_roll = cache(self._spent), cache(self._fire_roll)

    def _spent(self, flags: Hurt) -> Mask:
        """The slots that no longer bear on the goal, given which are gone or forgotten."""
        return self.slots.all & ~self.rolls.relevant(self.to_come, flags)

    def simplified(self, hurt: Hurt) -> Hurt:
        return hurt | self.spent(hurt & self.slots.flags)

    def settled(self, spread: Spread) -> Spread:
        """Simplifies every state, and makes the Fire rolls that are owed."""
        owed, flags, spent = self.slots.owed.mask, self.slots.flags, self.spent
        clear: defaultdict[Hurt, int] = defaultdict(int)
        owing: defaultdict[Hurt, int] = defaultdict(int)
        for hurt, ways in spread.ways.items():
            (owing if hurt & owed else clear)[hurt | spent(hurt & flags)] += ways
        if not owing:
            return Spread(clear, spread.out_of)
        read = flags | self._fire_slots
        made = [(hurt & ~owed, ways, self._after_fire_roll(hurt & read)) for hurt, ways in owing.items()]
        return mixed([(0, 1, Spread(clear)), *made], spread.out_of)

    @property
    def _fire_slots(self) -> Mask:
        return self.rolls.widest_footprint((self.rolls.fire_roll,))

    def _fire_roll(self, hurt: Hurt) -> Spread:
        """What a Fire roll may add, forgetting those of its own slots that it leaves spent."""
        own = self._fire_slots
        outcomes = self.rolls.outcomes(self.rolls.fire_roll, ~self.spent(hurt & self.slots.flags), hurt)
        return outcomes.changed(lambda added: (self.simplified(hurt + added) & own) - (hurt & own))
