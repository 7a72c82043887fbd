"""Photos of battles. They live in the database, so that a backup is one file."""

from collections.abc import Iterable, Iterator
from typing import Any

from sqlalchemy import func, literal_column
from sqlmodel import col, select

from flagboss.rules.campaign.records import Photo
from flagboss.rules.campaign.story import Picture
from flagboss.store.campaigns.results import readable
from flagboss.store.database import Store
from flagboss.store.records import amend, stored_json
from flagboss.store.schema import PhotoRow, ResultRow

_ADDED: Any = literal_column("photo.rowid")
_KEPT = col(PhotoRow.deleted).is_(False)


def add_picture(store: Store, picture: Picture) -> None:
    photo, jpeg = picture
    with store.session() as session:
        session.add(
            PhotoRow(
                id=photo.id, changed=store.now(), result=photo.result, data=stored_json(photo), jpeg=jpeg
            )
        )


def save_caption(store: Store, photo: Photo) -> None:
    with store.session() as session:
        if row := session.get(PhotoRow, photo.id):
            amend(store, row, data=stored_json(photo))


def pictures_of(store: Store, result_id: str) -> list[Picture]:
    wanted = select(PhotoRow.data, PhotoRow.jpeg).where(PhotoRow.result == result_id, _KEPT).order_by(_ADDED)
    with store.session(writing=False) as session:
        return _pictures(session.exec(wanted))


def first_pictures(store: Store, campaign_id: str) -> Iterator[Picture]:
    """The first photo of each battle, read one at a time."""
    results = select(ResultRow.id).where(ResultRow.campaign == campaign_id)
    firsts = (
        select(func.min(_ADDED)).where(col(PhotoRow.result).in_(results), _KEPT).group_by(PhotoRow.result)
    )
    with store.session(writing=False) as session:
        rows = session.exec(firsts).all()
    for row in rows:
        with store.session(writing=False) as session:
            found = _pictures(session.exec(select(PhotoRow.data, PhotoRow.jpeg).where(row == _ADDED)))
        yield from found


def _pictures(rows: Iterable[tuple[str, bytes]]) -> list[Picture]:
    return [Picture(photo, jpeg) for data, jpeg in rows for photo in readable(Photo, [data])]
