"""What one seat may know of a battle. Pages read the battle through this and nothing else."""

from dataclasses import replace
from functools import cached_property
from typing import Generic

from flagboss.rules.core.mending import Change, Mender, Preview
from flagboss.rules.core.play import Play
from flagboss.rules.core.procedures import State
from flagboss.rules.core.questions import Answered
from flagboss.rules.core.requests import Answer, Request, Throw
from flagboss.rules.core.secrets import masked
from flagboss.rules.core.steps import Step
from flagboss.startup.tuning import gc_paused
from flagboss.views.battle.taps import Prompt

Sides = frozenset[int]
BOTH: Sides = frozenset({0, 1})
SPECTATOR: Sides = frozenset()


class Sight(Generic[State]):
    """The states, steps and open request, masked. It holds until the next step, undo or redo."""

    def __init__(self, play: Play[State], sides: Sides) -> None:
        self._play, self._asked, self._last = play, play.request, play.last
        self._masked: dict[tuple[int, int | None], State] = {}
        self.sides, self.cursor, self.length = sides, play.cursor, len(play.steps)
        self.summary = play.rules.summary
        asked = play.request
        self.request: Request | None = asked if asked and self.holds(asked.by) else None
        """Only if it is this seat's to answer, as its options may give a secret away."""
        self.waiting_for = asked.by if asked and not self.request else None
        self.prompt = _prompt(play)
        self.now = self.state(self.cursor)

    def is_of(self, play: Play[State]) -> bool:
        """Whether it still shows the battle as it stands."""
        return play is self._play and play.last is self._last and play.request is self._asked

    def holds(self, side: int) -> bool:
        return self.sides == BOTH or side in self.sides

    def state(self, step: int, side: int | None = None) -> State:
        """The battle after so many steps, with the secrets of `side` showing if this seat holds that side."""
        key = step, side if side in self.sides else None
        if key not in self._masked:
            self._masked[key] = masked(self._play.states[step], key[1])
        return self._masked[key]

    def step(self, number: int) -> Step:
        return masked(self._play.steps[number])

    @property
    def last(self) -> Step | None:
        """The step that undo would take back."""
        return self.step(self.cursor - 1) if self.cursor else None

    @property
    def undone(self) -> Step | None:
        """The step that redo would bring back."""
        return self.step(self.cursor) if self.cursor < self.length else None

    @cached_property
    def mender(self) -> Mender[State]:
        """For the host. It hides nothing, so pages use `answers_in` and `preview`."""
        return Mender(self._play)

    def steps_of(self, run: int) -> list[int]:
        """The steps of the procedure that a step began."""
        return self.mender.transcripts.steps_of[run]

    def answers_in(self, run: int) -> list[Answered] | None:
        """The answers in a procedure that this seat may change. None if today's rules cannot replay it."""
        transcript = self.mender.transcripts.of(run)
        return (
            None if transcript is None else [each for each in transcript.answered if self._may_change(each)]
        )

    def _may_change(self, old: Answered) -> bool:
        if not self.holds(old.request.by):
            return False
        if isinstance(old.request, Throw):
            return not old.request.secret
        number, nth = old.place
        return bool(self.step(number).answers[nth] == old.answer)

    def preview(self, change: Change, replies: tuple[Answer, ...]) -> Preview[State]:
        """What a mend would do, without its secrets or the other side's questions."""
        with gc_paused():
            preview = self.mender.preview(change, replies)
        outcomes = tuple(replace(each, new=masked(each.new)) for each in preview.outcomes)
        asked = tuple(
            each if self.holds(each.by) else Request("A question for the other side", by=each.by)
            for each in preview.asked
        )
        skipped = tuple(each for each in preview.skipped if self.holds(each.by))
        state = masked(preview.state)
        return replace(preview, steps=(), state=state, outcomes=outcomes, asked=asked, skipped=skipped)


def _prompt(play: Play[State]) -> Prompt | None:
    if not play.request or not play.last:
        return None
    run = play.last.waiting[-1]
    asked_in = next(number for number in reversed(range(play.cursor)) if play.steps[number].run == run)
    return asked_in, play.request.title
