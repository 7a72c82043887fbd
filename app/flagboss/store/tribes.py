"""The tribes of Clan Wars."""

import json
from contextlib import suppress

from sqlmodel import col, select

from flagboss.content.clan_wars.catalogue import Catalogue
from flagboss.rules.clan_wars.trading import banked
from flagboss.rules.clan_wars.tribe import GAME, Entry, Tribe
from flagboss.store.battles import UNREADABLE
from flagboss.store.database import Store
from flagboss.store.deleted.deletions import set_deleted
from flagboss.store.records import save_record
from flagboss.store.schema import BattleRow, TribeRow


def save_tribe(store: Store, tribe: Tribe) -> None:
    save_record(store, TribeRow, tribe.id, tribe)


def delete_tribe(store: Store, tribe_id: str) -> None:
    set_deleted(store, "tribe", [tribe_id], True)


def list_tribes(store: Store, catalogue: Catalogue) -> tuple[list[Tribe], int]:
    """The tribes, last changed first, and how many cannot be read.

    What a fight earned is read from the fight itself, so it reaches the ledger in the very transaction that
    finishes the fight, and leaves it with an undo.
    """
    kept = select(TribeRow.data).where(col(TribeRow.deleted).is_(False))
    fought = select(BattleRow.summary).where(BattleRow.game == GAME)
    with store.session(writing=False) as session:
        stored = session.exec(kept.order_by(col(TribeRow.sequence).desc())).all()
        summaries = session.exec(fought.order_by(col(BattleRow.sequence), col(BattleRow.played))).all()
    tribes: dict[str, Tribe] = {}
    for data in stored:
        with suppress(*UNREADABLE):
            tribe = Tribe.model_validate_json(data)
            if tribe.is_known_to(catalogue):
                tribes[tribe.id] = tribe
    for summary in summaries:
        with suppress(*UNREADABLE):
            fight = json.loads(summary)
            for tribe_id in fight["earned"].keys() & tribes.keys():
                earned = [Entry.model_validate(each) for each in fight["earned"][tribe_id]]
                tribes[tribe_id] = banked(tribes[tribe_id], fight["fight"], earned)
    return list(tribes.values()), len(stored) - len(tribes)
