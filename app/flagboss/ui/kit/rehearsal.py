"""Paints pages off the screen between taps, so that the first look at one is as quick as the next."""

from collections.abc import Callable, Iterator
from time import perf_counter

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QPainter, QPixmap

from flagboss.ui.kit.layout import Node, Placed
from flagboss.ui.kit.stamps import SMOOTH
from flagboss.ui.kit.view import View

WAIT_MS = 150
"""Long enough for the screen to show, or for a window to stop being dragged to a new size."""
SLICE_SECONDS = 0.002

Pages = Iterator[tuple[Node, int]]
"""Each with the width that it will be shown at."""


class Rehearsal(QObject):
    """It works in slices, between which a tap is served, and has no timer once it is done."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.view = view
        self._key: object = None
        self._work: Iterator[None] = iter(())
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work_a_little)

    def prepare(self, key: object, pages: Callable[[], Pages]) -> None:
        """Starts again if `key`, which is all that decides how the pages look, has changed."""
        if (key := (key, self.view.host.theme)) != self._key:
            self._key, self._work = key, self._paint(pages())
            self._timer.start(WAIT_MS)

    def _work_a_little(self) -> None:
        until = perf_counter() + SLICE_SECONDS
        for _ in self._work:
            if perf_counter() > until:
                self._timer.start(0)
                return

    def _paint(self, pages: Pages) -> Iterator[None]:
        theme, ratio, scrap = self.view.host.theme, self.view.devicePixelRatioF(), QPixmap(1, 1)
        scrap.setDevicePixelRatio(ratio)
        for page, width in pages:
            yield
            placed: Placed = []
            page.place(theme, (0, 0, width, page.height(theme, width)), placed)
            self.view.reserve_taps(sum(bool(leaf.on_tap) for leaf, _ in placed))
            for leaf, box in placed:
                yield
                with QPainter(scrap) as painter:
                    painter.setRenderHints(SMOOTH)
                    leaf.show(painter, box, theme, ratio)
