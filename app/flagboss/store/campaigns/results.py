"""Campaigns and their results. Call `filing.file_battles` first, to have the latest battles too."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from pydantic import ValidationError
from sqlalchemy import ColumnElement, func, literal_column
from sqlmodel import Session, col, select

from flagboss import limits
from flagboss.content.model.figures import Model
from flagboss.errors import BadInput
from flagboss.rules.campaign.records import NO_CAMPAIGN, Campaign, Detail, Entry, Fighter, Player, Result
from flagboss.rules.core.words import same_name
from flagboss.store.database import Store, StoreError
from flagboss.store.deleted import deletions
from flagboss.store.faults import left_as_it_is, salvaged
from flagboss.store.records import Row, amend, put_record, stored_json
from flagboss.store.schema import CampaignRow, ResultRow

M = TypeVar("M", bound=Model)
Stamp = tuple[str, int, str, str]
"""A result's id, and values that differ once it has changed."""
# Battles of one day stay in the order that they were filed.
_OLDEST_FIRST: tuple[Any, ...] = (col(ResultRow.date), literal_column("result.rowid"))


def named_campaign(name: str) -> Campaign:
    """A new one, not yet saved."""
    name = " ".join(name.encode(errors="replace").decode().split())
    if not name:
        raise BadInput("A campaign needs a name")
    if len(name) > limits.NAME_LENGTH:
        raise BadInput(f"The campaign's name is past the limit of {limits.NAME_LENGTH} characters")
    return Campaign(name=name)


def list_campaigns(store: Store, deleted: bool = False, damage: list[str] | None = None) -> list[Campaign]:
    """The campaigns, last changed first. A damaged one stays in the database, and is named in `damage`."""
    wanted = select(CampaignRow.data).where(col(CampaignRow.deleted).is_(deleted))
    with store.session(writing=False) as session:
        return readable(Campaign, session.exec(wanted.order_by(col(CampaignRow.sequence).desc())), damage)


def find_campaign(store: Store, name: str) -> Campaign | None:
    with store.session(writing=False) as session:
        return campaign_called(session, name)


def campaign_called(session: Session, name: str) -> Campaign | None:
    live = select(CampaignRow.data).where(col(CampaignRow.deleted).is_(False))
    campaigns = readable(Campaign, session.exec(live.order_by(col(CampaignRow.changed).desc())))
    return next((each for each in campaigns if same_name(each.name) == same_name(name)), None)


def campaign_with_id(store: Store, campaign_id: str) -> Campaign | None:
    with store.session(writing=False) as session:
        return campaign_in(session, campaign_id)


def save_campaign(store: Store, campaign: Campaign) -> None:
    with store.session() as session:
        namesake, stored = campaign_called(session, campaign.name), campaign_in(session, campaign.id)
        if namesake and namesake.id != campaign.id and not (stored and stored.name == campaign.name):
            raise BadInput(f"There is already a campaign called {namesake.name}")
        put_record(session, store, CampaignRow, campaign.id, campaign)


def set_deleted(store: Store, kind: type[Row], ids: Iterable[str], deleted: bool) -> None:
    """Hides records or brings them back. They stay, so that deleting can reach another tablet."""
    deletions.set_deleted(store, str(kind.__tablename__), ids, deleted)


def battle_counts(store: Store) -> dict[str, int]:
    tally = select(ResultRow.campaign, func.count()).where(*_counting(None))
    with store.session(writing=False) as session:
        return dict(session.exec(tally.group_by(col(ResultRow.campaign))).all())


def results_of(store: Store, campaign: str | None) -> list[Result]:
    """The finished battles, oldest first; for None, those of every campaign and of none."""
    return readable(Result, unread_results(store, campaign))


def unread_results(store: Store, campaign: str | None) -> Sequence[str]:
    """As `results_of`, for a list that passes only one page of them to `readable`."""
    wanted = select(ResultRow.data).where(*_counting(campaign)).order_by(*_OLDEST_FIRST)
    with store.session(writing=False) as session:
        return session.connection().execute(wanted).scalars().all()


def entries_of(store: Store, campaign: str | None) -> list[Entry]:
    """As `results_of`, each with its kills and forces."""
    return list(each_entry(store, campaign))


def damage_in(store: Store, campaign: str | None) -> list[str]:
    """A sentence for each result, or list of kills, that the tallies have to leave out."""
    damage: list[str] = []
    for _ in each_entry(store, campaign, damage=damage):
        pass
    return damage


def each_entry(
    store: Store,
    campaign: str | None,
    fighter: str = "",
    damage: list[str] | None = None,
    part: range | None = None,
) -> Iterator[Entry]:
    """Yields the entries: all, a fighter's, or those at a `part` of the `result_stamps`.

    Going one at a time halves the time of a long tally.
    """
    wanted = select(ResultRow.data, ResultRow.detail).where(*_counting(campaign)).order_by(*_OLDEST_FIRST)
    if fighter:
        wanted = wanted.where(func.instr(ResultRow.detail, json.dumps(fighter, ensure_ascii=False)) > 0)
    if part is not None:
        # Sorting the ids alone spares reading the kills of every other battle.
        ids = wanted.with_only_columns(col(ResultRow.id)).slice(part.start, part.stop).correlate(None)
        wanted = wanted.where(col(ResultRow.id).in_(ids))
    with store.session(writing=False) as session:
        rows = session.exec(wanted).all()
    return filter(None, (_entry(data, detail, damage) for data, detail in rows))


def result_stamps(store: Store, campaign: str | None) -> Sequence[Stamp]:
    """One for each finished battle, oldest first."""
    stamps = select(ResultRow.id, ResultRow.revision, ResultRow.changed, ResultRow.data)
    with store.session(writing=False) as session:
        return session.exec(stamps.where(*_counting(campaign)).order_by(*_OLDEST_FIRST)).all()


def results_stamp(store: Store) -> object:
    """Differs whenever any result does, so that a screen can keep its tallies until then."""
    stamp = select(func.count(), func.total(ResultRow.revision), func.max(ResultRow.changed))
    with store.session(writing=False) as session:
        return store.edition, *session.exec(stamp).one()


def last_fielded(store: Store, army: str) -> list[Fighter]:
    """The units of the army of that name, in the last battle that lists any."""
    wanted = select(ResultRow.data).where(*_counting(None), ResultRow.detail != stored_json(Detail()))
    with store.session(writing=False) as session:
        results = readable(Result, session.exec(wanted.order_by(*_OLDEST_FIRST)))
    for result in reversed(results):
        sides = [n for n, side in enumerate(result.sides) if same_name(army) in map(same_name, side.armies)]
        if sides and (entry := entry_with_id(store, result.id)):
            allied = (each for each in entry[1].fighters if each.side == sides[0])
            if own := [each for each in allied if same_name(each.army) in ("", same_name(army))]:
                return [each.model_copy(update={"state": "", "army": ""}) for each in own]
    return []


def entry_with_id(store: Store, result_id: str) -> Entry | None:
    """Finished or not; None if it is deleted."""
    with store.session(writing=False) as session:
        row = session.get(ResultRow, result_id)
        return entry_in(row) if row and not row.deleted else None


def save_result(store: Store, result: Result, detail: Detail) -> None:
    """Saves a result.

    Its players join its campaign. Only the log says whether a logged battle is finished.
    """
    if twice := result.on_both_sides():
        raise BadInput(f"{twice} cannot play on both sides")
    with store.session() as session:
        if result.logged and (row := session.get(ResultRow, result.id)):
            result = result.model_copy(update={"finished": row.finished})
        put_result(session, store, (result, detail))
        if campaign := campaign_in(session, result.campaign):
            put_record(session, store, CampaignRow, campaign.id, campaign.joined_by(result.sides))


def rename_player(store: Store, campaign: Campaign, old: str, new: str) -> Campaign:
    """Renames a player in the campaign and all its battles. Another player's name makes the two one."""

    def renamed(name: str) -> str:
        return new if same_name(name) in (same_name(old), same_name(new)) else name

    armies: dict[str, dict[str, None]] = {}
    for player in campaign.players:
        armies.setdefault(renamed(player.name), {}).update(dict.fromkeys(player.armies))
    players = tuple(Player(name=name, armies=tuple(own)) for name, own in armies.items())
    campaign = campaign.model_copy(update={"players": players})
    with store.session() as session:
        for row in session.exec(select(ResultRow).where(ResultRow.campaign == campaign.id)).all():
            for result in readable(Result, [row.data]):
                sides = tuple(
                    side.model_copy(update={"players": tuple(dict.fromkeys(map(renamed, side.players)))})
                    for side in result.sides
                )
                changed = result.model_copy(update={"sides": sides})
                if changed.on_both_sides() and not row.deleted:
                    raise BadInput(f"{old} fought {new} in {result.title}, so they cannot be one player")
                amend(store, row, data=stored_json(changed))
        put_record(session, store, CampaignRow, campaign.id, campaign)
    return campaign


def campaign_in(session: Session, campaign_id: str) -> Campaign | None:
    row = session.get(CampaignRow, campaign_id) if campaign_id != NO_CAMPAIGN else None
    return next(iter(readable(Campaign, [row.data])), None) if row and not row.deleted else None


def entry_in(row: ResultRow) -> Entry:
    if entry := _entry(row.data, row.detail):
        return entry
    raise StoreError("That result is damaged, and is left as it is")


def put_result(session: Session, store: Store, entry: Entry, **more: Any) -> None:
    result, detail = entry
    indexed = {"campaign": result.campaign, "date": result.date.isoformat(), "finished": result.finished}
    columns: dict[str, Any] = (
        indexed | {"data": stored_json(result), "detail": stored_json(detail), "deleted": False} | more
    )
    if row := session.get(ResultRow, result.id):
        amend(store, row, **columns)
    else:
        session.add(ResultRow(id=result.id, changed=store.now(), **columns))


def readable(kind: type[M], stored: Iterable[str], damage: list[str] | None = None) -> list[M]:
    """Reads stored campaigns or results. Each that is damaged adds a sentence to `damage`."""
    read = []
    for data in stored:
        try:
            read.append(kind.model_validate_json(data))
        except ValidationError:
            if damage is not None:
                damage.append(left_as_it_is(_campaign_name(data) if kind is Campaign else _result_name(data)))
    return read


def _campaign_name(data: str) -> str:
    name = salvaged(data, "name", before="players")
    return f"The campaign {name}" if name else "A campaign"


def _result_name(data: str) -> str:
    name, date = (salvaged(data, key, before="sides") for key in ("name", "date"))
    return f"The result of {name or 'a battle'}" + (f" on {date}" if date else "")


def _entry(data: str, detail: str, damage: list[str] | None = None) -> Entry | None:
    """Damaged kills do not take the result with them."""
    results, details = readable(Result, [data], damage), readable(Detail, [detail])
    if results and not details and damage is not None:
        damage.append(left_as_it_is(f"The list of kills in {results[0].title} on {results[0].date}"))
    return (results[0], details[0] if details else Detail()) if results else None


def _counting(campaign: str | None) -> list[ColumnElement[bool]]:
    gone = select(CampaignRow.id).where(col(CampaignRow.deleted))
    within = col(ResultRow.campaign).not_in(gone) if campaign is None else col(ResultRow.campaign) == campaign
    return [col(ResultRow.finished).is_(True), col(ResultRow.deleted).is_(False), within]
