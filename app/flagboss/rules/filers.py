"""How each game files its kills and forces in a campaign."""

from importlib import import_module
from typing import Any

from flagboss.rules.campaign.filing import Filer, Filers
from flagboss.rules.games import GAMES, Game


def _filer(game: Game) -> Filer[Any]:
    narrate = import_module(f"flagboss.rules.{game.story}").narrate if game.story else None
    return Filer(game.rules, import_module(f"flagboss.rules.{game.results}").detail, narrate)


FILERS: Filers = {game_id: _filer(game) for game_id, game in GAMES.items() if game.rules_name}
