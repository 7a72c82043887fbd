"""Battle logs, for any game."""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from random import Random
from uuid import uuid4

from sqlalchemy import Connection
from sqlmodel import col, select

from flagboss.content.figures import Model
from flagboss.rules.events import Json, read_event
from flagboss.rules.play import Play, Rules, Step
from flagboss.rules.procedures import State
from flagboss.store.battle_tables import BattleRow, ContentCopy, SetupRow, StepRow
from flagboss.store.database import News, Store, StoreError

UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, RuntimeError, ArithmeticError)
"""What reading and folding a damaged record can raise."""

# Every tap runs these, and building them from the models would double the time that it takes to save.
_ADD_STEP = "INSERT INTO step (battle, number, data) VALUES (?, ?, ?)"
_DROP_STEPS = "DELETE FROM step WHERE battle = ? AND number >= ?"
_MOVE = """UPDATE battle SET cursor = ?, summary = ?, played = ?, revision = revision + 1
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
    """The battle keeps its own copy of the content, so no later edit to a card can change it."""
    copy, start = content.model_dump_json(exclude_defaults=True), setup.model_dump_json(exclude_defaults=True)
    digest, now = sha256(copy.encode()).hexdigest(), store.now()
    summary = json.dumps(rules.summary(rules.opening(copy, start)))
    row = BattleRow(id=str(uuid4()), game=rules.id, started=now, played=now, content=digest, summary=summary)
    with store.session() as session:
        for each in (ContentCopy(digest=digest, data=copy), row, SetupRow(battle=row.id, data=start)):
            session.merge(each)
            session.flush()
    return row.id


def open_battle(store: Store, rules: Rules[State], battle_id: str, dice: Random) -> Play[State]:
    with store.session(writing=False) as session:
        row, setup = session.get(BattleRow, battle_id), session.get(SetupRow, battle_id)
        content = session.get(ContentCopy, row.content) if row else None
        of_battle = select(StepRow.number, StepRow.data).where(StepRow.battle == battle_id)
        stored = session.exec(of_battle.order_by(col(StepRow.number))).all()
    if not row:
        raise StoreError("That battle is not in the database")
    listed = listing(row)
    journal = _Journal(store, battle_id, row.revision, store.edition, bool(listed.summary["finished"]))
    try:
        if not (setup and content):
            raise ValueError("its armies are missing")
        if (stored and stored[-1][0] != len(stored) - 1) or not 0 <= row.cursor <= len(stored):
            raise ValueError("a step is missing from its log")
        steps = [read_step(json.loads(data), rules) for _, data in stored]
        return Play(rules, rules.opening(content.data, setup.data), dice, journal, steps, row.cursor)
    except UNREADABLE as error:
        cause = str(error).partition("\n")[0]
        raise StoreError(f"{battle_name(listed)} cannot be opened, and is left as it is: {cause}") from error


def list_battles(store: Store, limit: int | None = None) -> list[Listed]:
    """The last played first."""
    kept = select(BattleRow).where(col(BattleRow.deleted).is_(False))
    with store.session(writing=False) as session:
        rows = session.exec(kept.order_by(col(BattleRow.played).desc()).limit(limit)).all()
    return [listing(row) for row in rows]


def listing(row: BattleRow) -> Listed:
    played = datetime(2000, 1, 1, tzinfo=UTC)
    with suppress(*UNREADABLE):
        played = datetime.fromisoformat(row.played).astimezone().astimezone(UTC)
        summary = json.loads(row.summary)
        if _can_be_listed(summary):
            return Listed(row.id, row.game, played, summary)
    unknown = {"sides": ["A damaged battle"], "finished": True, "turn": 0, "vp": [], "winner": None}
    return Listed(row.id, row.game, played, unknown, damaged=True)


def _can_be_listed(summary: Json) -> bool:
    sides, winner = summary["sides"], summary["winner"]
    named = isinstance(sides, list) and all(isinstance(side, str) for side in sides)
    won = winner is None or (isinstance(winner, int) and 0 <= winner < len(sides))
    return named and won and isinstance(summary["vp"], list) and summary.keys() >= {"turn", "finished"}


def battle_name(battle: Listed) -> str:
    return " against ".join(battle.summary["sides"])


def set_battle_deleted(store: Store, battle_id: str, deleted: bool) -> None:
    """Only hides it, so that deleting can be undone."""
    with store.session() as session:
        if row := session.get(BattleRow, battle_id):
            row.deleted, row.revision = deleted, row.revision + 1


@dataclass
class _Journal:
    store: Store
    battle_id: str
    revision: int
    edition: int
    finished: bool

    def write(self, number: int, step: Step, summary: Json) -> None:
        data = json.dumps(vars(step) | {"events": [event.to_json() for event in step.events]})
        with self.store.transaction() as connection:
            self._move(connection, number + 1, summary)
            connection.exec_driver_sql(_DROP_STEPS, (self.battle_id, number))
            connection.exec_driver_sql(_ADD_STEP, (self.battle_id, number, data))
        self._saved(summary)

    def move(self, cursor: int, summary: Json) -> None:
        with self.store.transaction() as connection:
            self._move(connection, cursor, summary)
        self._saved(summary)

    def _saved(self, summary: Json) -> None:
        self.revision += 1
        was, self.finished = self.finished, bool(summary.get("finished"))
        if self.finished and not was:
            self.store.listener(News.BATTLE_FINISHED)

    def _move(self, connection: Connection, cursor: int, summary: Json) -> None:
        if self.edition != self.store.edition:
            raise StoreError("A backup has been restored. Open this battle again from Home.")
        row = (cursor, json.dumps(summary), self.store.now(), self.battle_id, self.revision)
        if not connection.exec_driver_sql(_MOVE, row).rowcount:
            raise StoreError("This battle was changed in another window. Open it again from Home.")


def read_step(stored: Json, rules: Rules[State]) -> Step:
    events = tuple(read_event(each, rules.events) for each in stored["events"])
    tuples = {key: tuple(stored[key]) for key in ("waiting", "answers", "undone")}
    fields: Json = stored | tuples | {"events": events}
    return Step(**fields)
