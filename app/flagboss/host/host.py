"""Owns all that front ends share. Every call is made on one thread, which `post` leads back to."""

from collections.abc import Callable
from functools import cached_property
from queue import SimpleQueue
from random import Random
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from flagboss.content.model.figures import Model
from flagboss.content.model.library import Content
from flagboss.host.seats import OpenBattle, Seat
from flagboss.rules.core.play import Play, Rules
from flagboss.rules.games import game_called
from flagboss.startup import late
from flagboss.store.battles import Listed, create_battle, list_battles, open_battle
from flagboss.store.database import Store, StoreError
from flagboss.views.battle.sight import BOTH, Sides

if TYPE_CHECKING:
    from flagboss.host.backups import AutomaticBackups
    from flagboss.host.odds import OddsClient

Job = Callable[[], object]


class Host:
    def __init__(
        self, store: Store, content: Content | None, dice: Random, post: Callable[[Job], object] | None = None
    ) -> None:
        """`post` may be called from any thread, and must run its job later on the host's own.

        Without one, the jobs wait in `posted` for the caller to run.
        """
        self.store, self.dice = store, dice
        if content:
            self.content = content
        self.posted: SimpleQueue[Job] = SimpleQueue()
        self.post = post or self.posted.put
        self.warn: Callable[[str], object] = lambda problem: None
        self.backups: AutomaticBackups | None = None
        self._battles = WeakValueDictionary[str, OpenBattle]()

    @cached_property
    def content(self) -> Content:
        """The cards in use, read when first wanted: a resumed battle has its own copy."""
        return self.read_content()

    def read_content(self) -> Content:
        if late.any_outdated(self.store.folder):
            late.read_again(self.store.folder)
        loaded = late.load_content(self.store.folder)
        if loaded.problems:
            self.warn("\n".join(f"Left out {problem}" for problem in loaded.problems))
        return loaded.content

    @cached_property
    def odds(self) -> "OddsClient":
        return late.OddsClient(self.post)

    def start_backups(self, failed: Callable[[BaseException], object]) -> "AutomaticBackups":
        """Makes today's backup if it is wanted. `failed` is called on the host's thread."""
        self.backups = backups = late.AutomaticBackups(
            self.store, lambda error: self.post(lambda: failed(error))
        )
        if not self.store.damage and not self.store.created:
            backups.daily()
        return backups

    def unfinished(self) -> Listed | None:
        """The battle that was last played, unless it is over."""
        return next(
            (each for each in list_battles(self.store, limit=1) if not each.summary["finished"]), None
        )

    def create(self, rules: Rules[Any], content: Model, setup: Model) -> OpenBattle:
        """Stores a new battle of any game, and opens it."""
        return self.open(rules.id, create_battle(self.store, rules, content, setup))

    def open(self, game_id: str, battle_id: str) -> OpenBattle:
        """Opens a stored battle. While anyone is seated at it, everyone is given the same one."""
        battle = self._battles.get(battle_id)
        if not (battle and battle.seats):
            play = open_battle(self.store, game_called(game_id).rules, battle_id, self.dice)
            self._battles[battle_id] = battle = OpenBattle(play, self._file)
            self._file(battle)
        return battle

    def practise(self, play: Play[Any]) -> OpenBattle:
        """Opens a battle that is not stored."""
        return OpenBattle(play, lambda battle: None)

    def sit(self, battle: OpenBattle, sides: Sides = BOTH) -> Seat:
        return Seat(battle, sides, lambda: self.odds)

    def _file(self, battle: OpenBattle) -> None:
        """Files the result of a finished battle. A failure is kept to show, as the step itself is saved."""
        battle.not_filed = ""
        if battle.finished:
            try:
                late.file_battles(self.store, late.FILERS)
            except StoreError as error:
                battle.not_filed = str(error)
