"""Lets whoever is at `flagboss serve`'s terminal answer a device that asks for a seat."""

import os
import signal
import sys
from contextlib import suppress
from functools import partial
from threading import Thread

from flagboss.cli.common import warn
from flagboss.web.device import Connection
from flagboss.web.passes import ROLES
from flagboss.web.sharing import Sharing

SEATS = {str(number): role for number, role in enumerate(ROLES, 1)}


class Doorkeeper:
    """Asks about one device at a time. With no terminal there is nobody to ask, so it turns them away."""

    def __init__(self, sharing: Sharing) -> None:
        self._sharing = sharing
        self._asked_about: Connection | None = None
        self._attended = bool(sys.stdin and sys.stdin.isatty())
        sharing.on_change = self._ask
        if self._attended:
            if sys.platform != "win32":
                # In the background, reading would otherwise suspend the whole server.
                signal.signal(signal.SIGTTIN, signal.SIG_IGN)
            Thread(target=self._read, name="keyboard", daemon=True).start()

    def _read(self) -> None:
        # Not through sys.stdin, whose lock this thread would hold while Python exits.
        with suppress(OSError):
            while line := os.read(sys.stdin.fileno(), 1024):
                self._sharing.host.post(partial(self._answer, line.decode(errors="replace").strip()))
        self._sharing.host.post(self._leave)

    def _ask(self) -> None:
        sharing = self._sharing
        while sharing.asking and not self._attended:
            sharing.turn_away(sharing.asking[0], "unattended")
        first = next(iter(sharing.asking), None)
        if first and first is not self._asked_about:
            seats = ", ".join(f"{key} for {sharing.title(role)}" for key, role in SEATS.items())
            warn(f"{sharing.name_of(first)} asks for a seat. Enter {seats}, or anything else to refuse.")
        self._asked_about = first

    def _answer(self, typed: str) -> None:
        if self._asked_about and typed in SEATS:
            self._sharing.admit(self._asked_about, SEATS[typed])
        elif self._asked_about:
            self._sharing.turn_away(self._asked_about)

    def _leave(self) -> None:
        self._attended = False
        self._ask()
