"""Compares a shared file with what is here, then merges it in one transaction."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from uuid import uuid4

from pydantic import ValidationError
from sqlmodel import Session, col, select

from flagboss.content.editing.sharing import SharedCards, compare_shared_cards, set_with_shared_cards
from flagboss.content.load import first_mistake
from flagboss.content.loading.card_file import parse
from flagboss.errors import BadInput
from flagboss.files.journal import files_rewritten, recover
from flagboss.progress import Progress, ignore_progress
from flagboss.rules.campaign.records import Campaign, Result
from flagboss.rules.core.words import same_name
from flagboss.store.backups.automatic import Reason, keep_backup
from flagboss.store.battles import UNREADABLE
from flagboss.store.campaigns.results import readable
from flagboss.store.database import Store, StoreError
from flagboss.store.schema import CampaignRow, FilingRow, ResultRow
from flagboss.store.sharing.kinds import KINDS, Games
from flagboss.store.sharing.lineage import Lineage, read_lineage, write_lineage
from flagboss.store.sharing.shared_file import (
    CARDS,
    Body,
    KindName,
    Record,
    SharedFileReader,
    open_shared_file,
)


class Standing(StrEnum):
    """Of the file's version of a record."""

    NEW = "new"
    NEWER = "newer"
    SAME = "same"
    OLDER = "older"
    CLASH = "clash"


class Keep(StrEnum):
    MINE = "mine"
    THEIRS = "theirs"
    BOTH = "both"


@dataclass(frozen=True)
class Arrival:
    record: Record
    """Without its bulk, which stays in the file."""
    standing: Standing
    name: str
    theirs: str
    """A line about the file's version, as `mine` is about the one here."""
    mine: str = ""
    revision: int | None = None
    """Of the one here, when they were compared."""
    returns: bool = False
    """It was deleted here, and comes back."""

    @property
    def key(self) -> tuple[KindName, str]:
        return self.record.kind, self.record.id

    @property
    def can_keep_both(self) -> bool:
        return KINDS[self.record.kind].can_keep_both(self.record.body)

    @property
    def changes(self) -> bool:
        return self.returns or self.standing not in (Standing.SAME, Standing.OLDER)


@dataclass(frozen=True)
class Delivery:
    arrivals: tuple[Arrival, ...]
    """What was sent, then what came with it."""
    path: Path
    """The file, which `merge` reads again."""
    namesake: str = ""
    """The name of a campaign that was started on both tablets, and is taken for one."""
    cards: SharedCards | None = None
    """The sender's own cards, if any is new to this tablet or differs."""
    damaged: int = 0
    """How many records the sender had to leave out."""

    @property
    def clashes(self) -> list[Arrival]:
        return [each for each in self.arrivals if each.standing is Standing.CLASH]


Choices = Mapping[tuple[KindName, str], Keep]


def compare(store: Store, path: Path, games: Games, progress: Progress = ignore_progress) -> Delivery:
    """Works out what a shared file would change. A battle of one of `games` is replayed as a check."""
    with open_shared_file(path) as file:
        contents, records, arrivals = file.contents(), list[Record](), list[Arrival]()
        for sent in contents.records:
            progress("Reading the file", len(records) / len(contents.records))
            records.append(_checked(file, sent, {}).without_bulk())
        with store.session(writing=False) as session:
            records, namesake = _with_namesake(session, records)
            twins = dict(_twins(session, records))
            for record in records:
                progress("Comparing it with what is here", len(arrivals) / len(records))
                arrival = _arrival(session, _whole(file, _as_known(record, twins)), not arrivals)
                kept = arrival.record
                # Replaying is the slow part, so it is spared for battles that are here already.
                if kept.kind == "battle" and arrival.changes:
                    kept = _checked(file, kept, games)
                arrivals.append(replace(arrival, record=kept.without_bulk()))
    shared = (
        compare_shared_cards(store.folder, parse(path / CARDS, contents.cards)) if contents.cards else None
    )
    cards = shared if shared and (shared.new or shared.differing) else None
    return Delivery(tuple(arrivals), path, namesake, cards, contents.damaged)


def merge(
    store: Store,
    delivery: Delivery,
    choices: Choices,
    cards: Keep = Keep.MINE,
    progress: Progress = ignore_progress,
) -> Path | None:
    """Takes in what a shared file brought.

    `choices` has an answer for every clash. Work of the player's that is given up goes into a backup. `cards`
    answers for those that differ. Returns the set that any cards went into.
    """
    kept = [choices[each.key] for each in delivery.clashes]
    if Keep.THEIRS in kept:
        keep_backup(store.folder, Reason.RECEIVE, store.clock())
    recover(store.folder)
    with ExitStack() as past_commit, open_shared_file(delivery.path) as file, store.session() as session:
        for number, arrival in enumerate(delivery.arrivals):
            progress("Taking it in", number / len(delivery.arrivals))
            whole = replace(arrival, record=_whole(file, arrival.record))
            try:
                _take_in(session, whole, choices.get(arrival.key), file, store.now())
            except KeyError as error:
                raise StoreError(f"{file.path} has changed. Open it again. Nothing was changed.") from error
        session.flush()
        shared, replacing = delivery.cards, cards is Keep.THEIRS
        if shared and (shared.new or replacing):
            # The cards stand or fall with the transaction, so neither they nor an army comes alone.
            path, files = set_with_shared_cards(store.folder, shared, replacing, delivery.arrivals[0].name)
            past_commit.enter_context(
                files_rewritten(store.folder, files, session.connection().exec_driver_sql)
            )
            return path
    return None


def _whole(file: SharedFileReader, record: Record) -> Record:
    """A record that has been checked, with its bulk read in again."""
    return _checked(file, record, {}) if record.bulk else record


def _checked(file: SharedFileReader, record: Record, games: Games) -> Record:
    """The record, with its bulk, as it is to be stored."""
    try:
        bulk = json.loads(file[record.bulk]) if record.bulk else {}
        body = KINDS[record.kind].checked(record.id, bulk | record.body, file, games)
        # JSON can spell half of a letter, which SQLite cannot store.
        json.dumps(body, ensure_ascii=False).encode()
    except UNREADABLE as error:
        cause = first_mistake(error) if isinstance(error, ValidationError) else str(error).partition("\n")[0]
        missing = ": missing" if isinstance(error, KeyError) else ""
        raise BadInput(f"{file.path}: {record.kind} {record.id}: {cause}{missing}") from error
    return record.with_body(body)


def _with_namesake(session: Session, records: list[Record]) -> tuple[list[Record], str]:
    """Joins a new campaign's records to its namesake here, since no two campaigns share a name."""
    sent = next((each for each in records if each.kind == "campaign"), None)
    if not sent or KINDS["campaign"].row(session, sent.id):
        return records, ""
    name = same_name(Campaign.model_validate_json(sent.body["data"]).name)
    stored = session.exec(select(CampaignRow.data).where(col(CampaignRow.deleted).is_(False)))
    ours = next((each for each in readable(Campaign, stored) if same_name(each.name) == name), None)
    if not ours:
        return records, ""
    moved = []
    for each in records:
        if each is sent:
            moved.append(_under(each, ours.id))
        elif each.kind == "result" and each.body["campaign"] == sent.id:
            moved.append(_belonging(each, "campaign", ours.id))
        else:
            moved.append(each)
    return moved, ours.name


def _under(record: Record, record_id: str) -> Record:
    return record.model_copy(
        update={"id": record_id, "body": KINDS[record.kind].moved(record.body, record_id)}
    )


def _belonging(record: Record, owner: str, owner_id: str) -> Record:
    data = json.dumps(json.loads(record.body["data"]) | {owner: owner_id})
    return record.with_body(record.body | {owner: owner_id, "data": data})


def _twins(session: Session, records: list[Record]) -> Iterator[tuple[str, str]]:
    """Pairs of ids, theirs and ours, of one paper result that was typed or imported on both tablets."""
    sent = {each.id: each.body for each in records if each.kind == "result"}
    campaigns = {body["campaign"] for body in sent.values()}
    here: dict[object, list[str]] = {}
    for row in session.exec(select(ResultRow).where(col(ResultRow.campaign).in_(campaigns))):
        with suppress(ValidationError):
            if row.id not in sent and (mark := _mark(row.data)):
                here.setdefault(mark, []).append(row.id)
    paired: set[str] = set()
    for theirs, body in sent.items():
        alike = (each for each in here.get(_mark(body["data"]), ()) if each not in paired)
        if (ours := next(alike, None)) and not session.get(ResultRow, theirs):
            paired.add(ours)
            yield theirs, ours


def _mark(data: str) -> object:
    result = Result.model_validate_json(data)
    if result.logged:
        return None
    sides = frozenset((frozenset(map(same_name, side.names)), side.vp) for side in result.sides)
    return result.campaign, result.date, sides


def _as_known(record: Record, twins: Mapping[str, str]) -> Record:
    if record.kind == "result" and (ours := twins.get(record.id)):
        return _under(record, ours)
    if record.kind == "photo" and (ours := twins.get(record.body["result"])):
        return _belonging(record, "result", ours)
    return record


def _arrival(session: Session, record: Record, first: bool) -> Arrival:
    kind = KINDS[record.kind]
    name, theirs = kind.describe(record.body)
    row = kind.row(session, record.id)
    if not row:
        return Arrival(record, Standing.SAME if record.body.get("deleted") else Standing.NEW, name, theirs)
    body = kind.read(session, row, {})
    try:
        called, mine = kind.describe(body)
        ours, sent = kind.parts(body), kind.parts(record.body)
        mine, theirs = mine + _only_in(ours, sent), theirs + _only_in(sent, ours)
        standing = _standing(session, record, body)
        if standing is Standing.CLASH and (both := kind.joined(body, record.body)):
            # A new version, so that the other tablet takes it for newer than its own.
            record = record.model_copy(update={"body": both, "versions": (*record.versions, uuid4().hex)})
            standing = Standing.NEWER
    except UNREADABLE:
        called, mine, standing = name, "Damaged", Standing.CLASH
    if called != name:
        mine, theirs = f"{called} · {mine}", f"{name} · {theirs}"
    return Arrival(record, standing, called, theirs, mine, row.revision, first and row.deleted)


def _only_in(parts: list[str], others: list[str]) -> str:
    own = list((Counter(parts) - Counter(others)).elements())
    more = f"; and {len(own) - 3} more" if len(own) > 3 else ""
    return f" · Only this has: {'; '.join(own[:3])}{more}" if own else ""


def _standing(session: Session, record: Record, body: Body) -> Standing:
    kind = KINDS[record.kind]
    mine = read_lineage(session, record.kind, record.id).at(kind.digest(body))
    theirs = Lineage(kind.digest(record.body), record.versions)
    if mine.digest == theirs.digest:
        return Standing.SAME
    if mine.includes(theirs.versions):
        return Standing.OLDER
    return Standing.NEWER if theirs.includes(mine.versions) else Standing.CLASH


def _take_in(
    session: Session, arrival: Arrival, keep: Keep | None, blobs: Mapping[str, bytes], now: str
) -> None:
    record, standing, kind = arrival.record, arrival.standing, KINDS[arrival.record.kind]
    row = kind.row(session, record.id)
    if (row.revision if row else None) != arrival.revision:
        raise StoreError(f"{arrival.name} has changed meanwhile. Open the file again. Nothing was changed.")
    if arrival.returns:
        row.deleted, row.revision = False, row.revision + 1
    mine = read_lineage(session, *arrival.key)
    theirs = Lineage(kind.digest(record.body), record.versions)
    if standing is Standing.CLASH and keep is not Keep.THEIRS:
        lineage = mine.at(kind.digest(kind.read(session, row, {}))).chosen_over(theirs)
        if keep is Keep.BOTH:
            copy = str(uuid4())
            kind.write(session, copy, _as_copy(record.kind, kind.moved(record.body, copy)), blobs, now)
    elif standing is not Standing.CLASH and mine.includes(theirs.versions) and row:
        return
    else:
        lineage = theirs.after(mine)
        # A deleted result is stored even so, or its battle would be filed again.
        if standing is not Standing.SAME or (not row and record.kind == "result"):
            kind.write(session, record.id, record.body, blobs, now)
    write_lineage(session, *arrival.key, lineage)
    if arrival.changes and (filed := session.get(FilingRow, record.id)):
        session.delete(filed)


def _as_copy(kind: KindName, body: Body) -> Body:
    """Two armies of one name could not be told apart in the library."""
    if kind != "army":
        return body
    army = json.loads(body["data"])
    return body | {"data": json.dumps(army | {"name": f"{army.get('name', '')[:180]} (received)".strip()})}
