"""Times taps on the battle in FLAGBOSS_HOME, from finger up to repainted window. Prints JSON."""

import gc
import json
import time
from collections import defaultdict
from random import Random

from flagboss.content.load import load_content
from flagboss.paths import data_folder
from flagboss.store.database import Store

# isort: split
from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QObject, QTimer
from PySide6.QtTest import QTest

from flagboss.ui import app
from tests.finger import Finger

ROUNDS, IDLE_MS = 12, 3000
PRESS_MS = 60
BOOT = "Gork's Boot"
SCRIPT = [
    ("show a unit", "Old Grudge"),
    ("counter", "Void shield 1"),
    ("undo", "Undo"),
    ("ready a weapon", "Battlecannon"),
    ("show a unit", BOOT),
    ("attack", "Front, Hull"),
    ("answer", "Answer 8"),
    *[("answer", "Roll")] * 4,
    *[("undo", "Undo")] * 6,
    ("ready a weapon", "Put the weapon down"),
    ("counter", "Start a fire"),
    ("undo", "Undo"),
    ("show a unit", "Goff Boyz"),
    *[("counter", f"Goffs {n}") for n in (1, 2, 3)],
    *[("undo", "Undo")] * 3,
    ("next phase", "Next"),
    ("undo", "Undo"),
]


class Wakings(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() in (QEvent.Type.Paint, QEvent.Type.Timer)
        return False


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def lift(finger, point):
    """Returns once the window is repainted. Timers, such as the one that asks for odds, come later."""
    window = finger.shell.windowHandle()
    QTest.touchEvent(window, finger.glass, False).release(0, point, window).commit(False)
    QCoreApplication.sendPostedEvents()


def memory():
    with open("/proc/self/status") as status:  # noqa: PTH123
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024


def main():
    application = app.application()
    shell = app.open_window(Store(data_folder()), load_content(), Random(1))
    shell.resize(1280, 800)
    wait(500)
    gc.freeze()  # as the app does once it shows
    finger, times = Finger(shell), defaultdict(list)
    play = shell.current.desk.play
    opening = play.cursor
    for _ in range(ROUNDS):
        for kind, name in SCRIPT:
            if (name == "Roll" and not play.request) or (name == "Undo" and play.cursor == opening):
                continue
            point = finger.reach(finger.find(name))
            finger.press(point)
            wait(PRESS_MS)
            start = time.perf_counter()
            lift(finger, point)
            times[kind].append((time.perf_counter() - start) * 1000)
            wait(30)
    wait(IDLE_MS)
    application.installEventFilter(wakings := Wakings())
    before = time.process_time()
    wait(IDLE_MS)
    # The one waking is this benchmark's own timer.
    idle = {"wakings": max(wakings.count - 1, 0), "cpu_ms": (time.process_time() - before) * 1000}
    print(json.dumps({"taps": times, "idle": idle, "memory": memory()}))
    shell.close()


if __name__ == "__main__":
    main()
