"""The battle that the tour is given on."""

from random import Random

from flagboss.content.load import load_content
from flagboss.exchange.files import sample_armies
from flagboss.rules.core.play import Play
from flagboss.rules.epic.autoplay.player import Autoplayer
from flagboss.rules.epic.battle.state import Battle
from flagboss.rules.epic.game import EPIC, unsaved_battle
from flagboss.rules.epic.turn import sequence
from flagboss.rules.epic.turn.checklist import checklist

SEED = 1


def practice_battle(dice: Random) -> Play[Battle]:
    """The demo armies, about to open fire. It has the cards as shipped, since the lessons name them."""
    content = load_content().content
    play = unsaved_battle(content, *sample_armies(content), Random(SEED))
    for _ in Autoplayer(play, Random(SEED), app_dice=False).gestures():
        if play.state.phase == "movement" and not play.request:
            break
    for due in checklist(play.state):
        play.act(sequence.tick_off, key=due.key)
    play.act(sequence.go_to_phase, phase="first-fire")
    # With a new log, undo cannot go back into the set-up.
    return Play(EPIC, play.state, dice)
