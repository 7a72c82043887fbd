"""Tells an older copy from a newer, and both from two that have gone separate ways.

Clocks and revision numbers cannot: two tablets can reach one revision with different content. So a record
gets a new version id whenever it is sent after a change, and carries the ids of all its forerunners.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import uuid4

from sqlmodel import Session

from flagboss.store.schema import LineageRow


@dataclass(frozen=True)
class Lineage:
    digest: str = ""
    versions: tuple[str, ...] = ()

    def at(self, digest: str) -> "Lineage":
        """The lineage with a new version, if the record has changed since it was last sent or received."""
        return self if digest == self.digest else Lineage(digest, (*self.versions, uuid4().hex))

    def includes(self, versions: Sequence[str]) -> bool:
        return versions[-1] in self.versions

    def after(self, other: "Lineage") -> "Lineage":
        """This version, as the heir of the other's too."""
        known = set(self.versions)
        return Lineage(self.digest, (*(each for each in other.versions if each not in known), *self.versions))

    def chosen_over(self, other: "Lineage") -> "Lineage":
        """A new version, so that the other tablet takes it for newer than both."""
        return Lineage("", self.after(other).versions).at(self.digest)


def read_lineage(session: Session, kind: str, record_id: str) -> Lineage:
    row = session.get(LineageRow, (kind, record_id))
    return Lineage(row.digest, tuple(row.versions.split())) if row else Lineage()


def write_lineage(session: Session, kind: str, record_id: str, lineage: Lineage) -> None:
    versions = " ".join(lineage.versions)
    session.merge(LineageRow(kind=kind, record=record_id, digest=lineage.digest, versions=versions))
