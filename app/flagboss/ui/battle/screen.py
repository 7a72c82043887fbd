"""Arranges the battle screen's panes, for a window that is wide or tall."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent

from flagboss.rules.epic.state import Battle
from flagboss.rules.play import Play
from flagboss.ui.battle.board import board
from flagboss.ui.battle.desk import BOARDS, MENU, SCORE, Desk
from flagboss.ui.battle.log import log, log_tools, recent
from flagboss.ui.battle.menu import menu_page
from flagboss.ui.battle.roster import Roster
from flagboss.ui.battle.score import score_page
from flagboss.ui.battle.top_bar import top_bar
from flagboss.ui.battle.tray import tray
from flagboss.ui.battle.unit import unit_page
from flagboss.ui.kit import GAP, PAD, Node, Page, View
from flagboss.ui.shell import Screen, Shell, put


class BattleScreen(Screen):
    def __init__(self, shell: Shell, play: Play[Battle]) -> None:
        super().__init__(shell)
        self.desk = Desk(shell, play, SCORE if play.state.finished else _last_touched(play))
        self.roster = Roster(self.desk)
        self.pinned, self.tiles = Page(shell, self, "panel", 6), Page(shell, self, "panel", 6)
        self.story, self.tray = Page(shell, self, "panel", 10), Page(shell, self, "panel", 10)
        self.log_bar, self.log = View(shell, self, "panel", GAP), self.side_page
        self.foot.hide()
        self._shown: object = None
        self._asked: object = None
        self._finished = play.state.finished

    def enter(self) -> None:
        self.shell.stay_awake(True)

    def leave(self) -> None:
        self.shell.stay_awake(False)

    def undo(self) -> None:
        self.desk.undo()

    def redo(self) -> None:
        self.desk.redo()

    def escape(self) -> None:
        """Puts away whatever is open, one thing at a time."""
        desk = self.desk
        for name in ("moment", "location", "armed"):
            if getattr(desk, name) is not None:
                setattr(desk, name, None)
                return
        desk.log_open = desk.editing = False

    def refresh(self) -> None:
        desk = self.desk
        desk.settle()
        if desk.play.state.finished and not self._finished:
            desk.showing = SCORE
        self._finished = desk.play.state.finished
        self.bar.node = top_bar(desk, self.width())
        self.pinned.view.node, self.tiles.view.node = self.roster.machines(), self.roster.formations()
        self.story.view.node, self.tray.view.node = recent(desk), tray(desk)
        top = self.bar.wanted_height(self.width())
        put(self.bar, QRect(0, 0, self.width(), top))
        rest = QRect(0, top + 1, self.width(), self.height() - top - 1)
        main = self._beside_log(
            self._landscape(rest) if self.width() > self.height() else self._portrait(rest)
        )
        self.page.view.node = self._main(main.width() - 2 * PAD, main.height())
        put(self.page, main)
        self._scroll()

    def _main(self, width: int, height: int) -> Node:
        desk = self.desk
        if piece := desk.piece:
            return unit_page(desk, piece, width, height)
        if desk.showing in BOARDS:
            return board(desk, BOARDS.index(desk.showing))
        return menu_page(desk) if desk.showing == MENU else score_page(desk)

    def _landscape(self, area: QRect) -> QRect:
        """The roster at the left and the tray below. Returns what is left."""
        theme = self.shell.theme
        roster = min(max(area.width() * 26 // 100, theme.scaled(280)), theme.scaled(520), area.width() // 3)
        self._put_roster(QRect(0, area.y(), roster, area.height()), 0.55)
        area = area.adjusted(roster + 1, 0, 0, 0)
        tall = min(theme.scaled(max(area.height() // 4, 180)), area.height() * 2 // 5)
        story = min(max(area.width() - theme.scaled(620), area.width() // 4), area.width() * 2 // 5)
        top = area.bottom() + 1 - tall
        put(self.story, QRect(area.x(), top, story, tall))
        put(self.tray, QRect(area.x() + story + 1, top, area.width() - story - 1, tall))
        return area.adjusted(0, 0, 0, -tall - 1)

    def _portrait(self, area: QRect) -> QRect:
        roster, story = area.height() * 24 // 100, area.height() * 8 // 100
        tall = min(self.shell.theme.scaled(190), area.height() // 4)
        self._put_roster(QRect(0, area.y(), area.width(), roster), 0.65)
        put(self.story, QRect(0, area.bottom() - tall - story, area.width(), story))
        put(self.tray, QRect(0, area.bottom() + 1 - tall, area.width(), tall))
        return area.adjusted(0, roster + 1, 0, -tall - story - 2)

    def _put_roster(self, area: QRect, most: float) -> None:
        wanted = self.pinned.wanted_height(area.width())
        room = max(round(area.height() * most), area.height() - self.tiles.wanted_height(area.width()))
        pinned = min(wanted, room)
        put(self.pinned, QRect(area.x(), area.y(), area.width(), pinned))
        put(self.tiles, area.adjusted(0, pinned + 1, 0, 0))

    def _beside_log(self, area: QRect) -> QRect:
        wide = max(area.width() * 2 // 5, 290) if self.desk.log_open else 0
        if wide:
            self.log_bar.node, self.log.view.node = log_tools(self.desk), log(self.desk)
        bar = QRect(area.right() + 1 - wide, area.y(), wide, self.log_bar.wanted_height(wide) if wide else 0)
        put(self.log_bar, bar)
        put(self.log, QRect(bar.x(), bar.bottom() + 1, wide, area.height() - bar.height()))
        return area.adjusted(0, 0, -wide - bool(wide), 0)

    def _scroll(self) -> None:
        desk = self.desk
        if self._shown != (shown := (desk.showing, desk.editing and desk.piece is not None)):
            self._shown = shown
            self.page.to_top()
        if self._asked != (asked := (id(desk.request), desk.location, bool(desk.armed), desk.battle.phase)):
            self._asked = asked
            self.tray.to_top()
        bar = self.story.verticalScrollBar()
        bar.setValue(bar.maximum())

    def paintEvent(self, event: QPaintEvent) -> None:
        """Shows only as the lines between the panes."""
        painter = QPainter(self)
        painter.fillRect(event.rect(), self.shell.theme["line"])
        painter.end()


def _last_touched(play: Play[Battle]) -> str:
    for step in reversed(play.done):
        for event in reversed(step.events):
            if about := getattr(event, "about", ()):
                return str(about[0])
    return next(iter(play.state.pieces), MENU)
