"""Battles between many copies of the sample armies: the time to open one, and each tap of its first turn."""

import json
from contextlib import closing
from random import Random

from flagboss import limits
from flagboss.content.load import load_content
from flagboss.exchange.army_text import read_army_text
from flagboss.host.host import Host
from flagboss.paths import bundled
from flagboss.rules.epic.army.editing import pick_models
from flagboss.rules.epic.battle.state import set_up
from flagboss.rules.epic.game import EPIC
from flagboss.rules.epic.turn import sequence
from flagboss.store.database import Store
from tests import by_taps
from tests.benchmarks import taps
from tests.benchmarks.figures import Figure
from tests.benchmarks.start import resumed_battle
from tests.benchmarks.tap_budgets import HUGE_MS, tap_figures

SAMPLES, POINTS = ("waa-grimfang", "karag-dun-stronghold"), 4500
SIZES = {"45,000 points a side": (10, HUGE_MS), "the model limit": (None, None)}
"""The copies of each army, with None for as many as are allowed, and the budget for a tap."""


def copied(content, sample, copies):
    text = (bundled() / "resources" / "samples" / f"{sample}.txt").read_text(encoding="utf-8")
    copies = copies or limits.MODELS // sum(
        pick_models(content, pick) for pick in read_army_text(text, content).picks()
    )
    name, _, cards = text.split("\n", 2)
    return read_army_text(f"{name}\nLimit: {POINTS * copies}\n{cards * copies}", content)


def build(folder, copies):
    """The app has rolled for the set-up, and turn 1 has begun."""
    content = load_content().content
    setup = set_up(content, *(copied(content, sample, copies) for sample in SAMPLES))
    with closing(Store(folder)) as store:
        play = Host(store, content, Random(1)).create(EPIC, content, setup).play
        for action in (sequence.begin_battle, sequence.next_phase):
            play.act(action)
            while request := play.request:
                play.roll() if hasattr(request, "throw") else play.answer(next(iter(request.options)))


def measure(application):
    shell = taps.opened(application)
    finger, seat = taps.Stopwatch(shell), shell.current.seat
    finger.tap(f"Switch dice: {by_taps.SQUATS}")
    for _ in by_taps.five_turns(seat, finger, last=1):
        taps.between_phases(seat, finger)
    print(json.dumps({"taps": finger.times, "memory": taps.memory()}))
    shell.close()
    return 0


def figures(bench):
    for size, (copies, budget) in SIZES.items():
        build(home := bench.empty_home(), copies)
        found = bench.in_window("large_battles", home)
        yield from tap_figures(f"A tap in battle, {size}", found["taps"], None, budget)
        yield Figure(f"Peak memory, {size}", found["memory"], None, "MiB")
        yield Figure(
            f"Start to the resumed battle, {size}",
            min(resumed_battle(bench, home) for _ in range(3)),
            None,
            "s",
            "best of 3",
        )
