"""Describes what is in Recently deleted, and brings it back."""

from contextlib import suppress

from flagboss import limits
from flagboss.rules.core.words import many
from flagboss.store.battles import UNREADABLE
from flagboss.store.campaigns import results
from flagboss.store.database import Store
from flagboss.store.deleted import copies
from flagboss.store.deleted.deletions import (
    TABLES,
    Deletion,
    count_today,
    drop_copy,
    list_deletions,
    set_deleted,
)
from flagboss.store.sharing.kinds import KINDS

_KINDS = {str(name): kind for name, kind in KINDS.items()}
_OWNERS = {"photo": "result", "result": "campaign"}
"""A record is only seen through its owner, which its row names in a column of that name."""


def recently_deleted(store: Store) -> list[Deletion]:
    """What can still be brought back, the last deleted first."""
    count_today(store)
    waiting = []
    for each in list_deletions(store):
        if copies.is_back(store, each):
            drop_copy(store, each)
        else:
            waiting.append(each)
    return waiting


def describe(store: Store, deletion: Deletion) -> tuple[str, str]:
    """Its name, and enough to tell it from a namesake."""
    if deletion.kind not in TABLES:
        return deletion.name, f"From the set {deletion.place}" if deletion.kind == "card" else ""
    name, about = _describe_record(store, deletion.kind, deletion.ids[0])
    if len(deletion.ids) > 1:
        return many(len(deletion.ids), deletion.kind), f"The first is {name}"
    if deletion.kind == "photo":
        return name, f"Of {_describe_record(store, 'result', _owner(store, 'photo', deletion.ids[0]))[0]}"
    return name, about


def undelete(store: Store, deletion: Deletion) -> str:
    """Brings it back, with any deleted owner. Returns a sentence on whatever else the player should know."""
    if deletion.kind not in TABLES:
        return copies.put_back(store, deletion)
    notes, table, record_id = [], deletion.kind, deletion.ids[0]
    while table in _OWNERS:
        table, record_id = _OWNERS[table], _owner(store, table, record_id)
        if _is_deleted(store, table, record_id):
            notes.append(f"Its {table}, {_describe_record(store, table, record_id)[0]}, is back too.")
            notes.append(undelete_records(store, table, (record_id,)))
    notes.append(undelete_records(store, deletion.kind, deletion.ids))
    return " ".join(filter(None, notes))


def undelete_records(store: Store, table: str, ids: tuple[str, ...]) -> str:
    """Brings records back. Returns a sentence if a campaign had to take another name."""
    if table == "campaign":
        for campaign in results.list_campaigns(store, deleted=True):
            if campaign.id in ids and results.find_campaign(store, campaign.name):
                name = _free_name(store, campaign.name)
                results.save_campaign(store, campaign.model_copy(update={"name": name}))
                return f"The campaign is now called {name}."
    set_deleted(store, table, ids, False)
    return ""


def _free_name(store: Store, name: str) -> str:
    number = 2
    while results.find_campaign(store, free := f"{name[: limits.NAME_LENGTH - 5]} {number}"):
        number += 1
    return free


def _describe_record(store: Store, table: str, record_id: str) -> tuple[str, str]:
    kind = _KINDS[table]
    with store.session(writing=False) as session, suppress(*UNREADABLE):
        return kind.describe(kind.read(session, kind.row(session, record_id), {}) | {"deleted": False})
    return f"A damaged {table}", ""


def _owner(store: Store, table: str, record_id: str) -> str:
    with store.session(writing=False) as session:
        return getattr(_KINDS[table].row(session, record_id), _OWNERS[table], "")


def _is_deleted(store: Store, table: str, record_id: str) -> bool:
    with store.session(writing=False) as session:
        return getattr(_KINDS[table].row(session, record_id), "deleted", False)
