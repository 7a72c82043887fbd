"""Shows a tree of nodes, and repaints only what has changed from one showing to the next."""

from typing import NamedTuple, Protocol

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from flagboss.ui.kit import screen_readers
from flagboss.ui.kit.editors import Editor
from flagboss.ui.kit.painting import plate
from flagboss.ui.kit.pixmap_cache import SMOOTH
from flagboss.ui.kit.renderer import Placed, height_of, place, show
from flagboss.ui.kit.stand_ins import StandInButton, StandIns
from flagboss.ui.kit.text_boxes import TextBoxes
from flagboss.ui.kit.theme import Theme
from flagboss.views.nodes import PAD, Box, Column, Field, Gesture, Leaf, Node


class Owner(Protocol):
    """What a view needs of the window that it is in."""

    theme: Theme

    def run(self, gesture: Gesture) -> None:
        """Carries out a tap, reports what went wrong, and redraws."""


class TapTarget(NamedTuple):
    """A leaf that has a tap, and where it is on show."""

    view: "View"
    leaf: Leaf
    box: Box

    def tap(self) -> None:
        if self.leaf.on_tap and self.leaf.enabled:
            self.view.tapped.emit(self.leaf.on_tap)

    def rect_in(self, ancestor: QWidget) -> QRect:
        return QRect(*self.box).translated(self.view.mapTo(ancestor, QPoint()))


class View(QWidget):
    """Lays out and paints `node`. Set that, then call `lay_out`, which repaints only what has changed."""

    tapped = Signal(object)
    """Through a signal, an unexpected error reaches the app's own report and not the event loop."""

    def __init__(self, owner: Owner, parent: QWidget, fill: str = "ground", pad: int = PAD) -> None:
        super().__init__(parent)
        self.owner, self.fill, self.pad = owner, fill, pad
        self.node: Node = Column()
        self.widest: int | None = None
        """Past this width the content is centred, and the margins still take a drag."""
        self.live = False
        """Whether a screen reader speaks its new words as they appear."""
        self.pressed: set[Box] = set()
        self._placed: Placed = []
        self._at: dict[Box, list[Leaf]] = {}
        self._text_boxes = TextBoxes(self, owner.run, owner.theme)
        self._stand_ins: StandIns | None = None
        self._laid_out: tuple[Node, int, Theme] | None = None
        self.tapped.connect(owner.run)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        # Growing taller repaints only the new part.
        self.setAttribute(Qt.WidgetAttribute.WA_StaticContents)

    def wanted_height(self, width: int) -> int:
        height = height_of(self.node, self.owner.theme, self.inner_width(width))
        return height + 2 * self.pad if height else 0

    def inner_width(self, width: int) -> int:
        return min(width, self.widest or width) - 2 * self.pad

    def lay_out(self) -> None:
        theme, whole = self.owner.theme, self.width()
        if self._laid_out == (self.node, whole, theme):
            return
        if not self._laid_out or self._laid_out[2] is not theme:
            self.update()
        self._laid_out, width = (self.node, whole, theme), self.inner_width(whole)
        box = ((whole - width) // 2, self.pad, width, height_of(self.node, theme, width))
        self._placed = []
        place(self.node, theme, box, self._placed)
        self._repaint_changes()
        self._text_boxes.show(self.fields, theme)
        if not self._stand_ins and screen_readers.listening():
            self._stand_ins = StandIns(self, self.owner.run)
        if self._stand_ins:
            new = self._place_stand_ins(self._stand_ins)
            screen_readers.announce(self, "\n".join(new) if self.live else "")

    @property
    def tappable(self) -> Placed:
        return [each for each in self._placed if each[0].on_tap]

    @property
    def fields(self) -> list[tuple[Field, Box]]:
        return [(leaf, box) for leaf, box in self._placed if type(leaf) is Field]

    @property
    def painted(self) -> Placed:
        """Its leaves that have no tap and are not text boxes."""
        return [each for each in self._placed if not each[0].on_tap and type(each[0]) is not Field]

    @property
    def targets(self) -> list[TapTarget]:
        return [TapTarget(self, leaf, box) for leaf, box in self.tappable]

    def target_at(self, point: QPoint) -> TapTarget | None:
        """The enabled control at a point of the window."""
        inside = self.mapFrom(self.window(), point)
        for leaf, box in reversed(_between(self._placed, inside.y(), inside.y())):
            if leaf.on_tap and leaf.enabled and QRect(*box).contains(inside):
                return TapTarget(self, leaf, box)
        return None

    def make_editors(self, point: QPoint | None = None) -> None:
        """Gives a real text box to the field at a point of the window, or else to every one."""
        self._text_boxes.make_editors(None if point is None else self.mapFrom(self.window(), point))

    def shows(self, target: TapTarget) -> bool:
        """Whether that very leaf is still in its place."""
        return any(leaf is target.leaf for leaf in self._at.get(target.box, ()))

    def show_pressed(self, box: Box, pressed: bool) -> None:
        if pressed != (box in self.pressed):
            self.pressed ^= {box}
            self.update(*box)

    def stand_ins(self) -> StandIns:
        """They slow every tap, so there are none until Tab or a screen reader needs them."""
        if not self._stand_ins:
            self._stand_ins = StandIns(self, self.owner.run)
            self._place_stand_ins(self._stand_ins)
        return self._stand_ins

    def _place_stand_ins(self, stand_ins: StandIns) -> list[str]:
        """Returns the words that are new."""
        self._text_boxes.make_editors()
        stand_ins.show_buttons(self.tappable)
        new = stand_ins.show_labels(self.painted)
        stand_ins.put_in_order(self._placed, self._text_boxes.editors)
        return new

    def tab_stops(self) -> list[QWidget]:
        """Its buttons and text boxes, in reading order."""
        buttons, editors = self.stand_ins().buttons, self._text_boxes.editors.values()
        found: list[QWidget] = [*buttons, *editors]
        return sorted(found, key=lambda each: (each.y(), each.x())) if editors else found

    def _repaint_changes(self) -> None:
        before, after = self._at, _by_box(self._placed)
        changed = [(box, leaves) for box, leaves in after.items() if before.pop(box, None) != leaves]
        changed += before.items()
        self._at = after
        if len(changed) > len(after):
            self.update()
            return
        for (x, y, width, height), leaves in changed:
            # What has no tap may spill over its edge.
            spill = 0 if leaves[0].on_tap else 2
            self.update(x - spill, y - spill, width + 2 * spill, height + 2 * spill)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, region, area, painter = self.owner.theme, event.region(), event.rect(), QPainter(self)
        painter.fillRect(area, theme[self.fill])
        painter.setRenderHints(SMOOTH)
        ratio, whole = self.devicePixelRatioF(), region.rectCount() == 1 and area.width() == self.width()
        in_area = _between(self._placed, area.top(), area.bottom())
        # Buttons lie over everything else.
        for leaf, box in sorted(in_area, key=lambda each: bool(each[0].on_tap)):
            if whole or region.intersects(QRect(*box)):
                show(leaf, painter, box, theme, ratio)
        self._text_boxes.paint(painter, area)
        self._paint_focus_and_presses(painter, theme)
        painter.end()

    def _paint_focus_and_presses(self, painter: QPainter, theme: Theme) -> None:
        pressed, focused = self.pressed & self._at.keys(), self.focusWidget()
        if focused and focused.hasFocus():
            ring = "accent" if isinstance(focused, Editor) else "ink"
            plate(painter, focused.geometry(), theme, "", ring, 2)
            if isinstance(focused, StandInButton) and focused.isDown():
                pressed.add(focused.box)
        painter.setOpacity(0.2)
        for box in pressed:
            plate(painter, QRect(*box), theme, "ink")


screen_readers.when_asked_about(View, View.stand_ins)


def _between(placed: Placed, top: int, bottom: int) -> Placed:
    return [(leaf, box) for leaf, box in placed if box[1] <= bottom and box[1] + box[3] >= top]


def _by_box(placed: Placed) -> dict[Box, list[Leaf]]:
    found: dict[Box, list[Leaf]] = {}
    for leaf, box in placed:
        found.setdefault(box, []).append(leaf)
    return found
