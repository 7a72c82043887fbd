"""Plays any game: one gesture is one step, saved before it shows, and undo moves a cursor."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Concatenate, Generic, ParamSpec, Protocol

from flagboss.rules.core.actions import Action, from_json, stored_name, to_json
from flagboss.rules.core.events import Event, Json, Rolled, Said
from flagboss.rules.core.procedures import Live, Procedure, State
from flagboss.rules.core.requests import Answer, Request, Skipped, Throw

P = ParamSpec("P")
SKIP = None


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


@dataclass(frozen=True)
class Step:
    label: str
    """What undo and redo call it."""
    events: tuple[Event, ...]
    run: int
    """The number of the step that began its procedure."""
    waiting: tuple[int, ...]
    """The procedures that still want an answer after it; the last is asking now."""
    answers: tuple[Answer, ...] = ()
    action: str = ""
    args: Json = field(default_factory=dict)
    undone: tuple[str, ...] = ()
    """App rolls of the undone steps that this one replaced, which stay in the log."""

    @property
    def app_rolls(self) -> tuple[str, ...]:
        rolls = (event for event in self.events if isinstance(event, Rolled) and event.app)
        return (*self.undone, *(f"{each.title}: {each.result}" for each in rolls))


class Journal(Protocol):
    """Each call is durable when it returns. If it raises, the gesture did not happen."""

    battle_id: str

    def write(self, number: int, step: Step, summary: Json) -> None:
        """Replaces the steps from `number` on, and puts the cursor after this one."""

    def move(self, cursor: int, summary: Json) -> None: ...


@dataclass
class _Run(Generic[State]):
    """A procedure under way."""

    number: int
    live: Live[State]
    procedure: Procedure[None]
    request: Request | None = None
    events: list[Event] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    answered: str = ""
    """The title of the last question."""

    def take_up(self, state: State) -> None:
        self.live.now, self.events, self.answers = state, [], []

    def advance(self, resume: Callable[[], Request | Event]) -> None:
        self.request = None
        try:
            item = resume()
            while isinstance(item, Event):
                self.events.append(item)
                self.live.now = item.apply(self.live.now)
                item = next(self.procedure)
        except (StopIteration, Skipped):
            return
        self.request = item

    def answer(self, answer: Answer, faces: tuple[int, ...] | None = None) -> None:
        request = self.request
        if request is None or not (answer is SKIP or request.accepts(answer)):
            raise ValueError(f"{answer!r} does not answer {request.title if request else 'anything'}")
        self.answers.append(answer)
        self.answered = request.title
        about = (request.about,) if request.about else ()
        if answer is SKIP:
            self.events.append(Said(f"Skipped: {request.title}", about))
            self.advance(lambda: self.procedure.throw(Skipped()))
            return
        if isinstance(request, Throw) and not request.secret:
            shown, kind = request.show(answer), request.kind
            self.events.append(
                Rolled(request.title, shown, request.by, about, faces or (), faces is not None, kind)
            )
        self.advance(lambda: self.procedure.send(answer))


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
        self.states = [start]
        """The state before each step, and after the last."""
        for step in self.steps:
            state = self.states[-1]
            for event in step.events:
                state = event.apply(state)
            self.states.append(state)
        self.cursor = len(self.steps) if cursor is None else min(cursor, len(self.steps))
        self._asking = self._resume()

    @property
    def state(self) -> State:
        return self.states[self.cursor]

    @property
    def request(self) -> Request | None:
        return self._asking.request if self._asking else None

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
        once: bool = False,
        first: tuple[str, Answer] | None = None,
        app_rolls: bool = False,
    ) -> None:
        """Run an action until it needs an answer, and save that as one undoable step.

        A prompt that is already open waits until this one is done. With `once`, nothing happens if the
        action would only ask what is being asked already. The same step can answer its `first`
        question, if that has the title given, or with `app_rolls` hand its first roll to the app, along
        with the rest of that roll's series.
        """
        stored = to_json(self.rules.actions[action], args)
        run = self._start(self.cursor, action, stored, self.state)
        if first and run.request and run.request.title == first[0] and run.request.accepts(first[1]):
            run.answer(first[1])
        elif app_rolls:
            self._roll_series(run)
        if not once or run.events or run.request != self.request:
            self._commit(run, action, stored)

    def answer(self, answer: Answer) -> None:
        self._continue(lambda run: run.answer(answer))

    def skip(self) -> None:
        self.answer(SKIP)

    def roll(self) -> None:
        """Answers with the app's dice."""
        request = self.request
        if not isinstance(request, Throw):
            raise ValueError("no roll is wanted")
        self._continue(lambda run: run.answer(*request.throw(self.dice)))

    def roll_the_rest(self) -> None:
        """Answer with the app's dice to the end of this series of rolls, as one step."""
        first = self.request
        if not isinstance(first, Throw) or not first.series:
            raise ValueError("no series of rolls is wanted")
        self._continue(self._roll_series)

    def _roll_series(self, run: _Run[State]) -> None:
        if not isinstance(first := run.request, Throw):
            return
        run.answer(*first.throw(self.dice))
        while first.series and isinstance(request := run.request, Throw) and request.series == first.series:
            run.answer(*request.throw(self.dice))

    def undo(self) -> None:
        self._move(max(self.cursor - 1, 0))

    def redo(self) -> None:
        self._move(min(self.cursor + 1, len(self.steps)))

    def _move(self, cursor: int) -> None:
        if cursor != self.cursor:
            if self.journal:
                self.journal.move(cursor, self.rules.summary(self.states[cursor]))
            self.cursor = cursor
            self._asking = self._resume()

    def _start(self, number: int, action: str, args: Json, state: State) -> _Run[State]:
        live, procedure = Live(state), self.rules.actions[action]
        run = _Run(number, live, procedure(live, **from_json(procedure, args)))
        run.advance(lambda: next(run.procedure))
        return run

    def _continue(self, answer: Callable[[_Run[State]], None]) -> None:
        run = self._asking
        if run is None:
            raise ValueError("nothing is being asked")
        try:
            run.take_up(self.state)
            answer(run)
            self._commit(run, "", {})
        except BaseException:
            # The generator has moved past what was saved.
            self._asking = self._resume()
            raise

    def _commit(self, run: _Run[State], action: str, args: Json) -> None:
        while isinstance(request := run.request, Throw):
            if not (request.secret or self.rules.uses_app_dice(run.live.now, request.by)):
                break
            run.answer(*request.throw(self.dice))
        if action and not run.events and not run.request:
            return
        others = [each for each in self._still_waiting(action) if each != run.number]
        waiting = (*others, run.number) if run.request else tuple(others)
        undone = tuple(each for step in self.steps[self.cursor :] for each in step.app_rolls)
        events, answers = tuple(run.events), tuple(run.answers)
        step = Step(_label(run), events, run.number, waiting, answers, action, args, undone)
        if self.journal:
            self.journal.write(self.cursor, step, self.rules.summary(run.live.now))
        self.steps[self.cursor :] = [step]
        self.states[self.cursor + 1 :] = [run.live.now]
        self.cursor += 1
        if run.request:
            self._asking = run
        elif self._asking and self._asking.number not in waiting:
            self._asking = self._resume()

    def _still_waiting(self, action: str) -> Sequence[int]:
        if not self._asking or not self.last or action in self.rules.moving_on:
            return ()
        asking = self._asking
        if action and asking.request and asking.request.optional:
            return [each for each in self.last.waiting if each < asking.number]
        return [each for each in self.last.waiting if each <= asking.number]

    def _resume(self) -> _Run[State] | None:
        for number in reversed(self.last.waiting if self.last else ()):
            if run := self._replay(number):
                return run
        return None

    def _replay(self, number: int) -> _Run[State] | None:
        """None if the rules no longer do what the log says they did: the facts stand, the prompt goes."""
        first = self.steps[number]
        try:
            run = self._start(number, first.action, first.args, self.states[number])
            for later in range(number, self.cursor):
                step = self.steps[later]
                if step.run != number:
                    continue
                if later > number:
                    run.take_up(self.states[later])
                for answer in step.answers:
                    run.answer(answer)
                if _facts(run.events) != _facts(step.events):
                    return None
        except (LookupError, TypeError, ValueError, AttributeError, RuntimeError):
            return None
        return run if run.request else None


def _facts(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if not isinstance(event, Said | Rolled)]


def _label(run: _Run[State]) -> str:
    for event in run.events:
        if isinstance(event, Rolled):
            return f"{event.title}: {event.result}"
        if isinstance(event, Said) and event.seen_by is None:
            return event.text
    # The question and never its answer, which may be a secret.
    return run.answered or (run.request.title if run.request else "a choice")
