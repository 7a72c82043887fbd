"""The window: a stack of screens, with the host and the theme that they share."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random

from PySide6.QtCore import QEventLoop, QRect, QSize, Qt
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShortcut,
    QShowEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.files.names import file_stem
from flagboss.host.host import Host
from flagboss.startup import late
from flagboss.store.database import Store, StoreError
from flagboss.ui.kit import Page, Theme, View, screen_readers
from flagboss.ui.kit.fingers import Fingers
from flagboss.ui.kit.keyboard import height_above_keyboard, reveal_typing
from flagboss.ui.window.mailbox import mailbox
from flagboss.ui.window.places import ChooseFile, Place, RecentlyDeleted
from flagboss.views.battle.frame import LEAST_HEIGHT, LEAST_WIDTH
from flagboss.views.nodes import GAP, NOTHING, Button, Column, Gesture, Grow, Node, Row, Tap, Text
from flagboss.views.viewport import NARROW, WIDE

USUAL_SIZE = QSize(1280, 800)
FRAME = QSize(16, 48)
"""Room for the borders and the title bar, which are not known until the window is shown."""


class Shell(QWidget):
    def __init__(self, store: Store, content: Content | None, dice: Random, router: "Router") -> None:
        super().__init__()
        self.host = Host(store, content, dice, partial(mailbox().post, self))
        self.host.warn = partial(self.tell, problem=True)
        self.store, self.dice, self._router = store, dice, router
        self.screens: list[Screen] = []
        self.on_drop: Callable[[Path], object] | None = None
        self.stay_awake: Callable[[bool], object] = lambda on: None
        self.apply_theme()
        self._notice = View(self, self, "raised", GAP)
        self._told = self._in_gesture = False
        self._fingers = Fingers(self)
        QApplication.inputMethod().visibleChanged.connect(self.refresh)
        QApplication.inputMethod().keyboardRectangleChanged.connect(self.refresh)
        self.setWindowTitle("Flagboss")
        self.setMinimumSize(LEAST_WIDTH, LEAST_HEIGHT)
        self.setAcceptDrops(True)
        shortcuts: dict[QKeySequence.StandardKey | str, Callable[[], object]] = {
            "Esc": lambda: self.current.escape(),
            QKeySequence.StandardKey.Undo: lambda: self.current.undo(),
            QKeySequence.StandardKey.Redo: lambda: self.current.redo(),
            "F11": self.toggle_full_screen,
            "Ctrl+Q": self.close,
        }
        for keys, does in shortcuts.items():
            shortcut = QShortcut(self)
            shortcut.setKeys(
                [QKeySequence(keys)] if isinstance(keys, str) else QKeySequence.keyBindings(keys)
            )
            shortcut.activated.connect(lambda does=does: self.run(does))

    @property
    def content(self) -> Content:
        return self.host.content

    @content.setter
    def content(self, content: Content) -> None:
        self.host.content = content

    def read_content(self) -> Content:
        return self.host.read_content()

    @property
    def current(self) -> "Screen":
        return self.screens[-1]

    def apply_theme(self) -> None:
        scale = {"small": 0.9, "large": 1.15, "largest": 1.3}.get(self.store.setting("text-size"), 1.0)
        marks = self.store.setting("source-marks") != "off"
        self.theme = Theme(self.store.setting("theme") != "light", scale, marks)
        QApplication.setPalette(self.theme.palette())

    def fit(self, room: QSize) -> None:
        """Chooses the size to open at: the usual one if that and its frame fit the room, else maximised."""
        self.resize(USUAL_SIZE.boundedTo(room - FRAME))
        state = Qt.WindowState.WindowNoState if self.size() == USUAL_SIZE else Qt.WindowState.WindowMaximized
        if self.store.setting("full-screen"):
            state |= Qt.WindowState.WindowFullScreen
        self.setWindowState(state)

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        self.store.set_setting("full-screen", "on" if self.isFullScreen() else "")

    def push(self, screen: "Screen") -> None:
        if self.screens:
            self.current.hide()
        self.screens.append(screen)
        self._show_current()

    def go(self, place: Place) -> None:
        self.push(self._router(self, place))

    def push_over_home(self, screen: "Screen") -> None:
        self._close_above(1)
        self.push(screen)

    def back(self, to: int | None = None) -> None:
        """Closes the top screen, or all above the first `to`."""
        self._close_above(max(len(self.screens) - 1 if to is None else to, 1))
        self._show_current()

    def dismiss(self) -> None:
        """Closes a screen that only asked a question. The one that asked is not entered again."""
        self._close_above(len(self.screens) - 1)
        self._reveal()

    def _close_above(self, keep: int) -> None:
        while len(self.screens) > keep:
            screen = self.screens.pop()
            screen.leave()
            screen.hide()
            screen.deleteLater()

    def run(self, gesture: Gesture) -> None:
        """Runs a tap, shows any bad input and redraws, so that no screen has to."""
        self._told, self._in_gesture = False, True
        try:
            if isinstance(gesture, Tap):
                self.current.carry_out(gesture)
            else:
                gesture()
        except BadInput as error:
            self.tell(str(error), problem=True)
        finally:
            self._in_gesture = False
            if not self._told:
                self._notice.node = NOTHING
            self.refresh()

    def tell(self, message: str, problem: bool = False, undo: Callable[[], object] | None = None) -> None:
        """A line along the bottom, until the next tap."""
        self._told = True
        screen_readers.announce(self, message)
        self._notice.node = Row(
            Grow(
                Text(
                    message,
                    "strong",
                    "danger" if problem else "ink",
                    6,
                    icon="warning" if problem else "info",
                )
            ),
            undo and Button("Undo", icon="undo", on_tap=undo, solid=True, name="Undo that"),
            Button(icon="close", name="Close the message", on_tap=lambda: None, flat=True),
        )
        self._arrange()

    def refresh(self) -> None:
        self._arrange()
        if self.screens:
            self.current.refresh()
            reveal_typing(self)

    def ask_to_open(self, title: str, kinds: str) -> Path | None:
        """Asks for a file to open. `kinds` is a Qt name filter, such as "Armies (*.txt)"."""
        return self._choose(title, kinds)

    def ask_to_save(self, title: str, name: str, kinds: str) -> Path | None:
        """Asks where to save. `name` is the one to suggest: any words, then a suffix."""
        words, _, suffix = name.rpartition(".")
        return self._choose(title, kinds, f"{file_stem(words) or 'Untitled'}.{suffix}")

    def _choose(self, title: str, kinds: str, save_as: str = "") -> Path | None:
        folder = Path(self.store.setting("folder") or Path.home())
        if chosen := self._ask_for_file(title, kinds, folder, save_as):
            # A full disk must not stop a backup to another one, nor a folder's name that is not Unicode.
            with suppress(StoreError, UnicodeError):
                self.store.set_setting("folder", str(chosen.parent))
        return chosen

    def _ask_for_file(self, title: str, kinds: str, folder: Path, save_as: str) -> Path | None:
        if sys.platform in ("darwin", "win32"):
            return late.system_dialog(self, title, kinds, folder, save_as)
        answers, waiting = list[Path | None](), QEventLoop()

        def answered(file: Path | None) -> None:
            answers.append(file)
            waiting.quit()

        # The tap that asked waits here, as it would for a dialog, so it cannot be left to redraw.
        self._in_gesture = False
        self._notice.node = NOTHING
        self.go(ChooseFile(title, kinds, folder, save_as, answered))
        waiting.exec()
        return answers[0] if answers else None

    def _show_current(self) -> None:
        self.current.enter()
        self._reveal()

    def _reveal(self) -> None:
        # A gesture ends with a refresh of its own.
        self._arrange() if self._in_gesture else self.refresh()
        self.current.setAccessibleName(self.current.title())
        self.current.show()
        self.current.setFocus()

    def _arrange(self) -> None:
        tall = self._notice.wanted_height(self.width())
        top = height_above_keyboard(self) - tall
        put(self._notice, QRect(0, top, self.width(), tall))
        if self.screens:
            self.current.setGeometry(0, 0, self.width(), top)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Widgets are reused in any order, so the order for Tab is worked out when it is pressed."""
        if self._tabbing():
            views = (view for view in self.findChildren(View) if view.isVisible())
            for first, second in pairwise(control for view in views for control in view.tab_stops()):
                QWidget.setTabOrder(first, second)
        return super().focusNextPrevChild(forward)

    def _tabbing(self) -> bool:
        """Whether Tab is moving the focus. Qt also passes it on from a widget that is being hidden."""
        focused = self.focusWidget()
        return focused is None or focused.isVisible()

    def showEvent(self, event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self._fingers)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.on_drop and any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            if url.isLocalFile() and (opener := self.on_drop):
                self.run(lambda: opener(Path(url.toLocalFile())))  # noqa: B023

    def closeEvent(self, event: QCloseEvent) -> None:
        for screen in reversed(self.screens):
            screen.leave()


class Screen(QWidget):
    """A title bar over one or two scrolling panes. Subclasses keep their state and describe what to show.

    `body`, `side` and the rest are called again after every tap and resize.
    """

    side_share = 0.4
    widest = 1100
    """Of a lone pane; beyond it the page is centred."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.shell = shell
        self.bar = View(shell, self, "panel", GAP)
        self.page = Page(shell, self)
        self.side_page = Page(shell, self, "panel")
        self.foot = View(shell, self, "panel", GAP)

    @property
    def wide(self) -> bool:
        return self.width() >= WIDE

    def title(self) -> str:
        return ""

    def tools(self) -> list[Node]:
        """At the right of the title bar: icons with a word `under` each, then the one solid button."""
        return []

    def body(self) -> Node:
        raise NotImplementedError

    def side(self) -> Node | None:
        """A second pane: at the right when the window is wide, else below."""
        return None

    def footer(self) -> Node | None:
        """Stays in view along the bottom."""
        return None

    def enter(self) -> None:
        """Called whenever the screen comes to the top: the moment to read the store."""

    def leave(self) -> None:
        """Called when the screen closes for good."""

    def carry_out(self, tap: Tap) -> None:
        """Carries out a tap that is a value. Only a screen that offers such taps needs it."""
        raise NotImplementedError

    def escape(self) -> None:
        self.shell.back()

    def undo(self) -> None:
        """The keyboard's undo."""

    def redo(self) -> None:
        """The keyboard's redo."""

    def header(self) -> Node:
        back = Button(icon="back", name="Back", on_tap=self.escape, flat=True)
        title, tools = Grow(Text(self.title(), "title", lines=1)), self.tools()
        if self.width() < NARROW and len(tools) > 2:
            return Column(Row(back, title), Row(Grow(), tools))
        return Row(back, title, tools)

    def refresh(self) -> None:
        width, side = self.width(), self.side()
        self.bar.node, self.foot.node = self.header(), self.footer() or NOTHING
        self.page.view.node, self.side_page.view.node = self.body(), side or NOTHING
        top, bottom = self.bar.wanted_height(width), self.height() - self.foot.wanted_height(width)
        main, second = self.between(top, bottom), QRect()
        if side and self.wide:
            main.setWidth(round(width * (1 - self.side_share)))
            second = QRect(main.width() + 1, main.y(), width - main.width() - 1, main.height())
        elif side:
            tall = min(self.side_page.wanted_height(width), round(main.height() * (self.side_share + 0.05)))
            second = QRect(0, main.bottom() + 1 - tall, width, tall)
            main.setHeight(main.height() - tall - 1)
        self.page.view.widest = None if side else self.shell.theme.scaled(self.widest)
        put(self.bar, QRect(0, 0, width, top))
        put(self.foot, QRect(0, bottom, width, self.height() - bottom))
        put(self.page, main)
        put(self.side_page, second)

    def between(self, top: int, bottom: int) -> QRect:
        """What the title bar and the footer leave, less a line along each."""
        above, below = (1 if top else 0), (1 if bottom < self.height() else 0)
        return QRect(0, top + above, self.width(), bottom - top - above - below)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Shows only as the lines between the panes."""
        painter = QPainter(self)
        painter.fillRect(event.rect(), self.shell.theme["line"])
        painter.end()


Router = Callable[[Shell, Place], Screen]


def recently_deleted_button(shell: Shell) -> Button:
    return Button("Recently deleted", icon="undo", flat=True, on_tap=partial(shell.go, RecentlyDeleted()))


def put(pane: View | Page, rect: QRect) -> None:
    if pane.isHidden() != rect.isEmpty():
        pane.setVisible(not rect.isEmpty())
    if not rect.isEmpty():
        if pane.geometry() != rect:
            pane.setGeometry(rect)
        pane.lay_out()
