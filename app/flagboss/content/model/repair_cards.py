"""Mekboy kustom repair cards: who may take each, and what it does."""

from typing import Literal, Self

from pydantic import Field, model_validator

from flagboss.content.model.figures import Dice, Model, Name, Prose, Small, Sourced, check_dice, read_dice
from flagboss.content.model.mistakes import Mistake
from flagboss.content.model.units import Unit, UnitType

Does = Literal[
    "move", "boost", "charge-rate", "jump", "crash",
    "save", "fixed-save", "extra-save", "hard-to-hit",
    "attack-dice", "save-modifier", "weapon", "aim", "misfire",
    "caf", "combat-dice", "fatal-doubles",
    "morale", "morale-nearby", "fearless", "transform",
]  # fmt: skip
NEEDS: dict[Does, tuple[tuple[str, ...], ...]] = {
    "move": (("n", "dice"),),
    "boost": (("dice",), ("on",)),
    "charge-rate": (("n",), ("on",)),
    "jump": (("dice",), ("on",)),
    "crash": (("on",),),
    "extra-save": (("on",),),
    "fixed-save": (("on",),),
    "weapon": (("weapon",),),
    "misfire": (),
    "caf": (("n", "dice"),),
    "fatal-doubles": (),
    "morale-nearby": (("n",), ("cm",)),
    "fearless": (),
    "transform": (("on",), ("unit",)),
}
"""For each kind of effect, the figures that it must have: one of each group. Any other kind needs `n`."""


class RepairEffect(Model):
    """One thing that a card does. docs/repair-cards.md says what each kind makes of these figures."""

    do: Does
    n: Small = 0
    dice: Name = ""
    on: int = Field(default=0, ge=0, le=99)
    """The roll on which it happens."""
    cm: int = Field(default=0, ge=0, le=999)
    charging: bool = False
    """A close combat bonus that counts only on the charge."""
    weapon: str = ""
    unit: str = ""

    @property
    def roll(self) -> Dice:
        return read_dice(self.dice)

    @model_validator(mode="after")
    def _has_its_figures(self) -> Self:
        for group in NEEDS.get(self.do, (("n",),)):
            if not any(getattr(self, figure) for figure in group):
                raise Mistake(f"'{self.do}' needs {' or '.join(group)}")
        if self.dice:
            check_dice(self.dice, "dice", rolled=True)
        if self.do == "combat-dice" and self.n < 0:
            raise Mistake("must be 1 or more", "n")
        return self


class Repair(Sourced):
    """One card of the deck."""

    id: str
    name: Name
    give_to: Name
    """Who may take it, in words."""
    text: Prose
    types: tuple[UnitType, ...] = ()
    units: tuple[str, ...] = ()
    named: tuple[str, ...] = ()
    """A player's own data sheet may take it if its name has one of these words in it."""
    only_if: Prose = ""
    """What only the table can tell, such as the colour of the models."""
    effects: tuple[RepairEffect, ...] = ()

    @property
    def title(self) -> str:
        return self.name + self.mark("effects")

    def fits(self, unit: Unit) -> bool:
        by_name = unit.source == "player" and any(each.lower() in unit.name.lower() for each in self.named)
        return unit.type in self.types or unit.id in self.units or by_name
