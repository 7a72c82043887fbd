"""What one seat may know of a battle. Pages read the battle through this and nothing else."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from operator import is_
from typing import Any, Generic

from flagboss.rules.core.mending import Change, Mender, Preview
from flagboss.rules.core.play import Play
from flagboss.rules.core.procedures import State
from flagboss.rules.core.questions import Answered
from flagboss.rules.core.requests import Answer, Request, Throw
from flagboss.rules.core.secrets import masked
from flagboss.rules.core.steps import Step
from flagboss.startup.tuning import gc_paused
from flagboss.views.battle.company import Company
from flagboss.views.battle.company import Sides as Sides
from flagboss.views.battle.taps import Prompt

BOTH: Sides = frozenset({0, 1})
SPECTATOR: Sides = frozenset()


class Sight(Generic[State]):
    """The states, steps and open request, masked. It holds until the next step, undo or redo."""

    def __init__(self, play: Play[State], sides: Sides, company: Company | None = None) -> None:
        self._play, self._company = play, company or Company()
        self._basis = self._present()
        self._masked: dict[tuple[int, int | None], State] = {}
        self.sides, self.cursor, self.length = sides, play.cursor, len(play.steps)
        self.summary = play.rules.summary
        self.privy = sides - self._company.apart if sides == BOTH else sides
        """The sides whose secrets it may show."""
        own = play.asking(self.privy) if self.privy != BOTH else None
        self.run = play.asking() if own is None and sides == BOTH else own
        """The step that began the procedure which is asking this seat. A shared one may answer for anyone."""
        self.request = None if self.run is None else play.requests[self.run]
        """Only this seat's own, as the options of another's may give a secret away."""
        self.waiting_for = play.request.side if play.request and not self.request else None
        self.held_up = any(not each.optional and self.made(run) for run, each in play.requests.items())
        """Whether something that this seat began still wants an answer, from either side."""
        self.prompt = _prompt(play, self.run)
        self.proposals = [each for each in self._company.proposals if each.stands_after(play.last)]
        self.now = self.state(self.cursor)

    def _present(self) -> tuple[object, ...]:
        return self._play.last, self._play.request, self._company.proposals, self._company.apart

    def is_of(self, play: Play[State]) -> bool:
        """Whether it still shows the battle as it stands."""
        return play is self._play and all(map(is_, self._basis, self._present()))

    def made(self, number: int) -> bool:
        """Whether a step was made by this seat, or by one for the same sides."""
        return self._company.author(number, self._play.steps[number]) == self.sides

    def holds(self, side: int) -> bool:
        return self.sides == BOTH or side in self.sides

    def own(self, units: Mapping[str, Any]) -> list[str]:
        """The ids of this seat's units. A spectator's are all of them."""
        return [key for key, unit in units.items() if not self.sides or self.holds(unit.side)]

    def state(self, step: int, side: int | None = None) -> State:
        """The battle after so many steps, with the secrets of `side` showing if this seat is privy."""
        key = step, side if side in self.privy else None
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
        if not self.holds(old.request.side):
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
            each if self.holds(each.side) else Request("A question for the other side", side=each.side)
            for each in preview.asked
        )
        skipped = tuple(each for each in preview.skipped if self.holds(each.side))
        state = masked(preview.state)
        return replace(preview, steps=(), state=state, outcomes=outcomes, asked=asked, skipped=skipped)


def _prompt(play: Play[State], run: int | None) -> Prompt | None:
    if run is None:
        return None
    asked_in = next(number for number in reversed(range(play.cursor)) if play.steps[number].run == run)
    return asked_in, play.requests[run].title
