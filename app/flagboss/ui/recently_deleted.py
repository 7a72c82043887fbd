"""The list of all that was deleted lately, from which a tap restores it."""

from datetime import datetime
from functools import partial

from flagboss.rules.core.words import many
from flagboss.store.deleted.deletions import DAYS, Deletion
from flagboss.store.deleted.undeleting import describe, recently_deleted, undelete
from flagboss.ui.pager import paginate
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import Button, Column, Grow, Node, Panel, Row, Text, empty

PAGE = 12
KINDS = {  # kind: (its heading, its icon)
    "battle": ("Battle", "swords"),
    "army": ("Army", "army"),
    "tribe": ("Tribe", "army"),
    "campaign": ("Campaign", "cup"),
    "result": ("Result", "flag"),
    "photo": ("Photo", "eye"),
    "set": ("Set of cards", "book"),
    "card": ("Own card", "pencil"),
    "custom card": ("Custom card", "pencil"),
    "scenario": ("Scenario", "target"),
}
ABOUT = f"Whatever you delete or reset waits here for {DAYS} days. Only days when you open Flagboss count."


class RecentlyDeletedScreen(Screen):
    widest = 860

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.deletions: list[Deletion] = []
        self.described: dict[Deletion, tuple[str, str]] = {}
        self.at = 0

    def enter(self) -> None:
        self.deletions = recently_deleted(self.shell.store)

    def title(self) -> str:
        return "Recently deleted"

    def body(self) -> Node:
        if not self.deletions:
            return empty("Nothing has been deleted lately", ABOUT)
        shown, pager = paginate(len(self.deletions), PAGE, self.at, self._turn)
        return Column(Text(ABOUT, tone="quiet"), Column(map(self._row, self.deletions[shown])), pager, gap=14)

    def _row(self, deletion: Deletion) -> Node:
        if deletion not in self.described:
            self.described[deletion] = describe(self.shell.store, deletion)
        (name, about), (kind, icon) = self.described[deletion], KINDS[deletion.kind]
        words = Column(
            Text(name, "strong", lines=2, icon=icon),
            Text(f"{kind} · {about}" if about else kind, "small", lines=2),
            Text(_when(deletion), "small", "quiet" if deletion.days_left > 3 else "danger"),
            gap=0,
        )
        restore = partial(self._restore, deletion, name)
        button = Button("Restore", icon="undo", tone="accent", name=f"Restore {name}", on_tap=restore)
        return Panel(Row(Grow(words), button, gap=12))

    def _turn(self, to: int) -> None:
        self.at = to
        self.page.to_top()

    def _restore(self, deletion: Deletion, name: str) -> None:
        note = undelete(self.shell.store, deletion)
        self.enter()
        self.shell.tell(f"Restored {name}. {note}".strip())
        if deletion.kind in ("set", "card", "custom card"):
            self.shell.content = self.shell.read_content()


def _when(deletion: Deletion) -> str:
    left = f"{many(deletion.days_left, 'day')} left" if deletion.days_left else "last day"
    if not deletion.at:
        return left.capitalize()
    at = datetime.fromisoformat(deletion.at).astimezone()
    return f"Deleted {at.day} {at:%b %Y, %H:%M} · {left}"
