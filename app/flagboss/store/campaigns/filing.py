"""Keeps each result in step with its battle's log.

No tap writes a result. Whoever is about to read results calls `file_battles`, which catches up with every
battle that has moved since; so no undo, reopening or crash can come between a battle and its result.
"""

from contextlib import suppress
from itertools import chain, takewhile
from random import Random

from sqlalchemy import or_
from sqlmodel import col, select

from flagboss.rules.campaign.filing import Account, Filers, account_of, refiled, with_usual_players
from flagboss.rules.campaign.narrative import Narrative
from flagboss.rules.campaign.records import NO_CAMPAIGN, Detail, Result
from flagboss.rules.campaign.service import service_records
from flagboss.rules.campaign.story import Chronicle, Report
from flagboss.store.battles import UNREADABLE, listing, open_battle
from flagboss.store.campaigns import photos, results
from flagboss.store.database import Store, StoreError
from flagboss.store.records import stored_json
from flagboss.store.schema import BattleRow, FilingRow, ResultRow


def enlist_battle(store: Store, battle_id: str, campaign: str, stake: str = "") -> None:
    """A battle that has just begun will be filed in this campaign when it ends."""
    today = store.clock().astimezone().date()
    waiting = Result(id=battle_id, campaign=campaign, logged=True, finished=False, date=today, stake=stake)
    results.save_result(store, waiting, Detail())


def file_battles(store: Store, filers: Filers) -> None:
    moved = (
        select(BattleRow, ResultRow.finished)
        .outerjoin(FilingRow, col(FilingRow.battle) == BattleRow.id)
        .outerjoin(ResultRow, col(ResultRow.id) == BattleRow.id)
        .where(
            or_(
                col(FilingRow.revision).is_distinct_from(BattleRow.revision),
                col(FilingRow.played) != BattleRow.played,
                col(ResultRow.id).is_(None),
            )
        )
        .order_by(col(BattleRow.sequence), col(BattleRow.played))
    )
    with store.session(writing=False) as session:
        behind = session.exec(moved).all()
    for battle, counted in behind:
        if listing(battle).damaged:
            continue
        account = _account(store, battle, filers)
        if account or counted:
            _file(store, battle, account)


def _account(store: Store, battle: BattleRow, filers: Filers) -> Account | None:
    """What a battle has to file.

    None unless it is a finished battle of two sides. A damaged log still has its summary to file.
    """
    summary = listing(battle).summary
    try:
        headline = account_of(summary, Detail()) if summary["finished"] else None
    except ValueError:
        return None
    if headline and (filer := filers.get(battle.game)):
        with suppress(StoreError, *UNREADABLE):
            return account_of(
                summary, filer.detail(open_battle(store, filer.rules, battle.id, Random()).state)
            )
    return headline


def _file(store: Store, battle: BattleRow, account: Account | None) -> None:
    ended = listing(battle).played.astimezone().date()
    with store.session() as session:
        session.merge(FilingRow(battle=battle.id, revision=battle.revision, played=battle.played))
        row = session.get(ResultRow, battle.id)
        try:
            result, detail = (
                results.entry_in(row) if row else (Result(id=battle.id, logged=True, date=ended), Detail())
            )
        except StoreError:
            return
        more: dict[str, object] = {"deleted": bool(row and row.deleted)}
        if account:
            before = results.readable(Account, [row.from_log] if row else [])
            if before and not account.detail.fighters:
                # The log can no longer be read; what it once said is all that is left of the kills.
                account = account.model_copy(update={"detail": before[0].detail})
            result, detail = refiled((result, detail), before[0] if before else Account(), account)
            if not before:
                campaign = results.campaign_in(session, result.campaign)
                result = result.model_copy(update={"date": ended})
                result = with_usual_players(result, campaign) if campaign else result
            more["from_log"] = stored_json(account)
        # A campaign keeps a result whose log is deleted; a battle in no campaign goes with its log.
        if not account or (battle.deleted and result.campaign == NO_CAMPAIGN):
            result = result.model_copy(update={"finished": False})
        results.put_result(session, store, (result, detail), **more)


def read_log(store: Store, result: Result, filers: Filers) -> tuple[Narrative | None, object]:
    """A battle's story, if its game tells one, and its final state. Neither if the log is gone or damaged."""
    if not result.logged:
        return None, None
    with store.session(writing=False) as session:
        battle = session.get(BattleRow, result.id)
    if battle and (filer := filers.get(battle.game)):
        with suppress(StoreError, *UNREADABLE):
            play = open_battle(store, filer.rules, result.id, Random())
            return filer.narrate(play) if filer.narrate else None, play.state
    return None, None


def load_report(store: Store, result_id: str, filers: Filers) -> Report:
    """A battle's report. If the log is gone or damaged, it is made from the result alone."""
    entry = results.entry_with_id(store, result_id)
    if not entry:
        raise StoreError("That battle is not in the database")
    result, campaign = entry[0], results.campaign_with_id(store, entry[0].campaign)
    narrative, ending = read_log(store, result, filers)
    earlier = takewhile(lambda each: each[0].id != result_id, results.each_entry(store, None))
    return Report(
        *entry,
        campaign=campaign.name if campaign else "",
        pictures=photos.pictures_of(store, result.id),
        narrative=narrative,
        ending=ending,
        records=service_records(chain(earlier, [entry])),
    )


def load_chronicle(store: Store, campaign_id: str, filers: Filers) -> Chronicle:
    campaign = results.campaign_with_id(store, campaign_id)
    if not campaign:
        raise StoreError("That campaign is not in the database")
    entries = results.entries_of(store, campaign_id)
    told = {result.id: story for result, _ in entries if (story := read_log(store, result, filers)[0])}
    return Chronicle(campaign, entries, photos.first_pictures(store, campaign_id), told)
