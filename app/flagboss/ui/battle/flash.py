"""A short flash round the main pane, for a hit, a fire or a kill."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QWidget

WIDTH = 7
STEP_MS, STRENGTHS = 70, (1.0, 0.7, 0.4, 0.15)


class Flash(QWidget):
    """It starts after the tap's own repaint, covers only the pane's margin, and lets every touch through."""

    def __init__(self, pane: QWidget) -> None:
        super().__init__(pane.parentWidget())
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.colour, self._pane = QColor(), pane
        self._strengths = iter(STRENGTHS)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._fade)
        self.hide()

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def start(self, colour: QColor) -> None:
        self.colour, self._strengths = QColor(colour), iter(STRENGTHS)
        # A delay of 0 would come before the repaint.
        self._timer.start(20)

    def _fade(self) -> None:
        if strength := next(self._strengths, 0):
            self.colour.setAlphaF(strength)
            self.setGeometry(self._pane.geometry())
            self.setMask(QRegion(self.rect()) - QRegion(self.rect().adjusted(WIDTH, WIDTH, -WIDTH, -WIDTH)))
            self.show()
            self.raise_()
            self.update()
            self._timer.start(STEP_MS)
        else:
            self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.colour)
