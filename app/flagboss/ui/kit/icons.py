"""Paints the line icons."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from flagboss.views.nodes.icons import ICONS


def draw_icon(painter: QPainter, name: str, rect: QRect, colour: QColor, filled: bool = False) -> None:
    device = painter.device()
    size = round(rect.width() * device.devicePixelRatioF())
    painter.drawImage(rect, _image(name, size, colour.name(), filled))


@lru_cache(512)
def _image(name: str, size: int, colour: str, filled: bool) -> QImage:
    style = f'fill="{colour if filled else "none"}" stroke="{colour}" stroke-width="2"'
    joins = 'stroke-linecap="round" stroke-linejoin="round"'
    svg = f'<svg viewBox="0 0 24 24"><path d="{ICONS[name]}" {style} {joins}/></svg>'
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    painter = QPainter(image)
    QSvgRenderer(QByteArray(svg.encode())).render(painter)
    painter.end()
    return image
