"""Every Ork rule at once, with hand edits and skips falling between its requests."""

from random import Random

import pytest

from flagboss.rules.core.play import Play
from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.shooting.armament import guns
from flagboss.rules.epic.shooting.attack import Shot, Target
from flagboss.rules.epic.shooting.firing import fire
from flagboss.rules.epic.turn import sequence
from flagboss.rules.epic.turn.checklist import battle_offers, checklist, offers
from flagboss.rules.epic.turn.orders import orders_for

ODDBALLS = (
    "Evil Sunz Clan; Mad Mob; Weirdboy Battletower; Bubble Chukka Speedsta; Lifta Droppa Speedsta; Dragster; "
    "Kustom Kannon Speedsta; Destruktor Rokkit Speedsta; Shokk Attack Guns; Pulsa Rokkit Battery; "
    "Freebooterz; Gretchin Mob; Tinbot Mob; Squig Katapult Battery; Squiggoth Mob; Traktor Kannon Battery; "
    "Dreadnought Mob; Hop Splat Battery; Wartrack Squadron; Bonecruncha Squadron; Gibletgrinda; "
    "Mekboy Gargant: Super Lifta Droppa; Big Mob; Great Gargant: Gork Head, Gutbuster; 2x Slasher Gargant"
)
SQUATS = "Warrior Brotherhood; Colossus; Land Train; Overlord; Robot Detachment; Goliath Battery"


def tap_something(table, luck):
    play, battle = table.play, table.battle
    piece, other = (luck.choice(list(battle.pieces.values())) for _ in range(2))
    orders_for(battle, piece)
    jobs = [*offers(battle, piece), *battle_offers(battle), *(due.job for due in checklist(battle))]
    jobs = [job for job in jobs if job.action]
    armed = [gun for gun in guns(battle.content, piece) if gun.shoots]
    pick = luck.random()
    if pick < 0.2:
        play.act(by_hand.toggle_model, who=piece.id, model=luck.randrange(len(piece.units)))
    elif pick < 0.25 and piece.marks:
        play.act(by_hand.clear_mark, who=piece.id, key=luck.choice(piece.marks).key)
    elif pick < 0.65 and armed:
        target = Target(other.id, luck.randrange(len(other.units)))
        play.act(fire, shot=Shot(piece.id, luck.choice(armed).key), target=target)
    elif pick < 0.85 and jobs:
        job = luck.choice(jobs)
        play.begin(job.action, job.args)
    else:
        play.act(sequence.next_phase)


def play_at_random_and_reopen(table, luck):
    """Checks that the log reopens to the same state and prompt."""
    play = table.play
    for _ in range(1200):
        if play.request and luck.random() < 0.85:
            play.answer(None if luck.random() < 0.05 else luck.choice(play.request.answers()))
        else:
            tap_something(table, luck)
    reopened = Play(play.rules, play.states[0], Random(0), steps=play.steps)
    assert (reopened.state, reopened.request) == (play.state, play.request)


@pytest.mark.parametrize(("enemy", "seed"), [(ODDBALLS, 1), (SQUATS, 2)], ids=["orks", "squats"])
def test_random_taps_never_crash_and_the_log_reopens_to_the_same_prompt(battle, enemy, seed):
    play_at_random_and_reopen(battle(ODDBALLS, enemy), Random(seed))
