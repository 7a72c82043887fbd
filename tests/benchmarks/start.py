"""From launch to the resumed battle, painted, beside a process that only shows an empty Qt window."""

import time
from statistics import median

from tests.benchmarks.bench import SIZES
from tests.benchmarks.figures import Figure

BUDGET, STARTS, WATCHED_SECONDS = 3, 11, 1.5
EMPTY_WINDOW = """
import os, time
from PySide6.QtWidgets import QApplication, QWidget
app = QApplication([])
window = QWidget()
window.resize(1280, 800)
window.show()
app.processEvents()
print(time.time(), flush=True)
os._exit(0)
"""


def empty_window(bench):
    start = time.time()
    return float(bench.python("-c", EMPTY_WINDOW)) - start


def resumed_battle(bench, home):
    start = time.time()
    return bench.in_window("first_paint", home, "0")["painted"] - start


def work_put_off(bench, home):
    """The longest job that runs just after a start, with their sum for a note."""
    jobs = bench.in_window("first_paint", home, str(WATCHED_SECONDS))["jobs"]
    return 1000 * max(jobs), None, "ms", f"{sum(jobs):.2f} s of such work in all"


def ratio(pairs, baseline):
    """The median ratio of paired timings, and a note of each side's median."""
    theirs, ours = map(median, zip(*pairs, strict=True))
    return median(second / first for first, second in pairs), f"{ours:.2f} s; {baseline} {theirs:.2f} s"


def against_an_empty_window(bench, home, case):
    # The first of each compiles the libraries' bytecode.
    _, *pairs = ((empty_window(bench), resumed_battle(bench, home)) for _ in range(STARTS + 1))
    times, note = ratio(pairs, "an empty window")
    yield Figure(f"Start to the resumed battle, {case}", times, BUDGET, "×", note)
    # The first makes the day's backup and compiles what it loads.
    work_put_off(bench, home)
    yield Figure(f"The longest wait just after it, {case}", *work_put_off(bench, home))


def figures(bench):
    for size, times in SIZES.items():
        yield from against_an_empty_window(bench, bench.played_home(times), size)
