"""The tables that resuming a battle needs. The rest are in `schema`, since each costs the start 4 ms."""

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
    played: str = Field(index=True)
    content: str = Field(foreign_key="content_copy.digest")
    summary: str
    cursor: int = 0
    deleted: bool = False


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
