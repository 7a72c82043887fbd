"""Line icons, drawn on a 24 by 24 grid."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer


def _ring(x: float, y: float, r: float) -> str:
    return f"M{x - r} {y}a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0"


ICONS = {
    "back": "M15 5l-7 7 7 7",
    "next": "M9 5l7 7-7 7",
    "up": "M5 15l7-7 7 7",
    "down": "M5 9l7 7 7-7",
    "home": "M3 12l9-8 9 8M6 10v10h4v-6h4v6h4V10",
    "undo": "M8 4L3 9l5 5M3 9h11a5.5 5.5 0 0 1 0 11h-4",
    "redo": "M16 4l5 5-5 5M21 9H10a5.5 5.5 0 0 0 0 11h4",
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "close": "M6 6l12 12M18 6L6 18",
    "tick": "M4 13l5 5L20 7",
    "menu": "M4 6h16M4 12h16M4 18h16",
    "log": "M6 3h13v18H6zM3 7h5M3 12h5M3 17h5M11 8h5M11 12h5",
    "print": "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
    "save": "M12 3v12M7 10l5 5 5-5M4 17v4h16v-4",
    "open": "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
    "send": "M21 3L3 10l7 4 4 7zM21 3L10 14",
    "copy": "M9 9h11v12H9zM5 15H4V3h11v2",
    "paste": "M8 5H5v16h14V5h-3M8 3h8v4H8zM9 12h6M9 16h4",
    "bin": "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14M10 11v6M14 11v6",
    "pencil": "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
    "search": _ring(10, 10, 6.5) + "M15 15l6 6",
    "dice": "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z"
    + _ring(8.5, 8.5, 0.5) + _ring(12, 12, 0.5) + _ring(15.5, 15.5, 0.5),
    "flag": "M5 22V3M5 4h15l-4 4.5 4 4.5H5",
    "fire": "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-3 1.5-4.5 3-6 .3 2 1 3 2 3 1-3 0-6 2-10z",
    "shield": "M12 2.5l8 3v6c0 5-3.5 8.5-8 10-4.5-1.5-8-5-8-10v-6z",
    "target": _ring(12, 12, 7) + "M12 2v6M12 16v6M2 12h6M16 12h6",
    "swords": "M4 4l13 13M20 4L7 17M14 19l5-5M10 19l-5-5M17 17l3 3M7 17l-3 3",
    "skull": "M8 21v-4c-3-1-4-3-4-6a8 8 0 0 1 16 0c0 3-1 5-4 6v4zM12 18v3"
    + _ring(9, 11.5, 1) + _ring(15, 11.5, 1),
    "missile": "M12 2c3 3 3.5 6 3.5 9v7h-7v-7c0-3 .5-6 3.5-9zM8.5 13L5 17v3l3.5-2M15.5 13l3.5 4v3l-3.5-2",
    "book": "M12 6c-2-2-6-2-9-2v14c3 0 7 0 9 2 2-2 6-2 9-2V4c-3 0-7 0-9 2zM12 6v14",
    "sliders": "M4 7h8M18 7h2M4 17h2M12 17h8" + _ring(15, 7, 2.5) + _ring(9, 17, 2.5),
    "warning": "M12 3L2 21h20zM12 10v5M12 18v.1",
    "info": _ring(12, 12, 9) + "M12 11v6M12 7.5v.1",
    "eye": "M2 12c5-9 15-9 20 0-5 9-15 9-20 0z" + _ring(12, 12, 2.5),
    "star": "M12 3l2.7 6 6.3.6-4.8 4.3 1.4 6.4L12 17l-5.6 3.3 1.4-6.4L3 9.6 9.3 9z",
    "cup": "M7 3h10v7a5 5 0 0 1-10 0zM7 5H3c0 4 1 6 4 6M17 5h4c0 4-1 6-4 6M12 15v6M8 21h8",
    "army": "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
    "arrow": "M12 21V4M5 11l7-7 7 7",
    "expand": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
    "first-fire": _ring(12, 12, 8) + _ring(12, 12, 2),
    "advance": "M5 16l7-8 7 8",
    "charge": "M5 12l7-8 7 8M5 20l7-8 7 8",
    "fall-back": "M5 4l7 8 7-8M5 12l7 8 7-8",
    "flip": "M4 8h15l-4-4M20 16H5l4 4",
    "wrench": "M14 3a6 6 0 0 0-4 8l-7 7 3 3 7-7a6 6 0 0 0 8-6l-4 3-3-3 3-4z",
    "heart": "M12 21C5 15 3 12 3 8.5A4.6 4.6 0 0 1 12 7a4.6 4.6 0 0 1 9 1.5C21 12 19 15 12 21z",
    "trooper": _ring(12, 6, 3.5) + "M5 21v-3a5 5 0 0 1 5-5h4a5 5 0 0 1 5 5v3z",
    "ork": "M6 11a6 7 0 0 1 12 0l4-3-2 6-2 1v3l-3 3H9l-3-3v-3l-2-1-2-6zM9 18v-3M15 18v-3M9 18h6"
    + "M9 10l1.5 1M15 10l-1.5 1",
    "kart": "M4 16H2v-5h9V6h5l3 5 3 1v4h-2M10 16h4" + _ring(7, 17, 3) + _ring(17, 17, 3),
    "boot": "M6 3h7v9l7 4v4H6zM6 16h5",
    "arc-forward": "M12 19L3 9a13 13 0 0 1 18 0z",
    "arc-left": "M15 3v18a9 9 0 0 1 0-18zM15 12h3",
    "arc-right": "M9 3v18a9 9 0 0 0 0-18zM9 12H6",
    "arc-all": _ring(12, 12, 9) + _ring(12, 12, 0.8),
    "face-down": "M5 5h14v14H5zM5 12l7-7M5 19L19 5M12 19l7-7",
}  # fmt: skip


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
