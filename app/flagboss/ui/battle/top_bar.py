"""Turn, phase and both scores, with undo and redo."""

from functools import partial

from flagboss.rules.epic import score, turn
from flagboss.rules.epic.state import PHASES, SET_UP, Battle
from flagboss.rules.play import Step
from flagboss.ui.battle.desk import MENU, SCORE, Desk, Tap
from flagboss.ui.kit import Button, Column, Grow, Node, Row, Sized

ONE_ROW = 940


def top_bar(desk: Desk, width: int) -> Node:
    battle, play = desk.battle, desk.play
    first, second = score.scores(battle)
    phase = (
        "Finished" if battle.finished else PHASES[battle.phase] if battle.phases_on and battle.turn else ""
    )
    when = f"Turn {battle.turn}" if battle.turn else PHASES[SET_UP]
    late = sum(bool(due.late) for due in desk.due)
    home = Button(icon="home", name="Home", flat=True, on_tap=partial(desk.shell.back, 1))
    menu = Button(when, sub=phase, icon="menu", on=desk.showing == MENU, left=True, lines=1,
                  name="Turn and menu", on_tap=partial(desk.show, MENU))  # fmt: skip
    onward = Button(_next(battle), sub=f"{late} skipped" * bool(late), icon="next", solid=True, lines=1,
                    enabled=not battle.finished, name="Next", on_tap=desk.does(turn.next_phase))  # fmt: skip
    scores = Button(f"{first} – {second}", sub=f"{score.vp_to_win(battle)} VP wins", icon="cup", lines=1,
                    on=desk.showing == SCORE, name="Score", on_tap=partial(desk.show, SCORE))  # fmt: skip
    log = Button(
        icon="log", name="Log", on=desk.log_open, on_tap=desk.set(log_open=not desk.log_open, moment=None)
    )
    history = [
        Grow(_history("Undo", play.last, desk.undo), 3),
        Grow(_history("Redo", play.undone, desk.redo), 2),
    ]
    if width >= desk.shell.theme.scaled(ONE_ROW):
        return Row(home, Sized(menu, 150), Sized(onward, 164), Sized(scores, 138), history, log, gap=6)
    return Column(Row(home, Grow(menu), Grow(onward), Grow(scores), gap=6), Row(history, log, gap=6), gap=6)


def _history(verb: str, step: Step | None, does: Tap) -> Button:
    return Button(
        verb,
        sub=step.label if step else "",
        icon=verb.lower(),
        enabled=bool(step),
        left=True,
        lines=1,
        on_tap=does,
    )


def _next(battle: Battle) -> str:
    phases = list(PHASES)
    if battle.phase in (SET_UP, phases[-1]):
        return f"Start turn {battle.turn + 1}"
    return PHASES[phases[phases.index(battle.phase) + 1]] if battle.phases_on else "End turn"
