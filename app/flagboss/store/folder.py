"""The data folder: what in it is the app's own, and what is the player's."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

from flagboss.files.saving import DRAFT
from flagboss.paths import DATABASE as DATABASE
from flagboss.paths import DATABASE_FILES

BACKUPS, SET_ASIDE = "backups", "damaged"
ERROR_LOG, OLD_ERROR_LOG = "errors.log", "errors.old.log"
APPS_OWN = (*DATABASE_FILES, BACKUPS, SET_ASIDE, ERROR_LOG, OLD_ERROR_LOG)


def is_players(name: str) -> bool:
    """Of a name at the top of the data folder. Case is ignored, as Windows and macOS ignore it."""
    return not name.startswith(".") and name.casefold() not in APPS_OWN


def players_files(folder: Path, follow_links: bool) -> Iterator[Path]:
    """Cards and anything else kept here. Without `follow_links`, a link counts as one file."""

    def walk(path: Path, above: tuple[Path, ...]) -> Iterator[Path]:
        if path.is_file() or (not follow_links and _is_link(path)):
            yield path
        elif path.is_dir() and (real := path.resolve()) not in above:
            for inner in sorted(path.iterdir()):
                if not inner.name.startswith(DRAFT):
                    yield from walk(inner, (*above, real))

    for top in sorted(folder.iterdir()):
        if is_players(top.name):
            yield from walk(top, (folder.resolve(),))


def _is_link(path: Path) -> bool:
    # The second test finds Windows' junctions too.
    return path.is_symlink() or path.resolve().parent != path.parent.resolve()


def make_durable(file: sqlite3.Connection) -> None:
    """Makes each commit wait until it is on the disk, and on macOS past the drive's own cache."""
    file.execute("PRAGMA synchronous = FULL")
    file.execute("PRAGMA fullfsync = ON")


def read_only(database: Path) -> sqlite3.Connection:
    """Connects for reading. Unlike an ordinary connection, it never folds the write-ahead log in."""
    address = database.absolute().as_uri().replace("file://", "file:////", str(database).startswith("\\\\"))
    return sqlite3.connect(f"{address}?mode=ro", uri=True, isolation_level=None)
