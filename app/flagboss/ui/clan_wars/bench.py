"""The tribe in the builder, and what the player is looking at. Every change is saved at once."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Concatenate, ParamSpec

from flagboss.content.clan_wars.catalogue import Catalogue
from flagboss.history import History
from flagboss.rules.clan_wars.tribe import Member, Tribe
from flagboss.store.database import Store
from flagboss.store.tribes import save_tribe

P = ParamSpec("P")
RECRUITS, CLAN, LEDGER = "recruits", "clan", "ledger"


@dataclass
class Bench:
    store: Store
    catalogue: Catalogue
    tribe: Tribe
    showing: str = RECRUITS
    """One of the three pages, or a member's id."""
    shelf: str = ""
    fitting: str = ""
    """The gear that is waiting for its weapon to be chosen."""
    facing: str = "front"
    history: History[Tribe] = field(default_factory=History)

    @property
    def member(self) -> Member | None:
        return next((each for each in self.tribe.members if each.id == self.showing), None)

    def show(self, showing: str, shelf: str = "") -> None:
        self.showing, self.shelf, self.fitting = showing, shelf, ""

    def does(
        self, change: Callable[Concatenate[Catalogue, Tribe, P], Tribe], *args: P.args, **named: P.kwargs
    ) -> Callable[[], None]:
        return lambda: self.keep(change(self.catalogue, self.tribe, *args, **named))

    def sets(self, **changes: object) -> Callable[[], None]:
        return partial(vars(self).update, changes)

    def keep(self, tribe: Tribe, typing: Hashable = None) -> None:
        before = self.tribe
        self._save(tribe)
        self.history.record(before, typing)

    def undo(self) -> None:
        self.history.undo(self.tribe, self._save)

    def redo(self) -> None:
        self.history.redo(self.tribe, self._save)

    def _save(self, tribe: Tribe) -> None:
        save_tribe(self.store, tribe)
        self.tribe, self.fitting = tribe, ""
