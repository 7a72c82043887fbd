"""Decides which touches are taps: a drag, a resting thumb and a bounce are not.

It reads no clock and knows no toolkit. A front end gives it places in pixels and its events' own times in
milliseconds, so a slow redraw cannot make a bounce look deliberate.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist

from flagboss.views.nodes import Box, Button, Leaf, Stand, Tap

DRAG = 16
"""A finger that moves further than this is dragging."""
SPOT = 32
"""Touches no further apart than this are on the same spot."""
BOUNCE_MS = 250
REST_MS = 1200
"""A finger that stays down for longer is resting."""

Position = tuple[float, float]


@dataclass(frozen=True)
class Control:
    """What a leaf offers. It is equal from one redraw to the next for as long as the offer is the same."""

    name: str
    tap: Tap | None = None
    repeats: bool = False
    """Made to be tapped several times running."""


def control_of(leaf: Leaf) -> Control:
    if isinstance(leaf, Button):
        if (word := leaf.text or leaf.under) in ("Undo", "Redo"):
            return Control(word, repeats=True)
        is_stepper = leaf.icon in ("plus", "minus") and not leaf.text
        if is_stepper or leaf.repeats:
            return Control(leaf.spoken(), repeats=True)
    # A stand is the same stand after its neighbour has fallen, though its tap may name a new question.
    if isinstance(leaf.on_tap, Tap) and not isinstance(leaf, Stand):
        return Control(leaf.spoken(), leaf.on_tap)
    return Control(leaf.spoken())


@dataclass(eq=False)
class Touch:
    """One finger, from landing to lifting."""

    start: Position
    landed: int
    control: Control | None = None
    neighbours: Sequence[tuple[Control, Box]] = ()
    """The other controls that were within `SPOT` of it when it landed, and where each was."""
    can_rest: bool = True
    """False for a mouse button, which clicks however long it is held."""
    dragged: bool = False

    def move(self, to: Position) -> None:
        if dist(self.start, to) > DRAG:
            self.dragged = True


class TapFilter:
    """Remembers one screen's latest taps, and judges each touch by them."""

    def __init__(self) -> None:
        self._taps: list[tuple[Touch, int]] = []
        """Each with the time at which it lifted."""

    def accept(self, touch: Touch, lifted: int) -> bool:
        """Whether a touch that has just lifted is a tap. If it is, it is remembered."""
        # A tap from the future means that the device's clock has started again.
        self._taps = [(tap, at) for tap, at in self._taps if lifted - REST_MS - BOUNCE_MS <= at <= lifted]
        if touch.dragged or self.is_resting(touch, lifted):
            return False
        if any(_is_bounce(touch, tap, at) for tap, at in self._taps):
            return False
        self._taps.append((touch, lifted))
        return True

    def is_resting(self, touch: Touch, now: int) -> bool:
        """Whether it has been down for too long, or lay there while another finger came and tapped."""
        overtaken = any(tap.landed - touch.landed > BOUNCE_MS for tap, _ in self._taps)
        return touch.can_rest and (overtaken or now - touch.landed > REST_MS)


def _is_bounce(touch: Touch, tap: Touch, tap_lifted: int) -> bool:
    if touch.landed - tap_lifted > BOUNCE_MS:
        return False
    same_spot = dist(touch.start, tap.start) <= SPOT
    if touch.control and touch.control == tap.control:
        together = touch.landed <= tap_lifted
        return together or (same_spot and not touch.control.repeats)
    was_there = any(control == touch.control and _holds(box, touch.start) for control, box in tap.neighbours)
    return same_spot and not was_there


def _holds(box: Box, point: Position) -> bool:
    x, y, width, height = box
    return x <= point[0] < x + width and y <= point[1] < y + height
