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
OTHERS = ("print_speed", "odds", "campaign", "backups", "photos", "phones", "mending")
EMPTY_WINDOW = """
import os, time, sqlmodel
from PySide6.QtWidgets import QApplication, QWidget
app = QApplication([])
window = QWidget()
window.resize(1280, 800)
window.show()
app.processEvents()
print(time.time(), flush=True)
os._exit(0)
"""
# The real command, with a module's `measure` in place of the event loop. Imports keep their real order.
LAUNCH = """
import sys
class InsteadOfWaiting:
    def find_spec(self, name, *_):
        if name == "flagboss.ui.home":
            from PySide6.QtWidgets import QApplication
            QApplication.exec = lambda app: __import__("{}").measure(app)
sys.meta_path.insert(0, InsteadOfWaiting())
from flagboss.cli.main import main
main()
"""
RESUME, TAPS = LAUNCH.format("start"), LAUNCH.format("taps")


def python(arguments, env):
    return subprocess.run(
        [sys.executable, *arguments], env=env, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def started(code, env):
    """Seconds to the first paint, and whatever else it prints."""
    start = time.time()
    painted, *more = map(float, python(["-c", code], env).split())
    return painted - start, *more


def report_start(env):
    runs = [(*started(EMPTY_WINDOW, env), *started(RESUME, env)) for _ in range(STARTS)]
    empty, resumed, put_off, stall = (median(each) for each in zip(*runs, strict=True))
    ratio = median(run[1] / run[0] for run in runs)
    print(f"  start: {resumed:.2f} s, an empty window {empty:.2f} s: {ratio:.2f} x (budget 1.5)")
    print(f"  then {put_off:.2f} s of work between taps, at most {stall * 1000:.0f} ms at a time")


def report_taps(job, taps):
    """Returns the 95th percentile."""
    times = [taken for _, taken in taps]
    slow = quantiles(times, n=20)[-1]
    print(f"  {job}, {len(taps)} taps: median {median(times):.1f} ms, 95th percentile {slow:.1f} (budget 16)")
    slowest = sorted(taps, key=lambda tap: -tap[1])[:4]
    print("    slowest:", "; ".join(f"{name} {taken:.0f}" for name, taken in slowest))
    return slow


def measure(folder, times):
    home = folder / f"home-{times}"
    library.build(home, times)
    env = os.environ | {
        "FLAGBOSS_HOME": str(home),
        "PYTHONPATH": os.pathsep.join(map(str, (HERE, HERE.parents[1]))),
        "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
        "PYTHONDONTWRITEBYTECODE": "",
    }
    # As installed, with compiled bytecode.
    python(["-m", "compileall", "-q", HERE.parents[1] / "app"], env)
    for code in (EMPTY_WINDOW, RESUME):
        started(code, env)
    found = json.loads(python(["-c", TAPS], env))
    print(f"\n{library.BATTLES * times} battles, {found['events']} events in the last after five turns")
    report_start(env)
    slow = report_taps("five turns", found["battle"])
    report_taps("building both armies", found["builder"])
    print(
        "  peak memory: {battle_memory:.0f} MiB, {memory:.0f} after the builder (budget 200)".format(**found)
    )
    print("  idle for 3 s: {wakings} timers or repaints, {cpu_ms:.1f} ms of CPU".format(**found["idle"]))
    return slow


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
