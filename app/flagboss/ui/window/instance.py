"""One window for each data folder: a second launch asks the first to come forward, and ends."""

import os
import sys
import time
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from flagboss.errors import BadInput
from flagboss.store.lock import WindowLock

if sys.platform == "win32":
    import ctypes

SHOW, DEMO = b"s", b"d"
PATIENCE_SECONDS = 20
"""The first window may be still starting, or closing."""
ANYONE = -1
TOKEN = "XDG_ACTIVATION_TOKEN"
"""Wayland's permission to come forward. A launcher gives it to the new process, and Qt reads it from here."""
LONGEST_REQUEST = 1024


def _address(folder: Path) -> str:
    """The folder's socket name: short, because macOS allows about 100 characters for the whole path."""
    return f"flagboss-{sha256(os.fsencode(os.path.normcase(folder.resolve()))).hexdigest()[:20]}"


def hand_over(lock: WindowLock, demo: bool) -> bool:
    """Asks the first window to come forward. False if it closed meanwhile, and the lock is now ours."""
    if sys.platform == "win32":
        # Windows lets only the process that the user has just started give away the foreground.
        ctypes.windll.user32.AllowSetForegroundWindow(ANYONE)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        socket = QLocalSocket()
        socket.connectToServer(_address(lock.folder))
        if socket.waitForConnected(500):
            socket.write((DEMO if demo else SHOW) + os.fsencode(os.environ.get(TOKEN, "")))
            socket.flush()
            if socket.waitForReadyRead(PATIENCE_SECONDS * 1000):
                return True
        if lock.take():
            return False
        time.sleep(0.1)
    raise BadInput(f"{lock.folder}: Flagboss is already open on this folder, but does not answer")


class SingleInstance(QLocalServer):
    """Listens, in the window with the lock, for later launches. `on_launch` hears if one wants the demo."""

    def __init__(self, parent: QObject, folder: Path, on_launch: Callable[[bool], object]) -> None:
        super().__init__(parent)
        self.on_launch = on_launch
        self.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self.newConnection.connect(self._answer)
        # One that was killed leaves its socket behind.
        QLocalServer.removeServer(_address(folder))
        self.listen(_address(folder))

    def _answer(self) -> None:
        while socket := self.nextPendingConnection():
            socket.disconnected.connect(socket.deleteLater)
            if socket.bytesAvailable() or socket.waitForReadyRead(500):
                request = bytes(socket.read(LONGEST_REQUEST).data())
                asked, token = request[:1], request[1:].decode(errors="replace")
                if token and token.isprintable():
                    os.environ[TOKEN] = token
                socket.write(SHOW)
                socket.flush()
                self.on_launch(asked == DEMO)
