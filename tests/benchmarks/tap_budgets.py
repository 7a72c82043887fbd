"""The budgets for taps and memory, from what `taps.py` and `editing.py` measure in the window."""

from statistics import median

from tests.benchmarks.bench import SIZES
from tests.benchmarks.figures import Figure, percentile_95

MEDIAN_MS, SLOW_MS, HUGE_MS, MEMORY_MIB = 8, 16, 32, 200


def tap_figures(what, taps, usual=MEDIAN_MS, slow=SLOW_MS):
    """`taps` holds each one's name and milliseconds."""
    times = [taken for _, taken in taps]
    slowest = "; ".join(f"{name:.24} {ms:.0f}" for name, ms in sorted(taps, key=lambda tap: -tap[1])[:3])
    yield Figure(f"{what}: median", median(times), usual, "ms", f"{len(taps)} taps")
    yield Figure(f"{what}: 95th percentile", percentile_95(times), slow, "ms", f"slowest: {slowest}")


def figures(bench):
    for size, times in SIZES.items():
        found = bench.in_window("taps", bench.home(times))
        yield from tap_figures(f"A tap in battle, {size}", found["battle"])
        yield from tap_figures(f"A tap in the builder, {size}", found["builder"])
        yield Figure(f"Idle after five turns, {size}: timers and repaints", found["idle"]["wakings"], 0)
        in_battle = f"{found['battle_memory']:.0f} before leaving the battle"
        yield Figure(f"Peak memory, {size}", found["memory"], MEMORY_MIB, "MiB", in_battle)
    found = bench.in_window("editing", bench.home())
    yield from tap_figures("A tap in the card editor", found["editor"])
    yield from tap_figures("A tap in the builder, 45,000 points", found["huge"], None, HUGE_MS)
