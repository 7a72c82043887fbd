"""Sending a record as a file, and opening one that was sent."""

from pathlib import Path

from flagboss.rules.filers import FILERS
from flagboss.store.backups.archive import is_backup
from flagboss.store.campaigns.filing import file_battles
from flagboss.store.sharing.receiving import compare
from flagboss.store.sharing.sending import send
from flagboss.store.sharing.shared_file import SUFFIX, KindName, is_shared_file
from flagboss.ui.backups.screen import offer
from flagboss.ui.sharing.screen import ReceiveScreen
from flagboss.ui.window.shell import Shell
from flagboss.ui.window.waiting import Waiting

FILE_KINDS = f"Sent from Flagboss (*{SUFFIX});;All files (*)"


def send_file(shell: Shell, kind: KindName, record_id: str, name: str) -> None:
    if path := shell.ask_to_save(f"Send the {kind}", name + SUFFIX, FILE_KINDS):
        file_battles(shell.store, FILERS)
        left_out = Waiting(shell, "Sending").with_store(
            lambda store, progress: send(store, kind, record_id, path, progress)
        )
        how = "Pass it on by mail, chat or memory stick; the other player taps Receive."
        shell.tell(f"Saved {path}. {left_out or how}", problem=bool(left_out))


def receive_file(shell: Shell) -> None:
    if path := shell.ask_to_open("Receive a battle, an army or a campaign", FILE_KINDS):
        _preview(shell, path, dropped_in=False)


def open_shared_or_backup(shell: Shell, path: Path, dropped_in: bool) -> bool:
    if is_backup(path):
        offer(shell, path)
    elif is_shared_file(path):
        _preview(shell, path, dropped_in)
    else:
        return False
    return True


def _preview(shell: Shell, path: Path, dropped_in: bool) -> None:
    file_battles(shell.store, FILERS)
    games = {game: filer.rules for game, filer in FILERS.items()}
    delivery = Waiting(shell, "Receiving").with_store(
        lambda store, progress: compare(store, path, games, progress)
    )
    shell.push(ReceiveScreen(shell, delivery, dropped_in))
