"""Saves a file so that, even after a power cut, it is the old one or the whole new one."""

import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from flagboss.errors import BadInput
from flagboss.files.locks import WORK_LOCK, Mode, locked, refuse_locked_file
from flagboss.files.refusals import WINDOWS, why_refused
from flagboss.paths import data_folder

if sys.platform == "darwin":
    import fcntl

DRAFT = ".flagboss-part-"
"""How the name of every unfinished file or folder begins."""
PAUSES = (0.02, 0.08, 0.3)
"""Seconds between tries at a file that is in use."""


def save_file(file: Path, data: bytes) -> None:
    with explained(file):
        if file.exists() and not file.is_file():
            # A pipe or a device takes the bytes and must not be renamed over; a folder refuses them.
            file.write_bytes(data)
        else:
            with replacing(file) as draft:
                draft.write_bytes(data)


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """Gives a draft to write, which takes the file's place if the block ends well. Raises `OSError`."""
    refuse_locked_file(file)
    file = Path(os.path.realpath(file))
    with _draft_in(file.parent) as draft:
        yield draft
        flush_file(draft)
        _put_in_place(draft, file)
        flush_folder(file.parent)


def _put_in_place(draft: Path, file: Path) -> None:
    """Windows refuses while any program has either file open, as a virus scanner does for a moment."""
    for pause in PAUSES if WINDOWS else ():
        with suppress(PermissionError):
            draft.replace(file)
            return
        time.sleep(pause)
    draft.replace(file)


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A temporary folder on the same disk, so that a finished file is put in place by renaming."""
    with _draft_in(folder) as scratch:
        # Not `mkdtemp`: on Windows it retries a read-only folder for hours, and its files stay owner-only.
        scratch.mkdir()
        yield scratch


@contextmanager
def explained(file: Path) -> Iterator[None]:
    """Turns a failure to write into words for the player."""
    try:
        yield
    except OSError as error:
        cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else why_refused(error)
        raise BadInput(f"{file}: cannot be written: {cause}") from error


@contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    """A free name, cleared afterwards. In the data folder, a lock says that it is not a dead process's."""
    draft, home = folder / f"{DRAFT}{os.urandom(6).hex()}", data_folder()
    at_home = Path(os.path.realpath(folder)).is_relative_to(os.path.realpath(home))
    with locked(home / WORK_LOCK, Mode.SHARED) if at_home else nullcontext():
        try:
            yield draft
        finally:
            discard(draft)


def discard(draft: Path) -> None:
    """Deletes a file or a folder, as far as it can."""
    shutil.rmtree(draft, ignore_errors=True)
    with suppress(OSError):
        draft.unlink()


def flush_file(file: Path) -> None:
    _flush(os.open(file, os.O_RDWR))


def flush_folder(folder: Path) -> None:
    """Makes a rename last. Windows and some network drives have no way to ask for that."""
    with suppress(OSError):
        _flush(os.open(folder, os.O_RDONLY))


def _flush(descriptor: int) -> None:
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            # There, fsync stops at the drive's own cache. Not every drive can do better.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
