"""The words for an attack: who fires what, at what, and what each hit is worth."""

from dataclasses import dataclass

from flagboss.content.model.library import Content

COVER = {
    "": "In the open",
    "soft-cover": "Soft cover",
    "hard-cover": "Hard cover",
    "fortified-cover": "Fortified",
}
INDIRECT_MODES = ("barrage", "own-barrage", "missiles", "rad-bomb")
FACING = {"": "Front", "side-armour": "Side", "rear-armour": "Rear"}


def kinds_of_cover(content: Content) -> dict[str, str]:
    """Those of `COVER` that these cards have a figure for; an older battle's lack the fortification."""
    return {key: label for key, label in COVER.items() if not key or key in content.core}


@dataclass(frozen=True)
class Target:
    who: str = ""
    model: int = 0
    """For a formation, any model of the kind aimed at; for a train, the part."""
    view: str = ""
    """Empty until a square of a template is picked."""
    row: int = 0
    column: int = 0
    only: bool = False
    """Every hit falls on this very model, and none passes to others of its kind."""


@dataclass(frozen=True)
class Shot:
    firer: str
    gun: str
    firers: int = 0
    """How many models fire; 0 for all that can."""
    cover: str = ""
    facing: str = ""
    observed: bool = False
    indirect: bool = False
    bypass_shields: bool = False
    bypass_saves: bool = False
    round: str = ""
    """The round that has left the barrel; filled in as it fires."""


@dataclass(frozen=True)
class Hit:
    side: int
    """Who rolls for location and damage."""
    by: str = ""
    """The unit that gets the credit."""
    save_mod: int = 0
    damage_bonus: int = 0
    facing: str = ""
    bypass_shields: bool = False
    bypass_saves: bool = False
    psychic: bool = False
    barrage: bool = False
    shot: bool = True
    """False for blasts, crashes and falling wrecks, which nothing deflects."""
    template: bool = False
    """It was laid with a template of any shape."""
    aims: int = 1
    """How many times the aim dice shift it."""
    rule: str = ""
    """The special rule that says what it does to a square, in place of a save and a damage roll."""
