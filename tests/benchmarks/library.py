"""A data folder of the usual size, or a multiple of it."""

from contextlib import closing
from random import Random

from flagboss.content.load import load_content
from flagboss.exchange.files import sample_armies
from flagboss.rules.epic import by_hand, turn
from flagboss.rules.epic.autoplay import Autoplayer
from flagboss.rules.epic.game import EPIC
from flagboss.rules.epic.state import set_up
from flagboss.store.battles import create_battle, open_battle
from flagboss.store.database import Store

BATTLES, EVENTS = 100, 1000
TAPPED = ("Old Grudge", "Gork's Boot", "Goff Boyz")
"""The units that taps.py needs alive."""


def events_in(play):
    return sum(len(step.events) for step in play.steps)


def build(folder, times):
    """The last battle is the sample armies in mid-fight. Returns how many events it has."""
    content = load_content().content
    setup = set_up(content, *sample_armies(content))
    with closing(Store(folder)) as store:
        for _ in range(BATTLES * times):
            battle_id = create_battle(store, EPIC, content, setup)
        play = open_battle(store, EPIC, battle_id, Random(1))
        for _ in Autoplayer(play, Random(1), turns=5, app_dice=False).gestures():
            if events_in(play) >= EVENTS and not play.request:
                break
        for piece in play.state.pieces.values():
            for model in piece.lost if piece.name in TAPPED else ():
                play.act(by_hand.toggle_model, who=piece.id, model=model)
        # The same table with a longer history, so that both sizes draw the same screens.
        who = next(each.id for each in play.state.formations if not each.destroyed)
        model, events = play.state.pieces[who].standing[0], events_in(play)
        while events < EVENTS * times:
            for _ in range(2):
                play.act(by_hand.toggle_model, who=who, model=model)
                events += len(play.last.events)
        play.act(turn.go_to_phase, phase="advance-fire")
        return events_in(play)
