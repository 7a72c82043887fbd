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

    def lines(self) -> list[str]:
        """The entries that did not come in as they were, then the notes."""
        lines = []
        for entry in self.entries:
            if not entry.card:
                lines.append(f"{entry.name} matches no card, and comes in as a custom one.")
            if entry.points != entry.their_points:
                theirs, ours = entry.their_points, entry.points
                lines.append(f"{entry.name} costs {theirs:,} points in the roster and {ours:,} here.")
        return [*lines, *self.notes]


@dataclass(frozen=True)
class Imported:
    army: Army
    report: Report
