"""Data sheets, weapons and special rules."""

import re
from collections.abc import Mapping
from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from flagboss import limits
from flagboss.content.model.figures import (
    Dice,
    Model,
    Name,
    Prose,
    Small,
    Sourced,
    find_dice,
    modifier,
    score,
)
from flagboss.content.model.mistakes import Mistake
from flagboss.content.model.races import NO_RACE, RaceId

FireMode = Literal[
    "direct", "none", "barrage", "own-barrage", "template", "ball", "chain", "cluster-buster",
    "deluxe-kannon", "missiles", "rad-bomb", "destruktor", "speedsta-kannon", "bubble-chukka", "hop-splat",
    "lifta-droppa", "super-lifta-droppa", "pulsa", "shokk-attack", "buzzer-squigs", "traktor", "weirdboy",
    "charged", "spread", "carpet", "mind-blast", "vortex", "warp", "harpoon", "trident",
]  # fmt: skip
FIRE_MODES: Mapping[str, FireMode] = {mode: mode for mode in get_args(FireMode)}
UnitType = Literal["infantry", "cavalry", "artillery", "walker", "vehicle", "super-heavy", "titan"]


class SpecialRule(Sourced):
    id: str
    name: Name
    text: Prose
    remind: Prose = ""
    """The phase in whose checklist the text appears, for a rule with nothing to roll or record."""


class Weapon(Sourced):
    id: str
    name: Name
    range: Name = "-"
    dice: Name = "-"
    to_hit: Name = "-"
    save_mod: Name = "-"
    way: str = "direct"
    """Its `fire_mode` as its card spells it; "none" for equipment that does not shoot."""
    note: Prose = ""
    rules: tuple[str, ...] = ()
    ignores_cover: bool = False
    damage_bonus: Small = 0
    """Added to damage rolls against Titans by its shots."""
    shots: int = Field(default=0, ge=0, le=limits.DICE)
    """How often it can fire in a battle; 0 for no limit."""
    rounds: tuple[str, ...] = ()
    """The weapons that it fires as, when it is loaded with one of several rounds."""
    profiles: tuple[str, ...] = ()
    """Other weapons whose figures it may fire with instead, picked for each shot."""
    profile: Name = ""
    """What these figures are called, for a weapon that has several sets."""
    added_vp: float | None = Field(default=None, ge=0, le=1_000_000)
    """What it adds to a card's `hull_vp`. None: in proportion to its price."""
    fight_dice: int = Field(default=0, ge=0, le=20)
    fight_caf: Small = 0
    """Added to its machine's CAF."""
    fight_damage_bonus: Small = 0
    roll_off: Small = 0
    """Added to its D6 when it tries to tear a location off."""
    one_per_machine: bool = False
    aliases: tuple[str, ...] = ()

    @property
    def fire_mode(self) -> FireMode:
        """Which procedure fires it. Format version 1 took any other word for "direct", and is still read."""
        return FIRE_MODES.get(self.way, "direct")

    @property
    def attack_dice(self) -> Dice | None:
        """Its attack dice, or its barrage points."""
        return find_dice(self.dice)

    @property
    def needs(self) -> int | None:
        return score(self.to_hit)

    @property
    def save_modifier(self) -> int:
        return modifier(self.save_mod)

    @property
    def fights(self) -> bool:
        return bool(self.fight_dice or self.fight_caf or self.roll_off)

    @model_validator(mode="after")
    def _dice_can_be_rolled(self) -> Self:
        dice = self.attack_dice
        if dice and (dice.highest > limits.DICE or dice.sides < 2):
            raise Mistake(f"'{self.dice[:40]}' is not dice within the limit of {limits.DICE} a roll", "dice")
        return self


class Unit(Sourced):
    """One data sheet."""

    id: str
    name: Name
    race: RaceId = NO_RACE
    type: UnitType = "infantry"
    move: Name = "-"
    save: Name = "None"
    caf: Name = "0"
    weapons: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    carries: int = Field(default=0, ge=0, le=limits.MODELS)
    wounds: int = Field(default=1, ge=1, le=limits.DICE)
    void_shields: int = Field(default=0, ge=0, le=limits.DICE)
    """As `wounds`, for a model of a formation. A war machine's are on its datacard."""
    note: Prose = ""

    @property
    def saves_on(self) -> int | None:
        return score(self.save)

    @property
    def fixed_save(self) -> int | None:
        """The 6 of "4+, 6+ fixed", which nothing modifies."""
        found = re.search(r"(?i)(\d)\+ fixed", self.save)
        return int(found[1]) if found else None

    @property
    def all_round(self) -> bool:
        return "all round" in self.save.lower()

    @property
    def close_assault(self) -> int:
        return modifier(self.caf)

    @property
    def is_huge(self) -> bool:
        """A super-heavy or a Titan: too big to be crushed or swatted."""
        return self.type in ("super-heavy", "titan")

    @property
    def is_troops(self) -> bool:
        """A troop stand: facing does not change its save, and rollers can crush it."""
        return self.type in ("infantry", "cavalry", "artillery")


class Figure(Sourced):
    """One number of the core rules."""

    id: str
    name: Name
    value: int
    least: int = 0
    most: int = 100

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if not self.least <= self.value <= self.most:
            raise Mistake(f"must be from {self.least} to {self.most}", "value")
        return self


class Switch(Sourced):
    """An optional rule."""

    id: str
    name: Name
    text: Prose = ""
    on: bool = False


class Clan(Model):
    id: str
    name: Name
    boyz: str
    """The data sheet of its Boyz."""
    instinct: Prose
    """What its formations do when out of command."""
    instinct_order: str
    normal_rate: bool = False
    """Its instinct moves it at normal rate, even though it may charge into a fight."""
    mekboy_cards: int = 1
    takes_cards_of: tuple[str, ...] = ()
    """Other clans whose own cards it may take."""
