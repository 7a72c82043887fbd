"""Long odds are worked out in a second process, as a thread would share the interpreter with the taps.

The two ends are one program, joined by private pipes, so their messages are pickles.
"""

import pickle
import traceback
from collections.abc import Callable, Hashable
from dataclasses import dataclass, fields
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any

from flagboss.rules.core.odds import Effort, TooManyWays
from flagboss.rules.epic.battle.state import Battle
from flagboss.rules.epic.rulebook import install_rules

HEADER = 4
"""The bytes that give a message's length."""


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


def framed(message: object) -> bytes:
    body = pickle.dumps(message)
    return len(body).to_bytes(HEADER) + body


def unframed(received: bytearray) -> list[Any]:
    """Takes the messages that are whole off the front."""
    messages = []
    while len(received) >= (end := HEADER + int.from_bytes(received[:HEADER])):
        messages.append(pickle.loads(received[HEADER:end]))
        del received[:end]
    return messages


def asking(number: int, question: Question, battle: Battle, sent: Battle | None) -> bytes:
    """Any message calls off the one before. Pickling is slow, so only what differs from `sent` goes."""
    known = sent.pieces if sent else {}
    now = {field.name: getattr(battle, field.name) for field in fields(battle)}
    changes = {name: value for name, value in now.items() if not sent or value is not getattr(sent, name)}
    changes["pieces"] = {who: None if known.get(who) is each else each for who, each in battle.pieces.items()}
    return framed((number, question, changes))


def calling_off() -> bytes:
    return framed((0, None, {}))


def serve(questions: IO[bytes], answers: IO[bytes]) -> None:
    """Until the questions end, which they do however the app ends."""
    install_rules()
    inbox: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_listen, args=(questions, inbox), daemon=True).start()
    battle: dict[str, Any] = {}
    for number, question, changes in iter(inbox.get, None):
        if question is None:
            continue
        pieces = {who: piece or battle["pieces"][who] for who, piece in changes["pieces"].items()}
        battle |= changes | {"pieces": pieces}
        reply = _reply(number, question, Battle(**battle), Effort(abandoned=inbox.qsize))
        if inbox.empty():
            answers.write(framed(reply))
            answers.flush()


def _listen(questions: IO[bytes], inbox: SimpleQueue[Any]) -> None:
    received = bytearray()
    try:
        while more := questions.read(1 << 16):
            received += more
            for message in unframed(received):
                inbox.put(message)
    finally:
        inbox.put(None)


def _reply(number: int, question: Question, battle: Battle, effort: Effort) -> Reply:
    try:
        return Reply(number, question.answer(battle, effort))
    except TooManyWays:
        return Reply(number)
    except Exception:
        return Reply(number, failure=traceback.format_exc())
