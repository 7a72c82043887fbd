"""Where the shipped files and the player's own files live."""

import os
import sys
from pathlib import Path

from flagboss.errors import BadInput
from flagboss.startup import libraries

SCENARIOS = "scenarios"
"""The folder of scenarios, among the resources and in the data folder."""
DATABASE = "flagboss.db"
DATABASE_FILES = (f"{DATABASE}-wal", f"{DATABASE}-shm", f"{DATABASE}-journal", DATABASE)
STORE_PYTHON = "PythonSoftwareFoundation.Python."
"""How the name of a Python from the Microsoft Store begins."""


def bundled() -> Path:
    """The folder that holds `datacards` and `resources`: inside a wheel, else the checkout."""
    package = Path(__file__).resolve().parent
    inside = package / "_bundled"
    return inside if inside.is_dir() else package.parents[1]


def data_folder() -> Path:
    if chosen := os.environ.get("FLAGBOSS_HOME"):
        return Path(chosen).expanduser()
    usual = libraries.user_data_path("flagboss", appauthor=False)
    if sys.platform == "win32":
        return windows_folder(usual, Path.home() / ".flagboss", sys.base_prefix)
    return usual


def windows_folder(usual: Path, lasting: Path, python: str) -> Path:
    """Chooses a data folder that outlives this Python, and moves there any that would not.

    What the Microsoft Store's Python writes to `usual` really goes into its own package, which is deleted
    with it. Any other Python keeps the data that it has in `usual`, and else shares `lasting`.
    """
    from_store = STORE_PYTHON in python
    if not from_store and (usual / DATABASE).exists():
        return usual
    if lasting.exists():
        return lasting
    hidden = list(usual.parent.glob(f"Packages/{STORE_PYTHON}*/LocalCache/Local/{usual.name}"))
    if not from_store and not hidden:
        return usual
    # Another Python may be using `usual`, so it moves only if no package has a database.
    found = [*sorted(hidden, key=_last_saved, reverse=True), usual]
    found.sort(key=lambda folder: not (folder / DATABASE).exists())
    if found[0].exists():
        try:
            found[0].rename(lasting)
        except OSError as error:
            raise BadInput(
                f"Could not move your data from {found[0]} to {lasting}: {error.strerror}. "
                "Close any other Flagboss and try again, or move that folder by hand."
            ) from error
    return lasting


def _last_saved(folder: Path) -> float:
    return max((file.stat().st_mtime for file in folder.glob(f"{DATABASE}*")), default=0)
