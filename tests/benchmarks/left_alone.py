"""Runs in the window. Lets it settle, then prints what it does and holds while nobody touches it."""

import json
import sys
import time
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer

IDLE_MS = 3000


class Wakings(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() in (QEvent.Type.Paint, QEvent.Type.Timer)
        return False


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def network_sockets():
    held = {str(link.readlink()) for link in Path("/proc/self/fd").iterdir() if link.is_symlink()}
    tables = (Path("/proc/self/net", name) for name in ("tcp", "tcp6", "udp", "udp6"))
    rows = (row.split() for table in tables if table.exists() for row in table.read_text().splitlines()[1:])
    return sum(f"socket:[{row[9]}]" in held for row in rows)


def measure(application):
    wait(IDLE_MS)
    application.installEventFilter(wakings := Wakings())
    before = time.process_time()
    wait(IDLE_MS)
    application.removeEventFilter(wakings)
    owners = (application, *application.topLevelWidgets())
    found = {
        "cpu_ms": (time.process_time() - before) * 1000,
        # One waking is this benchmark's own timer.
        "wakings": max(wakings.count - 1, 0),
        "timers": sum(timer.isActive() for owner in owners for timer in owner.findChildren(QTimer)),
        "sockets": network_sockets(),
        "aiohttp": sum(name.partition(".")[0] == "aiohttp" for name in sys.modules),
    }
    print(json.dumps(found))
    application.closeAllWindows()
    return 0
