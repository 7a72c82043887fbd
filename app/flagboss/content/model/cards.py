"""Army cards: what a player buys with points."""

from typing import Literal

from pydantic import Field

from flagboss.content.model.choices import CardChoice, ModelCounts
from flagboss.content.model.figures import Model, Name, Points, Prose, Sourced
from flagboss.content.model.races import NO_RACE, RaceId

CardKind = Literal["clan", "company", "special", "free", "support"]
CLAN_BOYZ = "clan-boyz"
"""Stands for the Boyz of whichever clan takes the card."""


class CardFormation(Model):
    name: str
    models: ModelCounts = Field(min_length=1)
    role: str = ""
    """What other cards call it when they join it."""
    joins: str = ""
    """The role of the clan's formation that these models join."""
    scored: bool = True
    """False for models whose loss does not count towards the card."""
    morale: int | None = Field(default=None, ge=0, le=6)
    """If it is not the card's; 0 for a formation that never tests."""


class ArmyCard(Sourced):
    id: str
    name: Name
    race: RaceId = NO_RACE
    kind: CardKind = "support"
    points: Points = 0
    break_point: int | None = Field(default=None, ge=1)
    """None: scored when all of it is destroyed."""
    vp: Points = 0
    morale: int | None = Field(default=None, ge=1, le=6)
    """None: never tests."""
    formations: tuple[CardFormation, ...] = ()
    choices: tuple[CardChoice, ...] = ()
    machines: tuple[str, ...] = ()
    """The datacards that its war machines may use, the usual one first."""
    machine_count: int = Field(default=1, ge=1, le=20)
    lineup: tuple[str, ...] = ()
    """The datacard of each machine, if its price includes several. Else they are priced singly."""
    hull_vp: float | None = Field(default=None, ge=0, le=1_000_000)
    """What each machine is worth unarmed. Its weapons' VP are added, and the sum is rounded up."""
    machine_vp: Points | None = None
    """For a machine on a company's card, which is scored by itself."""
    clan: str = ""
    """The clan that a clan card is."""
    only_for: str = ""
    """The clan that a support card belongs to."""
    joins_clan: bool = False
    """For a card that is not a support card, but adds to its clan's break point as one does."""
    mekboy: bool = False
    cars: int = Field(default=0, ge=0, le=20)
    """How many Battlecars it gives a Land Train."""
    listed: bool = True
    """False for a card that only comes with another."""
    aliases: tuple[str, ...] = ()
    note: Prose = ""

    @property
    def is_mob(self) -> bool:
        """Whether its war machines are bought one by one, and follow a Boss."""
        return self.machine_count > 1 and not self.lineup

    @property
    def leads(self) -> bool:
        return self.kind in ("clan", "company")

    @property
    def reinforces_clan(self) -> bool:
        """Whether a clan adds this card's break point and VP to its own."""
        return (self.kind == "support" or self.joins_clan) and self.break_point is not None
