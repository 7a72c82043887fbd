"""Gives odds without holding up a tap: from memory, at once if they are short, else from a worker process."""

import os
import sys
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from enum import Enum
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, QTimer

import flagboss
from flagboss.rules.core.odds import Effort, TooManyWays
from flagboss.rules.epic.battle.state import Battle
from flagboss.rules.epic.odds.trials import likeness
from flagboss.rules.epic.odds.worker import Question, Reply, asking, calling_off, unframed

P = ParamSpec("P")
T = TypeVar("T")
SHORT, LONG = True, False
IN_A_TAP = 400
"""About ten milliseconds of work: enough for any shipped Gargant's heat or fires."""
REMEMBERED = 256


class Unknown(Enum):
    WAITING = "Working out the odds…"
    REFUSED = "These odds cannot be counted exactly."


class Oracle(QObject):
    """In one `with` block a screen asks for all that it shows. What it stops asking is called off."""

    def __init__(self, parent: QObject, on_answer: Callable[[], object]) -> None:
        super().__init__(parent)
        self.on_answer = on_answer
        self.process: QProcess | None = None
        self._known: OrderedDict[Hashable, object] = OrderedDict()
        self._wanted: dict[Hashable, tuple[Question, Battle]] = {}
        self._working_on: Hashable | None = None
        self._number = 0
        self._sent: Battle | None = None
        self._received = bytearray()

    @property
    def busy(self) -> bool:
        return bool(self._wanted)

    def __enter__(self) -> None:
        self._wanted = {}

    def __exit__(self, *_: object) -> None:
        if self._wanted or self._working_on:
            # A delay of 0 would come before the repaint.
            QTimer.singleShot(1, self, self._send)

    def ask(
        self,
        battle: Battle,
        about: Iterable[str],
        short: bool,
        function: Callable[Concatenate[Battle, Effort, P], T],
        *args: P.args,
        **_: P.kwargs,
    ) -> T | Unknown:
        """The answer holds until a unit that it is `about` changes. A `short` one is tried here first."""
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
            self._wanted[key] = question, battle
        return self._known[key]  # type: ignore[return-value]

    def stop(self) -> None:
        self._wanted = {}
        if process := self._let_go():
            process.kill()
            process.waitForFinished(1000)

    def _remember(self, key: Hashable, answer: object) -> None:
        self._known[key] = answer
        if len(self._known) > REMEMBERED:
            self._known.popitem(last=False)

    def _send(self) -> None:
        if self._working_on in self._wanted or not (self._wanted or self._working_on):
            return
        self._number += 1
        self._working_on = key = next(iter(self._wanted), None)
        message = calling_off()
        if key:
            question, battle = self._wanted[key]
            message, self._sent = asking(self._number, question, battle, self._sent), battle
        if self.process is None:
            self._start()
        if self.process:
            self.process.write(message)

    def _start(self) -> None:
        self.process = process = QProcess(self)
        process.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
        process.readyReadStandardOutput.connect(self._read)
        process.errorOccurred.connect(self._died)
        process.finished.connect(self._died)
        if getattr(sys, "frozen", False):
            process.start(sys.executable, ["odds", "worker"])
            return
        # The same Flagboss as this one, whatever lies in the current folder.
        environment, here = QProcessEnvironment.systemEnvironment(), Path(flagboss.__file__).parents[1]
        paths = filter(None, (str(here), environment.value("PYTHONPATH")))
        environment.insert("PYTHONPATH", os.pathsep.join(paths))
        process.setProcessEnvironment(environment)
        process.start(sys.executable, ["-P", "-m", "flagboss", "odds", "worker"])

    def _read(self) -> None:
        if self.process:
            self._received += self.process.readAllStandardOutput().data()
        for reply in unframed(self._received):
            if reply.number == self._number:
                self._take(reply)

    def _died(self) -> None:
        """Its question is given up, so that a worker that cannot run is not started over and over."""
        self._let_go()
        for key in self._wanted:
            self._remember(key, Unknown.REFUSED)
        self._wanted = {}
        self.on_answer()

    def _let_go(self) -> QProcess | None:
        process, self.process, self._working_on = self.process, None, None
        self._received.clear()
        self._sent = None
        if process:
            process.blockSignals(True)
            process.deleteLater()
        return process

    def _take(self, reply: Reply) -> None:
        key, self._working_on = self._working_on, None
        self._remember(key, Unknown.REFUSED if reply.answer is None else reply.answer)
        self._wanted.pop(key, None)
        self.on_answer()
        if reply.failure:
            raise RuntimeError(f"the odds failed:\n{reply.failure}")


def _at_once(question: Question, battle: Battle) -> object:
    try:
        return question.answer(battle, Effort(IN_A_TAP))
    except TooManyWays:
        return Unknown.WAITING
