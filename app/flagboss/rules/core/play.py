"""Plays any game: one gesture is one step, saved before it shows, and undo moves a cursor."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Concatenate, Generic, ParamSpec, Protocol

from flagboss.errors import BadInput
from flagboss.rules.core.actions import Action, stored_name, to_json
from flagboss.rules.core.events import Event, Json
from flagboss.rules.core.procedures import Live, Procedure, State
from flagboss.rules.core.requests import Answer, Request, Throw
from flagboss.rules.core.resuming import resume
from flagboss.rules.core.runs import CANNOT_REPLAY, SKIP, Run, start_run
from flagboss.rules.core.steps import OtherLog, Step, app_rolls_lost

P = ParamSpec("P")


@dataclass(frozen=True)
class Rules(Generic[State]):
    """All that the core knows of a game."""

    id: str
    opening: Callable[[str, str], State]
    """The state before any event, from the stored content and set-up."""
    events: Mapping[str, type[Event]]
    actions: Mapping[str, Action]
    uses_app_dice: Callable[[State, int], bool]
    summary: Callable[[State], Json]
    """What a list of battles shows of one, without opening it."""
    moving_on: frozenset[str] = frozenset()
    """Actions, such as ending the turn, that drop every prompt still open."""
    fallen: Callable[[State], Mapping[str, str]] = lambda state: {}
    """The units that are out of the battle, id to name. A mend drops the later steps that need them."""


class Journal(Protocol):
    """Each call is durable when it returns. If it raises, the gesture did not happen."""

    battle_id: str

    def write(self, number: int, step: Step, summary: Json) -> None:
        """Replaces the steps from `number` on, and puts the cursor after this one."""

    def rewrite(self, start: int, steps: Sequence[Step], cursor: int, summary: Json) -> None:
        """Replaces the steps from `start` on with these, and moves the cursor."""

    def move(self, cursor: int, summary: Json) -> None: ...


class Play(Generic[State]):
    """A battle in progress. `state` and `request` are what the screen shows."""

    def __init__(
        self,
        rules: Rules[State],
        start: State,
        dice: Random,
        journal: Journal | None = None,
        steps: Iterable[Step] = (),
        cursor: int | None = None,
    ) -> None:
        self.rules, self.dice, self.journal = rules, dice, journal
        self.steps = list(steps)
        self.states = _states(start, self.steps)
        """The state before each step, and after the last."""
        self.cursor = len(self.steps) if cursor is None else min(cursor, len(self.steps))
        self._open = self._resume()
        """The procedures that want an answer, oldest first, by the number of the step that began each."""

    @property
    def state(self) -> State:
        return self.states[self.cursor]

    @property
    def request(self) -> Request | None:
        """The newest open question."""
        return next(reversed(self.requests.values()), None)

    @property
    def requests(self) -> dict[int, Request]:
        """Every open question, oldest first, by the step that began its procedure."""
        return {number: run.request for number, run in self._open.items() if run.request}

    def asking(self, sides: Collection[int] | None = None) -> int | None:
        """The newest procedure that is asking one of these sides, or with none named, anyone."""
        asked = (run for run, each in reversed(self.requests.items()) if sides is None or each.side in sides)
        return next(asked, None)

    @property
    def done(self) -> Sequence[Step]:
        return self.steps[: self.cursor]

    @property
    def last(self) -> Step | None:
        """The step that undo would take back."""
        return self.steps[self.cursor - 1] if self.cursor else None

    @property
    def undone(self) -> Step | None:
        """The step that redo would bring back."""
        return self.steps[self.cursor] if self.cursor < len(self.steps) else None

    def act(
        self, action: Callable[Concatenate[Live[State], P], Procedure[None]], *_: P.args, **args: P.kwargs
    ) -> None:
        """Begins a procedure, given its arguments by name. One that was asking waits its turn."""
        self.begin(stored_name(action), args)

    def begin(
        self,
        action: str,
        args: Mapping[str, Any],
        unless_already_asked: bool = False,
        first: tuple[str, Answer] | None = None,
        app_rolls: bool = False,
        sides: Collection[int] | None = None,
    ) -> None:
        """Run an action until it needs an answer, and save that as one undoable step.

        A prompt that is already open waits until this one is done. The same step can answer its `first`
        question, if that has the title given, or with `app_rolls` hand its first roll to the app, along
        with the rest of that roll's series. Given `sides`, it leaves the other side's prompts alone.
        """
        stored = to_json(self.rules.actions[action], args)
        run = start_run(self.cursor, self.rules.actions[action], stored, self.state)
        if first and run.request and run.request.title == first[0] and run.request.accepts(first[1]):
            run.answer(first[1])
        elif app_rolls:
            self._roll_series(run)
        own = self.asking(sides)
        asked = None if own is None else self.requests[own]
        already = (self.request,) if sides is None else self.requests.values()
        if not unless_already_asked or run.events or run.request not in already:
            self._commit(run, action, stored, lapsed=own if asked and asked.optional else None)

    def answer(self, answer: Answer, run: int | None = None) -> None:
        """Answers the newest question, or that of the procedure named."""
        self._continue(self._asking(run), lambda asking: asking.answer(answer))

    def skip(self) -> None:
        self.answer(SKIP)

    def roll(self, run: int | None = None) -> None:
        """Answers with the app's dice."""
        request = self._asking(run).request if self._open else None
        if not isinstance(request, Throw):
            raise ValueError("no roll is wanted")
        self._continue(self._asking(run), lambda asking: asking.answer(*request.throw(self.dice)))

    def roll_the_rest(self, run: int | None = None) -> None:
        """Answer with the app's dice to the end of this series of rolls, as one step."""
        first = self._asking(run).request if self._open else None
        if not isinstance(first, Throw) or not first.series:
            raise ValueError("no series of rolls is wanted")
        self._continue(self._asking(run), self._roll_series)

    def _asking(self, run: int | None) -> Run[State]:
        number = self.asking() if run is None else run
        if number is None or number not in self._open:
            raise ValueError("nothing is being asked")
        return self._open[number]

    def _roll_series(self, run: Run[State]) -> None:
        if not isinstance(first := run.request, Throw):
            return
        run.answer(*first.throw(self.dice))
        while first.series and isinstance(request := run.request, Throw) and request.series == first.series:
            run.answer(*request.throw(self.dice))

    def undo(self) -> None:
        if (mend := self.last) and mend.other:
            self._undo_mend(mend, mend.other)
        else:
            self._move(max(self.cursor - 1, 0))

    def redo(self) -> None:
        if self.undone and (mended := self.undone.other):
            self._switch_to(mended)
        else:
            self._move(min(self.cursor + 1, len(self.steps)))

    def mend(self, start: int, steps: Sequence[Step]) -> None:
        """Replace the log from `start` on, in one save. The last of `steps` is the note that undoes it."""
        self._switch_to(OtherLog(start, tuple(steps), start + len(steps)))

    def _switch_to(self, mended: OtherLog) -> None:
        start, steps = mended.start, list(mended.steps)
        note = mended.cursor - 1 - start
        old = OtherLog(start, tuple(self.steps[start : self.cursor]), self.cursor)
        steps[note] = replace(steps[note], other=old)
        self._rewrite(start, steps, mended.cursor)

    def _undo_mend(self, note: Step, old: OtherLog) -> None:
        """Bring back the old log. The mended one waits to be redone, inside a step that changes nothing."""
        steps = (
            *self.steps[old.start : self.cursor - 1],
            replace(note, other=None),
            *self.steps[self.cursor :],
        )
        mended = OtherLog(old.start, steps, self.cursor)
        redo = Step(note.label, (), old.cursor, (), undone=app_rolls_lost(steps, old.steps), other=mended)
        self._rewrite(old.start, (*old.steps, redo), old.cursor)

    def _rewrite(self, start: int, steps: Sequence[Step], cursor: int) -> None:
        try:
            states = self.states[:start] + _states(self.states[start], steps)
            summary = self.rules.summary(states[cursor])
        except CANNOT_REPLAY as error:
            raise BadInput(f"That version of the log is damaged, so nothing was changed: {error}") from error
        if self.journal:
            self.journal.rewrite(start, steps, cursor, summary)
        self.steps[start:], self.states[:], self.cursor = steps, states, cursor
        self._open = self._resume()

    def _move(self, cursor: int) -> None:
        if cursor != self.cursor:
            if self.journal:
                self.journal.move(cursor, self.rules.summary(self.states[cursor]))
            passed, self.cursor = self.steps[min(cursor, self.cursor)], cursor
            self._open.pop(passed.run, None)
            self._open = self._resume(self._open)

    def _continue(self, run: Run[State], answer: Callable[[Run[State]], None]) -> None:
        try:
            run.take_up(self.state)
            answer(run)
            self._commit(run, "", {})
        except BaseException:
            # The generator has moved past what was saved.
            self._open = self._resume()
            raise

    def _commit(self, run: Run[State], action: str, args: Json, lapsed: int | None = None) -> None:
        while isinstance(request := run.request, Throw):
            if not (request.secret or self.rules.uses_app_dice(run.live.now, request.side)):
                break
            run.answer(*request.throw(self.dice))
        if action and not run.events and not run.request:
            return
        runs = {run.number: run} if action in self.rules.moving_on else self._open | {run.number: run}
        waiting = tuple(number for number, each in runs.items() if each.request and number != lapsed)
        undone = tuple(each for step in self.steps[self.cursor :] for each in step.app_rolls)
        events, answers = tuple(run.events), tuple(run.answers)
        step = Step(run.label, events, run.number, waiting, answers, action, args, undone)
        if self.journal:
            self.journal.write(self.cursor, step, self.rules.summary(run.live.now))
        self.steps[self.cursor :] = [step]
        self.states[self.cursor + 1 :] = [run.live.now]
        self.cursor += 1
        self._open = {number: runs[number] for number in waiting}

    def _resume(self, untouched: Mapping[int, Run[State]] | None = None) -> dict[int, Run[State]]:
        waiting = self.last.waiting if self.last else ()
        runs = ((untouched or {}).get(number) or self._replay(number) for number in waiting)
        return {run.number: run for run in runs if run}

    def _replay(self, number: int) -> Run[State] | None:
        """None if a damaged log names a step that began nothing."""
        own = [
            (self.steps[n], self.states[n]) for n in range(number, self.cursor) if self.steps[n].run == number
        ]
        return resume(self.rules.actions, own) if own and self.steps[number].run == number else None


def _states(start: State, steps: Iterable[Step]) -> list[State]:
    states = [start]
    for step in steps:
        states.append(step.apply(states[-1]))
    return states
