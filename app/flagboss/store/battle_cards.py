"""Reading and replacing the copy of the cards that a battle keeps."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from hashlib import sha256

from flagboss.content.model.figures import Model
from flagboss.rules.core.play import Play
from flagboss.rules.core.procedures import State
from flagboss.store.battles import KEEP_CONTENT, step_json
from flagboss.store.database import Store, StoreError

_READ = """SELECT revision, content_copy.data, setup.data, cursor, summary FROM battle
    JOIN content_copy ON digest = content JOIN setup ON setup.battle = id WHERE id = ?"""
_LAST_CHANGE = "SELECT revision, played, content FROM battle WHERE id = ?"
_UPDATE = """UPDATE battle SET content = ?, cursor = ?, summary = ?, revision = revision + 1
    WHERE id = ? AND revision = ?"""


@dataclass(frozen=True)
class StoredBattle:
    """A battle as the database holds it, with its cards, set-up, summary and steps in JSON."""

    id: str
    revision: int
    content: str
    setup: str
    cursor: int
    summary: str
    steps: tuple[str, ...]


def stored_battle(store: Store, battle_id: str) -> StoredBattle:
    with store.plain_sql(writing=False) as file:
        row = file.execute(_READ, (battle_id,)).fetchone()
        steps = file.execute(
            "SELECT data FROM step WHERE battle = ? ORDER BY number", (battle_id,)
        ).fetchall()
    if not row:
        raise StoreError("That battle is not in the database")
    revision, content, setup, cursor, summary = row
    return StoredBattle(
        battle_id, revision, content, setup, cursor, summary, tuple(data for (data,) in steps)
    )


def last_change(store: Store, battle_id: str) -> object:
    """Equal from one call to the next only if the battle is as it was."""
    with store.plain_sql(writing=False) as file:
        return file.execute(_LAST_CHANGE, (battle_id,)).fetchone()


def replace_cards(
    store: Store, old: StoredBattle, content: Model, setup: Model, play: Play[State]
) -> Callable[[], None]:
    """Stores these cards, set-up and log in place of the battle's own, and returns what undoes that.

    Both are refused if the battle has been played on in the meantime.
    """
    new = StoredBattle(
        old.id,
        old.revision + 1,
        content.model_dump_json(exclude_defaults=True),
        setup.model_dump_json(exclude_defaults=True),
        play.cursor,
        json.dumps(play.rules.summary(play.state)),
        tuple(map(step_json, play.steps)),
    )
    _write(store, new, over=old.revision)
    return partial(_write, store, old, over=new.revision)


def _write(store: Store, battle: StoredBattle, over: int) -> None:
    digest = sha256(battle.content.encode()).hexdigest()
    with store.plain_sql() as file:
        file.execute(KEEP_CONTENT, (digest, battle.content))
        if not file.execute(_UPDATE, (digest, battle.cursor, battle.summary, battle.id, over)).rowcount:
            raise StoreError("That battle has been played on since, and is left as it is.")
        file.execute("UPDATE setup SET data = ? WHERE battle = ?", (battle.setup, battle.id))
        file.execute("DELETE FROM step WHERE battle = ?", (battle.id,))
        rows = [(battle.id, number, data) for number, data in enumerate(battle.steps)]
        file.executemany("INSERT INTO step (battle, number, data) VALUES (?, ?, ?)", rows)
