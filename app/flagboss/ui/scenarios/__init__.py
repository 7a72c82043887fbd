"""Scenarios: the list, the briefing, the form, and their page in a battle."""

from flagboss.errors import BadInput
from flagboss.ui.shell import Screen, Shell


def front(shell: Shell) -> Screen:
    from flagboss.ui.scenarios.library import ScenariosScreen

    return ScenariosScreen(shell)


def battle(shell: Shell, battle_id: str) -> Screen:
    """A scenario's battle is stored under the game that it is fought in."""
    raise BadInput("That battle does not say which game its scenario is fought in")
