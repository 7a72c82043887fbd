"""Changes something in a battle's past, and plays the later steps again from their stored answers.

`Mender.preview` works it all out in memory. Only `Play.mend` changes the battle.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from random import Random
from typing import Generic

from flagboss.errors import BadInput
from flagboss.rules.core.events import NOBODY, Event, Said
from flagboss.rules.core.play import Play
from flagboss.rules.core.procedures import State
from flagboss.rules.core.questions import Answered, Place, Transcript, Transcripts, same_question
from flagboss.rules.core.requests import Answer, Request, Throw
from flagboss.rules.core.runs import CANNOT_REPLAY, SKIP, Run, facts, start_run
from flagboss.rules.core.steps import Step, app_rolls_lost

APP_ROLLS = "the app rolls"
"""In place of the answer to a new question."""


@dataclass(frozen=True)
class NewAnswer:
    place: Place
    answer: Answer


@dataclass(frozen=True)
class StrikeOut:
    """Takes one procedure out of the log, and keeps what came after it."""

    run: int


@dataclass(frozen=True)
class GoBack:
    """Drops an answer and all after it, so that it is asked again. With no `nth`, drops the whole step."""

    step: int
    nth: int | None = None


Change = NewAnswer | StrikeOut | GoBack


class Fate(Enum):
    KEPT = auto()
    CHANGED = auto()
    DROPPED = auto()
    AS_RECORDED = auto()
    """Today's rules cannot replay it, so its facts stand as they are."""


@dataclass(frozen=True)
class Outcome:
    """What a mend does to one step of the old log."""

    number: int
    fate: Fate
    new: Step | None = None
    why: str = ""


@dataclass(frozen=True)
class Preview(Generic[State]):
    start: int
    steps: tuple[Step, ...]
    """The log from `start` on. The last is the note of the mend."""
    state: State
    outcomes: tuple[Outcome, ...]
    asked: tuple[Request, ...]
    """New questions that have no answer yet. The next of the `replies` answers the first."""
    skipped: tuple[Request, ...]
    """Those of them that will be skipped, as the turn has since moved on. The tray asks the others."""

    @property
    def changes_nothing(self) -> bool:
        same = (Fate.KEPT, Fate.AS_RECORDED)
        return not self.asked and all(outcome.fate in same for outcome in self.outcomes)


class Mender(Generic[State]):
    """Previews changes to a battle's past. It holds until the log changes."""

    def __init__(self, play: Play[State]) -> None:
        self.play, self.transcripts = play, Transcripts(play)
        self._last: tuple[object, Preview[State]] | None = None

    @cached_property
    def seed(self) -> float:
        """For the app's new rolls, so that looking at a preview again does not roll them again."""
        return self.play.dice.random()

    def preview(self, change: Change, replies: tuple[Answer, ...] = ()) -> Preview[State]:
        """`replies` answer the questions that the change newly raises, in the order that they come."""
        if not self._last or self._last[0] != (change, replies):
            self._last = (change, replies), _Replay(self, change, list(replies)).preview()
        return self._last[1]

    def mend(self, change: Change, replies: tuple[Answer, ...] = ()) -> None:
        preview = self.preview(change, replies)
        if not preview.changes_nothing:
            self.play.mend(preview.start, preview.steps)

    def answered(self, place: Place) -> Answered:
        step = self.play.steps[place[0]]
        transcript = self.transcripts.of(step.run)
        if not transcript:
            raise BadInput(f"Today's rules cannot replay ‘{step.label}’, so its answers cannot be changed.")
        return next(each for each in transcript.answered if each.place == place)

    def title(self, change: Change) -> str:
        """How the log notes a change."""
        if isinstance(change, StrikeOut):
            return f"Struck out: {self.play.steps[change.run].label}"
        if isinstance(change, NewAnswer):
            old = self.answered(change.place)
            new = replace(old, answer=change.answer)
            return f"Mended to {new.shown}, from {old.shown} · {old.request.title}"
        if change.nth is None:
            return f"Went back to before: {self.play.steps[change.step].label}"
        return f"Went back to: {self.answered((change.step, change.nth)).request.title}"


@dataclass
class _Rerun(Generic[State]):
    """A procedure of the old log, under way in the new one."""

    run: Run[State]
    unused: list[Answered]
    left_open: Request | None
    previous: Request | None = None

    def stored_answer(self, request: Request) -> int | None:
        """Where in `unused` the answer to this question is, if the old log has one."""
        for nth, old in enumerate(self.unused):
            if same_question(old.request, request) and (old.answer is SKIP or request.accepts(old.answer)):
                return nth
            # The next hit's save ends the search: a damage roll after it belongs to that hit.
            if self.previous and same_question(old.request, self.previous):
                break
        return None


class _Dropped(Exception):
    """A step no longer makes sense. The message says why."""


@dataclass
class _Replay(Generic[State]):
    """Builds the new log, one old step at a time."""

    mender: Mender[State]
    change: Change
    replies: list[Answer]
    steps: list[Step] = field(default_factory=list)
    asked: list[Request] = field(default_factory=list)
    skipped: list[Request] = field(default_factory=list)
    reruns: dict[int, _Rerun[State]] = field(default_factory=dict)
    recorded: dict[int, int] = field(default_factory=dict)
    """The new number of each procedure that is kept as recorded."""
    stuck: set[int] = field(default_factory=set)
    """The procedures, by their new numbers, that stop at a question which the tray will ask."""
    ended: dict[int, str] = field(default_factory=dict)
    """Old procedures that go no further, and why."""

    def __post_init__(self) -> None:
        self.play, change = self.mender.play, self.change
        if isinstance(change, StrikeOut):
            self.start = change.run
            self.ended[change.run] = "Struck out"
        else:
            self.start = change.step if isinstance(change, GoBack) else change.place[0]
        self.state = self.play.states[self.start]

    def preview(self) -> Preview[State]:
        play, title = self.play, self.mender.title(self.change)
        outcomes = tuple(map(self._outcome, range(self.start, play.cursor)))
        if not isinstance(self.change, GoBack):
            waiting = self._waiting(play.done[-1])
        else:
            before = (*play.steps[: self.start], *self.steps)
            waiting = before[-1].waiting if before else ()
        lost = app_rolls_lost(play.steps[self.start :], self.steps)
        note = Step(title, (Said(title),), self._next_number, waiting, undone=lost)
        steps = (*self.steps, note)
        return Preview(self.start, steps, self.state, outcomes, tuple(self.asked), tuple(self.skipped))

    @property
    def _next_number(self) -> int:
        return self.start + len(self.steps)

    def _outcome(self, number: int) -> Outcome:
        old, change = self.play.steps[number], self.change
        if isinstance(change, GoBack) and (number > change.step or change.nth is None):
            return Outcome(number, Fate.DROPPED)
        if old.run in self.ended:
            return Outcome(number, Fate.DROPPED, why=self.ended[old.run])
        try:
            if transcript := self.mender.transcripts.of(old.run):
                return self._replayed(number, old, transcript)
            return self._as_recorded(number, old)
        except _Dropped as reason:
            why = str(reason)
        except (*CANNOT_REPLAY, BadInput, AssertionError):
            why = "The rules cannot play it from here"
        self.ended[old.run] = why
        return Outcome(number, Fate.DROPPED, why=why)

    def _as_recorded(self, number: int, old: Step) -> Outcome:
        is_note = old.run == number and not old.action
        if old.run == number:
            self._check_units(number, old)
        try:
            state = old.apply(self.state)
            self.play.rules.summary(state)
        except CANNOT_REPLAY as error:
            raise _Dropped("Today's rules cannot replay it, and its result no longer fits") from error
        if old.run == number:
            self.recorded[number] = self._next_number
        # An earlier mend stays as a note. Undoing this one brings back the log that could undo it.
        new = replace(old, run=self.recorded.get(old.run, old.run), waiting=self._waiting(old), other=None)
        self.steps.append(new)
        self.state = state
        return Outcome(number, Fate.KEPT if is_note else Fate.AS_RECORDED, new)

    def _replayed(self, number: int, old: Step, transcript: Transcript) -> Outcome:
        rerun = self._take_up(number, old, transcript)
        run = rerun.run
        self._answer(rerun, number)
        if old.run == number:
            self._check_effect(old, run)
        elif not run.answers:
            why = "It waits on a new question" if run.number in self.stuck else "No longer asked"
            return Outcome(number, Fate.DROPPED, why="" if isinstance(self.change, GoBack) else why)
        if run.events and _holds_a_sides_secret(old.events) and not _holds_a_sides_secret(run.events):
            raise _Dropped("It was chosen in secret, and would now be in the open")
        events, answers = tuple(run.events), tuple(run.answers)
        new = replace(old, run=run.number, waiting=self._waiting(old))
        same = (events, answers) == (transcript.events[number], old.answers)
        if not same:
            new = replace(new, label=run.label, events=events, answers=answers)
        self.steps.append(new)
        self.state = run.live.now
        return Outcome(number, Fate.KEPT if same else Fate.CHANGED, new)

    def _take_up(self, number: int, old: Step, transcript: Transcript) -> _Rerun[State]:
        if old.run == number:
            self._check_units(number, old)
            run = start_run(self._next_number, self.play.rules.actions[old.action], old.args, self.state)
            self.reruns[number] = _Rerun(run, list(transcript.answered), transcript.left_open)
            return self.reruns[number]
        if old.run not in self.reruns:
            run = self.mender.transcripts.resumed(old.run, number)
            unused = [each for each in transcript.answered if each.place[0] >= number]
            self.reruns[old.run] = _Rerun(run, unused, transcript.left_open)
        self.reruns[old.run].run.take_up(self.state)
        return self.reruns[old.run]

    def _answer(self, rerun: _Rerun[State], number: int) -> None:
        """Give a procedure every answer that it is due in this step."""
        run, change = rerun.run, self.change
        while (request := run.request) and run.number not in self.stuck:
            nth = rerun.stored_answer(request)
            if nth is None:
                if not self._answer_anew(rerun, request, number):
                    return
            elif (old := rerun.unused[nth]).place[0] > number:
                return
            elif isinstance(change, GoBack) and old.place == (change.step, change.nth):
                self.stuck.add(run.number)
            else:
                del rerun.unused[: nth + 1]
                if (
                    isinstance(change, NewAnswer)
                    and old.place == change.place
                    and change.answer != old.answer
                ):
                    run.answer(change.answer)
                else:
                    run.answer(old.answer, old.faces)
            rerun.previous = request

    def _answer_anew(self, rerun: _Rerun[State], request: Request, number: int) -> bool:
        """Answer a question that the old log has no answer to. False if it stays open."""
        run = rerun.run
        if request.optional or (rerun.left_open and same_question(rerun.left_open, request)):
            return False
        if isinstance(request, Throw) and (
            request.secret or self.play.rules.uses_app_dice(run.live.now, request.side)
        ):
            reply: Answer = APP_ROLLS
        elif self.replies:
            reply = self.replies.pop(0)
        else:
            self.asked.append(request)
            if not self._holds_up_the_turn(number):
                self.stuck.add(run.number)
                return False
            self.skipped.append(request)
            reply = SKIP
        if isinstance(request, Throw) and reply == APP_ROLLS:
            run.answer(*request.throw(Random(f"{self.mender.seed} {number} {len(run.answers)}")))
        else:
            run.answer(reply)
        return True

    def _holds_up_the_turn(self, number: int) -> bool:
        """Whether a step belongs to a change of phase, which has to finish before the next can begin."""
        steps, moving_on = self.play.done, self.play.rules.moving_on
        is_change_of_phase = steps[steps[number].run].action in moving_on
        return is_change_of_phase and any(step.action in moving_on for step in steps[number + 1 :])

    def _check_units(self, number: int, old: Step) -> None:
        fallen = self.play.rules.fallen
        if now := fallen(self.state):
            for who in _words_in(old.args):
                if who in now and who not in fallen(self.play.states[number]):
                    raise _Dropped(f"{now[who]} would be out of the battle by then")

    def _check_effect(self, old: Step, run: Run[State]) -> None:
        if not run.events and not run.request:
            raise _Dropped("It would do nothing")
        if old.answers or old.run in old.waiting or run.request or old.action in self.play.rules.moving_on:
            return
        # A tap that turned a stand over must not turn it back because it is already down.
        before, after = facts(old.events), facts(run.events)
        if before and after and not {type(each) for each in before} & {type(each) for each in after}:
            raise _Dropped("It would now do the opposite")

    def _waiting(self, old: Step) -> tuple[int, ...]:
        """The procedures that want an answer after a step, by their numbers in the new log."""
        waiting = set(self.stuck)
        for run in (each for each in old.waiting if each not in self.ended):
            if run not in self.reruns:
                waiting.add(self.recorded.get(run, run))
            elif self.reruns[run].run.request:
                waiting.add(self.reruns[run].run.number)
        return tuple(sorted(waiting))


def _holds_a_sides_secret(events: Iterable[Event]) -> bool:
    return any(getattr(event, "seen_by", None) not in (None, NOBODY) for event in events)


def _words_in(stored: object) -> Iterator[str]:
    """All the text in an action's arguments, among which are the ids of its units."""
    if isinstance(stored, str):
        yield stored
    elif isinstance(stored, dict | list | tuple):
        for each in stored.values() if isinstance(stored, dict) else stored:
            yield from _words_in(each)
