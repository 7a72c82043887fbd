"""Gathers a record and all that goes with it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sqlalchemy import literal_column
from sqlmodel import Session, col, select

from flagboss.content.editing.sharing import cards_to_share
from flagboss.content.load import load_content
from flagboss.errors import BadInput
from flagboss.progress import Progress, ignore_progress
from flagboss.rules.campaign.records import Campaign
from flagboss.rules.core.words import listed, many, same_name
from flagboss.rules.epic.army import BATTLECARS, Army, missing_entries, single_card
from flagboss.store.armies import salvaged_name
from flagboss.store.battles import UNREADABLE
from flagboss.store.campaigns.results import readable
from flagboss.store.database import Store
from flagboss.store.schema import ArmyRow, PhotoRow, ResultRow
from flagboss.store.sharing.kinds import KINDS, Blobs
from flagboss.store.sharing.lineage import read_lineage, write_lineage
from flagboss.store.sharing.shared_file import KindName, Record, SharedFileWriter, write_shared_file

Key = tuple[KindName, str]
_AS_ADDED: Any = literal_column("rowid")


def send(
    store: Store, kind: KindName, record_id: str, path: Path, progress: Progress = ignore_progress
) -> str:
    """Writes the file. Returns a sentence on what could not go with it, if anything."""
    # The new version ids are committed before the file that names them appears.
    with write_shared_file(path) as file, store.session() as session:
        if not _is_sent(session, kind, record_id):
            raise BadInput(f"That {kind} is not in the database")
        if not _add(session, file, kind, record_id):
            raise BadInput(f"That {kind} is damaged, so it cannot be sent")
        companions, damaged = list(_companions(session, kind, record_id)), 0
        for number, key in enumerate(companions):
            progress(f"Packing the {kind}", number / len(companions))
            if _is_sent(session, *key) and not _add(session, file, *key):
                damaged += 1
        cards, lacking = _own_cards(session, store.folder, [(kind, record_id), *companions])
        file.finish(cards, damaged)
    left_out = damaged and f"It leaves out {many(damaged, 'damaged record')}."
    gone = lacking and f"It lacks {listed(lacking)}, which the set of cards in use does not have."
    return " ".join(each for each in (left_out, gone) if each)


def _is_sent(session: Session, name: KindName, record_id: str) -> bool:
    """Whether a record goes in the file. A deleted one does if its kind tells others about deletions."""
    row = KINDS[name].row(session, record_id)
    return bool(row) and not (row.deleted and "deleted" in KINDS[name].local)


def _add(session: Session, file: SharedFileWriter, name: KindName, record_id: str) -> bool:
    """Writes one record, or returns False if it is damaged."""
    kind, blobs = KINDS[name], Blobs()
    body = kind.read(session, kind.row(session, record_id), blobs)
    try:
        kind.checked(record_id, body, blobs, {})
    except UNREADABLE:
        return False
    lineage = read_lineage(session, name, record_id).at(kind.digest(body))
    write_lineage(session, name, record_id, lineage)
    file.add(Record(kind=name, id=record_id, body=body, versions=lineage.versions), blobs)
    return True


def _own_cards(session: Session, folder: Path, keys: list[Key]) -> tuple[str, list[str]]:
    """The TOML of the armies' own cards, and the ids that cannot be found. A battle has its own copy."""
    rows = (session.get(ArmyRow, each) for kind, each in keys if kind == "army")
    armies = readable(Army, (row.data for row in rows if row and not row.deleted))
    if not armies:
        return "", []
    content = load_content(folder).content
    fits = [fit for army in armies for fit in army.machines()]
    # A Big Mob's Gargants and a train's cars are priced by cards that the army does not name.
    priced = [card.id for fit in fits if (card := single_card(content, fit.datacard))]
    priced += [BATTLECARS for fit in fits if fit.cars]
    lacking = dict.fromkeys(each for army in armies for each in missing_entries(content, army))
    return cards_to_share(
        folder, content, [*priced, *(army.model_dump(mode="json") for army in armies)]
    ), list(lacking)


def _companions(session: Session, kind: KindName, record_id: str) -> Iterator[Key]:
    if kind == "battle" and (result := session.get(ResultRow, record_id)):
        yield from (("result", record_id), ("campaign", result.campaign))
        yield from _photos(session, record_id)
    elif kind == "campaign":
        filed = select(ResultRow.id, ResultRow.deleted).where(ResultRow.campaign == record_id)
        results = session.exec(filed.order_by(col(ResultRow.date), _AS_ADDED)).all()
        yield from (("result", each) for each, _ in results)
        yield from _armies(session, record_id)
        for each in (each for each, deleted in results if not deleted):
            yield "battle", each
            yield from _photos(session, each)


def _photos(session: Session, result: str) -> Iterator[Key]:
    taken = select(PhotoRow.id).where(PhotoRow.result == result).order_by(_AS_ADDED)
    return (("photo", each) for each in session.exec(taken).all())


def _armies(session: Session, campaign_id: str) -> Iterator[Key]:
    campaign = Campaign.model_validate_json(KINDS["campaign"].row(session, campaign_id).data)
    fielded = {same_name(army) for player in campaign.players for army in player.armies}
    library = session.exec(select(ArmyRow.id, ArmyRow.data)).all()
    return (("army", each) for each, data in library if same_name(salvaged_name(data)) in fielded)
