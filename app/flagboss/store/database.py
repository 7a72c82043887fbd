"""Opening the database, and transactions that are durable when they return.

Importing sqlmodel takes longer than all the rest of a start, so a battle is resumed and played in plain SQL,
and the models load when something first asks for them.
"""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from flagboss.startup import late, libraries
from flagboss.store.faults import Damaged, StoreError, code_of, explain
from flagboss.store.folder import BACKUPS, DATABASE, make_durable, read_only
from flagboss.store.migrations import MIGRATIONS, Migration, migrate

if TYPE_CHECKING:
    from sqlalchemy import Connection
    from sqlmodel import Session

__all__ = ["LOSS", "News", "Store", "StoreError", "utc_now"]


OLD_CUSTOM_CARDS = "custom-cards"
"""The setting in which the first release kept the quick form's cards."""
LOSS = "loss"
"""A setting: why the database is empty, until the player has been offered a backup."""
LAST_FORMAT = 255
"""No release will reach this, so a higher number is damage."""
_SET = """INSERT INTO setting (name, value) VALUES (?, ?)
    ON CONFLICT (name) DO UPDATE SET value = excluded.value WHERE value IS NOT excluded.value"""


class News(Enum):
    SAVED = auto()
    BATTLE_FINISHED = auto()
    RESTORED = auto()
    """A backup has replaced everything, perhaps by a command in another process."""
    DAMAGED = auto()


def utc_now() -> datetime:
    return datetime.now(UTC)


class Store:
    def __init__(
        self,
        folder: Path,
        clock: Callable[[], datetime] = utc_now,
        migrations: Sequence[Migration] = MIGRATIONS,
    ) -> None:
        self.folder, self.path, self.clock, self.migrations = folder, folder / DATABASE, clock, migrations
        self.version = len(migrations) + 1
        self.listener: Callable[[News], object] = lambda news: None
        """It may be called in mid-transaction, so it must not use the store or raise."""
        self.edition = 0
        """Changes with each restore, so that what was read before it is not written after it."""
        self.created = False
        """There was no database until now."""
        self.open()

    def open(self) -> None:
        """Opens the database, creating or upgrading it if need be. It may follow `close`."""
        self.damage = ""
        self._connection: Connection | None = None
        with self._explained("open"):
            self.folder.mkdir(parents=True, exist_ok=True)
            if self.path.exists() and self.path.with_name(f"{DATABASE}-wal").exists():
                with closing(read_only(self.path)) as untouched:
                    self._format(untouched)
            self._file = sqlite3.connect(self.path, isolation_level=None, timeout=5)
        try:
            self._prepare()
        except BaseException:
            self._file.close()
            raise

    def _format(self, file: sqlite3.Connection) -> int:
        both = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        found, tables = file.execute(both).fetchone()
        if not 0 <= found <= LAST_FORMAT or bool(found) != bool(tables):
            raise Damaged(f"{self.path} is damaged: it is not a Flagboss database.")
        if found > self.version:
            raise StoreError(f"{self.path} is from a newer Flagboss (format {found}); update to open it")
        return int(found)

    def _prepare(self) -> None:
        with self._explained("open"):
            found = self._format(self._file)
            # One record with a broken letter must not stop a whole list from being read.
            self._file.text_factory = partial(str, encoding="utf-8", errors="replace")
            self._file.execute("PRAGMA journal_mode = WAL")
            make_durable(self._file)
            # A log that is written over is flushed a quarter sooner than one that grows.
            self._file.execute("PRAGMA wal_autocheckpoint = 200")
            if found < self.version:
                self._upgrade()
            # Only now, because a migration may rebuild a table that others refer to.
            self._file.execute("PRAGMA foreign_keys = ON")
            self.edition = self._edition()
            # No window can be drawn without the settings, so damage to them is found here.
            self._file.execute("SELECT * FROM setting WHERE name >= ''").fetchall()

    def _upgrade(self) -> None:
        with self.session() as session:
            connection = session.connection()
            # Another process may have done it while this one waited for the lock.
            found = self._format(self._file)
            if not found:
                late.create_tables(connection)
                self.created = True
                if any((self.folder / BACKUPS).glob("*.zip")):
                    gone = f"{self.path} was missing or empty."
                    self._file.execute(_SET, (LOSS, gone))
            elif found < self.version:
                late.keep_backup(self.folder, late.Reason.UPGRADE, self.clock())
                migrate(connection, self.migrations[found - 1 :])
            connection.exec_driver_sql(f"PRAGMA user_version = {self.version}")

    def _edition(self) -> int:
        return int(self._file.execute("PRAGMA schema_version").fetchone()[0])

    def _begin(self, writing: bool) -> None:
        """A writer takes the lock first: SQLite does not wait for one that starts by reading."""
        try:
            self._file.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
        except sqlite3.OperationalError as error:
            if code_of(error) != sqlite3.SQLITE_READONLY:
                raise
            self._file.execute("BEGIN")

    def _notice_restore(self) -> None:
        if (edition := self._edition()) != self.edition:
            self._format(self._file)
            self.edition = edition
            self.listener(News.RESTORED)

    def acknowledge_restore(self) -> None:
        """Accepts a restore without announcing it, for the window that asked for it."""
        with self._explained("read"):
            self.edition = self._edition()
        self.damage = ""

    def now(self) -> str:
        return self.clock().isoformat()

    @contextmanager
    def plain_sql(self, writing: bool = True) -> Iterator[sqlite3.Connection]:
        """A transaction for what must not wait for the models to load: battles, settings and deletions.

        One that is not `writing` never waits for another process.
        """
        with self._explained("save to" if writing else "read"):
            changes = self._file.total_changes
            self._begin(writing)
            with self._file:
                self._notice_restore()
                yield self._file
        if self._file.total_changes != changes:
            self.listener(News.SAVED)

    def _connect(self) -> "Connection":
        if not self._connection:
            engine = libraries.create_engine(
                "sqlite://", creator=lambda: self._file, poolclass=libraries.StaticPool
            )
            self._connection = engine.connect()
        return self._connection

    @contextmanager
    def session(self, writing: bool = True) -> Iterator["Session"]:
        """A transaction through the models, which is the usual way in."""
        with self._explained("save to" if writing else "read", (libraries.SQLAlchemyError,)):
            connection = self._connect()
            with (
                self.plain_sql(writing),
                connection.begin(),
                libraries.Session(connection, expire_on_commit=False) as session,
            ):
                yield session
                session.flush()

    def setting(self, name: str, default: str = "") -> str:
        with self.plain_sql(writing=False) as file:
            found = file.execute("SELECT value FROM setting WHERE name = ?", (name,)).fetchone()
        return found[0] if found else default

    def set_setting(self, name: str, value: str) -> None:
        with self.plain_sql() as file:
            file.execute(_SET, (name, value))

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._file.close()

    @contextmanager
    def _explained(
        self, verb: str, kinds: tuple[type[Exception], ...] = (sqlite3.Error, OSError)
    ) -> Iterator[None]:
        try:
            yield
        except kinds as error:
            fault = explain(error, verb, self.path)
            if isinstance(fault, Damaged):
                self.damage = str(fault)
                self.listener(News.DAMAGED)
            raise fault from error
