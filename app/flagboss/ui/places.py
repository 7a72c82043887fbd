"""Ways to the other screens. Each is imported on its first visit, so that a resumed battle starts quickly."""

from collections.abc import Callable
from pathlib import Path

from flagboss.content.library import Content
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.state import Battle
from flagboss.ui.shell import Shell


def new_battle(shell: Shell) -> None:
    from flagboss.ui.new_battle import NewBattleScreen

    shell.push(NewBattleScreen(shell))


def armies(shell: Shell) -> None:
    from flagboss.ui.armies.library import ArmiesScreen

    shell.push(ArmiesScreen(shell))


def open_army(shell: Shell, path: Path, then: Callable[[Army], None] | None = None) -> None:
    from flagboss.ui.armies.importing import open_file

    open_file(shell, path, then)


def printing(shell: Shell, subject: Battle | None = None) -> None:
    from flagboss.ui.printing.screen import PrintScreen

    shell.push(PrintScreen(shell, subject))


def reference(shell: Shell, content: Content) -> None:
    from flagboss.ui.reference import ReferenceScreen

    shell.push(ReferenceScreen(shell, content))


def dice(shell: Shell, content: Content) -> None:
    from flagboss.ui.dice import DiceScreen

    shell.push(DiceScreen(shell, content))


def settings(shell: Shell) -> None:
    from flagboss.ui.settings import SettingsScreen

    shell.push(SettingsScreen(shell))
