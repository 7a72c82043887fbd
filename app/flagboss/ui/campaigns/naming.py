"""Asks for one name: a known one is a tap, and a new one is typed."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit

from flagboss.rules.core.words import same_name
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import Button, Column, Field, Grid, Grow, Node, Row

MOST_OFFERED = 30


class NameScreen(Screen):
    """Asks for a name, closes, and calls `then`."""

    widest = 760

    def __init__(
        self,
        shell: Shell,
        question: str,
        then: Callable[[str], object],
        known: Iterable[str] = (),
        typed: str = "",
    ) -> None:
        super().__init__(shell)
        self.question, self.then, self.typed = question, then, typed
        self.known = {same_name(name): name for name in known if name}
        QTimer.singleShot(0, self, self._ready)

    def _ready(self) -> None:
        self.page.view.make_editors()
        if box := self.findChild(QLineEdit):
            box.returnPressed.connect(lambda: self.shell.run(self.accept))
            # With names to tap, a tablet's keyboard would only cover them.
            if not self.known:
                box.setFocus()

    def title(self) -> str:
        return self.question

    def body(self) -> Node:
        typed = same_name(self.typed)
        offered = [name for key, name in self.known.items() if typed in key][:MOST_OFFERED]
        box = Field(
            self.typed, name="Name", placeholder="Type a name", on_change=partial(setattr, self, "typed")
        )
        return Column(
            Row(Grow(box), Button("Done", icon="tick", solid=True, enabled=bool(typed), on_tap=self.accept)),
            Grid((Button(name, on_tap=partial(self.answer, name)) for name in offered), least=200),
            gap=16,
        )

    def accept(self) -> None:
        if typed := " ".join(self.typed.split()):
            self.answer(self.known.get(same_name(typed), typed))

    def answer(self, name: str) -> None:
        self.shell.back()
        self.then(name)


def ask_name(
    shell: Shell, question: str, then: Callable[[str], object], known: Iterable[str] = (), typed: str = ""
) -> None:
    shell.push(NameScreen(shell, question, then, known, typed))
