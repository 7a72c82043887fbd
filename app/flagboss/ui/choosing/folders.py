"""Where a player keeps files, and what is in a folder.

Nothing here opens a file. Qt's and GTK's dialogs read each one to find its type, which would drop the
database's locks whenever the data folder was shown: see `flagboss.files.locks`.
"""

# Unlike Path.is_dir, os.path.isdir answers for a folder that may not be looked at.
# ruff: noqa: PTH112

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from stat import S_ISDIR, S_ISREG

from PySide6.QtCore import QStandardPaths, QStorageInfo

STICKS = ("/media/", "/run/media/")
"""Where a desktop mounts a memory stick."""
USUAL = {
    QStandardPaths.StandardLocation.DocumentsLocation: "file",
    QStandardPaths.StandardLocation.DownloadLocation: "save",
    QStandardPaths.StandardLocation.PicturesLocation: "picture",
}


@dataclass(frozen=True)
class Location:
    name: str
    icon: str
    folder: Path
    note: str = field(default="", compare=False)


@dataclass(frozen=True)
class Entry:
    path: Path
    is_folder: bool
    size: int
    changed: float


def locations() -> list[Location]:
    home = Path.home()
    usual = {Path(QStandardPaths.writableLocation(kind)): icon for kind, icon in USUAL.items()}
    return [
        Location("Home folder", "home", home),
        *(Location(each.name, usual[each], each) for each in usual if each != home and os.path.isdir(each)),
        *(_stick(each) for each in QStorageInfo.mountedVolumes() if each.rootPath().startswith(STICKS)),
        Location("This computer", "computer", Path(home.anchor)),
    ]


def _stick(volume: QStorageInfo) -> Location:
    root = Path(volume.rootPath())
    note = "Read only" if volume.isReadOnly() else f"{size_in_words(volume.bytesAvailable())} free"
    return Location(volume.name() or root.name, "stick", root, note)


def entries_in(folder: Path) -> list[Entry]:
    """Its folders by name, then its files with the newest first. Raises `OSError`."""
    found = []
    for path in folder.iterdir():
        # A broken link is left out, as are pipes and devices.
        with suppress(OSError):
            facts = path.stat()
            if S_ISDIR(facts.st_mode) or S_ISREG(facts.st_mode):
                found.append(Entry(path, S_ISDIR(facts.st_mode), facts.st_size, facts.st_mtime))
    found.sort(key=lambda each: each.path.name.casefold())
    return sorted(found, key=lambda each: (False, 0) if each.is_folder else (True, -each.changed))


def name_of(path: Path) -> str:
    """Its name, with a mark for any byte that is not UTF-8, as on a stick from an old computer."""
    return os.fsencode(path.name).decode(errors="replace")


def size_in_words(size: int) -> str:
    if size >= 2**30:
        return f"{size / 2**30:,.1f} GB"
    return f"{size / 2**20:.1f} MB" if size >= 2**20 else f"{-(-size // 2**10):,} KB"
