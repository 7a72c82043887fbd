"""A catalogue that the player has added, as it is kept: its cards, and the report of reading it."""

from typing import Any

from flagboss.content.model.figures import Model


class Remark(Model):
    """Something in a catalogue that was not understood, or looks wrong."""

    about: str
    """The name of the card, data sheet or weapon."""
    text: str
    written: str = ""
    """The catalogue's own words."""
    section: str = ""
    entry: str = ""
    """With `section`, the entry to correct; empty if nothing was made of it."""

    def __str__(self) -> str:
        return f"{self.about}: {self.text}" + (f" (“{self.written}”)" if self.written else "")


class Catalogue(Model):
    id: str
    """BattleScribe's, which a newer revision has too."""
    name: str
    revision: int = 0
    race: str
    sections: dict[str, dict[str, dict[str, Any]]] = {}
    """Its entries, as a card file has them. They are checked once they lie on the shipped ones."""
    more_options: dict[str, dict[str, list[dict[str, Any]]]] = {}
    """Weapons that it adds to shipped war machines, by datacard and then by mount."""
    ids: dict[str, str] = {}
    """Our id for each of BattleScribe's, so that a card keeps its id when a newer revision renames it."""
    remarks: tuple[Remark, ...] = ()
    already_shipped: tuple[str, ...] = ()
    """The names of its cards that were left out for ours."""
    ranged_weapons: int = 0
    """How many of its weapons give a range."""
    fired_weapons: int = 0
    """How many of those can be fired."""
    removed: bool = False
    """True when all that is left of it is what the player's own cards lean on."""

    @property
    def cards(self) -> int:
        return sum(card.get("listed", True) for card in self.sections.get("cards", {}).values())

    @property
    def summary(self) -> str:
        parts = [f"revision {self.revision}", f"{self.cards} card{'' if self.cards == 1 else 's'}"]
        if self.already_shipped:
            parts.append(f"{len(self.already_shipped)} more that you had already")
        if self.ranged_weapons:
            parts.append(f"{self.fired_weapons} of {self.ranged_weapons} ranged weapons can be fired")
        return ", ".join([*parts, f"{len(self.remarks) or 'nothing'} to check"])
