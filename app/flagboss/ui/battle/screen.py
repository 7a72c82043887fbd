"""Arranges a battle's panes, for a window that is wide or tall, and passes its taps to the host."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QTimer
from PySide6.QtGui import QPaintEvent

from flagboss.host.seats import OpenBattle
from flagboss.memo import forget_all
from flagboss.startup import late
from flagboss.ui.battle.flash import Flash
from flagboss.ui.kit import Page, View
from flagboss.ui.kit.warm_up import WarmUp
from flagboss.ui.window.shell import Screen, Shell, put
from flagboss.views.battle.frame import Frame
from flagboss.views.battle.pages import Panes, redo, subjects, undo
from flagboss.views.battle.taps import Go, Place, Tell
from flagboss.views.nodes import GAP, Node, Tall, Tap
from flagboss.views.viewport import Viewport

if TYPE_CHECKING:
    from flagboss.ui.battle.share import Share

ROSTER_PAD, NARROW_LOG = 4, 300
PADS, TIGHT_PADS, CRAMPED_PADS = (GAP // 2, GAP, GAP), (GAP // 2, GAP // 2, 6), (2, 2, 4)
"""Round the top bar, the main pane and the tray."""


class BattleScreen(Screen):
    def __init__(self, shell: Shell, battle: OpenBattle) -> None:
        super().__init__(shell)
        self.seat = seat = shell.host.sit(battle)
        seat.on_change = self.refresh
        if battle.id:
            seat.view.campaign_form = lambda: late.finished_battle(shell, battle)
        if getattr(seat.view.battle, "scenario", None):
            late.MapRenderer  # noqa: B018 (importing it registers it)
        self.pinned, self.tiles = (Page(shell, self, "panel", ROSTER_PAD) for _ in range(2))
        self.story, self.tray = Page(shell, self, "panel", 10), Page(shell, self, "panel", 10)
        self.log_bar, self.log = View(shell, self, "panel", GAP), self.side_page
        self.story.view.live = self.tray.view.live = True
        self.foot.hide()
        self._subjects: tuple[object, object] = (None, None)
        self._odds_due = False
        self.flash = Flash(self.page)
        self._flashes = False
        self.share: Share | None = None
        self._warm_up = WarmUp(self.page.view)

    def enter(self) -> None:
        self.shell.stay_awake(True)
        self._flashes = self.shell.store.setting("flashes") != "off"
        self._odds_due = bool(self.seat.pages.use_odds) and self.shell.store.setting("odds") != "off"
        if not self._odds_due:
            self.seat.hide_odds()

    def leave(self) -> None:
        self.shell.stay_awake(False)
        self._odds_due = False
        self.seat.leave()
        self.shell.theme.art_cache.clear()
        self.shell.theme.text_cache.clear()
        forget_all()
        if self.share:
            self.share.stop()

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
        before, steps = view.battle, view.sight.cursor
        handed_back = self.seat.tap(tap)
        self.seat.settle()
        if (
            self._flashes
            and view.sight.cursor > steps
            and (tone := self.seat.pages.alarm(before, view.battle))
        ):
            self.flash.start(shell.theme[tone])
        match handed_back:
            case Tell(message):
                shell.tell(message)
            case Go(Place.HOME):
                shell.back(1)
            case Go(Place.SETTINGS):
                shell.push(late.SettingsScreen(shell))
            case Go(Place.REINFORCE):
                shell.push(late.ReinforceScreen(shell, self.seat.battle))
            case Go(Place.SHARE):
                self.share = self.share or late.Share(shell, self.seat.battle)
                shell.push(late.ShareScreen(self.share))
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
        main, tray = subjects(seat.pages, seat.view)
        shown = main, (tray, id(seat.view.request))
        for page, old, new in zip((self.page, self.tray), self._subjects, shown, strict=True):
            if old != new:
                page.to_top()
        if seat.view.request and shown[1] != self._subjects[1]:
            # The pad is at the foot of a question, however long that is.
            self.tray.verticalScrollBar().setValue(self.tray.verticalScrollBar().maximum())
        self._subjects = shown
        self.story.verticalScrollBar().setValue(self.story.verticalScrollBar().maximum())

    def _arrange(self, panes: Panes) -> Viewport:
        """Puts every other pane in its place, and returns the room in the main one."""
        frame = Frame(self.seat.view.viewport)
        self.bar.pad, self.page.view.pad, self.tray.view.pad = (
            CRAMPED_PADS if frame.cramped else TIGHT_PADS if frame.low or frame.narrow else PADS
        )
        self.bar.node = self.top_bar(panes.header)
        self.pinned.view.node, self.tiles.view.node = panes.pinned, panes.roster
        self.story.view.node = panes.story
        self.tray.view.node = Tall(panes.tray, frame.tray_height - 2 * self.tray.view.pad)
        self.log_bar.node, self.log.view.node = panes.log_tools, panes.log
        top = self.bar.wanted_height(frame.bar_width)
        put(self.bar, QRect(self.width() - frame.bar_width, 0, frame.bar_width, top))
        rest = QRect(0, top + 1, self.width(), self.height() - top - 1)
        arrange = self._upright if frame.upright else self._low if frame.low else self._roomy
        main, covered = arrange(frame, rest)
        self._main = main.adjusted(0, 0, 0, -covered)
        if frame.narrow and self.seat.view.log_open:
            self._put_log(self._main)
            self._main = QRect()
        elif not frame.low:
            self._main = self._beside_log(self._main)
            main.setWidth(self._main.width())
        margins = 2 * self.page.view.pad
        room = Viewport(main.width() - margins, main.height() - margins, self.shell.theme.scale)
        likely = partial(self.seat.pages.likely, self.seat.view, room)
        self._warm_up.prepare(room, lambda: ((page, room.width) for page in likely()))
        return room

    def _roomy(self, frame: Frame, area: QRect) -> tuple[QRect, int]:
        """The roster at the left, and the story and the tray below.

        Like the other two arrangements, it returns what is left and how much of that a tall tray covers.
        """
        self._put_roster(QRect(0, 0, frame.roster_width, self.height()), 0.55)
        area = area.adjusted(frame.roster_width + 1, 0, 0, 0)
        story = min(max(area.width() - frame.window.scaled(660), area.width() // 4), area.width() * 2 // 5)
        grown = self._put_tray(frame, area.adjusted(story + 1, 0, 0, 0))
        put(self.story, QRect(area.x(), self.tray.y(), story, self.tray.height()))
        return area.adjusted(0, 0, 0, -frame.tray_height - 1), grown

    def _low(self, frame: Frame, area: QRect) -> tuple[QRect, int]:
        """The story and the log go under the roster, so that the tray is wide and need not be tall."""
        left = QRect(0, area.y(), frame.roster_width, area.height())
        if self.seat.view.log_open:
            left.setWidth(max(left.width(), NARROW_LOG))
            pinned = min(self.pinned.wanted_height(left.width()), left.height() * 40 // 100)
            put(self.pinned, QRect(0, left.y(), left.width(), pinned))
            put(self.tiles, QRect())
            put(self.story, QRect())
            self._put_log(left.adjusted(0, pinned + 1 if pinned else 0, 0, 0))
        else:
            story = left.height() // 6
            self._put_roster(left.adjusted(0, 0, 0, -story - 1), 0.55)
            put(self.story, left.adjusted(0, left.height() - story, 0, 0))
            self._put_log(QRect())
        area = area.adjusted(left.width() + 1, 0, 0, 0)
        return area.adjusted(0, 0, 0, -frame.tray_height - 1), self._put_tray(frame, area)

    def _upright(self, frame: Frame, area: QRect) -> tuple[QRect, int]:
        """The roster, the main pane, the story and the tray, from top to bottom."""
        wanted = self.pinned.wanted_height(area.width()) + self.tiles.wanted_height(area.width()) + 1
        roster = min(wanted, frame.roster_height)
        self._put_roster(QRect(0, area.y(), area.width(), roster), 0.65)
        area = area.adjusted(0, roster + 1, 0, 0)
        story = 0 if frame.narrow else area.height() // 13
        grown = self._put_tray(frame, area)
        put(self.story, QRect(0, self.tray.y() - story - 1, area.width(), story))
        return area.adjusted(0, 0, 0, -frame.tray_height - story - 2), grown

    def _put_tray(self, frame: Frame, area: QRect) -> int:
        """At the foot of the area. Returns how much taller than usual it is."""
        most = max(area.height() // 2, frame.tray_height)
        tall = min(self.tray.wanted_height(area.width()), most)
        put(self.tray, area.adjusted(0, area.height() - tall, 0, 0))
        return tall - frame.tray_height

    def _put_roster(self, area: QRect, most: float) -> None:
        wanted = self.pinned.wanted_height(area.width())
        room = max(round(area.height() * most), area.height() - self.tiles.wanted_height(area.width()) - 1)
        pinned = min(wanted, room)
        put(self.pinned, QRect(area.x(), area.y(), area.width(), pinned))
        put(self.tiles, area.adjusted(0, pinned + 1 if pinned else 0, 0, 0))

    def _beside_log(self, area: QRect) -> QRect:
        wide = max(area.width() * 2 // 5, 290) if self.seat.view.log_open else 0
        self._put_log(area.adjusted(area.width() - wide, 0, 0, 0))
        return area.adjusted(0, 0, -wide - 1 if wide else 0, 0)

    def _put_log(self, area: QRect) -> None:
        bar = self.log_bar.wanted_height(area.width())
        put(self.log_bar, QRect(area.x(), area.y(), area.width(), bar))
        put(self.log, area.adjusted(0, bar, 0, 0))
