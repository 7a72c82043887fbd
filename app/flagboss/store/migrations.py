"""Brings a database up to this release's schema. The version is SQLite's `user_version`."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from alembic.operations import Operations
    from sqlalchemy import Connection

Migration = Callable[["Operations"], None]

MIGRATIONS: Sequence[Migration] = ()
"""The first takes version 1 to 2, and so on."""


def migrate(connection: "Connection", due: Sequence[Migration]) -> None:
    # Imported here because alembic adds a quarter of a second to a start.
    from alembic.operations import Operations
    from alembic.runtime.migration import MigrationContext

    operations = Operations(MigrationContext.configure(connection))
    for migration in due:
        migration(operations)
