"""Pictures of things already painted, so that a tap need not paint them again."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QPixmap

Draw = Callable[[QPainter, QRect], None]
CLEAR = QColor(0, 0, 0, 0)
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform


class PixmapCache:
    """Keeps the pixmaps used most recently, up to `most_pixels`; twice that at 200% scaling.

    Qt's own cache will not do: it runs a timer, and forgets everything between one tap and the next.
    """

    def __init__(self, most_pixels: int) -> None:
        self._most = most_pixels
        self._pixmaps: OrderedDict[Hashable, QPixmap] = OrderedDict()
        self._pixels = 0

    def paint(self, painter: QPainter, rect: QRect, key: Hashable, draw: Draw) -> None:
        """Paints the pixmap for `key`, made by `draw` if it is new. Each different look needs its own key."""
        width, height, ratio = rect.width(), rect.height(), painter.device().devicePixelRatioF()
        if (pixmap := self.find(key := (key, width, height, ratio))) is None:
            pixmap = self.add(key, width, height, ratio, draw)
        painter.drawPixmap(rect.topLeft(), pixmap)

    def find(self, key: Hashable) -> QPixmap | None:
        if (pixmap := self._pixmaps.get(key)) is not None:
            self._pixmaps.move_to_end(key)
        return pixmap

    def add(self, key: Hashable, width: int, height: int, ratio: float, draw: Draw) -> QPixmap:
        pixmap = self._pixmaps[key] = _painted(QRect(0, 0, width, height), ratio, draw)
        self._pixels += pixmap.width() * pixmap.height()
        while self._pixels > self._most * ratio and len(self._pixmaps) > 1:
            _, oldest = self._pixmaps.popitem(last=False)
            self._pixels -= oldest.width() * oldest.height()
        return pixmap

    def clear(self) -> None:
        self._pixmaps.clear()
        self._pixels = 0


def _painted(rect: QRect, ratio: float, draw: Draw) -> QPixmap:
    pixmap = QPixmap(*(round(side * ratio) for side in (rect.width(), rect.height())))
    if not pixmap.isNull():
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(CLEAR)
        painter = QPainter(pixmap)
        painter.setRenderHints(SMOOTH)
        draw(painter, rect)
        painter.end()
    return pixmap
