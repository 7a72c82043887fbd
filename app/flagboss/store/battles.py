"""Battle logs, for any game. In plain SQL, so that neither a start nor a tap waits for the models."""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from operator import index
from random import Random
from typing import TYPE_CHECKING
from uuid import uuid4

from flagboss.content.model.figures import Model
from flagboss.rules.core.events import Json, read_event
from flagboss.rules.core.play import Play, Rules
from flagboss.rules.core.procedures import State
from flagboss.rules.core.steps import OtherLog, Step
from flagboss.store.database import News, Store, StoreError
from flagboss.store.deleted.deletions import set_deleted

if TYPE_CHECKING:
    from flagboss.store.schema import BattleRow

UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, RuntimeError, ArithmeticError)
"""What reading and folding a damaged record can raise."""

KEEP_CONTENT = """INSERT INTO content_copy (digest, data) VALUES (?, ?)
    ON CONFLICT (digest) DO UPDATE SET data = excluded.data WHERE data IS NOT excluded.data"""
_NEXT = "(SELECT coalesce(max(sequence), 0) + 1 FROM battle)"
_CREATE = f"""INSERT INTO battle
    (id, game, started, played, content, summary, revision, cursor, deleted, sequence)
    VALUES (?, ?, ?, ?, ?, ?, 0, 0, FALSE, {_NEXT})"""
_OPEN = """SELECT game, played, summary, revision, cursor, content_copy.data, setup.data FROM battle
    LEFT JOIN content_copy ON digest = content LEFT JOIN setup ON setup.battle = id WHERE id = ?"""
_STEPS = "SELECT number, data FROM step WHERE battle = ? ORDER BY number"
_LIST = """SELECT id, game, played, summary FROM battle WHERE deleted IS 0
    ORDER BY sequence DESC, played DESC LIMIT ?"""
_ADD_STEP = "INSERT INTO step (battle, number, data) VALUES (?, ?, ?)"
_DROP_STEPS = "DELETE FROM step WHERE battle = ? AND number >= ?"
_MOVE = f"""UPDATE battle SET cursor = ?, summary = ?, played = ?, sequence = {_NEXT}, revision = revision + 1
    WHERE id = ? AND revision = ?"""


@dataclass(frozen=True)
class Listed:
    id: str
    game: str
    played: datetime
    summary: Json
    damaged: bool = False
    """Its line in the list cannot be read, and `summary` stands in for it. Its log may still open."""


def create_battle(store: Store, rules: Rules[State], content: Model, setup: Model) -> str:
    """Stores a new battle and returns its id. It keeps its own copy of the content, safe from edits."""
    copy, start = content.model_dump_json(exclude_defaults=True), setup.model_dump_json(exclude_defaults=True)
    digest, now = sha256(copy.encode()).hexdigest(), store.now()
    summary = json.dumps(rules.summary(rules.opening(copy, start)))
    battle_id = str(uuid4())
    with store.plain_sql() as file:
        file.execute(KEEP_CONTENT, (digest, copy))
        file.execute(_CREATE, (battle_id, rules.id, now, now, digest, summary))
        file.execute("INSERT INTO setup (battle, data) VALUES (?, ?)", (battle_id, start))
    return battle_id


def open_battle(store: Store, rules: Rules[State], battle_id: str, dice: Random) -> Play[State]:
    with store.plain_sql(writing=False) as file:
        row = file.execute(_OPEN, (battle_id,)).fetchone()
        stored = file.execute(_STEPS, (battle_id,)).fetchall()
    if not row:
        raise StoreError("That battle is not in the database")
    game, played, summary, revision, cursor, content, setup = row
    listed = _listed(battle_id, game, played, summary)
    journal = _Journal(store, battle_id, revision, store.edition, bool(listed.summary["finished"]))
    try:
        if not (setup and content):
            raise ValueError("its armies are missing")
        if (stored and stored[-1][0] != len(stored) - 1) or not 0 <= cursor <= len(stored):
            raise ValueError("a step is missing from its log")
        steps = [read_step(json.loads(data), rules) for _, data in stored]
        return Play(rules, rules.opening(content, setup), dice, journal, steps, cursor)
    except UNREADABLE as error:
        cause = str(error).partition("\n")[0]
        raise StoreError(f"{battle_name(listed)} cannot be opened, and is left as it is: {cause}") from error


def list_battles(store: Store, limit: int | None = None) -> list[Listed]:
    """The battles, last played first."""
    with store.plain_sql(writing=False) as file:
        rows = file.execute(_LIST, (-1 if limit is None else limit,)).fetchall()
    return [_listed(*row) for row in rows]


def listing(row: "BattleRow") -> Listed:
    return _listed(row.id, row.game, row.played, row.summary)


def _listed(battle_id: str, game: str, when: str, stored: str) -> Listed:
    played = datetime(2000, 1, 1, tzinfo=UTC)
    with suppress(*UNREADABLE):
        played = datetime.fromisoformat(when).astimezone().astimezone(UTC)
        summary = json.loads(stored)
        if _can_be_listed(summary):
            return Listed(battle_id, game, played, summary)
    unknown = {"sides": ["A damaged battle"], "finished": True, "turn": 0, "vp": [], "winner": None}
    return Listed(battle_id, game, played, unknown, damaged=True)


def _can_be_listed(summary: Json) -> bool:
    sides, winner = summary["sides"], summary["winner"]
    named = isinstance(sides, list) and all(isinstance(side, str) for side in sides)
    won = winner is None or (isinstance(winner, int) and 0 <= winner < len(sides))
    return named and won and isinstance(summary["vp"], list) and summary.keys() >= {"turn", "finished"}


def battle_name(battle: Listed) -> str:
    return " against ".join(battle.summary["sides"])


def set_battle_deleted(store: Store, battle_id: str, deleted: bool) -> None:
    set_deleted(store, "battle", [battle_id], deleted)


@dataclass
class _Journal:
    store: Store
    battle_id: str
    revision: int
    edition: int
    finished: bool

    def write(self, number: int, step: Step, summary: Json) -> None:
        self.rewrite(number, [step], number + 1, summary)

    def rewrite(self, start: int, steps: Sequence[Step], cursor: int, summary: Json) -> None:
        rows = [(self.battle_id, number, step_json(step)) for number, step in enumerate(steps, start)]
        with self.store.plain_sql() as file:
            self._move(file, cursor, summary)
            file.execute(_DROP_STEPS, (self.battle_id, start))
            file.executemany(_ADD_STEP, rows)
        self._saved(summary)

    def move(self, cursor: int, summary: Json) -> None:
        with self.store.plain_sql() as file:
            self._move(file, cursor, summary)
        self._saved(summary)

    def _saved(self, summary: Json) -> None:
        self.revision += 1
        was, self.finished = self.finished, bool(summary.get("finished"))
        if self.finished and not was:
            self.store.listener(News.BATTLE_FINISHED)

    def _move(self, file: sqlite3.Connection, cursor: int, summary: Json) -> None:
        if self.edition != self.store.edition:
            raise StoreError("A backup has been restored. Open this battle again from Home.")
        row = (cursor, json.dumps(summary), self.store.now(), self.battle_id, self.revision)
        if not file.execute(_MOVE, row).rowcount:
            raise StoreError("This battle was changed in another window. Open it again from Home.")


def step_json(step: Step) -> str:
    return json.dumps(_stored(step))


def _stored(step: Step) -> Json:
    stored: Json = vars(step) | {"events": [event.to_json() for event in step.events]}
    del stored["other"]
    if other := step.other:
        stored["other"] = vars(other) | {"steps": [_stored(each) for each in other.steps]}
    return stored


def read_step(stored: Json, rules: Rules[State]) -> Step:
    events = tuple(read_event(each, rules.events) for each in stored["events"])
    tuples = {key: tuple(stored[key]) for key in ("waiting", "answers", "undone")}
    fields: Json = stored | tuples | {"events": events}
    if other := stored.get("other"):
        fields["other"] = _read_other_log(other, rules)
    return Step(**fields)


def _read_other_log(stored: Json, rules: Rules[State]) -> OtherLog:
    start, cursor = index(stored["start"]), index(stored["cursor"])
    steps = tuple(read_step(each, rules) for each in stored["steps"])
    if not 0 <= start < cursor <= start + len(steps):
        raise ValueError("a step is missing from a mend in its log")
    return OtherLog(start, steps, cursor)
