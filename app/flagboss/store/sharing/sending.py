"""Gathers a record and all that goes with it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sqlalchemy import literal_column
from sqlmodel import Session, col, select

from flagboss import limits
from flagboss.content.lending import lend
from flagboss.content.load import load_content
from flagboss.errors import BadInput
from flagboss.rules.campaign.records import Campaign, same_name
from flagboss.rules.epic.army import BATTLECARS, Army, missing_entries, single_card
from flagboss.rules.words import listed, many
from flagboss.store.armies import salvaged_name
from flagboss.store.battles import UNREADABLE
from flagboss.store.campaigns import readable
from flagboss.store.database import Store
from flagboss.store.schema import ArmyRow, PhotoRow, ResultRow
from flagboss.store.sharing.kinds import KINDS, Blobs
from flagboss.store.sharing.lineage import read_lineage, write_lineage
from flagboss.store.sharing.parcel import TOO_LARGE, KindName, Parcel, Record, write_parcel

Key = tuple[KindName, str]
SPARED = {"battle": "battle log", "photo": "photo"}
"""What a long campaign can go without: standings and service records need only its results."""
WRAPPING = 100
"""Bytes, around the records."""
_AS_ADDED: Any = literal_column("rowid")


def send(store: Store, kind: KindName, record_id: str, path: Path) -> str:
    """Writes the file. Returns a sentence on what had to be left out, if anything."""
    with store.session() as session:
        keys = [(kind, record_id), *_companions(session, kind, record_id)]
        cards, lacking = _own_cards(session, store.folder, keys)
        packer = _Packer(session, path, size=WRAPPING + len(cards.encode()))
        for key in keys:
            packer.add(*key)
    write_parcel(path, Parcel(tuple(packer.records), packer.blobs, cards))
    left_out = listed([many(count, noun) for noun, count in packer.left_out.items()])
    too_large = left_out and f"To stay within {limits.FILE_BYTES // 2**20} MB it leaves out {left_out}."
    damaged = packer.damaged and f"It leaves out {many(packer.damaged, 'damaged record')}."
    gone = lacking and f"It lacks {listed(lacking)}, which the set of cards in use does not have."
    return " ".join(each for each in (too_large, damaged, gone) if each)


def _own_cards(session: Session, folder: Path, keys: list[Key]) -> tuple[str, list[str]]:
    """Their TOML, and the ids that cannot be found. A battle has its own copy of the cards."""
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
    return lend(folder, content, [*priced, *(army.model_dump(mode="json") for army in armies)]), list(lacking)


def _companions(session: Session, kind: KindName, record_id: str) -> Iterator[Key]:
    """What cannot be spared comes first, then the rest from the newest."""
    if kind == "battle" and (result := session.get(ResultRow, record_id)):
        yield from (("result", record_id), ("campaign", result.campaign))
        yield from _photos(session, record_id)
    elif kind == "campaign":
        filed = select(ResultRow.id, ResultRow.deleted).where(ResultRow.campaign == record_id)
        results = session.exec(filed.order_by(col(ResultRow.date), _AS_ADDED)).all()
        yield from (("result", each) for each, _ in results)
        yield from _armies(session, record_id)
        for each in (each for each, deleted in reversed(results) if not deleted):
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


@dataclass
class _Packer:
    session: Session
    path: Path
    size: int
    records: list[Record] = field(default_factory=list)
    blobs: Blobs = field(default_factory=dict)
    left_out: Counter[str] = field(default_factory=Counter)
    damaged: int = 0

    def add(self, name: KindName, record_id: str) -> None:
        kind, first = KINDS[name], not self.records
        row = kind.row(self.session, record_id)
        if not row or (row.deleted and "deleted" in kind.local):
            if first:
                raise BadInput(f"That {name} is not in the database")
            return
        blobs: Blobs = {}
        body = kind.read(self.session, row, blobs)
        try:
            kind.checked(record_id, body, blobs, {})
        except UNREADABLE as error:
            if first:
                raise BadInput(f"That {name} is damaged, so it cannot be sent") from error
            self.damaged += 1
            return
        lineage = read_lineage(self.session, name, record_id).at(kind.digest(body))
        record = Record(kind=name, id=record_id, body=body, versions=lineage.versions)
        size = len(record.model_dump_json().encode()) + 1
        size += sum(len(blob) for digest, blob in blobs.items() if digest not in self.blobs)
        if self.size + size <= limits.FILE_BYTES:
            write_lineage(self.session, name, record_id, lineage)
            self.records.append(record)
            self.blobs |= blobs
            self.size += size
        elif first or name not in SPARED:
            raise BadInput(f"{self.path}: it would be {TOO_LARGE}; a backup has no limit")
        else:
            self.left_out[SPARED[name]] += 1
