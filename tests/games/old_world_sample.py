"""The Old World monsters for the conformance suite."""

from flagboss.content.old_world import load_monsters
from flagboss.rules.old_world.game import OLD_WORLD, moves
from flagboss.sheets import pdf
from flagboss.sheets.layout.paper import A4
from flagboss.sheets.old_world.cards import monster_cards
from flagboss.store.battles import create_battle
from tests.games.skirmish import random_tap, sides


def start(store, dice):
    setup = sides(["giant", "bonegrinder-giant"], ["hell-pit-abomination", "doomwheel", "rat-ogres"])
    return OLD_WORLD, create_battle(store, OLD_WORLD, load_monsters(), setup)


def random_move(play, rng):
    random_tap(play, rng, moves)


def write_pdf(play, path):
    pdf.write_pdf(monster_cards(play.state), A4, path)
