"""Gathers the licences of all that the built app carries."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

HERE = Path(__file__).resolve().parent
LICENCE_FILE = re.compile(r"\.dist-info/.*(licen[cs]e|copying|notice|\.spdx$)", re.IGNORECASE)
QT = ("pyside6", "shiboken6")
"""Their wheels hold no licence text, so it is kept in licences/."""
SYSTEM_FOLDERS = ("/lib/", "/usr/lib/")


def write_licences(folder: Path, sources: Iterable[Path]) -> None:
    """`sources` are the files that went into the app. Stops the build if a package has no licence to ship."""
    taken = set(sources)
    shutil.copytree(HERE / "licences", folder)
    _copy([HERE.parent / "LICENSE"], folder / "Flagboss")
    _copy((HERE.parent / "resources" / "fonts").glob("*LICENSE*"), folder / "fonts")
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    _copy((file for home in homes for file in home.glob("LICENSE*")), folder / "Python")
    for package in _packages(taken):
        files = [file for file in package.files or () if LICENCE_FILE.search(file.as_posix())]
        if not files and not package.name.lower().startswith(QT):
            sys.exit(f"{package.name} is in the app, but has no licence file to ship with it.")
        _copy((Path(file.locate()) for file in files), folder / f"{package.name}-{package.version}")
    for notice in _debian_notices(taken):
        _copy([notice], folder / notice.parent.name)


def _packages(taken: set[Path]) -> Iterator[Distribution]:
    for package in distributions():
        if any(Path(file.locate()) in taken for file in package.files or ()):
            yield package


def _debian_notices(taken: set[Path]) -> Iterator[Path]:
    names = [
        f"*/{file.name}" for file in taken if str(file).startswith(SYSTEM_FOLDERS) and ".so." in file.name
    ]
    if names and shutil.which("dpkg-query"):
        owners = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True).stdout
        for owner in {line.partition(":")[0] for line in owners.splitlines()}:
            yield from Path("/usr/share/doc", owner).glob("copyright")


def _copy(files: Iterable[Path], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for file in files:
        shutil.copyfile(file, folder / file.name)
