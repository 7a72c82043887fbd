"""Scenarios: the list, the briefing, the form, and their page in a battle."""

from flagboss.ui.shell import Screen, Shell


def front(shell: Shell) -> Screen:
    from flagboss.ui.scenarios.library import ScenariosScreen

    return ScenariosScreen(shell)
