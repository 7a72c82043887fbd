"""The screens of Clan Wars."""

from pathlib import Path

from flagboss.files.decoding import read_bytes
from flagboss.rules.clan_wars.game import CLAN_WARS
from flagboss.store.battles import open_battle
from flagboss.ui.clan_wars.screen import FightScreen
from flagboss.ui.shell import Screen, Shell


def front(shell: Shell) -> Screen:
    # Imported here, because a resumed fight needs neither the builder nor tribe text.
    from flagboss.ui.clan_wars.tribes import TribesScreen

    return TribesScreen(shell)


def open_file(shell: Shell, path: Path) -> bool:
    from flagboss.exchange.clan_wars import is_tribe_text

    if path.suffix.lower() not in ("", ".txt", ".md") or not is_tribe_text(data := read_bytes(path)):
        return False
    from flagboss.ui.clan_wars.tribes import TribesScreen

    if not isinstance(tribes := shell.current, TribesScreen):
        shell.push(tribes := TribesScreen(shell))
    tribes.bring_in(data, str(path))
    return True


def battle(shell: Shell, battle_id: str) -> Screen:
    return FightScreen(shell, open_battle(shell.store, CLAN_WARS, battle_id, shell.dice))
