"""Where a player's cards lie in the data folder."""

from pathlib import Path

from flagboss.errors import BadInput
from flagboss.files.decoding import decode, read_bytes
from flagboss.paths import SCENARIOS

CATALOGUES, SETS = "catalogues", "card-sets"
IN_USE = "in-use.txt"
"""In `SETS`, holding a set's name. It is a file so that a command finds it without opening the database."""
FIRST_SET = "My cards"
NOT_CARDS = (SETS, SCENARIOS, "backups", "damaged")
ANY_TOML = "*.[tT][oO][mM][lL]"


def card_files(folder: Path) -> list[Path]:
    """All that is laid over the shipped cards, in order."""
    in_use = set_in_use(folder)
    return loose_files(folder) + ([in_use] if in_use.is_file() else [])


def loose_files(folder: Path) -> list[Path]:
    """Every TOML file but the named sets, in the order that they are laid."""
    found = [*folder.glob(ANY_TOML)]
    for inner in folder.glob("*/"):
        found += inner.rglob(ANY_TOML) if inner.name.casefold() not in NOT_CARDS else ()
    return sorted(path for path in found if _is_shown(path, folder))


def catalogue_files(folder: Path) -> list[Path]:
    return sorted(path for path in (folder / CATALOGUES).glob("*.zip") if not path.name.startswith("."))


def set_files(folder: Path) -> list[Path]:
    """The file of every named set, counting the set in use even before it has one."""
    found = {path for path in (folder / SETS).glob(ANY_TOML) if _is_shown(path, folder)}
    return sorted(found | {set_in_use(folder)}, key=lambda path: path.stem.casefold())


def set_in_use(folder: Path) -> Path:
    """The path of the set in use, which has no file until something in it is changed."""
    try:
        name = decode(read_bytes(folder / SETS / IN_USE)).strip()
    except BadInput:
        name = FIRST_SET
    named = (path for path in (folder / SETS).glob(ANY_TOML) if name in (path.stem, path.name))
    return next(named, folder / SETS / f"{FIRST_SET}.toml")


def _is_shown(path: Path, folder: Path) -> bool:
    return path.is_file() and not any(part.startswith(".") for part in path.relative_to(folder).parts)
