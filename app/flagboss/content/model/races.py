"""A race: what its armies are called and built of, and who will not fight beside it."""

import re
import unicodedata
from typing import Annotated, Literal, Self

from pydantic import Field

from flagboss.content.model.figures import Name, Sourced

Colour = Literal["green", "blue", "red", "purple", "yellow", "orange", "teal", "pink", "grey"]
"""Each has a shade for the dark theme and one for the light."""
RaceId = Annotated[str, Field(min_length=1, max_length=100)]
CardCount = Annotated[int, Field(ge=0, le=100)]
NO_RACE = "other"
"""The race of a card that names none."""


class Race(Sourced):
    id: RaceId
    name: Name
    """As in "an army of Space Marines"."""
    adjective: Name = ""
    """As in "a Space Marine card", if that differs from the name."""
    aliases: tuple[Name, ...] = ()
    """What else lists and catalogues call it."""
    colour: Colour = "grey"
    never_with: tuple[str, ...] = ()
    """The races that it will not share an army with. Every other is an ally."""
    takes_cards_of: tuple[str, ...] = ()
    """Other races whose support and special cards its companies may take as their own."""
    hates: tuple[str, ...] = ()
    """The races against which its troops that reroll close combat dice reroll more."""
    company: Name = "company"
    """What it calls a card that leads others."""
    companies: Name = "companies"
    commander: Name = "Commander"
    """The title of whoever commands one of its war machines."""
    support_cards: CardCount | None = None
    """For each company. None: as the core rules say."""
    special_cards: CardCount | None = None
    free_cards: CardCount | None = None
    """For each company. None: a free card takes the place of a special card."""
    specialist: Name = ""
    """What it calls the support cards that are marked `mekboy`, of which a company has fewer."""
    machine_vp_by_points: bool = False
    """Its war machines are worth VP by their price with weapons, not by a figure on the card."""
    keeps_grudges: bool = False
    """Its armies start with a book of grudges, in a campaign that has them."""
    repair_cards: bool = True
    """Whether its units may be given repair cards."""

    @classmethod
    def unknown(cls, race_id: str) -> Self:
        """A plain race for cards that came from another tablet without theirs."""
        return cls(id=race_id, name=race_id.replace("-", " ").title(), source="player")

    @property
    def one(self) -> str:
        """The word for one of its cards or models."""
        return self.adjective or self.name

    @property
    def spellings(self) -> set[str]:
        """The slug of everything that it is called."""
        return {slug(each) for each in (self.id, self.name, self.one, *self.aliases)}

    def takes(self, race_id: str) -> bool:
        """Whether its companies may take that race's support and special cards."""
        return race_id == self.id or race_id in self.takes_cards_of

    def allies_with(self, other: "Race") -> bool:
        return other.id not in self.never_with and self.id not in other.never_with


def slug(name: str) -> str:
    """Lower-case words with hyphens between them, and no accents."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "-".join(re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c))))


def is_within_a_race(entry_id: str) -> bool:
    """True for an id made by `id_within`."""
    return "--" in entry_id


def race_within(entry_id: str) -> str:
    """The race of an id made by `id_within`; empty for any other."""
    return entry_id.partition("--")[0] if is_within_a_race(entry_id) else ""


def id_within(race_id: str, name: str) -> str:
    """An id that no other race's entry, and no shipped one, can have: `eldar--falcon`."""
    return f"{race_id}--{slug(name)}"
