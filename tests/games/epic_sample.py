"""Epic for the conformance suite: the sample armies, fought by the autoplayer."""

from weakref import WeakKeyDictionary

from flagboss.content.load import load_content
from flagboss.rules.epic.autoplay.player import Autoplayer
from flagboss.rules.epic.battle.state import set_up
from flagboss.rules.epic.game import EPIC
from flagboss.sheets import pdf
from flagboss.sheets.epic.packs import battle_pack
from flagboss.sheets.layout.paper import A4
from flagboss.store.battles import create_battle
from tests.armies import sample_armies

_PLAYERS = WeakKeyDictionary()
"""The autoplayer follows a plan, which has to outlast each reopening; a game keeps one `rng` throughout."""


def start(store, dice):
    content = load_content().content
    return EPIC, create_battle(store, EPIC, content, set_up(content, *sample_armies(content)))


def random_move(play, rng):
    if rng not in _PLAYERS:
        player = Autoplayer(play, rng, random_edits=0.05, app_dice=False)
        _PLAYERS[rng] = player, player.gestures()
    player, gestures = _PLAYERS[rng]
    player.play = play
    next(gestures, None)


def write_pdf(play, path):
    pdf.write_pdf(battle_pack(play.state), A4, path)
