"""The library of armies."""

from pydantic import ValidationError
from sqlmodel import col, select

from flagboss.rules.epic.army import Army
from flagboss.store.database import Store
from flagboss.store.deleted.deletions import set_deleted
from flagboss.store.faults import salvaged
from flagboss.store.records import save_record
from flagboss.store.schema import ArmyRow

_LIST = select(ArmyRow.id, ArmyRow.data).order_by(col(ArmyRow.sequence).desc())


def save_army(store: Store, army: Army) -> None:
    save_record(store, ArmyRow, army.id, army)


def delete_army(store: Store, army_id: str) -> None:
    set_deleted(store, "army", [army_id], True)


def list_armies(store: Store, deleted: bool = False) -> list[Army]:
    """The armies, last changed first. A damaged one stays in the database and does not hide the rest."""
    return read_library(store, deleted)[0]


def read_library(store: Store, deleted: bool = False) -> tuple[list[Army], dict[str, str]]:
    """The armies, and by id the names of those that cannot be read."""
    with store.session(writing=False) as session:
        stored = session.exec(_LIST.where(col(ArmyRow.deleted).is_(deleted))).all()
    armies, damaged = [], {}
    for army_id, data in stored:
        try:
            armies.append(Army.model_validate_json(data))
        except ValidationError:
            damaged[army_id] = salvaged_name(data)
    return armies, damaged


def salvaged_name(data: object) -> str:
    return salvaged(data, "name", before="groups") or "An army with no name"
