"""What an import tells the player before the army is kept."""

from dataclasses import dataclass, field
from typing import Self

from flagboss.errors import BadInput
from flagboss.rules.epic.army import Army


@dataclass(frozen=True)
class Answer:
    """One way to settle a question."""

    label: str
    text: str
    """What the line is to say instead: several lines, or nothing to leave it out."""
    about: str = ""


@dataclass(frozen=True)
class Question:
    """What is unknown or ambiguous in a line."""

    cause: str
    answers: tuple[Answer, ...]
    """The likeliest first."""
    advice: str = ""
    """What a message adds for a player who has no answers to tap."""
    assumed: bool = False
    """True if the line was read one way for now; False if it, or a part of it, could not be read."""

    def __str__(self) -> str:
        return f"{self.cause}; {self.advice}" if self.advice else self.cause


@dataclass
class Reading:
    """One line of army text, and what was made of it."""

    number: int
    where: str
    text: str
    meanings: list[str] = field(default_factory=list)
    """The cards that it gave the army, or its name, limit or total."""
    details: list[str] = field(default_factory=list)
    """What it said of a card, such as its weapons."""
    points: int | None = None
    source_mark: str = ""
    """Of the points."""
    notes: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    @property
    def used(self) -> bool:
        return bool(self.meanings or self.details)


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
    readings: tuple[Reading, ...] = ()
    """For army text, one for each line that is not blank."""
    general_notes: tuple[str, ...] = ()
    """For army text, those of `notes` that are about no one line."""

    @property
    def mistakes(self) -> list[str]:
        """A message for each thing that could not be read, and so is missing from the army."""
        return [
            f"{reading.where}: {question}"
            for reading in self.readings
            for question in reading.questions
            if not question.assumed
        ]

    @property
    def clean(self) -> bool:
        """True when there is nothing to tell."""
        return not self.entries and not self.notes and not self.mistakes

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

    def whole(self) -> Self:
        """Itself, if every line was read. Otherwise a `BadInput` names the lines."""
        if mistakes := self.report.mistakes:
            raise BadInput(". ".join(mistakes))
        return self
