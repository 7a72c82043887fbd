"""Shows a tree of nodes. Controls are real widgets, reused from one showing to the next."""

from functools import partial
from typing import Protocol

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from flagboss.ui.kit import screen_readers
from flagboss.ui.kit.editors import AreaEditor, Editor, LineEditor
from flagboss.ui.kit.painting import plate
from flagboss.ui.kit.pixmap_cache import SMOOTH
from flagboss.ui.kit.renderer import Placed, height_of, place, show
from flagboss.ui.kit.tap_target import TapTarget
from flagboss.ui.kit.theme import Theme
from flagboss.views.nodes import PAD, Box, Column, Field, Gesture, Leaf, Node, Typing

MANY_TAPS = 200
"""Qt's cost for each widget grows with their number. Past this many, only the taps near sight have one."""


class Owner(Protocol):
    """What a view needs of the window that it is in."""

    theme: Theme

    def run(self, gesture: Gesture) -> None:
        """Carries out a tap, reports what went wrong, and redraws."""


class View(QWidget):
    """Lays out and paints `node`. Set that, then call `lay_out`, which repaints only what has changed."""

    def __init__(self, owner: Owner, parent: QWidget, fill: str = "ground", pad: int = PAD) -> None:
        super().__init__(parent)
        self.owner, self.fill, self.pad = owner, fill, pad
        self.node: Node = Column()
        self.widest: int | None = None
        """Past this width the content is centred, and the margins still take a drag."""
        self.live = False
        """Whether a screen reader speaks its new words as they appear."""
        self._captions = screen_readers.Captions(self)
        self.tappable: Placed = []
        self.painted: Placed = []
        """Its leaves that have a tap, and those that have none."""
        self.taps: list[TapTarget] = []
        """The widgets that stand for `tappable`, in order, and then the hidden ones that are to spare."""
        self._stood_for: Placed = []
        self._pressed: set[TapTarget] = set()
        self._at: dict[Box, list[Leaf]] = {}
        self._sight: tuple[int, int] | None = None
        self._tabbed = False
        self._boxes: dict[str, tuple[Editor, Field]] = {}
        self._laid_out: tuple[Node, int, Theme] | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        # Growing taller repaints only the new part.
        self.setAttribute(Qt.WidgetAttribute.WA_StaticContents)

    def wanted_height(self, width: int) -> int:
        height = height_of(self.node, self.owner.theme, self._inside(width))
        return height + 2 * self.pad if height else 0

    def _inside(self, width: int) -> int:
        return min(width, self.widest or width) - 2 * self.pad

    def lay_out(self) -> None:
        theme, whole = self.owner.theme, self.width()
        if self._laid_out == (self.node, whole, theme):
            return
        if not self._laid_out or self._laid_out[2] is not theme:
            self.update()
        self._laid_out, width = (self.node, whole, theme), self._inside(whole)
        box = ((whole - width) // 2, self.pad, width, height_of(self.node, theme, width))
        placed: Placed = []
        place(self.node, theme, box, placed)
        self._repaint_changes(placed)
        self.tappable = [each for each in placed if each[0].on_tap]
        self._place_taps()
        untapped = [each for each in placed if not each[0].on_tap]
        self.painted = painted = [each for each in untapped if type(each[0]) is not Field]
        self.setAccessibleDescription("\n".join(filter(None, [leaf.spoken() for leaf, _ in painted])))
        fields = [(leaf, box) for leaf, box in untapped if type(leaf) is Field]
        if fields or self._boxes:
            self._place_fields(fields)
        if screen_readers.listening():
            self._read_out(placed)

    def set_sight(self, top: int, height: int) -> None:
        """Tells a view that scrolls which part of it is on show."""
        before, self._sight = self._sight, (top, height)
        if before != self._sight and len(self.tappable) > MANY_TAPS:
            self._place_taps()

    def _within_reach(self) -> Placed:
        """The taps that need a widget. The keyboard and a screen reader reach them all."""
        if len(self.tappable) <= MANY_TAPS or not self._sight or self._tabbed or screen_readers.listening():
            return self.tappable
        top, height = self._sight
        return _between(self.tappable, top - height // 2, top + height * 3 // 2)

    def _read_out(self, placed: Placed) -> None:
        new = self._captions.show([(leaf.spoken(), box) for leaf, box in self.painted if leaf.spoken()])
        if self.live:
            screen_readers.announce(self, "\n".join(new))
        taps, labels = iter(self.taps), iter(self._captions.labels)
        in_order: list[QWidget] = []
        for leaf, _ in placed:
            if type(leaf) is Field:
                in_order.append(self._boxes[leaf.name][0])
            elif leaf.on_tap or leaf.spoken():
                in_order.append(next(taps) if leaf.on_tap else next(labels))
        screen_readers.put_in_order(self, in_order)

    def reserve_taps(self, count: int) -> None:
        """Makes tap targets in advance: that is most of the cost of the first page that needs many."""
        while len(self.taps) < min(count, MANY_TAPS):
            self.taps.append(tap := self._new_tap())
            tap.hide()
            tap.ensurePolished()

    def _new_tap(self) -> TapTarget:
        return TapTarget(self, self.owner.run, self._pressed)

    def _place_taps(self) -> None:
        """Gives each leaf a tap target: the one already at its box if it can, as moving one is slow."""
        old, placed = self._stood_for, self._within_reach()
        shown, hidden = self.taps[: len(old)], self.taps[len(old) :]
        standing = {box: (tap, leaf) for tap, (leaf, box) in zip(shown, old, strict=True)}
        staying = [standing.pop(box, (None, None)) for _, box in placed]
        kept = {tap for tap, _ in staying}
        free, taps = [tap for tap in reversed(shown) if tap not in kept], []
        for (tap, was), (leaf, box) in zip(staying, placed, strict=True):
            if tap is None:
                tap = free.pop() if free else hidden.pop(0) if hidden else self._new_tap()
            if was is not leaf:
                tap.become(leaf, box)
            taps.append(tap)
        self.taps, self._stood_for = [*taps, *reversed(free), *hidden], placed
        for tap in free:
            tap.retire()

    def _repaint_changes(self, placed: Placed) -> None:
        before, after = self._at, _by_box(placed)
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
            if editor.styleSheet() != (style := self.owner.theme.style_sheet()):
                editor.setStyleSheet(style)
            editor.setFont(self.owner.theme.font("body"))
            editor.setPlaceholderText(field.placeholder)
            editor.setGeometry(*box)
            editor.show()

    def _new_editor(self, field: Field) -> Editor:
        def typed() -> None:
            change, text = self._boxes[field.name][1].on_change, editor.shown_text()
            self.owner.run(Typing(change.into, text) if isinstance(change, Typing) else partial(change, text))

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
        """Its buttons and text boxes, in reading order, for Tab. From now on every tap has its button."""
        self._tabbed = True
        self._place_taps()
        found: list[QWidget] = [tap for tap in self.taps if tap.box]
        found += [editor for editor, _ in self._boxes.values()]
        return sorted(found, key=lambda each: (each.y(), each.x())) if self._boxes else found

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, region, area, painter = self.owner.theme, event.region(), event.rect(), QPainter(self)
        painter.fillRect(area, theme[self.fill])
        painter.setRenderHints(SMOOTH)
        ratio, whole = self.devicePixelRatioF(), region.rectCount() == 1 and area.width() == self.width()
        for leaf, box in _between(self.painted + self.tappable, area.top(), area.bottom()):
            if whole or region.intersects(QRect(*box)):
                show(leaf, painter, box, theme, ratio)
        if isinstance(focused := self.focusWidget(), TapTarget) and focused.hasFocus():
            plate(painter, focused.geometry(), theme, "", "ink", 2)
        for tap in self._pressed:
            if tap.box:
                painter.setOpacity(0.2)
                plate(painter, tap.geometry(), theme, "ink")
        painter.end()


def _between(placed: Placed, top: int, bottom: int) -> Placed:
    return [(leaf, box) for leaf, box in placed if box[1] <= bottom and box[1] + box[3] >= top]


def _by_box(placed: Placed) -> dict[Box, list[Leaf]]:
    found: dict[Box, list[Leaf]] = {}
    for leaf, box in placed:
        found.setdefault(box, []).append(leaf)
    return found
