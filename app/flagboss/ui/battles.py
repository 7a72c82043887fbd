"""Starting and resuming battles."""

from typing import TYPE_CHECKING

from flagboss.rules.epic.army import Army
from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.battle.state import set_up
from flagboss.rules.epic.game import EPIC
from flagboss.rules.epic.turn import sequence
from flagboss.store.battles import Listed, create_battle, list_battles, open_battle
from flagboss.ui import games
from flagboss.ui.battle.screen import BattleScreen
from flagboss.ui.shell import Shell

if TYPE_CHECKING:
    from flagboss.content.scenarios.model import Scenario


def resume(shell: Shell, battle_id: str) -> BattleScreen:
    screen = BattleScreen(shell, open_battle(shell.store, EPIC, battle_id, shell.dice))
    shell.push_over_home(screen)
    return screen


def resume_listed(shell: Shell, battle: Listed) -> None:
    """A battle of any game."""
    if battle.game == EPIC.id:
        resume(shell, battle.id)
    else:
        shell.push_over_home(games.battle_screen(shell, battle.game, battle.id))


def start(
    shell: Shell,
    armies: tuple[Army, Army],
    phases: bool = True,
    app_dice: tuple[bool, ...] = (False, False),
    scenario: "Scenario | None" = None,
) -> str:
    battle_id = create_battle(shell.store, EPIC, shell.content, set_up(shell.content, *armies, scenario))
    play = resume(shell, battle_id).desk.play
    if not phases:
        play.act(sequence.switch_phases, on=False)
    for side, app in enumerate(app_dice):
        if app:
            play.act(by_hand.choose_dice, side=side, app=True)
    play.act(sequence.begin_battle)
    return battle_id


def demo(shell: Shell) -> None:
    """Goes on with the last demo if it is unfinished. Its armies join the library."""
    from flagboss.exchange.files import sample_armies
    from flagboss.store.armies import list_armies, save_army

    last = shell.store.setting("demo")
    if any(each.id == last and not each.summary["finished"] for each in list_battles(shell.store)):
        resume(shell, last)
        return
    armies, known = sample_armies(shell.content), {army.id for army in list_armies(shell.store)}
    for army in armies:
        if army.id not in known:
            save_army(shell.store, army)
    shell.store.set_setting("demo", start(shell, armies))
