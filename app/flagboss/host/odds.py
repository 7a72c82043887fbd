"""Gives odds without holding up a tap: from memory, at once if they are short, else from a worker process."""

import pickle
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from threading import Thread
from typing import Concatenate, ParamSpec, TypeVar

from flagboss.rules.core.odds import Effort, TooManyWays
from flagboss.rules.epic.battle.state import Battle
from flagboss.rules.epic.odds.trials import likeness
from flagboss.rules.epic.odds.worker import CALL_OFF, Question, Reply, asking, start_worker
from flagboss.views.epic.odds.source import Unknown

P = ParamSpec("P")
T = TypeVar("T")
Callback = Callable[[], object]
Wanted = dict[Hashable, tuple[Question, Battle]]
Outbox = SimpleQueue[bytes | None]
IN_A_TAP = 400
"""About ten milliseconds of work."""
REMEMBERED = 256


class OddsClient:
    """Asks the worker one question at a time, for every seat. The worker starts with the first long one."""

    def __init__(self, post: Callable[[Callback], object]) -> None:
        self.process: BaseProcess | None = None
        self._post = post
        self._pipe: Connection | None = None
        self._outbox: Outbox = SimpleQueue()
        self._known: OrderedDict[Hashable, object] = OrderedDict()
        self._wanted: dict[Callback, Wanted] = {}
        self._asking: Wanted = {}
        self._working_on: Hashable | None = None
        self._number = 0
        self._sent: Battle | None = None

    @property
    def busy(self) -> bool:
        return any(self._wanted.values())

    @contextmanager
    def asking(self, on_answer: Callback) -> Iterator[None]:
        """In one block a seat asks for all that it shows. What it has stopped asking is called off."""
        self._wanted[on_answer] = self._asking = {}
        yield
        if self.busy or self._working_on:
            self._post(self._send)

    def ask(
        self,
        battle: Battle,
        about: Iterable[str],
        short: bool,
        function: Callable[Concatenate[Battle, Effort, P], T],
        *args: P.args,
        **_: P.kwargs,
    ) -> T | Unknown:
        """See `OddsSource`."""
        question = Question(function, args)
        pieces = (battle.pieces[who] for who in about if who)
        units = tuple(
            (likeness(piece), piece.spec.repairs, *(unit.id for unit in piece.units)) for piece in pieces
        )
        key = (question, battle.turn, battle.marks, units)
        if key not in self._known:
            self._remember(key, _at_once(question, battle) if short else Unknown.WAITING)
        self._known.move_to_end(key)
        if self._known[key] is Unknown.WAITING:
            self._asking[key] = question, battle
        return self._known[key]  # type: ignore[return-value]

    def forget(self, on_answer: Callback) -> None:
        """A seat wants no more odds. The worker stops with the last, and what it found is dropped."""
        self._wanted.pop(on_answer, None)
        if not self._wanted:
            # The next battle may have other cards.
            self._known.clear()
            self._stop_worker()

    def _remember(self, key: Hashable, answer: object) -> None:
        self._known[key] = answer
        if len(self._known) > REMEMBERED:
            self._known.popitem(last=False)

    def _send(self) -> None:
        wanted = {key: asked for each in self._wanted.values() for key, asked in each.items()}
        if self._working_on in wanted or not (wanted or self._working_on):
            return
        self._number += 1
        self._working_on = key = next(iter(wanted), None)
        message = CALL_OFF
        if key:
            question, battle = wanted[key]
            message, self._sent = asking(self._number, question, battle, self._sent), battle
        if not self._pipe:
            try:
                self.process, self._pipe = start_worker()
            except OSError:
                self._give_up()
                return
            Thread(target=self._listen, args=(self._pipe,), daemon=True).start()
            self._outbox = SimpleQueue()
            Thread(target=_write, args=(self._pipe, self._outbox), daemon=True).start()
        self._outbox.put(pickle.dumps(message))

    def _listen(self, pipe: Connection) -> None:
        """Runs in a thread of its own, until the worker ends."""
        with suppress(EOFError, OSError):
            while True:
                self._post(partial(self._take, pipe.recv()))
        self._post(partial(self._ended, pipe))

    def _take(self, reply: Reply) -> None:
        if reply.number == self._number and self._working_on:
            key, self._working_on = self._working_on, None
            self._settle([key], Unknown.REFUSED if reply.answer is None else reply.answer)
            self._post(self._send)
            if reply.failure:
                raise RuntimeError(f"the odds failed:\n{reply.failure}")

    def _ended(self, pipe: Connection) -> None:
        if pipe is self._pipe:
            self._give_up()

    def _give_up(self) -> None:
        """Refuses what is wanted, so that a worker that cannot run is not started over and over."""
        self._stop_worker()
        self._settle([key for each in self._wanted.values() for key in each], Unknown.REFUSED)

    def _settle(self, keys: list[Hashable], answer: object) -> None:
        for key in keys:
            self._remember(key, answer)
        for on_answer, wanted in list(self._wanted.items()):
            if [key for key in keys if wanted.pop(key, None)]:
                on_answer()

    def _stop_worker(self) -> None:
        process, self.process, self._pipe = self.process, None, None
        self._working_on = self._sent = None
        if process:
            self._outbox.put(None)
            process.kill()
            process.join(1)


def _write(pipe: Connection, outbox: Outbox) -> None:
    """Sends until it is given None, in a thread, as a battle is more than a pipe holds.

    Each worker has its own: on Windows, a send never returns if the worker is killed while it is starting.
    """
    with suppress(OSError):
        for message in iter(outbox.get, None):
            pipe.send_bytes(message)


def _at_once(question: Question, battle: Battle) -> object:
    try:
        return question.answer(battle, Effort(IN_A_TAP))
    except TooManyWays:
        return Unknown.WAITING
