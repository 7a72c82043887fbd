"""Arranges a battle's panes, for a window that is wide or tall. A game says what goes in them."""

from functools import partial

from PySide6.QtCore import QRect

from flagboss.rules.core.play import Step
from flagboss.ui.kit import GAP, PAD, Button, Column, Grow, Node, Page, Row, Sized, View
from flagboss.ui.shell import Screen, Shell, put
from flagboss.ui.table.desk import AnyDesk, Tap
from flagboss.ui.table.log import log, log_tools, recent
from flagboss.ui.table.prompt import looking_back, prompt
from flagboss.views.viewport import Viewport

ONE_ROW = 940
LOW_TRAY = 172
"""Just holds the aim pad."""


class TableScreen(Screen):
    def __init__(self, shell: Shell, desk: AnyDesk) -> None:
        super().__init__(shell)
        self.desk = desk
        self.pinned, self.tiles = Page(shell, self, "panel", 6), Page(shell, self, "panel", 6)
        self.story, self.tray = Page(shell, self, "panel", 10), Page(shell, self, "panel", 10)
        self.log_bar, self.log = View(shell, self, "panel", GAP), self.side_page
        self.foot.hide()
        self._places: tuple[object, object] = (None, None)

    @property
    def low(self) -> bool:
        """The usual panes would leave no room for a Gargant from head to foot."""
        return self.wide and self.height() < 420 + self.shell.theme.scaled(250)

    def status(self) -> list[Node]:
        """Up to three buttons for the top bar, such as the turn and the score."""
        return []

    def roster(self) -> tuple[Node, Node]:
        """What stays pinned at the top of the roster, and what scrolls below it."""
        raise NotImplementedError

    def main(self, viewport: Viewport) -> Node:
        raise NotImplementedError

    def idle(self) -> Node:
        """The tray, when nothing is being asked."""
        raise NotImplementedError

    def tray_content(self) -> Node:
        return prompt(self.desk, self.desk.request) if self.desk.request else self.idle()

    def places(self) -> tuple[object, object]:
        """What the main pane and the tray are showing. Each goes back to its top when that changes."""
        return None, id(self.desk.request)

    def enter(self) -> None:
        self.shell.stay_awake(True)

    def leave(self) -> None:
        self.shell.stay_awake(False)

    def undo(self) -> None:
        self.desk.undo()

    def redo(self) -> None:
        self.desk.redo()

    def escape(self) -> None:
        self.desk.moment, self.desk.log_open = None, False

    def header(self) -> Node:
        desk, status = self.desk, self.status()
        home = Button(icon="home", name="Home", flat=True, on_tap=partial(self.shell.back, 1))
        toggle = desk.set(log_open=not desk.log_open, moment=None)
        history = [
            Grow(_history("Undo", desk.play.last, desk.undo), 3),
            Grow(_history("Redo", desk.play.undone, desk.redo), 2),
            Button(icon="log", under="Log", on=desk.log_open, on_tap=toggle),
        ]
        if self.width() >= self.shell.theme.scaled(ONE_ROW):
            return Row(home, (Sized(each, 156) for each in status), history, gap=6, stretch=True)
        if self.width() >= ONE_ROW and self.width() > self.height():
            # Large text in a low window: a second row would leave little of the battle in view.
            history[1] = Button(icon="redo", under="Redo", enabled=bool(desk.play.undone), on_tap=desk.redo)
            return Row(home, (Sized(each, 156) for each in status), history, gap=6, stretch=True)
        return Column(Row(home, map(Grow, status), gap=6), Row(history, gap=6, stretch=True), gap=6)

    def refresh(self) -> None:
        desk = self.desk
        desk.settle()
        self.bar.node = self.header()
        self.pinned.view.node, self.tiles.view.node = self.roster()
        told = (desk.moment, desk.play.cursor, desk.play.last)
        self.story.view.node = desk.kept("story", told, partial(recent, desk))
        self.tray.view.node = self.tray_content() if desk.moment is None else looking_back(desk, desk.moment)
        low = self.low
        self.bar.pad, self.page.view.pad = (GAP // 2, GAP) if low else (GAP, PAD)
        top = self.bar.wanted_height(self.width())
        put(self.bar, QRect(0, 0, self.width(), top))
        rest = QRect(0, top + 1, self.width(), self.height() - top - 1)
        if low:
            main = self._low(rest)
        else:
            arrange = self._landscape if self.width() > self.height() else self._portrait
            main = self._beside_log(arrange(rest))
        viewport = Viewport(main.width() - 2 * self.page.view.pad, main.height(), self.shell.theme.scale)
        self.page.view.node = self.main(viewport)
        put(self.page, main)
        for page, old, new in zip((self.page, self.tray), self._places, self.places(), strict=True):
            if old != new:
                page.to_top()
        self._places = self.places()
        self.story.verticalScrollBar().setValue(self.story.verticalScrollBar().maximum())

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
        if self.desk.log_open:
            pinned = min(self.pinned.wanted_height(left.width()), left.height() * 45 // 100)
            put(self.pinned, QRect(0, left.y(), left.width(), pinned))
            put(self.tiles, QRect())
            put(self.story, QRect())
            self._put_log(left.adjusted(0, pinned + bool(pinned), 0, 0))
        else:
            story = 4 * (self.shell.theme.line_height("small") + 2) + self.story.view.pad
            self._put_roster(left.adjusted(0, 0, 0, -story - 1), 0.55)
            put(self.story, left.adjusted(0, left.height() - story, 0, 0))
            self._put_log(QRect())
        area = area.adjusted(left.width() + 1, 0, 0, 0)
        asked = self.tray.wanted_height(area.width()) if self.desk.request else 0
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
        wide = max(area.width() * 2 // 5, 290) if self.desk.log_open else 0
        self._put_log(area.adjusted(area.width() - wide, 0, 0, 0))
        return area.adjusted(0, 0, -wide - bool(wide), 0)

    def _put_log(self, area: QRect) -> None:
        bar = 0
        if self.desk.log_open:
            self.log_bar.node, self.log.view.node = log_tools(self.desk), log(self.desk)
            bar = self.log_bar.wanted_height(area.width())
        put(self.log_bar, QRect(area.x(), area.y(), area.width(), bar))
        put(self.log, area.adjusted(0, bar, 0, 0))


def menu_button(turn: str, sub: str, on: bool, show: Tap) -> Node:
    return Button(turn, sub=sub, icon="menu", on=on, left=True, lines=1, name="Turn and menu", on_tap=show)


def next_button(does: Tap, over: bool, text: str = "Next turn", sub: str = "", name: str = "") -> Node:
    return Button(text, sub=sub, icon="next", solid=True, lines=1, enabled=not over, name=name, on_tap=does)


def score_button(score: str, sub: str, on: bool, show: Tap, name: str = "Score") -> Node:
    return Button(score, sub=sub, icon="cup", on=on, lines=1, name=name, on_tap=show)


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
