"""Every speed budget beside its baseline, in one run. Linux only, for the memory figure."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import library

HERE = Path(__file__).parent
STARTS = 11
OTHERS = ("print_speed", "odds", "campaign", "backups")
EMPTY_WINDOW = """
import os, sqlmodel
from PySide6.QtWidgets import QApplication, QWidget
app = QApplication([])
window = QWidget()
window.resize(1280, 800)
window.show()
app.processEvents()
os._exit(0)
"""
# The real command, stopped where it would begin to wait for a tap. Imports keep their real order.
RESUME = """
import os, sys
class StopAtFirstPaint:
    def find_spec(self, name, *_):
        if name == "flagboss.ui.home":
            from PySide6.QtWidgets import QApplication
            QApplication.exec = lambda app: (app.processEvents(), os._exit(0))
sys.meta_path.insert(0, StopAtFirstPaint())
from flagboss.cli.main import main
main()
"""


def python(arguments, env):
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, *arguments], env=env, check=True, stdout=subprocess.PIPE, text=True
    )
    return time.perf_counter() - start, done.stdout


def p95(times):
    return quantiles(times, n=20)[-1]


def measure(folder, times):
    home = folder / f"home-{times}"
    events = library.build(home, times)
    print(f"\n{library.BATTLES * times} battles, {events} events in the last")
    env = os.environ | {
        "FLAGBOSS_HOME": str(home),
        "PYTHONPATH": str(HERE.parents[1]),
        "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
        "PYTHONDONTWRITEBYTECODE": "",
    }
    _, *runs = ([python(["-c", code], env)[0] for code in (EMPTY_WINDOW, RESUME)] for _ in range(STARTS + 1))
    empty, resumed = (median(each) for each in zip(*runs, strict=True))
    ratio = median(second / first for first, second in runs)
    print(f"  start: {resumed:.2f} s, an empty window {empty:.2f} s: {ratio:.2f} x (budget 1.5)")
    found = json.loads(python([HERE / "taps.py"], env)[1])
    every = [each for kind in found["taps"].values() for each in kind]
    print(
        f"  {len(every)} taps: median {median(every):.1f} ms, 95th percentile {p95(every):.1f} ms (budget 16)"
    )
    for kind, taken in found["taps"].items():
        print(f"    {kind:16} median {median(taken):5.1f}, 95th percentile {p95(taken):5.1f}")
    print(f"  peak memory: {found['memory']:.0f} MiB (budget 200)")
    print("  idle for 3 s: {wakings} timers or repaints, {cpu_ms:.1f} ms of CPU".format(**found["idle"]))
    return p95(every)


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with TemporaryDirectory() as folder:
        usual, tenfold = (measure(Path(folder), times) for times in (1, 10))
    print(f"\nTaps at ten times the size: {tenfold / usual:.2f} x (budget 1.5)")
    for script in OTHERS:
        print(f"\n{script}", flush=True)
        subprocess.run([sys.executable, "-m", f"tests.benchmarks.{script}"], cwd=HERE.parents[1], check=False)


if __name__ == "__main__":
    main()
