"""Ways to the other screens. Each is imported on its first visit, so that a resumed battle starts quickly."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from flagboss.content.model.library import Content
from flagboss.host.seats import OpenBattle
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.battle.state import Battle, Piece
from flagboss.ui.kit import Button, Node
from flagboss.ui.shell import Shell


def new_battle(shell: Shell) -> None:
    from flagboss.ui.new_battle import NewBattleScreen

    shell.push(NewBattleScreen(shell))


def armies(shell: Shell) -> None:
    from flagboss.ui.armies.library import ArmiesScreen

    shell.push(ArmiesScreen(shell))


def open_army(shell: Shell, path: Path, then: Callable[[Army], None] | None = None) -> None:
    from flagboss.ui.armies.importing import open_file

    open_file(shell, path, then)


def campaigns(shell: Shell) -> None:
    from flagboss.ui.campaigns.library import CampaignsScreen

    shell.push(CampaignsScreen(shell))


def filing(shell: Shell, battle: OpenBattle) -> Node:
    """For the result page of any game: its campaign, players, notes, photos and report."""
    from flagboss.ui.campaigns.filed import finished_battle

    return finished_battle(shell, battle)


def printing(shell: Shell, subject: Battle | None = None, machine: str = "") -> None:
    from flagboss.ui.printing.screen import PrintScreen

    shell.push(PrintScreen(shell, subject, machine))


def reference(shell: Shell, content: Content, piece: Piece | None = None) -> None:
    from flagboss.ui.reference import ReferenceScreen

    shell.push(ReferenceScreen(shell, content, piece))


def dice(shell: Shell, content: Content) -> None:
    from flagboss.ui.dice import DiceScreen

    shell.push(DiceScreen(shell, content))


def backups(shell: Shell) -> None:
    from flagboss.ui.backups.screen import BackupsScreen

    shell.push(BackupsScreen(shell))


def recently_deleted(shell: Shell) -> None:
    from flagboss.ui.recently_deleted import RecentlyDeletedScreen

    shell.push(RecentlyDeletedScreen(shell))


def recently_deleted_button(shell: Shell) -> Button:
    return Button("Recently deleted", icon="undo", flat=True, on_tap=lambda: recently_deleted(shell))


def recovery(shell: Shell, loss: str) -> None:
    from flagboss.ui.backups.recovery import RecoveryScreen

    shell.push(RecoveryScreen(shell, loss, lost=True))


def send(
    shell: Shell, kind: Literal["army", "battle", "campaign", "tribe"], record_id: str, name: str
) -> None:
    from flagboss.ui.sharing.files import send_file

    send_file(shell, kind, record_id, name)


def receive(shell: Shell) -> None:
    from flagboss.ui.sharing.files import receive_file

    receive_file(shell)


def open_ours(shell: Shell, path: Path, dropped_in: bool) -> bool:
    """False if it is not a shared file, a backup, a set of cards or another game's list."""
    from flagboss.ui import games
    from flagboss.ui.sharing import files

    if path.suffix.lower() == ".toml":
        shell.back(1)
        own_cards(shell, path)
        return True
    return files.open_ours(shell, path, dropped_in) or games.open_file(shell, path)


def tour(shell: Shell) -> None:
    from flagboss.ui.tour.screen import TourScreen

    shell.push(TourScreen(shell))


def own_cards(shell: Shell, shared: Path | None = None) -> None:
    from flagboss.ui.cards.index import open_cards

    open_cards(shell, shared)


def settings(shell: Shell) -> None:
    from flagboss.ui.settings import SettingsScreen

    shell.push(SettingsScreen(shell))
