"""The smaller games' tables, for rolling outside a battle."""

from flagboss.content.load import read_shipped
from flagboss.content.model.figures import Model
from flagboss.content.model.tables import Table


class _Tables(Model):
    tables: dict[str, Table] = {}


def other_tables() -> dict[str, Table]:
    """A game offers its own by keeping them in a `dice-tables.toml`."""
    return read_shipped(_Tables, "*/dice-tables.toml").tables
