"""Opens zip files so that no entry can unpack to more than it says."""

import zlib
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from flagboss import limits
from flagboss.errors import BadInput
from flagboss.files.locks import refuse_locked_file

ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, KeyError)
"""All that the zipfile module raises for a file that is cut short or altered."""
MOST_ENTRIES = 20_000


def open_zip(file: Path | IO[bytes], where: object) -> ZipFile:
    if isinstance(file, Path):
        refuse_locked_file(file)
    archive = ZipFile(file)
    entries = archive.infolist()
    cause = ""
    if any(each.flag_bits & 1 for each in entries):
        cause = "has a password; save it without one"
    # The other methods unpack a whole block at once, however large.
    elif any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in entries):
        cause = "is packed in an unusual way; use the file as it was first saved"
    elif not all(each.filename for each in entries):
        cause = "is damaged: a file in it has no name"
    if cause:
        archive.close()
        raise BadInput(f"{where}: the zip {cause}")
    return archive


def read_entries(archive: ZipFile, entries: list[ZipInfo], where: object) -> dict[str, bytes]:
    if sum(each.file_size for each in entries) > limits.FILE_BYTES:
        raise BadInput(f"{where}: unpacks to more than the limit of {limits.FILE_BYTES // 2**20} MB")
    if len(entries) > MOST_ENTRIES:
        raise BadInput(f"{where}: past the limit of {MOST_ENTRIES:,} files a zip")
    unpacked = {}
    for each in entries:
        with archive.open(each) as entry:
            # Given no size, this would inflate everything before it cut it to the size stated.
            unpacked[each.filename] = entry.read(each.file_size + 1)
    return unpacked
