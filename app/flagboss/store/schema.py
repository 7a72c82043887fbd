"""The tables. Any change here needs a migration, and a stored sample of the version before it."""

from sqlalchemy import Connection
from sqlmodel import Field, SQLModel


class ContentCopy(SQLModel, table=True):
    """The content that battles were started with, shared by all that started with the same."""

    __tablename__ = "content_copy"
    digest: str = Field(primary_key=True)
    data: str


class BattleRow(SQLModel, table=True):
    __tablename__ = "battle"
    id: str = Field(primary_key=True)
    revision: int = 0
    game: str
    started: str
    played: str
    content: str = Field(foreign_key="content_copy.digest")
    summary: str
    cursor: int = 0
    deleted: bool = False
    sequence: int = Field(default=0, index=True)
    """Highest for the last played. Lists go by this, because a clock can be set back."""


class SetupRow(SQLModel, table=True):
    """Apart from the battle's row, which every tap rewrites."""

    __tablename__ = "setup"
    battle: str = Field(primary_key=True, foreign_key="battle.id")
    data: str


class StepRow(SQLModel, table=True):
    __tablename__ = "step"
    battle: str = Field(primary_key=True, foreign_key="battle.id")
    number: int = Field(primary_key=True)
    data: str


class Setting(SQLModel, table=True):
    __tablename__ = "setting"
    name: str = Field(primary_key=True)
    value: str


class RecordRow(SQLModel):
    """Something that a player owns, kept whole as JSON. Deleting only hides it."""

    id: str = Field(primary_key=True)
    revision: int = 0
    changed: str
    data: str
    deleted: bool = False
    sequence: int = Field(default=0, index=True)
    """Highest for the last changed in its table."""


class ArmyRow(RecordRow, table=True):
    __tablename__ = "army"


class TribeRow(RecordRow, table=True):
    __tablename__ = "tribe"


class CampaignRow(RecordRow, table=True):
    __tablename__ = "campaign"


class ResultRow(SQLModel, table=True):
    """A battle's result.

    A battle played in the app has the result with its own id. `campaign` is "" for none.
    """

    __tablename__ = "result"
    id: str = Field(primary_key=True)
    revision: int = 0
    changed: str
    campaign: str = Field(index=True)
    date: str
    finished: bool = True
    deleted: bool = False
    data: str
    detail: str = "{}"
    from_log: str = ""
    """The result as the battle's log last gave it. Where `data` differs, a player has corrected it."""


class FilingRow(SQLModel, table=True):
    """How each battle stood when its result was last read from it. Safe to lose, and never sent."""

    __tablename__ = "filing"
    battle: str = Field(primary_key=True)
    revision: int
    played: str


class PhotoRow(SQLModel, table=True):
    __tablename__ = "photo"
    id: str = Field(primary_key=True)
    revision: int = 0
    changed: str
    result: str = Field(index=True)
    deleted: bool = False
    data: str
    jpeg: bytes


class LineageRow(SQLModel, table=True):
    """The versions of a record that were sent or received. Revisions count only one tablet's changes."""

    __tablename__ = "lineage"
    kind: str = Field(primary_key=True)
    record: str = Field(primary_key=True)
    digest: str
    """Of the record when it was last sent or received. If it differs now, it has been changed here since."""
    versions: str
    """Ids with spaces between them, the newest last."""


class DeletionRow(SQLModel, table=True):
    """One thing in Recently deleted: a hidden record, or a copy of something that was kept elsewhere."""

    __tablename__ = "deletion"
    kind: str = Field(primary_key=True)
    record: str = Field(primary_key=True)
    sequence: int
    """Highest for the last deleted, and the same for all that one tap deleted."""
    at: str
    days: int
    """How many it has waited, up to `last_day`."""
    last_day: str
    name: str
    place: str
    data: bytes | None
    """The copy. A record has none."""


def create_tables(connection: Connection) -> None:
    SQLModel.metadata.create_all(connection)
