"""A shared file: a zip that is written and read one entry at a time, so it has no size limit.

`RECORDS` lists what was sent. All that is large is a blob, named by its SHA-256: a photo, a battle's cards,
or a record's log and kills. Format 1 had the records, whole, in `DOCUMENT`.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, Literal
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from pydantic import Field, ValidationError

from flagboss import limits
from flagboss.content.load import first_mistake
from flagboss.content.model.figures import Model
from flagboss.errors import BadInput
from flagboss.files.refusals import why_refused
from flagboss.files.saving import replacing
from flagboss.files.zips import ZIP_FAULTS, open_zip
from flagboss.store.backups.archive import first_entry_is, is_backup, unwrap
from flagboss.store.faults import explain

FORMAT = 2
SUFFIX = ".flagboss"
DOCUMENT, RECORDS, BLOBS, CARDS = "flagboss-shared.json", "records.json", "blobs/", "cards.toml"
BULKY = ("setup", "steps", "detail", "from_log")
"""The parts of a body that are read only while their record is being looked at."""
SMALL_BYTES = 1024
"""Bulky parts up to this size stay in their record."""
MOST_INFLATION = 20
"""A long list of records may unpack to this many times the file's size, as when it was zipped again."""

KindName = Literal["army", "battle", "campaign", "result", "photo", "tribe"]
Id = Annotated[str, Field(pattern=r"^[^\s]{1,200}$")]
Body = dict[str, Any]


class Record(Model):
    kind: KindName
    id: Id
    body: Body
    versions: tuple[Id, ...] = Field(min_length=1)
    """This version's id last, after those of all that it was made from."""
    bulk: str = ""
    """The blob that holds the body's `BULKY` parts, if they are kept apart."""

    def with_body(self, body: Body) -> "Record":
        return self.model_copy(update={"body": body})

    def without_bulk(self) -> "Record":
        if not self.bulk:
            return self
        return self.with_body({name: part for name, part in self.body.items() if name not in BULKY})


class _Document(Model):
    format: Literal[1, 2]
    records: tuple[Record, ...] = Field(min_length=1, fail_fast=True)
    damaged: int = Field(default=0, ge=0)


@dataclass(frozen=True)
class SharedFile:
    records: tuple[Record, ...]
    """What was sent, then what goes with it."""
    cards: str
    """TOML of the sender's own cards, as far as the armies use them."""
    damaged: int
    """How many records were left out because the sender could not read them."""


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def is_shared_file(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX or first_entry_is(path, DOCUMENT)


class SharedFileWriter:
    """Writes each record's blobs as it is added, and keeps only the rest in memory."""

    def __init__(self, archive: ZipFile, path: Path) -> None:
        self._archive, self._path = archive, path
        self._records: list[Record] = []
        self._written: set[str] = set()
        self._write(DOCUMENT, json.dumps({"format": FORMAT}).encode())

    def add(self, record: Record, blobs: Mapping[str, bytes]) -> None:
        bulk = json.dumps({name: record.body[name] for name in BULKY if name in record.body}).encode()
        if len(bulk) > SMALL_BYTES:
            record = record.model_copy(update={"bulk": digest_of(bulk)}).without_bulk()
            blobs = {**blobs, record.bulk: bulk}
        for digest, blob in blobs.items():
            if len(blob) > limits.FILE_BYTES:
                raise BadInput(f"{self._path}: one {record.kind} is {_past(limits.FILE_BYTES)}; use a backup")
            if digest not in self._written:
                self._written.add(digest)
                self._write(BLOBS + digest, blob)
        self._records.append(record)

    def finish(self, cards: str, damaged: int) -> None:
        if cards:
            self._write(CARDS, cards.encode())
        contents = _Document(format=2, records=tuple(self._records), damaged=damaged)
        self._write(RECORDS, contents.model_dump_json(exclude_defaults=True).encode())

    def _write(self, name: str, data: bytes) -> None:
        # A long list of records is not packed, so that it can never pass `MOST_INFLATION`.
        packing = ZIP_STORED if len(data) > limits.FILE_BYTES else ZIP_DEFLATED
        try:
            self._archive.writestr(ZipInfo(name), data, packing, compresslevel=1)
        except OSError as error:
            # Here, or the transaction round it would blame the database's disk.
            raise explain(error, "write", self._path) from error


@contextmanager
def write_shared_file(path: Path) -> Iterator[SharedFileWriter]:
    """A failed write leaves any older file as it was."""
    try:
        with replacing(path) as draft, ZipFile(draft, "w") as archive:
            yield SharedFileWriter(archive, path)
    except OSError as error:
        raise explain(error, "write", path) from error


class SharedFileReader(Mapping[str, bytes]):
    """An open shared file, and its blobs by digest. Nothing is unpacked to disk."""

    def __init__(self, archive: ZipFile, path: Path) -> None:
        self._archive, self.path = archive, path

    def __getitem__(self, digest: str) -> bytes:
        if digest not in self:
            raise KeyError(digest)
        if digest_of(blob := self._read(BLOBS + digest)) != digest:
            raise BadInput(f"{self.path}: damaged: {BLOBS}{digest} has been altered")
        return blob

    def __contains__(self, digest: object) -> bool:
        return f"{BLOBS}{digest}" in self._archive.NameToInfo

    def __iter__(self) -> Iterator[str]:
        return (name.removeprefix(BLOBS) for name in self._archive.namelist() if name.startswith(BLOBS))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def contents(self) -> SharedFile:
        path, names = self.path, self._archive.NameToInfo
        raw = self._json(DOCUMENT)
        if isinstance(raw, dict) and isinstance(raw.get("format"), int) and raw["format"] > FORMAT:
            raise BadInput(f"{path}: sent from a newer Flagboss; update to open it")
        if RECORDS in names:
            with _reading(path):
                most = max(limits.FILE_BYTES, MOST_INFLATION * path.stat().st_size)
            raw = self._json(RECORDS, most)
        try:
            contents = _Document.model_validate(raw)
        except ValidationError as error:
            raise BadInput(f"{path}: {first_mistake(error)}") from error
        if len({(each.kind, each.id) for each in contents.records}) != len(contents.records):
            raise BadInput(f"{path}: it holds one record twice")
        cards = self._read(CARDS).decode("utf-8-sig", errors="replace") if CARDS in names else ""
        return SharedFile(contents.records, cards, contents.damaged)

    def _json(self, name: str, most: int = limits.FILE_BYTES) -> object:
        try:
            return json.loads(self._read(name, most))
        except RecursionError as error:
            raise BadInput(f"{self.path}: {name}: {limits.TOO_DEEP}") from error
        except ValueError as error:
            raise BadInput(f"{self.path}: {name}: {error}") from error

    def _read(self, name: str, most: int = limits.FILE_BYTES) -> bytes:
        entry = self._archive.getinfo(name)
        if entry.file_size > most:
            raise BadInput(f"{self.path}: {name} is {_past(most)}")
        with _reading(self.path), self._archive.open(entry) as stream:
            # Given no size, this would inflate everything before it cut it to the size stated.
            return stream.read(entry.file_size + 1)


@contextmanager
def open_shared_file(path: Path) -> Iterator[SharedFileReader]:
    if is_backup(path):
        raise BadInput(f"{path}: this is a backup; restore it from Backups")
    with ExitStack() as closing:
        with _reading(path):
            archive = closing.enter_context(open_zip(path, path))
        if not unwrap(archive, DOCUMENT):
            raise BadInput(f"{path}: not a file sent from Flagboss; if one is inside, unzip it first")
        yield SharedFileReader(archive, path)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """Turns a failure to read into words for the player."""
    try:
        yield
    except ZIP_FAULTS as error:
        ours = first_entry_is(path, DOCUMENT)
        cause = f"damaged or cut short ({error})" if ours else "not a file sent from Flagboss"
        raise BadInput(f"{path}: {cause}") from error
    except OSError as error:
        raise BadInput(f"{path}: {why_refused(error)}") from error


def _past(most: int) -> str:
    return f"larger than the limit of {most // 2**20:,} MB"
