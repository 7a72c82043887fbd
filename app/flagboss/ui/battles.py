"""Shows the battles that the host starts and resumes."""

from flagboss.host.epic import start_battle
from flagboss.host.seats import OpenBattle
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.battle.state import set_up
from flagboss.rules.games import MAIN_GAME
from flagboss.startup import late
from flagboss.store.battles import Listed
from flagboss.ui.battle.screen import BattleScreen
from flagboss.ui.window.shell import Shell


def show(shell: Shell, battle: OpenBattle) -> BattleScreen:
    screen = BattleScreen(shell, battle)
    shell.push_over_home(screen)
    return screen


def resume(shell: Shell, battle_id: str, game: str = MAIN_GAME) -> BattleScreen:
    return show(shell, shell.host.open(game, battle_id))


def resume_listed(shell: Shell, battle: Listed) -> None:
    resume(shell, battle.id, battle.game)


def start(shell: Shell, armies: tuple[Army, Army]) -> str:
    """Start a battle of Epic on the usual terms, and return its id."""
    battle = start_battle(shell.host, set_up(shell.host.content, *armies))
    show(shell, battle)
    return battle.id


def demo(shell: Shell) -> None:
    show(shell, late.demo_battle(shell.host))
