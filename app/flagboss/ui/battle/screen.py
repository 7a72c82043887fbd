"""Arranges a battle's panes, for a window that is wide or tall, and passes its taps to the host."""

from functools import partial

from PySide6.QtCore import QRect, QTimer
from PySide6.QtGui import QPaintEvent

from flagboss.host.seats import OpenBattle
from flagboss.startup import late
from flagboss.ui.kit import Page, View
from flagboss.ui.kit.warm_up import WarmUp
from flagboss.ui.window.shell import Screen, Shell, put
from flagboss.views.battle.pages import Panes, redo, undo
from flagboss.views.battle.taps import Go, Place, Tell
from flagboss.views.nodes import GAP, PAD, Node, Tap
from flagboss.views.viewport import Viewport

LOW_TRAY = 172
"""Just holds the aim pad."""


class BattleScreen(Screen):
    def __init__(self, shell: Shell, battle: OpenBattle) -> None:
        super().__init__(shell)
        self.seat = seat = shell.host.sit(battle)
        seat.on_change = self.refresh
        if battle.id:
            seat.view.campaign_form = lambda: late.finished_battle(shell, battle)
        if getattr(seat.view.battle, "scenario", None):
            late.MapRenderer  # noqa: B018 (importing it registers it)
        self.pinned, self.tiles = Page(shell, self, "panel", 6), Page(shell, self, "panel", 6)
        self.story, self.tray = Page(shell, self, "panel", 10), Page(shell, self, "panel", 10)
        self.log_bar, self.log = View(shell, self, "panel", GAP), self.side_page
        self.foot.hide()
        self._subjects: tuple[object, object] = (None, None)
        self._odds_due = False
        self._warm_up = WarmUp(self.page.view)

    def enter(self) -> None:
        self.shell.stay_awake(True)
        self._odds_due = bool(self.seat.pages.use_odds) and self.shell.store.setting("odds") != "off"
        if not self._odds_due:
            self.seat.hide_odds()

    def leave(self) -> None:
        self.shell.stay_awake(False)
        self._odds_due = False
        self.seat.leave()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._odds_due and not self.seat.odds:
            # The battle shows first.
            QTimer.singleShot(0, self, self._show_odds)

    def _show_odds(self) -> None:
        if self._odds_due and not self.seat.odds:
            self.seat.show_odds()
            self.refresh()

    def carry_out(self, tap: Tap) -> None:
        shell, view = self.shell, self.seat.view
        match self.seat.tap(tap):
            case Tell(message):
                shell.tell(message)
            case Go(Place.HOME):
                shell.back(1)
            case Go(Place.SETTINGS):
                shell.push(late.SettingsScreen(shell))
            case Go(Place.REINFORCE):
                shell.push(late.ReinforceScreen(shell, self.seat.battle))
            case Go(Place.BRIEFING):
                sides = view.side_name(0), view.side_name(1)
                late.print_briefing(shell, view.battle.scenario, sides)
            case Go() as elsewhere:
                self.seat.battle.game.module("ui").go(shell, view, elsewhere)

    def undo(self) -> None:
        self.seat.settle()
        if self.seat.view.sight.last:
            self.seat.tap(undo(self.seat.view))

    def redo(self) -> None:
        self.seat.settle()
        if self.seat.view.sight.undone:
            self.seat.tap(redo(self.seat.view))

    def escape(self) -> None:
        self.seat.escape()

    def top_bar(self, header: Node) -> Node:
        return header

    def refresh(self) -> None:
        seat = self.seat
        window = Viewport(self.width(), self.height(), self.shell.theme.scale)
        self.page.view.node = seat.draw(window, self._arrange).main
        put(self.page, self._main)
        main, tray = seat.pages.subjects(seat.view)
        subjects = main, (tray, id(seat.view.request))
        for page, old, new in zip((self.page, self.tray), self._subjects, subjects, strict=True):
            if old != new:
                page.to_top()
        self._subjects = subjects
        self.story.verticalScrollBar().setValue(self.story.verticalScrollBar().maximum())

    def _arrange(self, panes: Panes) -> Viewport:
        """Puts every other pane in its place, and returns the room left in the main one."""
        self.bar.node = self.top_bar(panes.header)
        self.pinned.view.node, self.tiles.view.node = panes.pinned, panes.roster
        self.story.view.node, self.tray.view.node = panes.story, panes.tray
        self.log_bar.node, self.log.view.node = panes.log_tools, panes.log
        low = self.seat.view.low
        self.bar.pad, self.page.view.pad = (GAP // 2, GAP) if low else (GAP, PAD)
        top = self.bar.wanted_height(self.width())
        put(self.bar, QRect(0, 0, self.width(), top))
        rest = QRect(0, top + 1, self.width(), self.height() - top - 1)
        if low:
            self._main = self._low(rest)
        else:
            arrange = self._landscape if self.width() > self.height() else self._portrait
            self._main = self._beside_log(arrange(rest))
        room = Viewport(
            self._main.width() - 2 * self.page.view.pad, self._main.height(), self.shell.theme.scale
        )
        likely = partial(self.seat.pages.likely, self.seat.view, room)
        self._warm_up.prepare(room, lambda: ((page, room.width) for page in likely()))
        return room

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

    def _low(self, area: QRect) -> QRect:
        """The story and the log go under the roster, so that the tray is wide and need not be tall."""
        left = QRect(0, area.y(), max(area.width() // 4, 300), area.height())
        if self.seat.view.log_open:
            pinned = min(self.pinned.wanted_height(left.width()), left.height() * 45 // 100)
            put(self.pinned, QRect(0, left.y(), left.width(), pinned))
            put(self.tiles, QRect())
            put(self.story, QRect())
            self._put_log(left.adjusted(0, pinned + 1 if pinned else 0, 0, 0))
        else:
            story = 4 * (self.shell.theme.line_height("small") + 2) + self.story.view.pad
            self._put_roster(left.adjusted(0, 0, 0, -story - 1), 0.55)
            put(self.story, left.adjusted(0, left.height() - story, 0, 0))
            self._put_log(QRect())
        area = area.adjusted(left.width() + 1, 0, 0, 0)
        asked = self.tray.wanted_height(area.width()) if self.seat.view.request else 0
        tall = max(min(asked, area.height() // 2), LOW_TRAY)
        put(self.tray, area.adjusted(0, area.height() - tall, 0, 0))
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
        wide = max(area.width() * 2 // 5, 290) if self.seat.view.log_open else 0
        self._put_log(area.adjusted(area.width() - wide, 0, 0, 0))
        return area.adjusted(0, 0, -wide - 1 if wide else 0, 0)

    def _put_log(self, area: QRect) -> None:
        bar = self.log_bar.wanted_height(area.width())
        put(self.log_bar, QRect(area.x(), area.y(), area.width(), bar))
        put(self.log, area.adjusted(0, bar, 0, 0))
