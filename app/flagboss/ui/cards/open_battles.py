"""Says which unfinished battles keep older cards, and offers the new ones to any still in set-up."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from random import Random

from PySide6.QtCore import QTimer

from flagboss.content.editing.draft import Draft, Key
from flagboss.content.model.figures import Model
from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.rules.epic.battle.new_cards import is_in_set_up, with_new_cards
from flagboss.rules.epic.battle.reach import content_for
from flagboss.rules.epic.game import EPIC
from flagboss.store.battle_cards import StoredBattle, last_change, replace_cards, stored_battle
from flagboss.store.battles import battle_name, list_battles, open_battle
from flagboss.store.database import Store, StoreError
from flagboss.ui.cards.editing import SHOWN_MS
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import Button, Flow, Node, Text

LOOKED_AT = 20
MOST_SHOWN = 2
"""Of the battles last played. Older ones that were never finished would only be in the way."""


@dataclass(frozen=True)
class OpenBattle:
    name: str
    stored: StoredBattle
    cards: dict[Key, Model]
    """Only those that the battle can reach."""
    datacard_ids: set[str]
    is_in_set_up: bool

    def is_outdated(self, content: Content) -> bool:
        for (section, key), theirs in self.cards.items():
            if (ours := getattr(content, section).get(key)) is not theirs:
                if ours != theirs:
                    return True
                # Comparing is slow, and next time this one will be known at a glance.
                self.cards[section, key] = ours
        return False


@lru_cache(maxsize=MOST_SHOWN)
def _opened(store: Store, name: str, battle_id: str, change: object) -> OpenBattle:
    """Each page of the editor asks, so a battle is opened again only once it has changed."""
    stored = stored_battle(store, battle_id)
    play = open_battle(store, EPIC, stored.id, Random())
    cards = content_for(play.states[0].content, play.states[0].setup.armies)
    datacard_ids = {each.card.id for each in play.state.machines}
    return OpenBattle(name, stored, cards.entries(), datacard_ids, is_in_set_up(play))


class OpenBattles:
    """The unfinished battles. With a `datacard_id`, only those in which that machine fights."""

    def __init__(self, shell: Shell, draft: Draft, datacard_id: str = "") -> None:
        self.shell, self.draft, self.datacard_id = shell, draft, datacard_id
        self._battles: list[OpenBattle] = []

    def notices(self) -> list[Node]:
        return [self._notice(each) for each in self._battles if each.is_outdated(self.draft.content)]

    def read_soon(self, screen: Screen) -> None:
        """Opening the battles is slow the first time, so it waits until the screen is showing."""
        QTimer.singleShot(SHOWN_MS, screen, self._read_and_show)

    def _read_and_show(self) -> None:
        # Home reports a list that cannot be read.
        with suppress(StoreError):
            self._read()
        self.shell.refresh()

    def _read(self) -> None:
        store, battles = self.shell.store, []
        recent = list_battles(store, LOOKED_AT)
        unfinished = [each for each in recent if each.game == EPIC.id and not each.summary["finished"]]
        for listed in unfinished[:MOST_SHOWN]:
            # Home reports a battle that cannot be opened.
            with suppress(StoreError):
                battle = _opened(store, battle_name(listed), listed.id, last_change(store, listed.id))
                if self.datacard_id in ("", *battle.datacard_ids):
                    battles.append(battle)
        self._battles = battles

    def _notice(self, battle: OpenBattle) -> Node:
        if not battle.is_in_set_up:
            return Text(
                f"{battle.name} is in progress, and keeps its old cards.", "small", "quiet", icon="swords"
            )
        words = Text(f"{battle.name} is still in set-up, with its old cards.", "small", "ink", icon="swords")
        take = Button(
            "Use the new cards",
            name=f"Use the new cards in {battle.name}",
            on_tap=partial(self._take, battle),
        )
        return Flow(words, take)

    def _take(self, battle: OpenBattle) -> None:
        if self.draft.mistakes:
            raise BadInput("A mistake is keeping some changes from being saved. Put it right first.")
        self.draft.save()
        play = open_battle(self.shell.store, EPIC, battle.stored.id, self.shell.dice)
        new = with_new_cards(play, self.draft.content)
        try:
            put_back = replace_cards(self.shell.store, battle.stored, new.content, new.setup, new.play)
        finally:
            self._read()
        kept = (
            "Its set-up starts again, as its models or shields changed."
            if new.began_again
            else "Its rolls stand."
        )
        self.shell.tell(f"{battle.name} has the new cards. {kept}", undo=partial(self._undo, put_back))

    def _undo(self, put_back: Callable[[], None]) -> None:
        put_back()
        self._read()
