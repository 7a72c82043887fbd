"""Up and At ’Em for the conformance suite, fought in Epic by small armies so that it gets past set-up."""

from flagboss.content.load import load_content
from flagboss.content.scenarios.files import load_scenarios
from flagboss.exchange.army_text import read_army_text
from flagboss.rules.epic.battle.state import set_up
from flagboss.rules.epic.game import EPIC
from flagboss.sheets import pdf
from flagboss.sheets.layout.paper import A4
from flagboss.sheets.scenarios.page import briefing_page
from flagboss.store.battles import create_battle
from tests.games.epic_sample import random_move

__all__ = ["random_move", "start", "write_pdf"]
ARMIES = ("Goff Clan\nWildboyz Mob\nLungbursta Squadron\nGreat Gargant", "Warrior Brotherhood\nColossus")


def start(store, dice):
    content, mission = load_content().content, load_scenarios().scenarios[0].scenario
    armies = [read_army_text(each, content) for each in ARMIES]
    return EPIC, create_battle(store, EPIC, content, set_up(content, *armies, mission))


def write_pdf(play, path):
    pdf.write_pdf(briefing_page(play.state.scenario), A4, path)
