"""Prints each budget for the odds, with icepool on the same question. Exits 1 if one is missed.

python -m tests.benchmarks.odds [--quick]

icepool aims only at the Great Gargant's front, which takes minutes; `--quick` skips that. Times are
processor time from cold caches: the least of five runs, or one run of icepool's aiming. Answers are checked
against icepool's.
"""

import sys
import time
from functools import partial
from itertools import product

import icepool

from flagboss.content.load import load_content
from flagboss.rules.core.dice import ways_to_roll
from flagboss.rules.core.odds import Effort
from flagboss.rules.epic.odds.aiming import where_to_aim
from flagboss.rules.epic.odds.goals import GOALS
from flagboss.rules.epic.odds.melee import melee
from flagboss.rules.epic.odds.risks import ablaze, lost_to_heat, sees_out
from flagboss.rules.epic.odds.volleys import Attack, unsaved_hits
from flagboss.rules.epic.shooting.attack import Shot, Target
from tests.armies import sample_armies
from tests.benchmarks.figures import Figure
from tests.rules.epic.odds.models import Model, melee_in_icepool, successes
from tests.table import Table

ONE_ROLL_MS, ONE_VIEW_MS, LOSS_MS = 10, 100, 1000
VIEWS = ("front", "left", "rear")
GARGANTS = {"Great": "Gork's Boot", "Slasher": "Toof Rattla", "Mekboy": "Da Big Spanna"}


def timed(work, runs=5):
    times = []
    for _ in range(runs):
        ways_to_roll.cache_clear()
        start = time.process_time()
        answer = work()
        times.append((time.process_time() - start) * 1000)
    return answer, min(times)


def report(question, budget, ours, theirs, must_beat=False):
    answer, took = timed(ours)
    expected, rival = timed(theirs, 1 if must_beat else 5) if theirs else (answer, None)
    faults = ["WRONG"] * (answer != expected) + ["OVER"] * (took > budget)
    faults += ["SLOWER"] * bool(must_beat and rival and took > rival)
    beside = f"{rival:>10.1f}" if rival else f"{'-':>10}"
    print(f"{question:<44}{budget:>8}{took:>10.1f}{beside}  {' '.join(faults) or 'ok'}", flush=True)
    return not faults


def small_questions(table):
    battle, boot, spanna = table.battle, table["Gork's Boot"], table["Da Big Spanna"]
    burning, colossus = ablaze(battle, boot.id, 2), table["Old Grudge"]

    def fires_in_icepool():
        model = Model(battle.content, burning.machine(boot.id), "kill")
        return [1 - model.within(icepool.Die([model.start]), phases) for phases in (1, 2, 3)]

    def heat_in_icepool():
        model = Model(battle.content, spanna, "kill")
        damaged = model.damage(model.start, model.index["generator"], 0, 0)
        return (5 @ icepool.d6).probability(">=", 10) * model.within(damaged, 0)

    def volley_in_icepool():
        return successes(8, 4).map(lambda hits: hits - successes(hits, 5)).probability(0)

    yield "8 dice and their saves", lambda: unsaved_hits(8, 4, 3, -2)[0], volley_in_icepool
    yield (
        "Close combat, Gargant against Colossus",
        lambda: melee(battle, Effort(), Target(boot.id), Target(colossus.id)),
        partial(melee_in_icepool, 15, 12),
    )
    yield (
        "Losing the Gargant to heat in turn 5",
        lambda: lost_to_heat(battle, Effort(), spanna.id, 5),
        heat_in_icepool,
    )
    yield "Two fires, three end phases", lambda: sees_out(burning, Effort(), boot.id), fires_in_icepool


def aiming(table, kind, goal, view):
    """The question, its budget, and our way and icepool's to answer it."""
    gargant, gun = table[GARGANTS[kind]], table.gun("Old Grudge", "Battlecannon")
    attack = Attack(Shot(table["Old Grudge"].id, gun.key, bypass_shields=True), Target(gargant.id))

    def ours():
        return where_to_aim(table.battle, Effort(), attack, goal, view)

    squares = list(ours())

    def in_icepool():
        model = Model(table.battle.content, gargant, goal)
        return {square: model.chance(successes(8, 4), square, -2) for square in squares}

    budget = LOSS_MS if goal == "kill" else ONE_VIEW_MS
    return f"8 dice, {kind} {view}, {len(squares)} squares: {goal}", budget, ours, in_icepool


def sample_table():
    content = load_content().content
    return Table(content, *sample_armies(content))


def figures(bench):
    table = sample_table()
    took, question = max((timed(ours)[1], question) for question, ours, _ in small_questions(table))
    yield Figure("Odds of a roll, the slowest of four", took, ONE_ROLL_MS, "ms", question)
    for goal in GOALS:
        slowest = {}
        for kind, view in product(GARGANTS, VIEWS):
            _, budget, ours, _ = aiming(table, kind, goal, view)
            slowest[kind] = max(slowest.get(kind, (0, "")), (timed(ours, runs=3)[1], view))
        note = ", ".join(f"{kind} {view} {took:.0f}" for kind, (took, view) in slowest.items())
        yield Figure(f"Aiming 8 dice at every square: {goal}", max(slowest.values())[0], budget, "ms", note)


def main():
    table, quick = sample_table(), "--quick" in sys.argv
    print(f"{'Milliseconds':<44}{'Budget':>8}{'Flagboss':>10}{'icepool':>10}")
    met = [report(question, ONE_ROLL_MS, *both) for question, *both in small_questions(table)]
    for kind, view, goal in product(GARGANTS, VIEWS, GOALS):
        *question, in_icepool = aiming(table, kind, goal, view)
        compared = (kind, view) == ("Great", "front") and not quick
        met.append(report(*question, compared and in_icepool, must_beat=True))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
