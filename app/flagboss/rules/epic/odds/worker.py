"""Long odds are worked out in a second process, as a thread would share the interpreter with the taps."""

import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, fields
from itertools import cycle
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from types import ModuleType
from typing import Any

from flagboss.rules.core.odds import Effort, TooManyWays
from flagboss.rules.epic.battle.state import Battle
from flagboss.rules.epic.rulebook import install_rules

SAFE_PATH = "PYTHONSAFEPATH"


@dataclass(frozen=True)
class Question:
    """A function of this package, with what follows its battle and effort."""

    function: Callable[..., Any]
    args: tuple[Hashable, ...]

    def answer(self, battle: Battle, effort: Effort) -> Any:
        return self.function(battle, effort, *self.args)


@dataclass(frozen=True)
class Reply:
    number: int
    answer: Any = None
    """None if there are too many ways to count, or it failed."""
    failure: str = ""


Message = tuple[int, Question | None, dict[str, Any]]
CALL_OFF: Message = (0, None, {})
LOOK_EVERY = 64


def asking(number: int, question: Question, battle: Battle, sent: Battle | None) -> Message:
    """Any message calls off the one before. Pickling is slow, so only what differs from `sent` goes."""
    known = sent.pieces if sent else {}
    now = {field.name: getattr(battle, field.name) for field in fields(battle)}
    changes = {name: value for name, value in now.items() if not sent or value is not getattr(sent, name)}
    changes["pieces"] = {who: None if known.get(who) is each else each for who, each in battle.pieces.items()}
    return number, question, changes


def start_worker() -> tuple[BaseProcess, Connection]:
    """Starts the process, and returns it with our end of its pipe."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    with theirs:
        process = context.Process(target=serve, args=(theirs,), name="odds", daemon=True)
        with _only_our_code():
            process.start()
    return process, ours


@contextmanager
def _only_our_code() -> Iterator[None]:
    """A process started meanwhile neither reruns the main script nor imports from the current folder."""
    script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    was_set = SAFE_PATH in os.environ
    os.environ.setdefault(SAFE_PATH, "1")
    try:
        yield
    finally:
        sys.modules["__main__"] = script
        if not was_set:
            del os.environ[SAFE_PATH]


def serve(pipe: Connection) -> None:
    """Answers questions until the pipe closes, which it does however the app ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    install_rules()
    battle: dict[str, Any] = {}
    with suppress(EOFError, OSError):
        while True:
            number, question, changes = pipe.recv()
            if question is None:
                continue
            pieces = {who: piece or battle["pieces"][who] for who, piece in changes["pieces"].items()}
            battle |= changes | {"pieces": pieces}
            reply = _reply(number, question, Battle(**battle), Effort(abandoned=_watch(pipe)))
            if not pipe.poll():
                pipe.send(reply)


def _watch(pipe: Connection) -> Callable[[], bool]:
    """Tells whether another message has come. Asking the pipe is slow, so it is asked only now and then."""
    looks = cycle(range(LOOK_EVERY))
    return lambda: next(looks) == 0 and pipe.poll()


def _reply(number: int, question: Question, battle: Battle, effort: Effort) -> Reply:
    try:
        return Reply(number, question.answer(battle, effort))
    except TooManyWays:
        return Reply(number)
    except Exception:
        return Reply(number, failure=traceback.format_exc())
