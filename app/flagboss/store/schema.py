"""The tables. Any change here needs a migration, and a stored sample of the version before it."""

from sqlalchemy import Connection
from sqlmodel import Field, SQLModel

from flagboss.store.battle_tables import BattleRow, ContentCopy, Setting, SetupRow, StepRow

__all__ = ["BattleRow", "ContentCopy", "Setting", "SetupRow", "StepRow", "create_tables"]


class RecordRow(SQLModel):
    """Something that a player owns, kept whole as JSON. Deleting only hides it."""

    id: str = Field(primary_key=True)
    revision: int = 0
    changed: str
    data: str
    deleted: bool = False


class ArmyRow(RecordRow, table=True):
    __tablename__ = "army"


class TribeRow(RecordRow, table=True):
    __tablename__ = "tribe"


class CampaignRow(RecordRow, table=True):
    __tablename__ = "campaign"


class ResultRow(SQLModel, table=True):
    """A battle played in the app has the result with its own id. `campaign` is "" for none."""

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


def create_tables(connection: Connection) -> None:
    SQLModel.metadata.create_all(connection)
