"""What the reader knows as it goes down a list."""

from dataclasses import dataclass, field
from typing import Literal

from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.exchange.assembly import Assembly, Draft
from flagboss.exchange.names import Names
from flagboss.exchange.report import Answer, Question, Reading
from flagboss.exchange.text.custom_cards import CustomDraft
from flagboss.exchange.text.lines import Line

Export = Literal["", "BattleScribe", "New Recruit"]
Section = Literal["", "company", "support", "special", "settings"]
LEAVE_OUT = Answer("Leave it out", "")


@dataclass
class Bought:
    """A card that a line gave the army."""

    draft: Draft
    reading: Reading
    price: int | None
    """As the line gives it."""


@dataclass
class ListState:
    army: Assembly
    all_names: Names
    export: Export
    """The army builder that wrote the list, if one did."""
    reading: Reading = field(default_factory=lambda: Reading(0, "", ""))
    """Of the line in hand."""
    name: str = ""
    race: str = ""
    """The id of the race that the last `Race:` line named."""
    limit: int | None = None
    total: int | None = None
    labels: set[str] = field(default_factory=set)
    """Those of `Army:` and `Limit:` that have been read."""
    unplaced_repairs: list[str] = field(default_factory=list)
    section: Section = ""
    """What the last heading said would follow."""
    has_sections: bool = False
    bought: list[Bought] = field(default_factory=list)
    last: Draft | None = None
    last_margin: int = 0
    unread: Line | None = None
    """The line of an unknown card below `last`. What stands under it is not for `last`."""
    custom: CustomDraft | None = None
    mob: Draft | None = None
    """The Big Mob that the next Gargants fill."""

    @property
    def content(self) -> Content:
        return self.army.content

    @property
    def expected_race(self) -> str:
        """Whose cards the next line is likely to name: as a `Race:` line said, or else the company's."""
        lead = self.army.lead
        return self.race or (lead.race if lead else "")

    @property
    def names(self) -> Names:
        race = self.expected_race
        return self.all_names.of_race(race) if race else self.all_names

    @property
    def at_top(self) -> bool:
        """True while a line may still be the army's name."""
        return not (self.name or self.labels or self.last or self.unread or self.section)

    def means(self, meaning: str) -> None:
        self.reading.meanings.append(meaning)

    def adds(self, detail: str) -> None:
        self.reading.details.append(detail)

    def note(self, note: str) -> None:
        """Tells the player of something assumed or skipped."""
        self.reading.notes.append(note)

    def ask(self, cause: str, *answers: Answer, advice: str = "", assumed: bool = False) -> None:
        self.reading.questions.append(Question(cause, answers, advice, assumed))

    def take(self, line: Line, draft: Draft, price: int | None = None) -> None:
        """Makes this the card that the lines below say more about."""
        self.last, self.last_margin, self.unread, self.mob = draft, len(line.margin), None, None
        self.bought.append(Bought(draft, self.reading, price))

    def finish_custom(self) -> None:
        """Closes the custom card above, now that no more of its models can follow."""
        custom, self.custom = self.custom, None
        if not custom or not self.last:
            return
        try:
            self.army.finish_custom(self.last, custom.finished())
        except BadInput as error:
            reading = self.bought.pop().reading
            reading.meanings, reading.details = [], []
            reading.questions.append(Question(cause_of(error, custom.line), (LEAVE_OUT,)))
            self.army.remove(self.last)
            self.last = None


def cause_of(error: BadInput, line: Line) -> str:
    return str(BadInput(error.args[0].removeprefix(f"{line.where}: ")))
