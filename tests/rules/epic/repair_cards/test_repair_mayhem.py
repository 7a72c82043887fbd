"""Every card on everything that may take it, with hand edits and skips falling between the rolls."""

from random import Random

from flagboss.exchange.army_text import read_army_text
from flagboss.rules.core.play import Play
from flagboss.rules.epic.repair_cards import giving
from tests.rules.epic.orks.test_mayhem import tap_something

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
    play, luck = (table := battle(army, "set-up", army)).play, Random(1)
    for _ in range(1200):
        if play.request and luck.random() < 0.85:
            play.answer(None if luck.random() < 0.05 else luck.choice(play.request.answers()))
        else:
            tap_something(table, luck)
    reopened = Play(play.rules, play.states[0], Random(0), steps=play.steps)
    assert (reopened.state, reopened.request) == (play.state, play.request)
