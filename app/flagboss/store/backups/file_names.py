"""Fits the names of a backup's files, which may come from another system, to this one."""

import re
import sys
import unicodedata
from collections.abc import Sequence
from itertools import count
from pathlib import PurePosixPath

from flagboss import limits
from flagboss.files.names import DEVICE, FORBIDDEN, shortened

SYSTEM: str = sys.platform
NOT_ON_WINDOWS = re.compile(f"{FORBIDDEN}|[. ]$")


def fitted_names(names: Sequence[str]) -> list[str]:
    """A different place for each, in the same order. Names that will do as they are get first choice."""
    legal = ["/".join(map(_legal, name.split("/"))) for name in names]
    taken = {_as_compared(str(folder)) for name in legal for folder in PurePosixPath(name).parents}
    for number in sorted(range(len(names)), key=lambda number: legal[number] != names[number]):
        legal[number] = _first_free(legal[number], taken)
        taken.add(_as_compared(legal[number]))
    return legal


def _legal(part: str) -> str:
    if SYSTEM == "win32":
        return DEVICE.sub(r"\1_", NOT_ON_WINDOWS.sub("_", part))
    if len(part.encode()) > limits.FILE_NAME_BYTES:
        return shortened(part) + PurePosixPath(part).suffix[:10]
    return part


def _as_compared(name: str) -> str:
    """Windows and macOS take names that differ only in case for one, and macOS two spellings of an accent."""
    return unicodedata.normalize("NFC", name).casefold() if SYSTEM in ("win32", "darwin") else name


def _first_free(name: str, taken: set[str]) -> str:
    if _as_compared(name) not in taken:
        return name
    path = PurePosixPath(name)
    numbered = (str(path.with_stem(f"{path.stem} {number}")) for number in count(2))
    return next(each for each in numbered if _as_compared(each) not in taken)
