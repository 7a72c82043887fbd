"""Runs in the window. Lets it settle, then prints what it does and holds while nobody touches it."""

import json
import sys
import time
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer

from flagboss.ui.window.awake import SETTLE_SECONDS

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


def idle(application):
    """Lets the window settle, and then watches it."""
    wait(IDLE_MS)
    application.installEventFilter(wakings := Wakings())
    before = time.process_time()
    wait(IDLE_MS)
    application.removeEventFilter(wakings)
    # One waking is this benchmark's own timer.
    return {"wakings": max(wakings.count - 1, 0), "cpu_ms": (time.process_time() - before) * 1000}


def measure(application):
    # The last of a start's work is to keep the screen awake.
    wait(1000 * SETTLE_SECONDS)
    owners = (application, *application.topLevelWidgets())
    found = idle(application) | {
        "timers": sum(timer.isActive() for owner in owners for timer in owner.findChildren(QTimer)),
        "sockets": network_sockets(),
        "server": sum(name.startswith(("aiohttp", "flagboss.web")) for name in sys.modules),
    }
    print(json.dumps(found))
    application.closeAllWindows()
    return 0
