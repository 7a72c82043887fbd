"""Runs a procedure from one question to the next, and collects what a step will store."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Generic

from flagboss.rules.core.actions import Action, from_json
from flagboss.rules.core.events import Event, Json, Rolled, Said
from flagboss.rules.core.procedures import Live, Procedure, State
from flagboss.rules.core.requests import Answer, Request, Skipped, Throw

SKIP = None
CANNOT_REPLAY = (LookupError, TypeError, ValueError, AttributeError, RuntimeError, ArithmeticError)
"""What a stored step can raise when the rules, or the battle before it, are no longer the same."""


@dataclass
class Run(Generic[State]):
    """A procedure under way."""

    number: int
    live: Live[State]
    procedure: Procedure[None]
    request: Request | None = None
    events: list[Event] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    answered: list[Request] = field(default_factory=list)
    """The question of each answer."""

    def take_up(self, state: State) -> None:
        """Go on in a new step, from the battle as it now stands."""
        self.live.now, self.events, self.answers, self.answered = state, [], [], []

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
        self.answered.append(request)
        about = (request.about,) if request.about else ()
        if answer is SKIP:
            self.events.append(Said(f"Skipped: {request.title}", about))
            self.advance(lambda: self.procedure.throw(Skipped()))
            return
        if isinstance(request, Throw) and not request.secret:
            shown, kind = request.show(answer), request.kind
            self.events.append(
                Rolled(request.title, shown, request.side, about, faces or (), faces is not None, kind)
            )
        self.advance(lambda: self.procedure.send(answer))

    @property
    def label(self) -> str:
        """What undo calls this step. An answer goes before its question, as a narrow button cuts the end."""
        secret = any(getattr(event, "seen_by", None) is not None for event in self.events)
        asked = self.answered[0] if self.answered else None
        if asked and not isinstance(asked, Throw) and self.answers[0] is not SKIP and not secret:
            return f"{asked.show(self.answers[0])} · {asked.title}"
        for event in self.events:
            if isinstance(event, Rolled):
                return f"{event.result} · {event.title}"
            if isinstance(event, Said) and event.seen_by is None:
                return event.text
        question = asked or self.request
        return question.title if question else "a choice"


def start_run(number: int, action: Action, args: Json, state: State) -> Run[State]:
    """Run an action with its stored arguments, as far as its first question."""
    live = Live(state)
    run = Run(number, live, action(live, **from_json(action, args)))
    run.advance(lambda: next(run.procedure))
    return run


def facts(events: Iterable[Event]) -> list[Event]:
    """The events that change the battle, without the story."""
    return [event for event in events if not isinstance(event, Said | Rolled)]
