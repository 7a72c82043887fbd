"""Offers the last good backup when the database is damaged or gone."""

from functools import partial

from flagboss.store.backups.archive import read_label
from flagboss.store.backups.automatic import last_good
from flagboss.store.database import LOSS
from flagboss.ui.backups.screen import BackupsScreen, put_back, when
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import Button, Column, Grid, Node, Panel, Text


class RecoveryScreen(Screen):
    widest = 760

    def __init__(self, shell: Shell, cause: str, lost: bool = False) -> None:
        """`lost`: the window has started on an empty database. Otherwise the damaged one is still in use."""
        super().__init__(shell)
        self.cause, self.lost = cause, lost
        self.backup = last_good(shell.store.folder)
        self.holds = read_label(self.backup.path).holds if self.backup else ""

    def title(self) -> str:
        return "Your saved games need attention"

    def escape(self) -> None:
        if self.lost:
            self.shell.store.set_setting(LOSS, "")
        try:
            self.shell.back()
        finally:
            # Home leads to Backups, so it is shown even if its list of battles cannot be read.
            self.shell.current.show()

    def body(self) -> Node:
        shell, backup = self.shell, self.backup
        trouble = (
            "Flagboss could not open its database" if self.lost else "Part of the database cannot be read"
        )
        kept = "" if self.lost else "A restore sets the damaged file aside, and never overwrites it."
        offer: Node = Text("There is no good automatic backup. If you have one elsewhere, choose it below.")
        if backup:
            offer = Button(
                "Restore the last good backup",
                sub=f"{when(backup.made)} · {self.holds}",
                icon="undo",
                solid=True,
                left=True,
                tall=72,
                on_tap=partial(put_back, shell, backup.path),
            )
        return Column(
            Panel(
                Text(trouble, "heading", "danger", icon="warning"),
                Text(f"{self.cause} {kept}".strip()),
                edge="danger",
                pad=20,
            ),
            offer,
            Grid(
                Button("Choose another backup", icon="open", on_tap=lambda: shell.push(BackupsScreen(shell))),
                Button(
                    "Start with nothing" if self.lost else "Go on for now", icon="next", on_tap=self.escape
                ),
                least=260,
                most=2,
            ),
            gap=16,
        )
