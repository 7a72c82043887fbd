"""The smaller games. Each is a package of screens, imported only when it is played."""

from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

from flagboss.errors import BadInput
from flagboss.ui.kit import Button, Grid, Node
from flagboss.ui.shell import Screen, Shell


class GameScreens(Protocol):
    def front(self, shell: Shell) -> Screen:
        """Where a player sets up a game, keeps its lists and prints its cards."""

    def battle(self, shell: Shell, battle_id: str) -> Screen: ...


@dataclass(frozen=True)
class OtherGame:
    name: str
    about: str
    icon: str
    module: str
    opens_files: bool = False
    """Its module has `open_file(shell, path)`, which is False for a file that is not the game's."""

    @property
    def screens(self) -> GameScreens:
        return cast(GameScreens, import_module(self.module))


OTHER_GAMES: dict[str, OtherGame] = {
    "clan-wars": OtherGame(
        "Clan Wars", "Ork tribes, fights and Teef", "swords", "flagboss.ui.clan_wars", opens_files=True
    ),
    "square-grid": OtherGame(
        "Square-grid Epic", "Marines against Bad Moonz", "army", "flagboss.ui.square_grid"
    ),
    "scenarios": OtherGame(
        "Up and At ’Em", "A mission, and scenarios of your own", "flag", "flagboss.ui.scenarios"
    ),
    "old-world": OtherGame(
        "Old World monsters", "Giants, Doomwheels and a glossary", "skull", "flagboss.ui.old_world"
    ),
}
"""By the id of each game's `Rules`."""


def battle_screen(shell: Shell, game: str, battle_id: str) -> Screen:
    if game not in OTHER_GAMES:
        raise BadInput(f"That battle is of a game called ‘{game}’, from a newer Flagboss")
    return OTHER_GAMES[game].screens.battle(shell, battle_id)


def open_file(shell: Shell, path: Path) -> bool:
    """False if no game knows it."""
    readers = (import_module(game.module) for game in OTHER_GAMES.values() if game.opens_files)
    return any(each.open_file(shell, path) for each in readers)


class OtherGamesScreen(Screen):
    def title(self) -> str:
        return "Other games"

    def body(self) -> Node:
        buttons = (
            Button(
                g.name,
                sub=g.about,
                icon=g.icon,
                tone="accent",
                left=True,
                tall=88,
                on_tap=partial(self.play, g),
            )
            for g in OTHER_GAMES.values()
        )
        return Grid(buttons, least=340, most=2)

    def play(self, game: OtherGame) -> None:
        self.shell.push(game.screens.front(self.shell))
