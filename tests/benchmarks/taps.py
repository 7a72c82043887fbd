"""Times every tap of five turns of the battle in FLAGBOSS_HOME, then of building both armies. Prints JSON."""

import json
import time

from PySide6.QtCore import QCoreApplication

from flagboss.ui.window.shell import Shell
from tests import by_taps
from tests.benchmarks.left_alone import idle, wait
from tests.benchmarks.library import events_in
from tests.finger import Finger

PRESS_MS, BETWEEN_MS = 60, 60
"""A quick player's. What the app does between taps has only this long."""
COUNTERS = ("Goff Boyz", "Goffs 1", "Goffs 2", "Old Grudge", "Void shield 1", "Gork's Boot", "Start a fire")


class Stopwatch(Finger):
    """From the lift of the finger to the repainted window."""

    def __init__(self, shell):
        super().__init__(shell)
        self.times = []

    def touch(self, point):
        name = self.shell.childAt(point).target_at(point).leaf.spoken()
        self.press(point)
        wait(PRESS_MS)
        start = time.perf_counter()
        self.lift_and_paint(point)
        self.times.append((name, (time.perf_counter() - start) * 1000))
        wait(BETWEEN_MS)

    def lift_and_paint(self, point):
        with self.touch_event(0, PRESS_MS, process_events=False) as (event, window):
            event.release(0, point, window)
        QCoreApplication.sendPostedEvents()


def memory():
    with open("/proc/self/status") as status:  # noqa: PTH123
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024


def battle(shell):
    """The Orks roll their own dice, and the app rolls for the Squats."""
    finger, seat = Stopwatch(shell), shell.current.seat
    by_taps.set_up(seat, finger)
    finger.tap(f"Switch dice: {by_taps.SQUATS}")
    for _ in by_taps.five_turns(seat, finger):
        between_phases(seat, finger)
    return finger.times


def between_phases(seat, finger):
    finger.tap("Undo", "Redo")
    if seat.view.battle.phase == "movement":
        before = seat.play.cursor
        finger.tap(*COUNTERS)
        finger.tap(*["Undo"] * (seat.play.cursor - before))


def builder(shell):
    finger = Stopwatch(shell)
    for taps in (by_taps.ORK_TAPS, by_taps.SQUAT_TAPS):
        shell.back(1)
        wait(1000)
        Finger(shell).tap("Armies")
        by_taps.build_army(finger, taps)
        finger.tap(*["Undo"] * 5, *["Redo"] * 5)
    return finger.times


def opened(application):
    """The window, once it has settled."""
    shell = next(each for each in application.topLevelWidgets() if isinstance(each, Shell))
    shell.dice.seed(1)
    wait(2000)
    assert shell.size().toTuple() == (1280, 800)
    return shell


def measure(application):
    shell = opened(application)
    found = {"battle": battle(shell), "events": events_in(shell.current.seat.play), "idle": idle(application)}
    found |= {"battle_memory": memory(), "builder": builder(shell)}
    print(json.dumps(found | {"memory": memory()}))
    shell.close()
    return 0
