"""Battle logs, for any game."""

import json
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from random import Random
from uuid import uuid4

from sqlalchemy import Connection, bindparam, delete, insert, update
from sqlmodel import col, select

from flagboss.content.figures import Model
from flagboss.rules.events import Json, read_event
from flagboss.rules.play import Play, Rules, Step
from flagboss.rules.procedures import State
from flagboss.store.database import Store, StoreError
from flagboss.store.schema import BattleRow, ContentCopy, SetupRow, StepRow

# Built once: every tap runs them.
_ADD_STEP = insert(StepRow)
_DROP_STEPS = delete(StepRow).where(
    col(StepRow.battle) == bindparam("of"), col(StepRow.number) >= bindparam("first")
)
_MOVE = update(BattleRow).where(
    col(BattleRow.id) == bindparam("of"), col(BattleRow.revision) == bindparam("seen")
)


@dataclass(frozen=True)
class Listed:
    id: str
    game: str
    played: datetime
    summary: Json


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
    with store.session() as session:
        row, setup = session.get(BattleRow, battle_id), session.get(SetupRow, battle_id)
        content = session.get(ContentCopy, row.content) if row else None
        of_battle = select(StepRow.data).where(StepRow.battle == battle_id)
        stored = session.exec(of_battle.order_by(col(StepRow.number))).all()
    if not (row and setup and content):
        raise StoreError("That battle is not in the database")
    try:
        steps = [_read_step(json.loads(each), rules) for each in stored]
        journal = _Journal(store, battle_id, row.revision)
        return Play(rules, rules.opening(content.data, setup.data), dice, journal, steps, row.cursor)
    except (ValueError, KeyError, TypeError, IndexError, AttributeError) as error:
        cause = str(error).splitlines()[0]
        raise StoreError(f"That battle cannot be opened, and is left as it is: {cause}") from error


def list_battles(store: Store, limit: int | None = None) -> list[Listed]:
    """The last played first."""
    kept = select(BattleRow).where(col(BattleRow.deleted).is_(False))
    with store.session() as session:
        rows = session.exec(kept.order_by(col(BattleRow.played).desc()).limit(limit)).all()
    return [Listed(r.id, r.game, datetime.fromisoformat(r.played), json.loads(r.summary)) for r in rows]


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

    def write(self, number: int, step: Step, summary: Json) -> None:
        data = json.dumps(vars(step) | {"events": [event.to_json() for event in step.events]})
        with self.store.transaction() as connection:
            self._move(connection, number + 1, summary)
            connection.execute(_DROP_STEPS, {"of": self.battle_id, "first": number})
            connection.execute(_ADD_STEP, {"battle": self.battle_id, "number": number, "data": data})
        self.revision += 1

    def move(self, cursor: int, summary: Json) -> None:
        with self.store.transaction() as connection:
            self._move(connection, cursor, summary)
        self.revision += 1

    def _move(self, connection: Connection, cursor: int, summary: Json) -> None:
        row = {"cursor": cursor, "summary": json.dumps(summary), "played": self.store.now()}
        which = {"of": self.battle_id, "seen": self.revision, "revision": self.revision + 1}
        if not connection.execute(_MOVE, row | which).rowcount:
            raise StoreError("This battle was changed in another window. Open it again from Home.")


def _read_step(stored: Json, rules: Rules[State]) -> Step:
    events = tuple(read_event(each, rules.events) for each in stored["events"])
    tuples = {key: tuple(stored[key]) for key in ("waiting", "answers", "undone")}
    fields: Json = stored | tuples | {"events": events}
    return Step(**fields)
