"""Reads back from a log what each of its answers was an answer to."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Generic

from flagboss.rules.core.events import Event, Rolled
from flagboss.rules.core.play import Play
from flagboss.rules.core.procedures import State
from flagboss.rules.core.requests import Answer, Request, Throw, subject
from flagboss.rules.core.runs import CANNOT_REPLAY, SKIP, Run, facts, start_run
from flagboss.rules.core.steps import Step

Place = tuple[int, int]
"""Of an answer in a log: its step, and which of that step's answers it is."""


@dataclass(frozen=True)
class Answered:
    place: Place
    request: Request
    answer: Answer
    faces: tuple[int, ...] | None = None
    """None unless the app rolled it."""

    @property
    def shown(self) -> str:
        return "Skipped" if self.answer is SKIP else self.request.show(self.answer)


@dataclass
class Transcript:
    """One procedure of a log, as today's rules replay it."""

    answered: list[Answered] = field(default_factory=list)
    events: dict[int, tuple[Event, ...]] = field(default_factory=dict)
    """By step. The facts are those of the log, but the story is in today's words."""
    left_open: Request | None = None


class Transcripts(Generic[State]):
    """Replays each procedure of a log once, when it is first wanted. It holds until the log changes."""

    def __init__(self, play: Play[State]) -> None:
        self.play = play
        self.steps_of: dict[int, list[int]] = defaultdict(list)
        """The steps of each procedure, by its first."""
        for number, step in enumerate(play.done):
            self.steps_of[step.run].append(number)
        self._read: dict[int, Transcript | None] = {}

    def of(self, run: int) -> Transcript | None:
        """What a procedure asked and was answered; None if today's rules would play it differently."""
        if run not in self._read:
            try:
                self._read[run] = self._replay(run)
            except CANNOT_REPLAY:
                self._read[run] = None
        return self._read[run]

    def resumed(self, run: int, before: int) -> Run[State]:
        """A procedure that has a transcript, as it stood before a later step."""
        resumed = self._start(run)
        for number in (each for each in self.steps_of[run] if each < before):
            self._answer(resumed, number)
        return resumed

    def _replay(self, first: int) -> Transcript | None:
        run, transcript = self._start(first), Transcript()
        for number in self.steps_of[first]:
            step = self.play.steps[number]
            self._answer(run, number)
            if facts(run.events) != facts(step.events):
                return None
            transcript.events[number] = tuple(run.events)
            transcript.answered += _with_faces(number, step, run.answered)
        transcript.left_open = run.request
        return transcript

    def _start(self, number: int) -> Run[State]:
        play, step = self.play, self.play.steps[number]
        return start_run(number, play.rules.actions[step.action], step.args, play.states[number])

    def _answer(self, run: Run[State], number: int) -> None:
        step = self.play.steps[number]
        if number > run.number:
            run.take_up(self.play.states[number])
        rolls = _app_faces(step)
        for answer in step.answers:
            run.answer(answer, next(rolls, None) if _is_logged(run.request, answer) else None)


def _is_logged(request: Request | None, answer: Answer) -> bool:
    return isinstance(request, Throw) and not request.secret and answer is not SKIP


def _app_faces(step: Step) -> Iterator[tuple[int, ...] | None]:
    """For each roll in a step's story, its faces if the app rolled it."""
    return (event.faces if event.app else None for event in step.events if isinstance(event, Rolled))


def _with_faces(number: int, step: Step, requests: list[Request]) -> Iterator[Answered]:
    rolls = _app_faces(step)
    for nth, (request, answer) in enumerate(zip(requests, step.answers, strict=True)):
        faces = next(rolls, None) if _is_logged(request, answer) else None
        yield Answered((number, nth), request, answer, faces)


def same_question(old: Request, new: Request) -> bool:
    """Whether it asks the same side the same thing, with the same dice. What they need may have changed."""
    if type(old) is not type(new) or (old.side, old.about) != (new.side, new.about):
        return False
    if old.title != new.title and subject(old.title) != subject(new.title):
        return False
    if isinstance(old, Throw) and isinstance(new, Throw):
        return old == new or old.weights() == new.weights()
    return True
