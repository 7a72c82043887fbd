"""How each game files its kills and forces in a campaign."""

from importlib import import_module

from flagboss.rules.campaign.filing import Filer, Filers
from flagboss.rules.games import GAMES

FILERS: Filers = {
    game_id: Filer(game.rules, import_module(f"flagboss.rules.{game.results}").detail)
    for game_id, game in GAMES.items()
    if game.rules_name
}
