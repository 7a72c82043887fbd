"""What must be true of any screen, whatever it is showing.

Each leaf is painted with a painter that notes its words instead of drawing them. So a leaf that paints itself
is judged like any other, and contrast is measured against the pixels that really lie behind the words.
"""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter

from flagboss.ui.kit import View
from flagboss.ui.kit.renderer import RENDERERS
from flagboss.views.nodes import TOUCH, Button, Text

CONTRAST = 4.5
LONG_WORD = 20
"""A longer word is a path or a player's whim, and may be broken across lines."""
LEAST_SHOWN = 4
"""Letters before an ellipsis."""
SAMPLES = ((0.1, 0.1), (0.3, 0.9), (0.5, 0.5), (0.7, 0.1), (0.9, 0.9))
"""Where the ground is looked at, across and down a line of words."""
REMEMBERED = 50_000


class Words(NamedTuple):
    text: str
    ink: QRectF
    colour: QColor
    halo: QColor | None
    """The colour of the same words, where they are written first all round as an outline."""


class _Reader(QPainter):
    def __init__(self, image):
        super().__init__(image)
        self.words = []

    def drawText(self, *where):
        *where, text = where
        if not text.strip():
            return
        metrics = QFontMetricsF(self.font())
        if isinstance(start := where[0], QPointF):
            ink = metrics.tightBoundingRect(text).translated(start)
        else:
            *box, flags = where
            line = metrics.boundingRect(QRectF(*box), getattr(flags, "value", flags), text)
            ink = metrics.tightBoundingRect(text).translated(line.x(), line.y() + metrics.ascent())
        colour = self.pen().color()
        colour.setAlphaF(colour.alphaF() * self.opacity())
        ink, halo = self.transform().mapRect(ink), None
        if self.words and (last := self.words[-1]).text == text:
            shift = last.ink.topLeft() - ink.topLeft()
            if 0 < shift.manhattanLength() <= 4:
                halo = self.words.pop().colour
        self.words.append(Words(text, ink, colour, halo))


class Audit:
    """Keep one for many looks: it remembers the leaves that it has read."""

    def __init__(self):
        self._read = {}

    def faults(self, shell):
        if len(self._read) > REMEMBERED:
            self._read.clear()
        found = []
        for view in shell.findChildren(View):
            if view.isVisible():
                found += [*_controls(view), *self._words(view, shell.theme)]
        return found

    def _words(self, view, theme):
        taps = view.tappable
        inked, beneath, pane = [], [], QRectF(view.rect())
        for leaf, box in (*view.painted, *taps):
            under = [each for each in beneath if _meet(each[1], box)]
            if not leaf.on_tap and not isinstance(leaf, Text):
                beneath.append((leaf, box))
            key = (_likeness(leaf), box[2:], theme.dark, theme.scale, view.fill, *_ground(under, box))
            if key not in self._read:
                self._read[key] = _read(leaf, box, under, view.fill, theme)
            words, faults = self._read[key]
            yield from faults
            for each in words:
                if not pane.contains(ink := each.ink.translated(box[0], box[1])):
                    yield f"'{each.text}' runs off its pane"
                inked.append((each.text, ink.adjusted(1, 1, -1, -1).getRect(), leaf))
        # A button may have a label painted below it, but no words may lie partly under one.
        inked += [(f"the button {leaf.spoken()}", box, leaf) for leaf, box in taps]
        for first, second in _overlapping(inked):
            buttons = sum(each[0].startswith("the button ") for each in (first, second))
            if not buttons or (buttons == 1 and not (first[2].on_tap and second[2].on_tap)):
                yield f"'{first[0]}' overlaps '{second[0]}'"


def painted_words(view):
    """Each line of words as it is painted, which may be cut short or have lost its source marks."""
    leaves = (*view.painted, *view.tappable)
    read = (_read(leaf, box, (), view.fill, view.owner.theme)[0] for leaf, box in leaves)
    return [each.text for words in read for each in words]


def _controls(view):
    boxes = [(leaf.spoken(), box) for leaf, box in view.tappable]
    boxes += [(field.name, box) for field, box in view.fields]
    wide, tall = view.size().toTuple()
    for name, (x, y, width, height) in boxes:
        if not name.strip():
            yield "a control has no accessible name"
        if min(width, height) < TOUCH:
            yield f"'{name}' is {width} by {height}"
        if min(x, y) < 0 or x + width > wide or y + height > tall:
            yield f"'{name}' runs off its pane"
    for first, second in _overlapping(boxes):
        yield f"'{first[0]}' overlaps '{second[0]}'"


def _meet(a, b):
    return a[1] < b[1] + b[3] and b[1] < a[1] + a[3] and a[0] < b[0] + b[2] and b[0] < a[0] + a[2]


def _overlapping(things):
    """Pairs, of tuples whose second item is a box."""
    things = sorted(things, key=lambda each: each[1][1])
    for place, first in enumerate(things):
        bottom = first[1][1] + first[1][3]
        for other in range(place + 1, len(things)):
            if things[other][1][1] >= bottom:
                break
            if _meet(first[1], things[other][1]):
                yield first, things[other]


def _likeness(leaf):
    """Its repr, less the shapes of a drawing, which are too many to spell out."""
    return (type(leaf), leaf.bounds, leaf.tone) if hasattr(leaf, "shapes") else (repr(leaf), leaf.name)


def _ground(under, box):
    for leaf, (x, y, *size) in under:
        yield getattr(leaf, "fill", None) or (_likeness(leaf), x - box[0], y - box[1], *size)


def _read(leaf, box, under, fill, theme):
    """The words of a leaf, placed from its corner, and their faults."""
    x, y, width, height = box
    image = QImage(max(width, 1), max(height, 1), QImage.Format.Format_RGB32)
    image.fill(theme[fill])
    reader = _Reader(image)
    try:
        for each, place in (*under, (leaf, box)):
            reader.words.clear()
            RENDERERS[type(each)].paint(each, reader, QRect(*place).translated(-x, -y), theme)
    finally:
        reader.end()
    return reader.words, [*_clipping(leaf, reader.words, box), *_faintness(reader.words, image)]


def _clipping(leaf, words, box):
    room = QRectF(0, 0, *box[2:]).adjusted(-2, -2, 2, 2)
    for text, ink, *_ in words:
        if not room.contains(ink):
            yield f"'{text}' is clipped"
    shown = " ".join(each.text for each in words)
    text = leaf.text.strip() if isinstance(leaf, Text | Button) else ""
    cut = not words or 0 <= words[0].text.find("…") < LEAST_SHOWN
    if cut and "…" not in text and len(text) > LEAST_SHOWN:
        yield f"'{text[:40]}' is squeezed to '{shown}'"
    meant = {word for each in vars(leaf).values() if isinstance(each, str) for word in each.split()}
    for first, second in pairwise(each.text.split() for each in words):
        joined = first[-1] + second[0]
        for word in meant if first[-1] not in meant and not first[-1].endswith("-") else ():
            if len(word) <= LONG_WORD and word.startswith(joined):
                yield f"'{word}' is broken across lines"


def _faintness(words, image):
    whole = image.rect()
    for text, ink, colour, halo in words:
        x, y, width, height = ink.getRect()
        points = (QPoint(int(x + width * across), int(y + height * down)) for across, down in SAMPLES)
        grounds = [halo.rgb()] if halo else [image.pixel(each) for each in points if whole.contains(each)]
        # The middle one, so that a line struck through a word is not taken for its ground.
        ratios = sorted(_contrast(colour.rgba(), ground) for ground in grounds)
        if ratios and (ratio := ratios[len(ratios) // 2]) < CONTRAST:
            yield f"'{text}' has a contrast of {ratio:.1f}"


@cache
def _contrast(ink, ground):
    *top, alpha = QColor.fromRgba(ink).getRgbF()
    *under, _ = QColor(ground).getRgbF()
    seen = (a * alpha + b * (1 - alpha) for a, b in zip(top, under, strict=True))
    low, high = sorted(luminance(each) + 0.05 for each in (seen, under))
    return high / low


def luminance(rgb):
    parts = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb)
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True))
