"""What a unit takes from one battle into the next."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from flagboss.rules.campaign.options import Trait
from flagboss.rules.campaign.records import Damage, Fighter
from flagboss.rules.core.words import many

Fate = Literal["", "wreck", "lost"]
FATES = {"wreck": "A wreck, not yet salvaged", "lost": "Lost for good"}


@dataclass(frozen=True)
class Condition:
    fighter: Fighter
    """As it last fought."""
    fate: Fate = ""
    damage: tuple[Damage, ...] = ()
    missing: tuple[str, ...] = ()
    """The name of each stand or car that it lacks."""
    renown: int = 0
    honours: tuple[Trait, ...] = ()
    scars: tuple[Trait, ...] = ()
    scars_due: int = 0

    @property
    def absent(self) -> bool:
        """Whether there is nothing left of it to field."""
        return bool(self.fate) or len(self.missing) >= self.fighter.models

    @property
    def faults(self) -> list[str]:
        """What is still broken, in words."""
        if self.fate:
            return [FATES[self.fate]]
        if not self.fighter.machine:
            return [f"{many(len(self.missing), 'stand')} short"] if self.missing else []
        cars = (name if n == 1 else f"{n} × {name}" for name, n in Counter(self.missing).items())
        return [*(each.name for each in self.damage), *(f"{each} lost" for each in cars)]

    @property
    def traits(self) -> list[str]:
        honours = (f"Honour, {each.title}" for each in self.honours)
        return [*honours, *(f"Scar, {each.title}" for each in self.scars)]
