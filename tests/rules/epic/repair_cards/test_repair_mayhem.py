"""Every card on everything that may take it, with hand edits and skips falling between the rolls."""

from random import Random

from flagboss.exchange.army_text import read_army_text
from flagboss.rules.epic.repair_cards import giving
from tests.rules.epic.orks.test_mayhem import play_at_random_and_reopen

ORKS = (
    "Evil Sunz Clan; Mad Mob; Freebooterz; Boarboyz Mob; Nobz Warbikes; Dragster; Kustom Kannon Speedsta; "
    "Lifta Droppa Speedsta; Bubble Chukka Speedsta; Weirdboy Battletower; Squig Katapult Battery; "
    "Gibletgrinda; Slasher Gargant: Battle Cannon Head"
)


def test_random_taps_never_crash_and_the_log_reopens_to_the_same_prompt(battle, content):
    army = read_army_text(ORKS.replace("; ", "\n"), content)
    for card in content.repairs.values():
        for entry in giving.takers(content, army, card):
            army = giving.give(content, giving.draw(army, [card]), card, entry)
    play_at_random_and_reopen(battle(army, "set-up", army), Random(1))
