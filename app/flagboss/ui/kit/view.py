"""Shows a tree of nodes. Controls are real widgets, reused from one showing to the next."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from PySide6.QtCore import QPointF, QRect, Qt, QTimer
from PySide6.QtGui import (
    QFocusEvent,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QFrame,
    QScrollArea,
    QScroller,
    QScrollerProperties,
    QWidget,
)

from flagboss.ui.kit.controls import Field
from flagboss.ui.kit.editors import AreaEditor, Editor, LineEditor
from flagboss.ui.kit.layout import Box, Column, Leaf, Node, Placed, plate
from flagboss.ui.kit.stamps import SMOOTH
from flagboss.ui.kit.theme import PAD, Theme

DRAG = 16
"""A finger that moves further than this many pixels is dragging, not tapping."""


class Host(Protocol):
    theme: Theme

    def run(self, gesture: Callable[[], object]) -> None:
        """Carries out a tap, reports what went wrong, and redraws."""


class Tap(QAbstractButton):
    """Takes the touches and keys. Its view paints it: one painter for all is far quicker than one each."""

    def __init__(self, view: "View", leaf: Leaf) -> None:
        super().__init__(view)
        self.view, self.leaf = view, leaf
        self.box: Box | None = None
        self._pressed_at = QPointF()
        self._said = ("", "", True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setUpdatesEnabled(False)
        self.clicked.connect(self._tapped)
        self.pressed.connect(self._touched)
        self.released.connect(self.redraw)

    def become(self, leaf: Leaf, box: Box) -> None:
        old, self.leaf = self.leaf, leaf
        if self.box is None or (old is not leaf and old != leaf):
            said = (
                leaf.spoken(),
                getattr(leaf, "sub", "") + " (on)" * getattr(leaf, "on", False),
                leaf.enabled,
            )
            if said != self._said:
                self._said = said
                self.setAccessibleName(said[0])
                self.setAccessibleDescription(said[1])
                self.setEnabled(said[2])
            self.redraw()
        if box != self.box:
            self.redraw()
            self.setGeometry(*box)
            if self.box is None:
                self.show()
            self.box = box
            self.redraw()

    def retire(self) -> None:
        if self.box is not None:
            self.redraw()
            self.box = None
            self.hide()

    def redraw(self) -> None:
        if self.box:
            self.view.update(*self.box)

    def _touched(self) -> None:
        # A tap leaves the focus in a text box, so nothing else would end the word that is being typed.
        QGuiApplication.inputMethod().commit()
        self.view.touched = self
        self.redraw()

    def _tapped(self) -> None:
        if self.leaf.on_tap:
            self.view.host.run(self.leaf.on_tap)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt requires one."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.globalPosition()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        # The scroller takes a drag only where there is something to scroll.
        if (event.globalPosition() - self._pressed_at).manhattanLength() > DRAG:
            self.setDown(False)
            self.redraw()
        super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Hiding a focused widget passes the focus on; only the keyboard should show a ring.
        if event.reason() == Qt.FocusReason.ActiveWindowFocusReason:
            self.clearFocus()
        else:
            super().focusInEvent(event)
            self.redraw()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.redraw()


class View(QWidget):
    """As tall as its content, unless its owner sizes it."""

    def __init__(self, host: Host, parent: QWidget, fill: str = "ground", pad: int = PAD) -> None:
        super().__init__(parent)
        self.host, self.fill, self.pad = host, fill, pad
        self.node: Node = Column()
        self.widest: int | None = None
        """Past this width the content is centred, and the margins still take a drag."""
        self.taps: list[Tap] = []
        self.first_painted: Callable[[], None] | None = None
        self.touched: Tap | None = None
        self.painted: Placed = []
        self._boxes: dict[str, tuple[Editor, Field]] = {}
        self._laid_out: tuple[Node, int, Theme] | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        # Growing taller repaints only the new part.
        self.setAttribute(Qt.WidgetAttribute.WA_StaticContents)

    def wanted_height(self, width: int) -> int:
        height = self.node.height(self.host.theme, self._inside(width))
        return height + 2 * self.pad if height else 0

    def _inside(self, width: int) -> int:
        return min(width, self.widest or width) - 2 * self.pad

    def lay_out(self) -> None:
        theme, width = self.host.theme, self._inside(self.width())
        if self._laid_out == (self.node, self.width(), theme):
            return
        if not self._laid_out or self._laid_out[2] is not theme:
            self.update()
        self._laid_out = (self.node, self.width(), theme)
        placed: Placed = []
        self.node.place(
            theme, ((self.width() - width) // 2, self.pad, width, self.node.height(theme, width)), placed
        )
        self._place_taps([each for each in placed if each[0].on_tap])
        self._place_painted([each for each in placed if not each[0].on_tap and type(each[0]) is not Field])
        fields = [(leaf, box) for leaf, box in placed if type(leaf) is Field]
        if fields or self._boxes:
            self._place_fields(fields)

    def reserve_taps(self, count: int) -> None:
        """Making and polishing widgets is most of the cost of the first page that needs many."""
        while len(self.taps) < count:
            self.taps.append(tap := Tap(self, Leaf()))
            tap.hide()
            tap.ensurePolished()

    def _place_taps(self, placed: Placed) -> None:
        """A widget stays where it is if it can, so that one new button does not move and repaint the rest."""
        standing = {tap.box: tap for tap in self.taps}
        staying = [standing.pop(box, None) for _, box in placed]
        kept = set(map(id, staying))
        spare = [tap for tap in reversed(self.taps) if id(tap) not in kept]
        self.taps = []
        for found, (leaf, box) in zip(staying, placed, strict=True):
            tap = found or (spare.pop() if spare else Tap(self, leaf))
            tap.become(leaf, box)
            self.taps.append(tap)
        for tap in spare:
            tap.retire()
        self.taps += reversed(spare)

    def _place_painted(self, placed: Placed) -> None:
        before, after = _by_box(self.painted), _by_box(placed)
        changed = [box for box in before.keys() | after.keys() if before.get(box) != after.get(box)]
        for x, y, width, height in changed:
            self.update(x - 2, y - 2, width + 4, height + 4)
        self.painted = placed
        if changed:
            self.setAccessibleDescription("\n".join(filter(None, (leaf.spoken() for leaf, _ in placed))))

    def _place_fields(self, fields: list[tuple[Field, Box]]) -> None:
        for name in self._boxes.keys() - {field.name for field, _ in fields}:
            gone, _ = self._boxes.pop(name)
            gone.hide()
            gone.deleteLater()
        for field, box in fields:
            editor, before = self._boxes.get(field.name) or (self._new_editor(field), None)
            self._boxes[field.name] = editor, field
            typed = editor.shown_text()
            # What is being typed stays as typed, even if the screen tidies its own copy.
            tidied = editor.hasFocus() and before and field.text.split() == typed.split()
            if (
                typed != field.text
                and not tidied
                and not (before and before.text == field.text and editor.hasFocus())
            ):
                editor.replace_text(field.text)
            if editor.styleSheet() != (style := self.host.theme.style_sheet()):
                editor.setStyleSheet(style)
            editor.setFont(self.host.theme.font("body"))
            editor.setPlaceholderText(field.placeholder)
            editor.setGeometry(*box)
            editor.show()

    def _new_editor(self, field: Field) -> Editor:
        def typed() -> None:
            self.host.run(partial(self._boxes[field.name][1].on_change, editor.shown_text()))

        editor = (
            AreaEditor(self, tabChangesFocus=True)
            if field.rows > 1
            else LineEditor(self, maxLength=field.most)
        )
        editor.edited.connect(typed)
        editor.setAccessibleName(field.name)
        return editor

    @property
    def controls(self) -> list[QWidget]:
        """In reading order."""
        found: list[QWidget] = [tap for tap in self.taps if tap.box]
        found += [editor for editor, _ in self._boxes.values()]
        return sorted(found, key=lambda each: (each.y(), each.x())) if self._boxes else found

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, region, painter = self.host.theme, event.region(), QPainter(self)
        painter.fillRect(event.rect(), theme[self.fill])
        painter.setRenderHints(SMOOTH)
        ratio, top, bottom = self.devicePixelRatioF(), event.rect().top(), event.rect().bottom()
        for leaf, box in (*self.painted, *((tap.leaf, tap.box) for tap in self.taps if tap.box)):
            if box[1] <= bottom and box[1] + box[3] >= top and region.intersects(QRect(*box)):
                leaf.show(painter, box, theme, ratio)
        if isinstance(focused := self.focusWidget(), Tap) and focused.hasFocus():
            plate(painter, focused.geometry(), theme, "", "ink", 2)
        if self.touched and self.touched.isDown():
            painter.setOpacity(0.2)
            plate(painter, self.touched.geometry(), theme, "ink")
        painter.end()
        if self.first_painted:
            QTimer.singleShot(1, self, self.first_painted)
            self.first_painted = None


def _by_box(placed: Placed) -> dict[Box, list[Leaf]]:
    found: dict[Box, list[Leaf]] = {}
    for leaf, box in placed:
        found.setdefault(box, []).append(leaf)
    return found


class Page(QScrollArea):
    """A view that scrolls up and down under a finger."""

    def __init__(self, host: Host, parent: QWidget, fill: str = "ground", pad: int = PAD) -> None:
        super().__init__(parent)
        self.view = View(host, self, fill, pad)
        self.setWidget(self.view)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._thumb = _Thumb(self)
        self.verticalScrollBar().valueChanged.connect(self._thumb.follow)
        self.verticalScrollBar().rangeChanged.connect(self._thumb.follow)
        self.view.first_painted = self._follow_fingers

    def _follow_fingers(self) -> None:
        """Only once the page shows, since the first scroller takes 20 ms to set up."""
        # The touch gesture would click the button under a flick; this one does not.
        QScroller.grabGesture(self.viewport(), QScroller.ScrollerGestureType.LeftMouseButtonGesture)
        scroller, metric = QScroller.scroller(self.viewport()), QScrollerProperties.ScrollMetric
        properties = scroller.scrollerProperties()
        for axis in (metric.HorizontalOvershootPolicy, metric.VerticalOvershootPolicy):
            properties.setScrollMetric(axis, QScrollerProperties.OvershootPolicy.OvershootAlwaysOff)
        properties.setScrollMetric(metric.DragStartDistance, 0.003)
        # A delayed press is lost where the window overhangs the screen, as it does offscreen.
        properties.setScrollMetric(metric.MousePressEventDelay, 0.0)
        scroller.setScrollerProperties(properties)

    def wanted_height(self, width: int) -> int:
        return self.view.wanted_height(width)

    def lay_out(self) -> None:
        self.view.resize(self.width(), max(self.wanted_height(self.width()), self.height()))
        self.view.lay_out()

    def to_top(self) -> None:
        self.verticalScrollBar().setValue(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.lay_out()


class _Thumb(QWidget):
    """Shows that there is more to scroll to, without taking width from the page."""

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.page = page
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def follow(self) -> None:
        bar, tall = self.page.verticalScrollBar(), self.page.height()
        length = max(tall * tall // (tall + bar.maximum() or 1), 32)
        self.setGeometry(
            self.page.width() - 6, (tall - length) * bar.value() // (bar.maximum() or 1), 4, length
        )
        self.setVisible(bar.maximum() > 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setOpacity(0.6)
        plate(painter, self.rect(), self.page.view.host.theme, "quiet")
        painter.end()
