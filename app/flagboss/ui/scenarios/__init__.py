"""Scenarios: the list, the briefing, the form, and their page in a battle."""

from flagboss.startup import late
from flagboss.ui.window.shell import Screen, Shell


def front(shell: Shell) -> Screen:
    return late.ScenariosScreen(shell)
