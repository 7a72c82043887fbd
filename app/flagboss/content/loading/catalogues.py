"""The catalogues in the data folder. Each is a zip of its cards and the file that they were read from."""

import io
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from pydantic import ValidationError

from flagboss.content.loading.card_file import Raw
from flagboss.content.loading.folder import catalogue_files
from flagboss.content.model.catalogues import Catalogue
from flagboss.errors import BadInput
from flagboss.files.zips import ZIP_FAULTS, open_zip, read_entries

CARDS, ORIGINAL = "cards.json", "original.cat"
READ_BY, READER = "reader.txt", "4"
"""Raise the reader's number when it understands more, and catalogues added before are read again."""
DAMAGED = "it is damaged; add that catalogue again"


def any_outdated(folder: Path) -> bool:
    """Whether a catalogue was last read by another release's reader."""
    for path in catalogue_files(folder):
        with suppress(BadInput, *ZIP_FAULTS, OSError), open_zip(path, path) as archive:
            names = archive.namelist()
            if ORIGINAL in names and (READ_BY not in names or read_part(path, READ_BY) != READER.encode()):
                return True
    return False


def read_stored(path: Path) -> Catalogue:
    """Reads a catalogue that was added earlier. Raises `BadInput`."""
    try:
        return Catalogue.model_validate_json(read_part(path, CARDS))
    except ValidationError as error:
        raise BadInput(f"{path}: {DAMAGED}") from error


def read_part(path: Path, name: str) -> bytes:
    try:
        with open_zip(path, path) as archive:
            return read_entries(archive, [archive.getinfo(name)], path)[name]
    except (*ZIP_FAULTS, OSError) as error:
        raise BadInput(f"{path}: {DAMAGED}") from error


def zipped(parts: Mapping[str, str]) -> bytes:
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def lay_catalogue(under: Raw, catalogue: Catalogue) -> Raw:
    """Adds its entries and its weapons for shipped machines. Nothing that is there already is replaced."""
    merged = dict(under)
    for section, entries in catalogue.sections.items():
        there = under.get(section, {})
        merged[section] = there | {key: entry for key, entry in entries.items() if key not in there}
    datacards = merged["datacards"] = dict(merged["datacards"])
    for datacard_id in catalogue.more_options.keys() & datacards.keys():
        more = catalogue.more_options[datacard_id]
        mounts = [
            mount | {"options": [*mount["options"], *more.get(mount["id"], ())]}
            for mount in datacards[datacard_id].get("mounts", ())
        ]
        datacards[datacard_id] = datacards[datacard_id] | {"mounts": mounts}
    return merged
