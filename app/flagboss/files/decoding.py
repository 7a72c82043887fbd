"""Text files as people really save them."""

from pathlib import Path

from flagboss import limits
from flagboss.errors import BadInput
from flagboss.files.locks import refuse_locked_file
from flagboss.files.refusals import why_refused
from flagboss.startup import libraries

UNICODE = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
)
CODE_PAGES = {
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp850": "DOS",
    "mac-roman": "Mac",
}
DETECTED = (*UNICODE, "cp1252", "cp1250", "cp1251", "mac-roman")
"""DOS is read only when it is asked for: chardet takes English text saved by Windows for it."""


def read_bytes(path: Path) -> bytes:
    try:
        refuse_locked_file(path)
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: {why_refused(error)}") from error
    if len(data) > limits.FILE_BYTES:
        raise BadInput(f"{path}: larger than the limit of {limits.FILE_BYTES // 2**20} MB")
    return data


def encoding_of(data: bytes) -> str:
    """Guesses which of `DETECTED` the bytes are in. Bytes that are no text count as UTF-8."""
    found = libraries.chardet.detect(
        data, include_encodings=DETECTED, max_bytes=limits.FILE_BYTES, compat_names=False
    )
    return found["encoding"] or "utf-8"


def decode(data: bytes, encoding: str = "") -> str:
    """A file as text, each line ending in a line feed. The encoding is detected unless it is given."""
    text = data.decode(encoding or encoding_of(data), errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
