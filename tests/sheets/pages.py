"""Reads laid-out pages as a proofreader would."""

from contextlib import closing
from itertools import pairwise

import pypdfium2

from flagboss.sheets.drawing import Box, Ellipse, Path, Text
from flagboss.sheets.layout.booklet import lay_out
from flagboss.sheets.layout.forms import TICK
from flagboss.sheets.layout.paper import LETTER, MM
from flagboss.sheets.pdf import Fonts

SLACK = 0.05
POLISH = ("Zażółć gęślą jaźń, Wielki Młocie Gorka " * 6)[:199] + "ź"
GREEK = ("Η Μεγάλη Οργή του Μορκ ξεσπά ψηλά " * 7)[:199] + "ω"  # noqa: RUF001
RUSSIAN = "Щ" * 200


def pages_of(booklet, paper=LETTER):
    return list(lay_out(booklet, paper, Fonts()))


def texts(page):
    return [shape for shape in page.shapes if isinstance(shape, Text)]


def words(*pages):
    return " ".join(shape.text for page in pages for shape in texts(page))


def squashed(text):
    return "".join(text.split())


def pdf_text(file):
    with closing(pypdfium2.PdfDocument(file)) as pdf:
        return [page.get_textpage().get_text_range() for page in pdf]


def pdf_words(file):
    return " ".join(" ".join(pdf_text(file)).split())


def extent(shape):
    """Left, top, right, bottom; for text, from its capitals' tops to its descenders."""
    if isinstance(shape, Text):
        return shape.x, shape.y - 0.75 * shape.size, shape.x + shape.width, shape.y + 0.22 * shape.size
    if isinstance(shape, Box):
        return shape.x, shape.y, shape.x + shape.width, shape.y + shape.height
    if isinstance(shape, Ellipse):
        return shape.x - shape.rx, shape.y - shape.ry, shape.x + shape.rx, shape.y + shape.ry
    return _around(list(_along(shape)))


def _along(path):
    at = None
    for verb, points in path.steps:
        if verb == "curve":
            for t in (0.25, 0.5, 0.75):
                weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
                yield tuple(
                    sum(w * p[n] for w, p in zip(weights, (at, *points), strict=True)) for n in (0, 1)
                )
        if points:
            yield (at := points[-1])


def _around(points):
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def meet(one, other):
    return all(one[n] + SLACK < other[n + 2] and other[n] + SLACK < one[n + 2] for n in (0, 1))


def within(inner, outer):
    return all(inner[n] >= outer[n] - SLACK and inner[n + 2] <= outer[n + 2] + SLACK for n in (0, 1))


def faults(page):
    """All that is off the margins, and all text that is too small, overlaps, or crosses a line."""
    margin = 10 * MM
    inside = (margin, margin, page.paper.width - margin, page.paper.height - margin)
    drawn = [(shape, extent(shape)) for shape in page.shapes]
    found = [f"off the page: {shape}" for shape, area in drawn if not within(area, inside)]
    for place, (text, area) in enumerate(drawn):
        if not isinstance(text, Text):
            continue
        if text.size < 7:
            found.append(f"too small: {text}")
        near = [
            (n, shape, other) for n, (shape, other) in enumerate(drawn) if n != place and meet(area, other)
        ]
        plates = [
            n for n, shape, other in near if n < place and shape.fill == "paper" and within(area, other)
        ]
        for n, shape, other in near:
            hidden = n < max(plates, default=0) and not isinstance(shape, Text)
            if not hidden and not (isinstance(shape, Box) and within(area, other)):
                found.append(f"{text} runs into {shape}")
    return found


def is_tick_box(shape):
    """An outlined square with a tick box's corners, at any magnification."""
    square = isinstance(shape, Box) and shape.stroke and abs(shape.width - shape.height) < SLACK
    return bool(square) and abs(shape.radius - shape.width * 1.2 / TICK) < SLACK


def tick_boxes(page):
    """Each tick box's area, and whether it is crossed."""
    return [
        (extent(box), isinstance(after, Path) and within(extent(after), extent(box)))
        for box, after in pairwise(page.shapes)
        if is_tick_box(box)
    ]


def boxes_by(page, label, below=0, reach=600):
    """Whether each box is crossed, on the line of a label or that far `below` it, from the label on."""
    text = next(each for each in texts(page) if each.text == label)
    y = text.y - 2.5 + below
    return [
        crossed
        for (left, top, _, bottom), crossed in tick_boxes(page)
        if top < y < bottom and text.x - (bottom - top) - 3 <= left < text.x + reach
    ]
