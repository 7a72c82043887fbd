"""What must be true of any screen, whatever it is showing."""

from itertools import combinations

from PySide6.QtCore import QRect

from flagboss.ui.kit import TOUCH, Button, Text, View


def faults(shell):
    for view in shell.findChildren(View):
        if view.isVisible():
            yield from _controls(view, shell.theme)
            yield from _words(view, shell.theme)


def _controls(view, theme):
    taps = [tap for tap in view.taps if tap.box]
    for tap in taps:
        name, box = tap.accessibleName(), tap.geometry()
        if not name.strip():
            yield f"a {type(tap.leaf).__name__} has no accessible name"
        if min(box.width(), box.height()) < TOUCH:
            yield f"'{name}' is {box.width()} by {box.height()}"
        if box.left() < 0 or box.right() >= view.width() or box.bottom() >= view.height():
            yield f"'{name}' runs off its pane"
        if isinstance(tap.leaf, Button) and tap.leaf.measure(theme, box.width()) > box.height():
            yield f"the words of '{name}' are clipped"
    for first, second in combinations(((tap.geometry(), tap) for tap in taps), 2):
        if first[0].intersects(second[0]):
            yield f"'{first[1].accessibleName()}' overlaps '{second[1].accessibleName()}'"


def _words(view, theme):
    for leaf, box in view.painted:
        if isinstance(leaf, Text) and leaf.text:
            if not view.rect().contains(QRect(*box)) or leaf.measure(theme, box[2]) > box[3]:
                yield f"'{leaf.text[:40]}' is clipped"
            elif box[2] < min(leaf.width(theme), TOUCH):
                yield f"'{leaf.text[:40]}' is squeezed into {box[2]} px"
