"""The way to the smaller games. Each has a package in `ui`, whose `front` makes its first screen."""

from functools import partial
from pathlib import Path

from flagboss.rules.games import GAMES, MAIN_GAME, Game
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import Button, Grid, Node

OTHERS = [game for game_id, game in GAMES.items() if game_id != MAIN_GAME]


def open_file(shell: Shell, path: Path) -> bool:
    """Offers a file to each game that reads files of its own. False if none knows it."""
    return any(game.module("ui").open_file(shell, path) for game in OTHERS if game.opens_files)


class OtherGamesScreen(Screen):
    def title(self) -> str:
        return "Other games"

    def body(self) -> Node:
        return Grid(map(self._button, OTHERS), least=340, most=2)

    def _button(self, game: Game) -> Node:
        play = partial(self.play, game)
        return Button(
            game.name, sub=game.about, icon=game.icon, tone="accent", left=True, tall=88, on_tap=play
        )

    def play(self, game: Game) -> None:
        self.shell.push(game.module("ui").front(self.shell))
