"""Armies whose own cards are not in the set in use: which set has them, and switching to it."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from flagboss.content.editing import sets
from flagboss.content.loading.folder import set_files
from flagboss.content.model.library import Content
from flagboss.content.model.races import is_within_a_race
from flagboss.rules.core.words import listed
from flagboss.rules.epic.army import Army, missing_entries
from flagboss.ui.window.shell import Shell


@dataclass(frozen=True)
class Lack:
    army: Army
    why: str
    """A sentence for the player."""
    set_file: Path | None = None
    """The set that has all of the army's cards, if any has."""


def find_lacks(folder: Path, content: Content, armies: Iterable[Army]) -> dict[str, Lack]:
    """By id, the armies that `content` cannot field. Other sets are read only if there is such an army."""
    lacking = [(army, missing) for army in armies if (missing := missing_entries(content, army))]
    others = {path: sets.load_set(folder, path) for path in set_files(folder)} if lacking else {}
    unread = [problem for loaded in others.values() for problem in loaded.problems]
    lacks = {}
    for army, missing in lacking:
        home = next((path for path, set_ in others.items() if not missing_entries(set_.content, army)), None)
        if home:
            names = listed([_name_in(others[home].content, each) for each in missing])
            why = f"It needs {names}, from the set {home.stem}."
        elif races := {each.partition("--")[0] for each in missing if is_within_a_race(each)}:
            names = listed(sorted(content.race(race).name for race in races))
            why = f"It needs the catalogue for {names}. Add that under Other armies."
        elif unread:
            why = f"It needs {listed(missing)}, perhaps from a file with a mistake: {unread[0]}"
        else:
            why = f"It needs {listed(missing)}, and no set has all its cards. Look in Recently deleted."
        lacks[army.id] = Lack(army, why, home)
    return lacks


def switch_set(shell: Shell, path: Path) -> None:
    sets.use_set(path)
    shell.tell(f"The set {path.stem} is now in use.")
    shell.content = shell.read_content()


def _name_in(content: Content, entry_id: str) -> str:
    entry = content.cards.get(entry_id) or content.datacards.get(entry_id) or content.weapons.get(entry_id)
    return (entry or content.units[entry_id]).name
