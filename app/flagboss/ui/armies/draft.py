"""The army on the builder's bench: every change is saved at once, and can be undone."""

from collections.abc import Hashable

from flagboss.content.model.library import Content
from flagboss.history import History
from flagboss.rules.epic.army import Army, missing_entries
from flagboss.rules.epic.army.muster import muster
from flagboss.rules.epic.legality import problems
from flagboss.store.armies import save_army
from flagboss.store.database import Store


class Draft:
    def __init__(self, store: Store, content: Content, army: Army) -> None:
        self._store, self._shared = store, content
        self.history = History[Army]()
        self._become(army)

    def change(self, does: str, army: Army, run: Hashable = None) -> None:
        if army != (before := self.army):
            self._save(army)
            self.history.record(before, run, does)

    def use(self, content: Content) -> None:
        """Takes up the cards in use, which may have been edited since, unless they lack one of the army's."""
        if content is not self._shared and not missing_entries(content, self.army):
            self._shared = content
            self._become(self.army)

    def undo(self) -> None:
        self.history.undo(self.army, self._save)

    def redo(self) -> None:
        self.history.redo(self.army, self._save)

    def _save(self, army: Army) -> None:
        save_army(self._store, army)
        self._become(army)

    def _become(self, army: Army) -> None:
        self.army = army
        self.content = self._shared.plus(army.own)
        self.force = muster(self._shared, army)
        self.problems = problems(self._shared, army)
