"""Saving and deleting a record that is kept whole, as an army or a tribe is."""

from flagboss.content.figures import Model
from flagboss.store.database import Store
from flagboss.store.schema import RecordRow


def save_record(store: Store, table: type[RecordRow], record_id: str, record: Model) -> None:
    """Also brings back one that was deleted."""
    data = record.model_dump_json(exclude_defaults=True)
    with store.session() as session:
        old = session.get(table, record_id)
        session.merge(
            table(id=record_id, revision=old.revision + 1 if old else 0, changed=store.now(), data=data)
        )


def delete_record(store: Store, table: type[RecordRow], record_id: str) -> None:
    with store.session() as session:
        if row := session.get(table, record_id):
            row.deleted, row.revision = True, row.revision + 1
