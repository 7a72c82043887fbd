"""Adding many results to a campaign at once, without those that it has already."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from sqlmodel import col, select

from flagboss.progress import Progress, counted, ignore_progress
from flagboss.rules.campaign import repeats
from flagboss.rules.campaign.records import Campaign, Detail, Result, day
from flagboss.rules.core.words import many
from flagboss.startup.tuning import gc_paused
from flagboss.store.campaigns.results import campaign_called, campaign_in, readable
from flagboss.store.database import Store
from flagboss.store.records import put_record, stored_json
from flagboss.store.schema import CampaignRow, ResultRow

# In plain SQL, since binding the values through SQLAlchemy takes longer than writing them.
_ADD_OR_REVIVE = """
    INSERT INTO result (id, changed, campaign, date, data, detail, revision, finished, deleted, from_log)
    VALUES (?, ?, ?, ?, ?, ?, 0, 1, 0, '')
    ON CONFLICT (id) DO UPDATE SET
        changed = excluded.changed, campaign = excluded.campaign, date = excluded.date, data = excluded.data,
        detail = excluded.detail, revision = revision + 1, finished = 1, deleted = 0
    WHERE deleted"""


@dataclass(frozen=True)
class Added:
    campaign: Campaign
    new: Mapping[str, Result] = field(default_factory=dict)
    """The rows as they were given, by the id that each is filed under."""
    kills: Mapping[str, int] = field(default_factory=dict)
    """How many models fell, in each of those that tells of any."""
    notes: Sequence[str] = ()
    """What the player should check."""

    @property
    def title(self) -> str:
        kills = sum(self.kills.values())
        return many(len(self.new), "battle") + (f" with {many(kills, 'kill')}" if kills else "")


@gc_paused()
def add_results(
    store: Store,
    campaign: Campaign,
    rows: Sequence[Result],
    details: Mapping[int, Detail] | None = None,
    trial: bool = False,
    progress: Progress = ignore_progress,
) -> Added:
    """All that the campaign lacks, or none. It is saved too. A `trial` only says what would be added.

    `details` are by a row's place among the rows. If the campaign is not saved yet and another of its name
    is, as when two imports run at once, they go into that one.
    """
    ids = list(repeats.stable_ids(counted(rows, "Looking for repeats", progress), campaign.id))
    told = {ids[place]: detail for place, detail in (details or {}).items()}
    live = select(ResultRow.id, ResultRow.detail).where(col(ResultRow.deleted).is_(False))
    with store.session(writing=False) as session:
        stored = dict(session.exec(live).all())
    new = {row_id: row for row_id, row in zip(ids, rows, strict=True) if row_id not in stored}
    filed, imported = _filed_on_their_days(store, campaign, new), set(ids)
    twins = repeats.already_filed(new, (each for each in filed if each.id not in imported))
    for row_id in twins:
        del new[row_id]
    sides = [side for each in new.values() for side in each.sides]
    # Made ready first and written in one statement, so that an open window waits little for the lock.
    values = [] if trial else list(_values(new, told, campaign.id, store.now(), progress))
    with store.session(writing=not trial) as session:
        saved = campaign_in(session, campaign.id) or campaign_called(session, campaign.name) or campaign
        joined = saved.joined_by(sides)
        if saved.id == campaign.id and not trial:
            put_record(session, store, CampaignRow, campaign.id, joined)
            if values:
                session.connection().exec_driver_sql(_ADD_OR_REVIVE, values)
    if saved.id != campaign.id:
        return add_results(store, saved, rows, details, trial, progress)
    notes = [
        f"{each.title}, {day(each.date)}, is like a filed battle; delete one if they are the same"
        for each in repeats.lookalikes(new.values(), filed)
    ]
    kills = {row_id: sum(kill.count for kill in each.kills) for row_id, each in told.items() if each.kills}
    known = readable(Detail, (stored[twins.get(each, each)] for each in kills if each not in new))
    if without := sum(not each.kills for each in known):
        notes.append(
            f"Left out the kills of {many(without, 'battle')} already filed with none; "
            "to take them, delete the battle and import again"
        )
    return Added(joined, new, {each: count for each, count in kills.items() if each in new}, notes)


def _filed_on_their_days(store: Store, campaign: Campaign, rows: Mapping[str, Result]) -> list[Result]:
    """The stored results on these rows' dates. No other can be like one of the rows."""
    days = {each.isoformat() for each in {row.date for row in rows.values()}}
    wanted = select(ResultRow.date, ResultRow.data).where(
        ResultRow.campaign == campaign.id, col(ResultRow.finished), col(ResultRow.deleted).is_(False)
    )
    with store.session(writing=False) as session:
        found = session.exec(wanted).all() if days else []
    return readable(Result, (data for date, data in found if date in days))


def _values(
    rows: Mapping[str, Result], details: Mapping[str, Detail], campaign: str, now: str, progress: Progress
) -> Iterator[tuple[str, ...]]:
    """Each row's parameters for `_ADD_OR_REVIVE`."""
    no_detail = stored_json(Detail())
    for row_id, row in counted(list(rows.items()), "Adding them", progress):
        date, data = (
            row.date.isoformat(),
            stored_json(row.model_copy(update={"id": row_id, "campaign": campaign})),
        )
        yield (
            row_id,
            now,
            campaign,
            date,
            data,
            stored_json(details[row_id]) if row_id in details else no_detail,
        )
