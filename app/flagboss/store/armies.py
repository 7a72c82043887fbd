"""The library of armies."""

from pydantic import ValidationError
from sqlmodel import col, select

from flagboss.rules.epic.army import Army
from flagboss.store.database import Store
from flagboss.store.faults import salvaged
from flagboss.store.schema import ArmyRow


def save_army(store: Store, army: Army) -> None:
    """Also brings back one that was deleted."""
    with store.session() as session:
        old = session.get(ArmyRow, army.id)
        revision = old.revision + 1 if old else 0
        data = army.model_dump_json(exclude_defaults=True)
        session.merge(ArmyRow(id=army.id, revision=revision, changed=store.now(), data=data))


def delete_army(store: Store, army_id: str) -> None:
    with store.session() as session:
        if row := session.get(ArmyRow, army_id):
            row.deleted, row.revision = True, row.revision + 1


def list_armies(store: Store, deleted: bool = False) -> list[Army]:
    """The last changed first. A damaged one stays in the database and does not hide the rest."""
    return read_library(store, deleted)[0]


def read_library(store: Store, deleted: bool = False) -> tuple[list[Army], dict[str, str]]:
    """The armies, and by id the names of those that cannot be read."""
    kept = select(ArmyRow.id, ArmyRow.data).where(col(ArmyRow.deleted).is_(deleted))
    with store.session(writing=False) as session:
        stored = session.exec(kept.order_by(col(ArmyRow.changed).desc())).all()
    armies, damaged = [], {}
    for army_id, data in stored:
        try:
            armies.append(Army.model_validate_json(data))
        except ValidationError:
            damaged[army_id] = salvaged_name(data)
    return armies, damaged


def salvaged_name(data: object) -> str:
    return salvaged(data, "name", before="groups") or "An army with no name"
