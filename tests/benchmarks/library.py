"""A data folder of the usual size, or a multiple of it."""

from contextlib import closing
from dataclasses import replace
from functools import cache
from random import Random

from flagboss.content.load import load_content
from flagboss.exchange.files import sample_armies
from flagboss.host.host import Host
from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.battle.state import set_up
from flagboss.rules.epic.game import EPIC
from flagboss.rules.epic.turn import sequence
from flagboss.store.battles import create_battle, open_battle
from flagboss.store.database import Store
from tests import by_taps
from tests.host.headless import SeatFinger

BATTLES, EVENTS = 100, 1000
IN_FIVE_TURNS = 750


def events_in(play):
    return sum(len(step.events) for step in play.steps)


def build(folder, times):
    """The last battle is the sample armies, about to begin. Five turns will bring its log up to size."""
    content = load_content().content
    setup = set_up(content, *sample_armies(content))
    set_up_once = replace(EPIC, opening=cache(EPIC.opening))
    with closing(Store(folder)) as store:
        for _ in range(BATTLES * times):
            battle_id = create_battle(store, set_up_once, content, setup)
        play = open_battle(store, EPIC, battle_id, Random(1))
        # The same table with a longer history, so that both sizes draw the same screens.
        who, events = next(play.state.formations).id, 0
        while events < EVENTS * times - IN_FIVE_TURNS:
            for _ in range(2):
                play.act(by_hand.toggle_model, who=who, model=0)
                events += len(play.last.events)
        play.act(sequence.begin_battle)


def play_five_turns(folder):
    """Plays the last battle with no window, which brings its log up to size."""
    with closing(Store(folder)) as store:
        host = Host(store, None, Random(1))
        seat = host.sit(host.open(EPIC.id, host.unfinished().id))
        by_taps.set_up(seat, finger := SeatFinger(seat))
        finger.tap(f"Switch dice: {by_taps.SQUATS}")
        list(by_taps.five_turns(seat, finger))
