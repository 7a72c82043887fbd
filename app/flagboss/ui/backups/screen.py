"""The automatic backups, and backing up to a file or restoring from one."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from flagboss.content.load import load_content
from flagboss.errors import BadInput
from flagboss.store.backups.archive import read_label, write_backup
from flagboss.store.backups.automatic import Backup, Reason, list_backups
from flagboss.store.backups.restoring import Window, restore
from flagboss.store.custom_cards import move_old_cards
from flagboss.store.folder import BACKUPS
from flagboss.ui.window.shell import Screen, Shell
from flagboss.ui.window.waiting import Waiting
from flagboss.views.nodes import Button, Column, Grid, Grow, Node, Panel, Row, Text, section

FILE_KINDS = "Flagboss backups (*.zip);;All files (*)"
PAGE = 12
MOST_NAMED = 3
REASONS = {
    Reason.DAILY: ("Daily", "save"),
    Reason.BATTLE: ("After a battle", "cup"),
    Reason.UPGRADE: ("Before an update", "wrench"),
    Reason.RESTORE: ("Before a restore", "undo"),
    Reason.RECEIVE: ("Before taking another player's changes", "open"),
}


def when(moment: datetime) -> str:
    local = moment.astimezone()
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M}"


class BackupsScreen(Screen):
    widest = 860

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.backups: list[Backup] = []
        self.rows: list[Node] = []

    def title(self) -> str:
        return "Backups"

    def enter(self) -> None:
        self.backups, self.rows = list_backups(self.shell.store.folder), []
        self.show_more()

    def show_more(self) -> None:
        self.rows += map(self._row, self.backups[len(self.rows) :][:PAGE])

    def body(self) -> Node:
        ways = {
            ("Back up to a file", "For a memory stick or a new tablet", "save"): self.back_up,
            ("Restore from a file", "What it replaces is kept", "open"): self.choose_file,
        }
        more = len(self.backups) > len(self.rows) and Button(
            "Older backups", icon="down", on_tap=self.show_more
        )
        none = not self.backups and Panel(Text("None yet. The first is made as soon as anything is saved."))
        return Column(
            Text(
                "A backup is one file with all your battles, armies, campaigns, photos, cards and settings."
            ),
            Grid(
                (
                    Button(text, sub=sub, icon=icon, tone="accent", left=True, tall=72, on_tap=does)
                    for (text, sub, icon), does in ways.items()
                ),
                least=280,
                most=2,
            ),
            section("Made for you, daily and after each battle", self.rows, none, more),
            Text(
                f"These are in {self.shell.store.folder / BACKUPS}, so they are lost if this tablet is. "
                "Now and then, back up to somewhere else.",
                "small",
                "quiet",
            ),
            gap=16,
        )

    def _row(self, backup: Backup) -> Node:
        reason, icon = REASONS[backup.reason]
        try:
            holds, size = (
                read_label(backup.path).holds,
                f"{max(backup.path.stat().st_size / 2**20, 0.1):,.1f} MB",
            )
        except (BadInput, OSError):
            holds, size, icon = "cannot be read", "", "warning"
        return Button(
            when(backup.made),
            sub=f"{reason} · {holds}",
            tail=size,
            icon=icon,
            left=True,
            tall=60,
            on_tap=partial(offer, self.shell, backup.path),
        )

    def back_up(self) -> None:
        store = self.shell.store
        name = f"Flagboss backup {store.clock().astimezone():%Y-%m-%d}.zip"
        if path := self.shell.ask_to_save("Back up", name, FILE_KINDS):
            backing_up = partial(write_backup, store.folder, path, store.clock())
            label = Waiting(self.shell, "The backup").until_done(backing_up)
            self.shell.tell(f"Backed up {label.holds} to {path}")

    def choose_file(self) -> None:
        if path := self.shell.ask_to_open("Restore a backup", FILE_KINDS):
            offer(self.shell, path)


def offer(shell: Shell, path: Path) -> None:
    shell.push(RestoreScreen(shell, path))


class RestoreScreen(Screen):
    """Shows what a backup holds before it replaces anything."""

    widest = 760

    def __init__(self, shell: Shell, path: Path) -> None:
        label = read_label(path)
        super().__init__(shell)
        self.path, self.label = path, label

    def title(self) -> str:
        return "Restore a backup"

    def body(self) -> Node:
        return Column(
            Panel(
                Text(when(self.label.made), "title", icon="save"),
                Text(f"It holds {self.label.holds}."),
                Text(self.path.name, "small", "quiet"),
                pad=20,
            ),
            Text("It replaces everything on this tablet. That is backed up first, so you can go back."),
            gap=16,
        )

    def footer(self) -> Node:
        return Row(
            Grow(),
            Button("Cancel", on_tap=self.escape),
            Button("Restore", icon="undo", solid=True, on_tap=partial(put_back, self.shell, self.path)),
        )


def put_back(shell: Shell, path: Path) -> None:
    store, waiting = shell.store, Waiting(shell, "Restoring", can_cancel=False)
    window = Window(partial(waiting.in_window, store.close), partial(waiting.in_window, store.open))
    restored = waiting.until_done(partial(restore, store.folder, path, store.clock, store.migrations, window))
    store.acknowledge_restore()
    message = f"Restored {restored.label.holds} from {when(restored.label.made)}."
    if renamings := restored.renamings:
        more = f", and {len(renamings) - MOST_NAMED} more" if len(renamings) > MOST_NAMED else ""
        message += f" Renamed to suit this system: {', '.join(renamings[:MOST_NAMED])}{more}."
    if restored.damaged:
        start_afresh(shell, f"{message} The damaged database is kept in {restored.damaged}.")
    else:
        start_afresh(shell, message, undo=partial(put_back, shell, restored.replaced))


def start_afresh(shell: Shell, message: str, undo: Callable[[], object] | None = None) -> None:
    """Reads the cards again and goes Home, since a restore leaves every open screen out of date."""
    move_old_cards(shell.store)
    loaded = load_content(shell.store.folder)
    shell.content = loaded.content
    shell.apply_theme()
    shell.back(1)
    shell.tell(
        "\n".join((message, *(f"Left out {each}" for each in loaded.problems))), bool(loaded.problems), undo
    )
