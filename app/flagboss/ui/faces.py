"""Dice, drawn as themselves."""

from dataclasses import KW_ONLY, dataclass

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from flagboss.ui.kit import TOUCH, Leaf, Theme
from flagboss.ui.kit.icons import draw_icon
from flagboss.ui.kit.text import write

PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}
BONE, BLACK, RED = QColor("#f4eedc"), QColor("#1d2023"), QColor("#b3231a")
DULL = QColor("#b4b0a4")


@dataclass
class Die(Leaf):
    """Shows pips for 1 to 6, else a `word`, else an `icon` turned clockwise by `turn` degrees."""

    stamped = True
    pips: int = 0
    _: KW_ONLY
    word: str = ""
    icon: str = ""
    turn: int = 0
    size: int = 60
    caption: str = ""
    captioned: int = 0
    """The width to take for a caption, so that a row of dice lines up."""
    tone: str = "quiet"
    dull: bool = False

    @property
    def sub(self) -> str:
        return self.caption

    def width(self, theme: Theme) -> int:
        return max(self.size, self.captioned, TOUCH if self.on_tap else 0)

    def measure(self, theme: Theme, width: int) -> int:
        lines = len(theme.wrap(self.caption, "small", width, 2))
        return self.size + (2 + lines * theme.line_height("small")) * bool(lines)

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        face = QRect(rect.x() + (rect.width() - self.size) // 2, rect.y(), self.size, self.size)
        painter.setPen(QPen(theme["line"], 1))
        painter.setBrush(DULL if self.dull else BONE)
        painter.drawRoundedRect(QRectF(face).adjusted(0.5, 0.5, -0.5, -0.5), self.size / 6, self.size / 6)
        if self.pips:
            self._pips(painter, face)
        elif self.word:
            font = QFont(theme.font("strong"))
            font.setPixelSize(round(self.size * (0.5 if len(self.word) < 3 else 0.27)))
            painter.setFont(font)
            painter.setPen(BLACK if self.word.isdigit() else RED)
            painter.drawText(face, Qt.AlignmentFlag.AlignCenter, self.word)
        else:
            painter.save()
            painter.translate(QRectF(face).center())
            painter.rotate(self.turn)
            half = self.size * 3 // 10
            draw_icon(
                painter,
                self.icon,
                QRect(-half, -half, 2 * half, 2 * half),
                BLACK if self.icon == "arrow" else RED,
            )
            painter.restore()
        lines = theme.wrap(self.caption, "small", rect.width(), 2)
        write(painter, theme, rect.adjusted(0, self.size + 2, 0, 0), lines, "small", self.tone, "centre")

    def _pips(self, painter: QPainter, face: QRect) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(BLACK)
        middle, step, radius = QRectF(face).center(), self.size * 0.25, self.size * 0.09
        for place in PIPS[self.pips]:
            painter.drawEllipse(
                middle + QPointF((place % 3 - 1) * step, (place // 3 - 1) * step), radius, radius
            )


def thrown(kind: str, face: int, size: int = 24) -> Die:
    """One of the app's dice, by the kind of request that it answered."""
    if kind in ("scatter", "direction"):
        return Die(icon="arrow" if face else "target", turn=face * 30, size=size)
    if kind == "artillery":
        return Die(word=str(face) if face else "!", size=size)
    return Die(face, size=size) if face in PIPS else Die(word=str(face), size=size)
