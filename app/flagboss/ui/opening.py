"""Passes a chosen or dropped file to the screen that reads its kind."""

from pathlib import Path

from flagboss.startup import late
from flagboss.ui import games
from flagboss.ui.window.shell import Shell


def open_ours(shell: Shell, path: Path, dropped_in: bool) -> bool:
    """Opens a shared file, a backup, a set of cards or another game's list. False for anything else."""
    if path.suffix.lower() == ".toml":
        shell.back(1)
        late.open_cards(shell, path)
        return True
    return late.open_shared_or_backup(shell, path, dropped_in) or games.open_file(shell, path)
