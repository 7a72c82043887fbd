"""Writes a file for the player."""

import os
from contextlib import suppress
from pathlib import Path

from flagboss.errors import BadInput


def save_file(file: Path, data: bytes) -> None:
    """The file is replaced whole, or left as it was."""
    try:
        _replace(file, data)
    except OSError as error:
        cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror
        raise BadInput(f"{file}: cannot be written: {cause or error}") from error


def _replace(file: Path, data: bytes) -> None:
    if file.exists() and not file.is_file():
        # A pipe or a device takes the bytes and must not be renamed over; a folder refuses them.
        file.write_bytes(data)
        return
    file = file.resolve()
    draft = file.with_name(f".flagboss-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        with suppress(OSError):
            draft.unlink()
