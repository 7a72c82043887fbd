"""The screen of an Epic battle."""

from contextlib import nullcontext
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent

from flagboss.rules.core.play import Play
from flagboss.rules.epic.battle import score
from flagboss.rules.epic.battle.state import PHASES, SET_UP, Battle
from flagboss.rules.epic.turn import sequence
from flagboss.ui.battle.board import board
from flagboss.ui.battle.desk import BOARDS, MENU, SCENARIO, SCORE, TO_DO, Desk
from flagboss.ui.battle.menu import menu_page
from flagboss.ui.battle.roster import Roster
from flagboss.ui.battle.score import score_page
from flagboss.ui.battle.to_do import whole_list
from flagboss.ui.battle.tray import tray
from flagboss.ui.battle.unit import every_unit_page, unit_page
from flagboss.ui.kit import Node
from flagboss.ui.kit.warm_up import WarmUp
from flagboss.ui.shell import Shell
from flagboss.ui.table.screen import TableScreen, menu_button, next_button, score_button
from flagboss.views.viewport import Viewport


class BattleScreen(TableScreen):
    desk: Desk

    def __init__(self, shell: Shell, play: Play[Battle]) -> None:
        super().__init__(shell, Desk(shell, play, showing=_last_touched(play)))
        self._roster = Roster(self.desk)
        self._odds_due = False
        self._warm_up = WarmUp(self.page.view)

    def enter(self) -> None:
        super().enter()
        if self.shell.store.setting("odds") == "off":
            self._drop_odds()
        else:
            self._odds_due = not self.desk.odds

    def leave(self) -> None:
        super().leave()
        self._drop_odds()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._odds_due:
            # The battle shows first.
            QTimer.singleShot(0, self, self._load_odds)

    def _load_odds(self) -> None:
        from flagboss.ui.battle.odds.oracle import Oracle
        from flagboss.ui.battle.odds.panels import Odds

        if self._odds_due:
            self._odds_due, self.desk.odds = False, Odds(self.desk, Oracle(self, self.refresh))
            self.refresh()

    def _drop_odds(self) -> None:
        if self.desk.odds:
            self.desk.odds.oracle.stop()
        self._odds_due, self.desk.odds = False, None

    def refresh(self) -> None:
        with self.desk.odds.oracle if self.desk.odds else nullcontext():
            super().refresh()

    def status(self) -> list[Node]:
        desk, battle = self.desk, self.desk.battle
        phase = PHASES[battle.phase] if battle.phases_on and battle.turn else ""
        title = f"Turn {battle.turn}" if battle.turn else PHASES[SET_UP]
        late, points = desk.skipped, "{} – {}".format(*score.scores(battle))
        goal, onward = score.goal(battle) + " wins" * score.is_a_race(battle), desk.does(sequence.next_phase)
        return [
            menu_button(
                title,
                "Finished" if battle.finished else phase,
                desk.showing == MENU,
                partial(desk.show, MENU),
            ),
            next_button(onward, battle.finished, _next(battle), f"{late} skipped" * bool(late), "Next"),
            score_button(points, goal, desk.showing == SCORE, partial(desk.show, SCORE)),
        ]

    def roster(self) -> tuple[Node, Node]:
        # In a low window the dice switches scroll away with the formations.
        part = self._roster.part
        return part(pinned=True, dice=not self.low), part(pinned=False, dice=self.low)

    def main(self, viewport: Viewport) -> Node:
        desk = self.desk
        self._warm_up.prepare(viewport, partial(every_unit_page, desk, viewport, self.low))
        if piece := desk.piece:
            return unit_page(desk, piece, viewport, self.low)
        if desk.showing == SCENARIO:
            from flagboss.ui.battle.scenario import scenario_page

            return scenario_page(desk)
        if desk.showing in BOARDS:
            return board(desk, BOARDS.index(desk.showing))
        return {MENU: menu_page, TO_DO: whole_list}.get(desk.showing, score_page)(desk)

    def tray_content(self) -> Node:
        return tray(self.desk)

    def places(self) -> tuple[object, object]:
        desk = self.desk
        main = (desk.showing, desk.editing and desk.piece is not None, desk.battle.finished)
        return main, (id(desk.request), desk.location, bool(desk.armed), desk.battle.phase)

    def escape(self) -> None:
        super().escape()
        self.desk.arm(None)
        self.desk.editing = False


def _next(battle: Battle) -> str:
    phases = list(PHASES)
    if battle.finished:
        return "Finished"
    if battle.phase in (SET_UP, phases[-1]):
        return f"Start turn {battle.turn + 1}"
    return PHASES[phases[phases.index(battle.phase) + 1]] if battle.phases_on else "End turn"


def _last_touched(play: Play[Battle]) -> str:
    for step in reversed(play.done):
        for event in reversed(step.events):
            if about := getattr(event, "about", ()):
                return str(about[0])
    return next(iter(play.state.pieces), MENU)
