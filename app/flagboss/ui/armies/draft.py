"""The army on the builder's bench: every change is saved at once, and can be undone."""

from collections.abc import Hashable

from flagboss.content.model.library import Content
from flagboss.history import History
from flagboss.rules.epic.army import Army, army_points, missing_entries
from flagboss.rules.epic.army.muster import Summariser
from flagboss.rules.epic.legality import problems
from flagboss.store.armies import save_army
from flagboss.store.database import Store


class Draft:
    def __init__(self, store: Store, content: Content, army: Army) -> None:
        self._store = store
        self.history = History[Army]()
        self._take_up(content, army)

    def change(self, does: str, army: Army, run: Hashable = None) -> None:
        if army != (before := self.army):
            self._save(army)
            self.history.record(before, run, does)

    def use(self, content: Content) -> None:
        """Takes up the cards in use, which may have been edited since. No undo leads to one that is gone."""
        if content is not self._shared:
            self._take_up(content, self.army)
            if any(missing_entries(content, each.other) for each in self.history.past + self.history.future):
                self.history = History[Army]()

    def undo(self) -> None:
        self.history.undo(self.army, self._save)

    def redo(self) -> None:
        self.history.redo(self.army, self._save)

    def _save(self, army: Army) -> None:
        save_army(self._store, army)
        if army.own == self.army.own:
            self._become(army)
        else:
            self._take_up(self._shared, army)

    def _take_up(self, shared: Content, army: Army) -> None:
        self._shared, self.content = shared, shared.plus(army.own)
        self._summariser = Summariser(self.content)
        self._become(army)

    def _become(self, army: Army) -> None:
        self.army, self.points = army, army_points(self.content, army)
        self.summaries, self.problems = self._summariser.summaries(army), problems(self.content, army)
