"""The screens of Clan Wars."""

from pathlib import Path

from flagboss.files.decoding import read_bytes
from flagboss.ui.clan_wars import ways
from flagboss.ui.shell import Screen, Shell
from flagboss.views.battle.taps import Go, Place
from flagboss.views.clan_wars.seat_view import FightView


def front(shell: Shell) -> Screen:
    # Imported here, because a resumed fight needs neither the builder nor tribe text.
    from flagboss.ui.clan_wars.tribes import TribesScreen

    return TribesScreen(shell)


def open_file(shell: Shell, path: Path) -> bool:
    from flagboss.exchange.clan_wars import is_tribe_text

    if path.suffix.lower() not in ("", ".txt", ".md") or not is_tribe_text(data := read_bytes(path)):
        return False
    from flagboss.ui.clan_wars.tribes import TribesScreen

    if not isinstance(tribes := shell.current, TribesScreen):
        shell.push(tribes := TribesScreen(shell))
    tribes.bring_in(data, str(path))
    return True


def go(shell: Shell, seat: FightView, tap: Go) -> None:
    """Opens a screen that a fight leads to."""
    fight = seat.battle
    if tap.place is Place.PRINT:
        ways.print_fight(shell, fight)
    elif tap.place is Place.TRIBE:
        ways.spend(shell, next(tribe for tribe in fight.setup.tribes if tribe.id == tap.about))
