"""The rules that a campaign may turn on. No book has any, so every figure here is Flagboss's own."""

from typing import Annotated, Literal

from pydantic import Field

from flagboss.content.model.figures import Model, Name, signed
from flagboss.rules.core.ids import new_id

OURS = "Neither book has campaign rules. These are Flagboss’s own."
MOST_SUPPLY, MOST_TERRITORIES, MOST_MODIFIER = 99, 24, 6
Amount = Annotated[int, Field(ge=0, le=MOST_SUPPLY)]
Pairing = Literal["", "league", "standing"]
TraitEffect = Literal["note", "to-hit", "caf", "half-caf", "no-charge"]


class Figures(Model):
    """What things earn and cost. Each field's title is its label."""

    win: Amount = Field(default=6, title="Supply for a win")
    draw: Amount = Field(default=5, title="Supply for a draw")
    loss: Amount = Field(default=4, title="Supply for a loss")
    titan: Amount = Field(default=1, title="Supply for each Titan killed")
    salvage: Amount = Field(default=3, title="Cost to try a salvage")
    salvage_on: int = Field(default=3, ge=1, le=6, title="D6 roll that salvages")
    mend: Amount = Field(default=1, title="Cost to mend damage")
    car: Amount = Field(default=2, title="Cost to replace a car")
    stands: int = Field(default=8, ge=1, le=MOST_SUPPLY, title="Stands that cost 1 supply")
    refit: Amount = Field(default=1, title="Cost of a refit")
    new_machine: Amount = Field(default=6, title="Cost to replace a lost machine")
    titan_renown: Amount = Field(default=9, title="Renown for a Titan killed")
    kill_renown: Amount = Field(default=1, title="Renown for another kill")
    survival_renown: Amount = Field(default=1, title="Renown for surviving")
    honour_at: int = Field(default=10, ge=1, le=MOST_SUPPLY, title="Renown for each honour")


class Trait(Model):
    """An honour or a scar."""

    name: Name
    effect: TraitEffect = "note"
    n: int = Field(default=1, ge=-MOST_MODIFIER, le=MOST_MODIFIER)
    note: Name = ""

    @property
    def title(self) -> str:
        does = {
            "note": self.note,
            "to-hit": f"{signed(self.n)} to hit",
            "caf": f"CAF {signed(self.n)}",
            "half-caf": "half CAF",
            "no-charge": "no charging",
        }
        return ": ".join(filter(None, (self.name, does[self.effect])))


TraitTable = Annotated[tuple[Trait, ...], Field(min_length=6, max_length=6)]
"""A row for each face of a D6."""

HONOURS = (
    Trait(name="Scrappers", effect="caf"),
    Trait(name="Pathfinders", note="+5cm to its first move"),
    Trait(name="Lucky", note="reroll one die a battle"),
    Trait(name="Hard to kill", note="reroll one failed save a battle"),
    Trait(name="Terror of the field", effect="caf", n=2),
    Trait(name="Dead-eyes", effect="to-hit"),
)
SCARS = (
    Trait(name="Shaken aim", effect="to-hit", n=-1),
    Trait(name="Limping", effect="no-charge"),
    Trait(name="Patched up", effect="caf", n=-2),
    Trait(name="Wary", effect="caf", n=-1),
    Trait(name="Slow to start", note="no moving in turn 1"),
    Trait(name="A tale to tell", note="no lasting harm"),
)


class Territory(Model):
    id: str = Field(default_factory=new_id)
    name: Name
    supply: Amount = 0
    """What it gives its holder after each battle that the holder fights."""


class Options(Model):
    """With none of them on, a campaign is a league table."""

    fixtures: Pairing = ""
    carry_over: bool = False
    honours: bool = False
    grudges: bool = False
    map: bool = False
    figures: Figures = Field(default_factory=Figures)
    honour_table: TraitTable = HONOURS
    scar_table: TraitTable = SCARS
    grudge_keepers: tuple[Name, ...] = ()
    """The armies that keep a book of grudges."""
    territories: tuple[Territory, ...] = Field(default=(), max_length=MOST_TERRITORIES)

    @property
    def has_aftermath(self) -> bool:
        return self.carry_over or self.honours

    @property
    def has_season(self) -> bool:
        """Whether anything carries on from one battle to the next."""
        return self.has_aftermath or self.grudges or self.map
