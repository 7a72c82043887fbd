"""The automatic backups: where they are kept, and which are worth keeping."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from flagboss.errors import BadInput
from flagboss.store.backups.archive import check_backup, read_label, write_backup
from flagboss.store.faults import explain
from flagboss.store.folder import BACKUPS

STAMP = "%Y-%m-%d-%H%M%S"
LATEST = 5
PERIODS = {"%Y-%m-%d": 7, "%G-%V": 4, "%Y-%m": 12, "%Y": 100}
"""The last backup of each of the last 7 days, 4 weeks, 12 months and every year on which one was made."""


class Reason(StrEnum):
    DAILY = "daily"
    BATTLE = "after-battle"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"
    RECEIVE = "before-receiving"


NAME = re.compile(rf"(?:(\d{{6,}})-)?(\d{{4}}-\d\d-\d\d-\d{{6}})-({'|'.join(Reason)})\.zip")


@dataclass(frozen=True, order=True)
class Backup:
    number: int
    """Counts up, so that the order holds whatever the clock does. It is 0 for a name that has none."""
    made: datetime
    reason: Reason
    path: Path


def list_backups(folder: Path) -> list[Backup]:
    """The backups, newest first. One that the player has renamed is theirs, and is never thinned."""
    found = []
    for path in (folder / BACKUPS).glob("*.zip"):
        with suppress(ValueError):
            if named := NAME.fullmatch(path.name):
                made = datetime.strptime(named[2], STAMP).replace(tzinfo=UTC)
                found.append(Backup(int(named[1] or 0), made, Reason(named[3]), path))
    return sorted(found, reverse=True)


def keep_backup(folder: Path, reason: Reason, now: datetime) -> Path:
    shelf, number = folder / BACKUPS, max((each.number for each in list_backups(folder)), default=0) + 1
    path = shelf / f"{number:06}-{now.astimezone(UTC):{STAMP}}-{reason}.zip"
    try:
        shelf.mkdir(exist_ok=True)
    except OSError as error:
        raise explain(error, "write", path) from error
    write_backup(folder, path, now)
    # A restore may be about to read an old one, and the next automatic backup thins them anyway.
    if reason in (Reason.DAILY, Reason.BATTLE):
        _thin(folder)
    return path


def worth_keeping(backups: Sequence[Backup]) -> set[Backup]:
    """Counts only periods with a backup, so a year in a drawer or a wrong clock deletes none."""
    newest = sorted(backups, reverse=True)
    kept = set(newest[:LATEST])
    for reason in (Reason.UPGRADE, Reason.RESTORE, Reason.RECEIVE):
        kept.update([each for each in newest if each.reason is reason][:LATEST])
    for period, count in PERIODS.items():
        last_of: dict[str, Backup] = {}
        for each in newest:
            last_of.setdefault(each.made.strftime(period), each)
        kept.update(list(last_of.values())[:count])
    return kept


def _thin(folder: Path) -> None:
    backups = list_backups(folder)
    for backup in set(backups) - worth_keeping(backups):
        with suppress(OSError):
            backup.path.unlink()


def last_good(folder: Path) -> Backup | None:
    """The newest that holds a battle, an army or a campaign, and reads to its end."""
    for backup in list_backups(folder):
        with suppress(BadInput):
            if any(read_label(backup.path).records.values()):
                check_backup(backup.path)
                return backup
    return None
