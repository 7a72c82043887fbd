"""Saving a record that is kept whole, as an army, a tribe or a campaign is."""

from typing import Any

from sqlmodel import Session

from flagboss.content.model.figures import Model
from flagboss.store.database import Store
from flagboss.store.schema import PhotoRow, RecordRow, ResultRow

Row = RecordRow | ResultRow | PhotoRow
_PUT = """INSERT INTO {0} (id, changed, data, revision, deleted, sequence)
    VALUES (?, ?, ?, 0, FALSE, (SELECT coalesce(max(sequence), 0) + 1 FROM {0}))
    ON CONFLICT (id) DO UPDATE SET changed = excluded.changed, data = excluded.data,
        sequence = excluded.sequence, revision = revision + 1, deleted = FALSE
    WHERE data IS NOT excluded.data OR deleted"""


def stored_json(model: Model) -> str:
    return model.model_dump_json(exclude_defaults=True)


def save_record(store: Store, table: type[RecordRow], record_id: str, record: Model) -> None:
    """Adds or replaces a record, and brings it back if it was deleted."""
    with store.plain_sql() as file:
        file.execute(*_putting(store, table, record_id, record))


def put_record(session: Session, store: Store, table: type[RecordRow], record_id: str, record: Model) -> None:
    """As `save_record`, as part of a larger change."""
    session.connection().exec_driver_sql(*_putting(store, table, record_id, record))


def _putting(
    store: Store, table: type[RecordRow], record_id: str, record: Model
) -> tuple[str, tuple[str, str, str]]:
    """The statement, and its values."""
    return _PUT.format(table.__tablename__), (record_id, store.now(), stored_json(record))


def amend(store: Store, row: Row, **columns: Any) -> None:
    """Sets a row's columns. Only a real change is a new revision, which may conflict with another tablet."""
    if any(getattr(row, name) != value for name, value in columns.items()):
        for name, value in (columns | {"revision": row.revision + 1, "changed": store.now()}).items():
            setattr(row, name, value)
