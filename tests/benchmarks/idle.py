"""What a resumed battle does while nobody touches it and nothing is shared."""

from tests.benchmarks.figures import Figure


def figures(bench):
    found = bench.in_window("left_alone", bench.played_home())
    busy = f"{found['cpu_ms']:.1f} ms of processor time"
    yield Figure("Idle: timers and repaints in 3 s", found["wakings"], 0, note=busy)
    yield Figure("Idle: timers that are set", found["timers"], 0)
    yield Figure("Idle: network sockets", found["sockets"], 0)
    yield Figure("Idle: modules of the server loaded", found["server"], 0)
