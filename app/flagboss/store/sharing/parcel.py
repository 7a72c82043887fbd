"""A shared file: a zip of one JSON document, and of the photos, content and cards that its records name."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, Literal
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from pydantic import Field, ValidationError

from flagboss import limits
from flagboss.content.figures import Model
from flagboss.content.load import first_mistake
from flagboss.content.text import decode
from flagboss.errors import BadInput
from flagboss.saving import replacing
from flagboss.store.archive import first_entry_is, is_backup, unwrap
from flagboss.store.faults import explain
from flagboss.zips import ZIP_FAULTS, open_zip, read_entries

FORMAT = 1
SUFFIX = ".flagboss"
DOCUMENT, BLOBS, CARDS = "flagboss-shared.json", "blobs/", "cards.toml"
TOO_LARGE = f"larger than the limit of {limits.FILE_BYTES // 2**20} MB"

KindName = Literal["army", "battle", "campaign", "result", "photo", "tribe"]
Id = Annotated[str, Field(pattern=r"^[^\s]{1,200}$")]
Body = dict[str, Any]


class Record(Model):
    kind: KindName
    id: Id
    body: Body
    versions: tuple[Id, ...] = Field(min_length=1)
    """This version's id last, after those of all that it was made from."""


class _Document(Model):
    format: Literal[1]
    records: tuple[Record, ...] = Field(min_length=1, fail_fast=True)


@dataclass(frozen=True)
class Parcel:
    records: tuple[Record, ...]
    """What was sent, then what goes with it."""
    blobs: Mapping[str, bytes]
    """By SHA-256."""
    cards: str = ""
    """TOML of the sender's own cards, as far as the armies use them."""


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def is_parcel(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX or first_entry_is(path, DOCUMENT)


def write_parcel(path: Path, parcel: Parcel) -> None:
    """A failed write leaves any older file as it was."""
    document = _Document(format=1, records=parcel.records).model_dump_json()
    try:
        with replacing(path) as draft, ZipFile(draft, "w") as archive:
            archive.writestr(ZipInfo(DOCUMENT), document, ZIP_DEFLATED)
            if parcel.cards:
                archive.writestr(ZipInfo(CARDS), parcel.cards, ZIP_DEFLATED)
            for digest, blob in parcel.blobs.items():
                archive.writestr(ZipInfo(BLOBS + digest), blob, ZIP_DEFLATED)
    except OSError as error:
        raise explain(error, "write", path) from error


def read_parcel(path: Path) -> Parcel:
    """Nothing is unpacked to disk, so no name in the file can lead anywhere."""
    entries = _entries(path)
    try:
        raw = json.loads(entries.pop(DOCUMENT))
        if isinstance(raw, dict) and isinstance(raw.get("format"), int) and raw["format"] > FORMAT:
            raise BadInput(f"{path}: sent from a newer Flagboss; update to open it")
        records = _Document.model_validate(raw).records
    except ValidationError as error:
        raise BadInput(f"{path}: {first_mistake(error)}") from error
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path}: {DOCUMENT}: {error}") from error
    if len({(each.kind, each.id) for each in records}) != len(records):
        raise BadInput(f"{path}: it holds one record twice")
    cards = decode(entries.pop(CARDS, b""))
    return Parcel(records, {digest_of(blob): blob for blob in entries.values()}, cards)


def _entries(path: Path) -> dict[str, bytes]:
    if is_backup(path):
        raise BadInput(f"{path}: this is a backup; restore it from Backups")
    try:
        with open_zip(path, path) as archive:
            if not unwrap(archive, DOCUMENT):
                raise BadInput(f"{path}: not a file sent from Flagboss; if one is inside, unzip it first")
            return read_entries(archive, archive.infolist(), path)
    except ZIP_FAULTS as error:
        ours = first_entry_is(path, DOCUMENT)
        cause = f"damaged or cut short ({error})" if ours else "not a file sent from Flagboss"
        raise BadInput(f"{path}: {cause}") from error
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror or error}") from error
