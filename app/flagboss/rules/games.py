"""The one list of games. It only names their code, so a game is imported when it is first played."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import Any

from flagboss.errors import BadInput
from flagboss.rules.core.play import Rules


@dataclass(frozen=True)
class Game:
    name: str
    about: str
    icon: str
    package: str
    """The name of its folder in `rules`, `views` and `ui`."""
    rules_name: str = ""
    """What its `game` module calls its `Rules`. Empty if its battles are fought in another game."""
    results: str = "skirmish.results"
    """The module in `rules` whose `detail` lists a finished battle's units and kills for a campaign."""
    opens_files: bool = False
    story: str = ""
    """The module in `rules` whose `narrate` retells a log for a report. Without one, the kills tell it."""

    def module(self, layer: str, *inside: str) -> ModuleType:
        return import_module(".".join(("flagboss", layer, self.package, *inside)))

    @property
    def rules(self) -> Rules[Any]:
        if not self.rules_name:
            raise BadInput("That battle does not say which game its scenario is fought in")
        rules: Rules[Any] = getattr(self.module("rules", "game"), self.rules_name)
        return rules


MAIN_GAME = "epic"
GAMES = {
    MAIN_GAME: Game(
        "Epic", "Orks and Squats", "flag", "epic", "EPIC", "epic.battle.results", story="epic.story.telling"
    ),
    "clan-wars": Game(
        "Clan Wars",
        "Ork tribes, fights and Teef",
        "swords",
        "clan_wars",
        "CLAN_WARS",
        "clan_wars.results",
        opens_files=True,
    ),
    "square-grid": Game(
        "Square-grid Epic", "Marines against Bad Moonz", "army", "square_grid", "SQUARE_GRID"
    ),
    "scenarios": Game("Up and At ’Em", "A mission, and scenarios of your own", "flag", "scenarios"),
    "old-world": Game(
        "Old World monsters", "Giants, Doomwheels and a glossary", "skull", "old_world", "OLD_WORLD"
    ),
}
"""By the id of each game's `Rules`."""


def game_called(game_id: str) -> Game:
    if game_id not in GAMES:
        raise BadInput(f"That battle is of a game called ‘{game_id}’, from a newer Flagboss")
    return GAMES[game_id]
