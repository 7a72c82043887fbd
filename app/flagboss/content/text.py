"""Text files as people really save them."""

import codecs
from pathlib import Path

from flagboss import limits
from flagboss.errors import BadInput
from flagboss.locks import refuse_locked_file


def read_bytes(path: Path) -> bytes:
    try:
        refuse_locked_file(path)
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror or error}") from error
    if len(data) > limits.FILE_BYTES:
        raise BadInput(f"{path}: larger than the limit of {limits.FILE_BYTES // 2**20} MB")
    return data


def decode(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a BOM, else Windows-1252; every line ends in a line feed."""
    start = data[:400]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif start.count(0) > len(start) // 4:
        encoding = "utf-16-be" if start[::2].count(0) > start[1::2].count(0) else "utf-16-le"
    else:
        encoding = "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
