"""The real battle screen, under a strip that says what to try next."""

import re
from functools import partial

from flagboss.ui import battles
from flagboss.ui.battle.screen import BattleScreen
from flagboss.ui.kit import View
from flagboss.ui.tour.lessons import COLOSSUS, LESSONS, Hint, Move
from flagboss.ui.tour.pointer import Pointer
from flagboss.ui.tour.practice import practice_battle
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Column, Grow, Node, Panel, Row, Text

ENDING = Hint("Nothing here was kept. A real battle is saved at every tap, and opens where you left it.")


class TourScreen(BattleScreen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, shell.host.practise(practice_battle(shell.dice)))
        play = self.seat.play
        self.seat.view.showing = next(each.id for each in play.state.machines if each.name == COLOSSUS)
        self.lesson, self.hint = 0, ENDING
        self.pointer = Pointer(self)
        self._seen = play.state, play.cursor
        self._pointed: object = None

    def escape(self) -> None:
        self.shell.back()

    def pass_over(self) -> None:
        self.lesson += 1

    def refresh(self) -> None:
        self.seat.settle()
        seat = self.seat.view
        move = self._last_move()
        if self.lesson < len(LESSONS) and LESSONS[self.lesson].learnt(seat, move):
            self.lesson += 1
            seat.armed = seat.location = None
        self.hint = LESSONS[self.lesson].hint(seat) if self.lesson < len(LESSONS) else ENDING
        super().refresh()
        self._point()

    def _last_move(self) -> Move:
        play, (before, cursor) = self.seat.play, self._seen
        self._seen, last = (play.state, play.cursor), play.last
        ended = last if play.cursor > cursor and last and last.run not in last.waiting else None
        return Move(before, play.state, play.cursor < cursor, play.steps[ended.run] if ended else None)

    def _point(self) -> None:
        views = (view for view in self.findChildren(View) if view.isVisibleTo(self))
        controls = (each for view in views for each in view.targets)
        named = [each for each in controls if re.fullmatch(self.hint.control, each.leaf.spoken())]
        # It scrolls once for each hint, and after that the page is the player's to move.
        was, self._pointed = self._pointed, (self.hint, self.size(), self.isVisible())
        self.pointer.point_at(named[-1] if named else None, scroll=was != self._pointed)

    def top_bar(self, header: Node) -> Node:
        shell = self.shell
        if self.lesson < len(LESSONS):
            title = f"Tour {self.lesson + 1} of {len(LESSONS)} · {LESSONS[self.lesson].title}"
            buttons = [
                Button("Skip step", flat=True, on_tap=self.pass_over),
                Button("End the tour", on_tap=shell.back),
            ]
        else:
            title = "That is the tour"
            buttons = [
                Button("Done", on_tap=shell.back),
                Button("Play the demo battle", icon="flag", solid=True, on_tap=partial(battles.demo, shell)),
            ]
        words = Column(Text(title, "label", "accent"), Text(self.hint.text, "strong"), gap=0)
        strip = Panel(Row(Grow(words), buttons), fill="ground", edge="accent", pad=8)
        return Column(strip, header)
