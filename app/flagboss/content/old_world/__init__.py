"""The monsters of the Old World, and its glossary."""

from flagboss.content.load import read_shipped
from flagboss.content.model.figures import Model, Sourced
from flagboss.content.model.tables import Table
from flagboss.content.skirmish import Deck, Rule


class Blow(Sourced):
    """One thing that a monster does. A table's row names it by its key."""

    id: str
    name: str
    tells: str
    """With the `{roll}` and the `{strength}` filled in."""
    first: str = ""
    """What has to have happened on the table, as a question; `tells` follows only a yes."""
    dice: str = "0"
    counts: str = ""
    """What the dice are rolled for."""
    stronger: int = 0
    """Added to the monster's own Strength."""


class Monsters(Deck):
    tables: dict[str, Table]
    blows: dict[str, Blow]


class Names(Sourced):
    id: str
    names: tuple[str, ...]


class Glossary(Model):
    rules: dict[str, Rule]
    weapons: dict[str, Rule]
    lists: dict[str, Names]

    @property
    def bare_names(self) -> tuple[str, ...]:
        """The base game's rules, for which we have no text."""
        return self.lists["bare"].names


def load_monsters() -> Monsters:
    return read_shipped(Monsters, "old-world/*.toml")


def load_glossary() -> Glossary:
    return read_shipped(Glossary, "old-world/glossary/*.toml")
