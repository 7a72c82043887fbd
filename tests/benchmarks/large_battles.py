"""Battles between many copies of the sample armies: the time to open one, and each tap of its first turn."""

import json
from contextlib import closing
from random import Random
from statistics import mean, median

from flagboss import limits
from flagboss.content.load import load_content
from flagboss.exchange.army_text import read_army_text
from flagboss.host.host import Host
from flagboss.paths import bundled
from flagboss.rules.epic.army.editing import pick_models
from flagboss.rules.epic.battle.state import PHASES, set_up
from flagboss.rules.epic.game import EPIC
from flagboss.rules.epic.turn import sequence
from flagboss.store.database import Store
from tests import by_taps
from tests.benchmarks import taps
from tests.benchmarks.figures import Figure
from tests.benchmarks.start import resumed_battle
from tests.benchmarks.tap_budgets import HUGE_MS, tap_figures

SAMPLES, POINTS = ("waa-grimfang", "karag-dun-stronghold"), 4500
COPIES, RUNS = 10, 3
ORDERS = ("Give orders: Waa", "Advance order", "Hide")
COUNTERS = ("Gork's Boot", "Start a fire", "Goff Boyz", "Goffs 1", "Undo")


def copied(content, sample, copies):
    """With None for `copies`, as many as the limit on models allows."""
    text = (bundled() / "resources" / "samples" / f"{sample}.txt").read_text(encoding="utf-8")
    copies = copies or limits.MODELS // sum(
        pick_models(content, pick) for pick in read_army_text(text, content).picks()
    )
    name, _, cards = text.split("\n", 2)
    return read_army_text(f"{name}\nLimit: {POINTS * copies}\n{cards * copies}", content)


def build(folder, copies):
    """The app has rolled for the set-up, and turn 1 has begun. Returns the number of units."""
    content = load_content().content
    setup = set_up(content, *(copied(content, sample, copies) for sample in SAMPLES))
    with closing(Store(folder)) as store:
        play = Host(store, content, Random(1)).create(EPIC, content, setup).play
        for action in (sequence.begin_battle, sequence.next_phase):
            play.act(action)
            while request := play.request:
                play.roll() if hasattr(request, "throw") else play.answer(next(iter(request.options)))
    return len(play.state.pieces)


def whole_turn(seat, finger):
    """The first of the usual battle's five."""
    for _ in by_taps.five_turns(seat, finger, last=1):
        taps.between_phases(seat, finger)


def quick_turn(seat, finger):
    """It answers only two of each phase's questions, so it is as long for any army."""
    finger.tap(*ORDERS, *COUNTERS)
    for _ in range(len(PHASES) - 1):
        finger.tap("Next")
        for _ in range(2):
            if seat.view.request:
                finger.tap(by_taps.offered(finger, "Choose Play on", "Answer 3", "Answer", "Choose", "Skip"))
        finger.tap("Undo", "Redo")


def measure(application, script):
    shell = taps.opened(application)
    finger = taps.Stopwatch(shell)
    finger.tap(f"Switch dice: {by_taps.SQUATS}")
    {"whole": whole_turn, "quick": quick_turn}[script](shell.current.seat, finger)
    print(json.dumps({"taps": finger.times, "memory": taps.memory()}))
    shell.close()
    return 0


def costs(bench, home):
    """Of a quick turn, and of opening the battle after it: each the median of a few runs, with its unit."""
    homes = [bench.copy_of(home) for _ in range(RUNS)]
    turns = [bench.in_window("large_battles", each, "quick") for each in homes]
    times = [median(taken for _, taken in tap) for tap in zip(*(turn["taps"] for turn in turns), strict=True)]
    return {
        "start to the resumed battle": (median(resumed_battle(bench, each) for each in homes), "s"),
        "a tap's mean": (mean(times), "ms"),
        "the slowest tap": (max(times), "ms"),
        "peak memory": (median(turn["memory"] for turn in turns), "MiB"),
    }


def figures(bench):
    large, largest = bench.empty_home(), bench.empty_home()
    growth = build(largest, None) / build(large, COPIES)
    found = bench.in_window("large_battles", bench.copy_of(large), "whole")
    yield from tap_figures("A tap in battle, 45,000 points a side", found["taps"], None, HUGE_MS)
    smaller = costs(bench, large)
    for what, (cost, unit) in costs(bench, largest).items():
        against = smaller[what][0]
        note = f"{against:.3g} {unit} at 45,000 points; the budget is that, times {growth:.1f} as many units"
        yield Figure(f"At the model limit: {what}", cost, float(f"{against * growth:.3g}"), unit, note)
