"""Brings a database up to this release's schema. The version is SQLite's `user_version`."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from flagboss.startup import libraries

if TYPE_CHECKING:
    from alembic.operations import Operations
    from sqlalchemy import Connection

Migration = Callable[["Operations"], None]


def add_sequences_and_deletions(operations: "Operations") -> None:
    """Lists keep the order that the clock gave them, and all that is deleted joins Recently deleted."""
    clocks = {"battle": "played", "army": "changed", "tribe": "changed", "campaign": "changed"}
    for table, clock in clocks.items():
        ranks = f"SELECT id AS record, row_number() OVER (ORDER BY {clock}, rowid) AS rank FROM {table}"
        operations.execute(f"ALTER TABLE {table} ADD COLUMN sequence INTEGER NOT NULL DEFAULT 0")
        operations.execute(f"UPDATE {table} SET sequence = (SELECT rank FROM ({ranks}) WHERE record = id)")
        operations.create_index(f"ix_{table}_sequence", table, ["sequence"])
    operations.drop_index("ix_battle_played", if_exists=True)
    operations.execute(
        """CREATE TABLE deletion (
            kind VARCHAR NOT NULL, record VARCHAR NOT NULL, sequence INTEGER NOT NULL, at VARCHAR NOT NULL,
            days INTEGER NOT NULL, last_day VARCHAR NOT NULL, name VARCHAR NOT NULL, place VARCHAR NOT NULL,
            data BLOB, PRIMARY KEY (kind, record))"""
    )
    hidden = " UNION ALL ".join(
        f"SELECT '{table}' AS kind, id, {clock} AS clock FROM {table} WHERE deleted"
        for table, clock in (clocks | {"result": "changed", "photo": "changed"}).items()
    )
    operations.execute(
        f"""INSERT INTO deletion
            SELECT kind, id, row_number() OVER (ORDER BY clock), '', 0, '', '', '', NULL FROM ({hidden})"""
    )


MIGRATIONS: Sequence[Migration] = (add_sequences_and_deletions,)
"""The first takes version 1 to 2, and so on."""


def migrate(connection: "Connection", due: Sequence[Migration]) -> None:
    operations = libraries.Operations(libraries.MigrationContext.configure(connection))
    for migration in due:
        migration(operations)
