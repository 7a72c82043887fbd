"""Adding real catalogues, and what they cost afterwards: `python -m tests.benchmarks.catalogues FOLDER`."""

import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from timeit import repeat

from flagboss.content.load import load_content
from flagboss.content.model.races import is_within_a_race
from flagboss.errors import BadInput
from flagboss.exchange.army_text import read_army_text, write_army_text
from flagboss.exchange.battlescribe.catalogue.library import add_catalogues
from flagboss.rules.epic.army import Army, Group
from flagboss.rules.epic.autoplay.random_armies import random_pick


def survives_as_text(content, card):
    pick = random_pick(content, card, Random(1))
    text = write_army_text(Army(groups=(Group(lead=pick) if card.leads else Group(picks=(pick,)),)), content)
    try:
        return write_army_text(read_army_text(text, content), content) == text
    except BadInput:
        return False


def milliseconds_to_load(folder):
    return 1000 * median(repeat(lambda: load_content(folder), timer=process_time, number=1, repeat=9))


def main(downloads):
    with TemporaryDirectory() as scratch:
        home = Path(scratch)
        before, start = milliseconds_to_load(home), perf_counter()
        added = add_catalogues(home, [downloads]).catalogues
        print(f"Added {len(added)} catalogues in {perf_counter() - start:.1f} s")
        print(f"CPU to read the cards: {before:.0f} ms before, {milliseconds_to_load(home):.0f} ms after")
        content = load_content(home).content
    fired, ranged = sum(each.fired_weapons for each in added), sum(each.ranged_weapons for each in added)
    print(f"{fired} of {ranged} weapons that give a range can be fired ({fired / ranged:.1%})")
    cards = [card for card in content.cards.values() if is_within_a_race(card.id)]
    lost = [card.name for card in cards if not survives_as_text(content, card)]
    print(f"{len(cards) - len(lost)} of {len(cards)} cards read back from army text", *lost, sep="\n  not: ")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
