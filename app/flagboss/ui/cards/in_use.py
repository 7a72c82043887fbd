"""Warns before the deletion of own cards that an army needs."""

from collections.abc import Callable, Sequence

from flagboss.rules.core.words import many
from flagboss.rules.epic.army import Army
from flagboss.store.deleted.deletions import DAYS
from flagboss.ui.armies.captions import army_name
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import Button, Column, Flow, Node, Panel, Text

MOST_NAMED = 8


def warn_if_needed(
    shell: Shell, verb: str, name: str, armies: Sequence[Army], go_on: Callable[[], None]
) -> None:
    """Calls `go_on` at once if no army needs it, and otherwise only when the player insists."""
    if armies:
        shell.push(InUseScreen(shell, verb, name, armies, go_on))
    else:
        go_on()


class InUseScreen(Screen):
    widest = 760

    def __init__(
        self, shell: Shell, verb: str, name: str, armies: Sequence[Army], go_on: Callable[[], None]
    ) -> None:
        super().__init__(shell)
        self.verb, self.name, self.armies, self.go_on = verb, name, armies, go_on

    def title(self) -> str:
        return f"{self.verb} {self.name}?"

    def body(self) -> Node:
        count, more = len(self.armies), len(self.armies) - MOST_NAMED
        return Panel(
            Text(f"It is needed by {many(count, 'army', 'armies')}", "heading", "danger", icon="warning"),
            Column(
                (Text(army_name(each), "strong", lines=1, icon="flag") for each in self.armies[:MOST_NAMED]),
                more > 0 and Text(f"and {more} more", tone="quiet"),
                gap=4,
            ),
            Text(
                "An army cannot be opened or fielded without its cards. Battles already started are not "
                f"affected. For {DAYS} days you can restore it from Recently deleted.",
                tone="quiet",
            ),
            Flow(
                Button("Keep it", icon="tick", solid=True, on_tap=self.escape),
                Button(f"{self.verb} it anyway", icon="bin", tone="danger", on_tap=self._insist),
            ),
            pad=20,
            gap=14,
        )

    def _insist(self) -> None:
        self.shell.back()
        self.go_on()
