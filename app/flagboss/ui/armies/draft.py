"""The army on the builder's bench: every change is saved at once, and can be undone."""

from collections.abc import Hashable
from dataclasses import dataclass

from flagboss.content.library import Content
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.legality import problems
from flagboss.rules.epic.muster import muster
from flagboss.store.armies import save_army
from flagboss.store.database import Store


@dataclass(frozen=True)
class Change:
    does: str
    army: Army
    """As it is on the other side of the change."""


class Draft:
    def __init__(self, store: Store, content: Content, army: Army) -> None:
        self._store, self._shared = store, content
        self.past: list[Change] = []
        self.future: list[Change] = []
        self._run: Hashable = None
        self._become(army)

    def change(self, does: str, army: Army, run: Hashable = None) -> None:
        """Changes with the same `run`, such as the letters of a name, are one step to undo."""
        if army == self.army:
            return
        save_army(self._store, army)
        if run is None or run != self._run:
            self.past.append(Change(does, self.army))
        self._run, self.future = run, []
        self._become(army)

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def _step(self, source: list[Change], target: list[Change]) -> None:
        if source:
            save_army(self._store, source[-1].army)
            change, self._run = source.pop(), None
            target.append(Change(change.does, self.army))
            self._become(change.army)

    def _become(self, army: Army) -> None:
        self.army = army
        self.content = self._shared.plus(army.own)
        self.force = muster(self._shared, army)
        self.problems = problems(self._shared, army)
