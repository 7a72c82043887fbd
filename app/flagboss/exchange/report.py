"""What an import tells the player before the army is kept."""

from dataclasses import dataclass

from flagboss.rules.epic.army import Army


@dataclass(frozen=True)
class Entry:
    """One entry of a roster, and what became of it."""

    name: str
    card: str
    """The name of our card; empty if it came in as a custom formation."""
    their_points: int
    points: int


@dataclass(frozen=True)
class Report:
    format: str = "army text"
    entries: tuple[Entry, ...] = ()
    notes: tuple[str, ...] = ()
    """Everything that was assumed or could not be kept."""
    stated_points: int | None = None
    """The total by the file's own prices."""

    @property
    def clean(self) -> bool:
        """True when there is nothing to tell."""
        return not self.entries and not self.notes


@dataclass(frozen=True)
class Imported:
    army: Army
    report: Report
