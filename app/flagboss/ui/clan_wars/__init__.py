"""The screens of Clan Wars."""

from flagboss.rules.clan_wars.game import CLAN_WARS
from flagboss.store.battles import open_battle
from flagboss.ui.clan_wars.screen import FightScreen
from flagboss.ui.shell import Screen, Shell


def front(shell: Shell) -> Screen:
    # Imported here, because a resumed fight needs neither the builder nor tribe text.
    from flagboss.ui.clan_wars.tribes import TribesScreen

    return TribesScreen(shell)


def battle(shell: Shell, battle_id: str) -> Screen:
    return FightScreen(shell, open_battle(shell.store, CLAN_WARS, battle_id, shell.dice))
