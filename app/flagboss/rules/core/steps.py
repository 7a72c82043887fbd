"""What a battle's log is made of."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from flagboss.rules.core.events import Event, Json, Rolled, Said
from flagboss.rules.core.procedures import State
from flagboss.rules.core.requests import Answer


@dataclass(frozen=True)
class Step:
    label: str
    """What undo and redo call it."""
    events: tuple[Event, ...]
    run: int
    """The number of the step that began its procedure."""
    waiting: tuple[int, ...]
    """The procedures that still want an answer after it, oldest first."""
    answers: tuple[Answer, ...] = ()
    action: str = ""
    args: Json = field(default_factory=dict)
    undone: tuple[str, ...] = ()
    """App rolls and reveals of the undone steps that this one replaced, which stay in the log."""
    other: "OtherLog | None" = None
    """Only a mend has one: the log as it was before, or while the mend is undone, as it was after."""

    def apply(self, state: State) -> State:
        for event in self.events:
            state = event.apply(state)
        return state

    @property
    def app_rolls(self) -> tuple[str, ...]:
        """What no undo can make the players forget: the app's rolls, and that secrets were revealed."""
        reveals = (each.text for each in self.events if isinstance(each, Said) and each.weight == "reveal")
        rolls = (event for event in self.events if isinstance(event, Rolled) and event.app)
        return (*self.undone, *reveals, *(f"{each.title}: {each.result}" for each in rolls))


@dataclass(frozen=True)
class OtherLog:
    """Another version of a log, which shares its steps before `start`."""

    start: int
    steps: tuple[Step, ...]
    """From `start` on."""
    cursor: int


def every_step(steps: Iterable[Step]) -> Iterator[Step]:
    """These steps, and all that undoing or redoing a mend could bring back."""
    for step in steps:
        yield step
        if step.other:
            yield from every_step(step.other.steps)


def app_rolls_lost(old: Iterable[Step], new: Iterable[Step]) -> tuple[str, ...]:
    """The app's rolls that one version of a log has and another lacks."""
    before, after = (Counter(roll for step in steps for roll in step.app_rolls) for steps in (old, new))
    return tuple((before - after).elements())
