"""Opening the database, and transactions that are durable when they return."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Connection, create_engine, event
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.pool import StaticPool
from sqlmodel import Session, SQLModel

from flagboss.errors import BadInput
from flagboss.store import schema
from flagboss.store.migrations import MIGRATIONS, Migration, migrate

FILE_NAME = "flagboss.db"


class StoreError(BadInput):
    """The disk or the database refused. Nothing was changed."""


def _now() -> datetime:
    return datetime.now(UTC)


class Store:
    def __init__(
        self, folder: Path, clock: Callable[[], datetime] = _now, migrations: Sequence[Migration] = MIGRATIONS
    ) -> None:
        self.folder, self.path, self.clock = folder, folder / FILE_NAME, clock
        self.version = len(migrations) + 1
        with self._explained("open"):
            folder.mkdir(parents=True, exist_ok=True)
            self._file = sqlite3.connect(self.path, isolation_level=None, timeout=5)
        try:
            self._prepare(migrations)
        except StoreError:
            self._file.close()
            raise

    def _prepare(self, migrations: Sequence[Migration]) -> None:
        with self._explained("open"):
            found = self._file.execute("PRAGMA user_version").fetchone()[0]
            if found > self.version:
                raise StoreError(f"{self.path} is from a newer Flagboss (format {found}); update to open it")
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
                self._file.execute(f"PRAGMA {pragma}")
            self._engine = create_engine("sqlite://", creator=lambda: self._file, poolclass=StaticPool)
            # Left to itself, the sqlite3 module would keep schema changes out of the transaction.
            event.listen(self._engine, "begin", lambda connection: self._file.execute("BEGIN"))
            self._connection = self._engine.connect()
            if 0 < found < self.version:
                self.copy_to(self.path.with_suffix(f".format-{found}.db"))
        if found < self.version:
            with self.transaction() as connection:
                if found:
                    migrate(connection, migrations[found - 1 :])
                else:
                    SQLModel.metadata.create_all(connection)
                connection.exec_driver_sql(f"PRAGMA user_version = {self.version}")

    def now(self) -> str:
        return self.clock().isoformat()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self._explained("use"), self._connection.begin():
            yield self._connection

    @contextmanager
    def session(self) -> Iterator[Session]:
        with self.transaction() as connection, Session(connection, expire_on_commit=False) as session:
            yield session
            session.flush()

    def setting(self, name: str, default: str = "") -> str:
        with self.session() as session:
            found = session.get(schema.Setting, name)
            return found.value if found else default

    def set_setting(self, name: str, value: str) -> None:
        with self.session() as session:
            session.merge(schema.Setting(name=name, value=value))

    def copy_to(self, path: Path) -> None:
        with self._explained("copy"), closing(sqlite3.connect(path)) as copy:
            self._file.backup(copy)

    def close(self) -> None:
        self._connection.close()
        self._engine.dispose()

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (SQLAlchemyError, sqlite3.Error, OSError) as error:
            cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
            raise StoreError(f"Could not {verb} {self.path}: {cause}. Nothing was changed.") from error
