"""The screens that an Epic battle leads to."""

from flagboss.startup import late
from flagboss.ui.window.shell import Shell
from flagboss.views.battle.taps import Go, Place
from flagboss.views.epic.seat_view import EpicView


def go(shell: Shell, seat: EpicView, tap: Go) -> None:
    battle = seat.battle
    if tap.place is Place.PRINT:
        shell.push(late.PrintScreen(shell, battle, tap.about))
    elif tap.place is Place.RULES:
        shell.push(
            late.ReferenceScreen(shell, battle.content.plus(shell.content), battle.pieces.get(tap.about))
        )
    elif tap.place is Place.DICE:
        shell.push(late.DiceScreen(shell, battle.content.plus(shell.content)))
