"""The screens of Clan Wars."""

from pathlib import Path

from flagboss.exchange.clan_wars import is_tribe_text
from flagboss.files.decoding import read_bytes
from flagboss.startup import late
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.battle.taps import Go, Place
from flagboss.views.clan_wars.seat_view import FightView


def front(shell: Shell) -> Screen:
    return late.TribesScreen(shell)


def open_file(shell: Shell, path: Path) -> bool:
    if path.suffix.lower() not in ("", ".txt", ".md") or not is_tribe_text(data := read_bytes(path)):
        return False
    if not isinstance(tribes := shell.current, late.TribesScreen):
        shell.push(tribes := late.TribesScreen(shell))
    tribes.bring_in(data, str(path))
    return True


def go(shell: Shell, seat: FightView, tap: Go) -> None:
    """Opens a screen that a fight leads to."""
    fight = seat.battle
    if tap.place is Place.PRINT:
        late.print_fight(shell, fight)
    elif tap.place is Place.TRIBE:
        late.spend_winnings(shell, next(tribe for tribe in fight.setup.tribes if tribe.id == tap.about))
