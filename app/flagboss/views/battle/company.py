"""What the seats at one battle know of each other. None of it is part of the game, so none is saved."""

from dataclasses import dataclass, field

from flagboss.rules.core.steps import Step
from flagboss.views.battle.taps import Do, Prompt
from flagboss.views.nodes import Tap

Sides = frozenset[int]


@dataclass(frozen=True, eq=False)
class Proposal:
    """A tap by one side that waits for the other to agree."""

    number: int
    side: int
    tap: Tap
    words: str
    after: Step | None
    """The last step when it was made."""
    prompt: Prompt | None
    """What its side was being asked then."""

    def stands_after(self, last: Step | None) -> bool:
        """Being ready to move on outlasts the other side's steps. A change to the past outlasts none."""
        return isinstance(self.tap, Do) or last is self.after


@dataclass
class Company:
    proposals: tuple[Proposal, ...] = ()
    apart: Sides = frozenset()
    """The sides that have a seat of their own, whose secrets no shared screen shows."""
    proposed: int = 0
    """How many proposals have been made."""
    _authors: dict[int, tuple[Step, Sides]] = field(default_factory=dict)

    def credit(self, number: int, step: Step, sides: Sides) -> None:
        self._authors[number] = step, sides

    def author(self, number: int, step: Step) -> Sides:
        """The sides of the seat that made a step. One from before a restart is everyone's."""
        known, sides = self._authors.get(number, (None, frozenset()))
        return sides if known is step else frozenset({0, 1})
