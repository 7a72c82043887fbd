"""Paints pages off the screen between taps, so that the first look at one is as quick as the next."""

from collections.abc import Callable, Iterator
from itertools import islice
from time import perf_counter

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QPainter, QPixmap

from flagboss.startup.tuning import collect_between_taps
from flagboss.ui.kit.pixmap_cache import SMOOTH
from flagboss.ui.kit.renderer import Placed, height_of, place, show
from flagboss.ui.kit.view import View
from flagboss.views.nodes import Node

WAIT_MS = 150
"""Long enough for the screen to show, or for a window to stop being dragged to a new size."""
SLICE_SECONDS = 0.002
MOST_PAGES = 40
"""More would push the first out of the caches."""

Pages = Iterator[tuple[Node, int]]
"""Pages, each with the width that it will be shown at."""


class WarmUp(QObject):
    """Fills the pixmap caches in short slices, so that taps are still served. Its timer stops when done."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.view = view
        self._key: object = None
        self._work: Iterator[None] = iter(())
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work_a_little)

    def prepare(self, key: object, pages: Callable[[], Pages]) -> None:
        """Starts painting the pages, unless `key` (all that decides how they look) has not changed."""
        if (key := (key, self.view.owner.theme)) != self._key:
            self._key, self._work = key, self._paint(pages())
            self._timer.start(WAIT_MS)

    def _work_a_little(self) -> None:
        until = perf_counter() + SLICE_SECONDS
        for _ in self._work:
            if perf_counter() > until:
                self._timer.start(0)
                return

    def _paint(self, pages: Pages) -> Iterator[None]:
        theme, ratio, scrap = self.view.owner.theme, self.view.devicePixelRatioF(), QPixmap(1, 1)
        scrap.setDevicePixelRatio(ratio)
        for page, width in islice(pages, MOST_PAGES):
            yield
            placed: Placed = []
            place(page, theme, (0, 0, width, height_of(page, theme, width)), placed)
            for leaf, box in placed:
                yield
                with QPainter(scrap) as painter:
                    painter.setRenderHints(SMOOTH)
                    show(leaf, painter, box, theme, ratio)
            collect_between_taps()
