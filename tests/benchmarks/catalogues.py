"""Adding real catalogues, and what they cost afterwards."""

from random import Random
from statistics import median
from time import perf_counter, process_time
from timeit import repeat

from flagboss.content.load import load_content
from flagboss.content.model.races import is_within_a_race
from flagboss.errors import BadInput
from flagboss.exchange.army_text import read_army_text, write_army_text
from flagboss.exchange.battlescribe.catalogue.library import add_catalogues
from flagboss.rules.epic.army import Army, Group
from flagboss.rules.epic.autoplay.random_armies import random_pick
from tests.benchmarks import start
from tests.benchmarks.figures import Figure

ADDING_SECONDS = 10
NO_SLOWER = 1.05
"""Two sets of the same start differ by about this much."""


def survives_as_text(content, card):
    pick = random_pick(content, card, Random(1))
    text = write_army_text(Army(groups=(Group(lead=pick) if card.leads else Group(picks=(pick,)),)), content)
    try:
        return write_army_text(read_army_text(text, content), content) == text
    except BadInput:
        return False


def milliseconds_to_load(folder):
    return 1000 * median(repeat(lambda: load_content(folder), timer=process_time, number=1, repeat=9))


def figures(bench):
    if not bench.catalogues:
        return
    without, home = bench.played_home(), bench.played_home()
    began = perf_counter()
    added = add_catalogues(home, [bench.catalogues]).catalogues
    yield Figure(f"Adding {len(added)} catalogues", perf_counter() - began, ADDING_SECONDS, "s")

    yield from start.against_an_empty_window(bench, home, "with catalogues")
    pairs = [[start.resumed_battle(bench, each) for each in (without, home)] for _ in range(start.STARTS)]
    times, note = start.ratio(pairs, "without")
    yield Figure("The same start, against one without them", times, NO_SLOWER, "×", note)
    bare = f"without: {milliseconds_to_load(without):.0f} ms"
    yield Figure("Reading the cards with catalogues", milliseconds_to_load(home), None, "ms", bare)

    fired, ranged = sum(each.fired_weapons for each in added), sum(each.ranged_weapons for each in added)
    yield Figure("Their weapons with a range that can be fired", fired, None, note=f"of {ranged}")
    content = load_content(home).content
    cards = [card for card in content.cards.values() if is_within_a_race(card.id)]
    lost = [card.name for card in cards if not survives_as_text(content, card)]
    yield Figure(
        "Their cards that army text loses", len(lost), 0, note=", ".join([f"of {len(cards)}", *lost])
    )
