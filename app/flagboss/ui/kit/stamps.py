"""Pictures of things already painted, so that a tap need not paint them again."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPixmap

Draw = Callable[[QPainter, QRect], None]
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
MOST_PIXELS = 2_500_000
"""10 MB, or twice that at 200% scaling."""


class Stamps:
    """Qt's own cache will not do: it runs a timer, and forgets everything between one tap and the next."""

    def __init__(self) -> None:
        self._pictures: OrderedDict[Hashable, QPixmap] = OrderedDict()
        self._pixels = 0

    def paint(self, painter: QPainter, rect: QRect, key: Hashable, draw: Draw) -> None:
        ratio = painter.device().devicePixelRatioF()
        painter.drawPixmap(rect.topLeft(), self.picture(key, rect.width(), rect.height(), ratio, draw))

    def picture(self, key: Hashable, width: int, height: int, ratio: float, draw: Draw) -> QPixmap:
        """`key` must tell apart all that would look different."""
        key = (key, width, height, ratio)
        picture = self._pictures.get(key)
        if picture is None:
            picture = self._pictures[key] = _picture(QRect(0, 0, width, height), ratio, draw)
            self._pixels += picture.width() * picture.height()
            while self._pixels > MOST_PIXELS * ratio and len(self._pictures) > 1:
                _, oldest = self._pictures.popitem(last=False)
                self._pixels -= oldest.width() * oldest.height()
        else:
            self._pictures.move_to_end(key)
        return picture


def _picture(rect: QRect, ratio: float, draw: Draw) -> QPixmap:
    picture = QPixmap(rect.size() * ratio)
    if not picture.isNull():
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        painter = QPainter(picture)
        painter.setRenderHints(SMOOTH)
        draw(painter, rect)
        painter.end()
    return picture
