"""Deleting, and the list of what was deleted recently. In plain SQL, so that Home needs no models.

A deleted record stays in its table, hidden, because other tablets, reports and ledgers still refer to it.
What lives outside those tables, such as a set of cards, is copied into the list before it goes.
"""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Literal
from uuid import uuid4

from flagboss.store.database import Store

DAYS = 30
TABLES = ("battle", "army", "tribe", "campaign", "result", "photo")
CopyKind = Literal["set", "card", "custom card", "scenario"]

_NEXT = "SELECT coalesce(max(sequence), 0) + 1 FROM deletion"
_ADD = """INSERT OR REPLACE INTO deletion (kind, record, sequence, at, last_day, days, name, place, data)
    VALUES (?, ?, ?, ?, ?, 0, ?, ?, ?)"""
_DIFFERING = "SELECT id FROM {} WHERE id IN (SELECT value FROM json_each(?)) AND deleted != ?"
_SET_DELETED = "UPDATE {} SET deleted = ?, revision = revision + 1 WHERE id = ?"
# Saving or receiving a record also brings it back, so the record itself says whether it is still deleted.
_STILL_DELETED = " OR ".join(
    f"(kind = '{table}' AND EXISTS (SELECT 1 FROM {table} WHERE id = record AND deleted))" for table in TABLES
)
_LIST = f"""SELECT sequence, kind, at, days, name, place, data, record FROM deletion
    WHERE data IS NOT NULL OR {_STILL_DELETED} ORDER BY sequence DESC, rowid"""


@dataclass(frozen=True)
class Deletion:
    """All that one tap deleted."""

    kind: str
    """One of `TABLES`, or a `CopyKind`."""
    ids: tuple[str, ...]
    at: str = ""
    days_left: int = DAYS
    name: str = ""
    place: str = ""
    """The name of the file that a copy came from."""
    data: bytes = b""


def set_deleted(store: Store, table: str, ids: Iterable[str], deleted: bool) -> None:
    """Hides records and lists them as recently deleted, or brings them back."""
    with store.plain_sql() as file:
        differing = file.execute(_DIFFERING.format(table), (json.dumps(list(ids)), deleted))
        changed = [each for (each,) in differing]
        file.executemany(_SET_DELETED.format(table), ((deleted, each) for each in changed))
        if deleted:
            note_deleted(file, table, changed, store.now())


def note_deleted(file: sqlite3.Connection, table: str, ids: Sequence[str], now: str) -> None:
    """Lists records that the caller's own transaction has hidden."""
    (sequence,) = file.execute(_NEXT).fetchone()
    file.executemany(_ADD, ((table, each, sequence, now, _day(now), "", "", None) for each in ids))


def keep_copy(store: Store, kind: CopyKind, name: str, data: bytes, place: str = "") -> Deletion:
    """Lists something that is not a record. Call it before deleting, so that a crash loses nothing."""
    copy_id, now = str(uuid4()), store.now()
    with store.plain_sql() as file:
        (sequence,) = file.execute(_NEXT).fetchone()
        file.execute(_ADD, (kind, copy_id, sequence, now, _day(now), name, place, data))
    return Deletion(kind, (copy_id,), now, DAYS, name, place, data)


def drop_copy(store: Store, copy: Deletion) -> None:
    with store.plain_sql() as file:
        file.execute("DELETE FROM deletion WHERE kind = ? AND record = ?", (copy.kind, *copy.ids))


def list_deletions(store: Store) -> list[Deletion]:
    """The deletions, latest first."""
    with store.plain_sql(writing=False) as file:
        rows = file.execute(_LIST).fetchall()
    found = []
    for (_, kind, at, days, name, place, data), group in groupby(rows, lambda row: row[:-1]):
        ids = tuple(row[-1] for row in group)
        found.append(Deletion(kind, ids, at, DAYS - days, name, place, data or b""))
    return found


def count_today(store: Store) -> None:
    """Ages the list by one day if the date has moved on, and drops what has waited its `DAYS`.

    However far the date has moved, that is one day, so a wrong clock cannot empty the list.
    """
    today = {"today": _day(store.now())}
    with store.plain_sql(writing=False) as file:
        due = file.execute("SELECT 1 FROM deletion WHERE last_day < :today", today).fetchone()
    if due:
        with store.plain_sql() as file:
            file.execute(
                "UPDATE deletion SET days = days + 1, last_day = :today WHERE last_day < :today", today
            )
            file.execute("DELETE FROM deletion WHERE days > ?", (DAYS,))


def _day(now: str) -> str:
    return datetime.fromisoformat(now).astimezone().date().isoformat()
