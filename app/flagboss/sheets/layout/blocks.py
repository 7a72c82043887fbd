"""The layout kit. A block, given a width, becomes strips; a page may end between any two strips."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from typing import Literal, NamedTuple

from flagboss.content.model.source_marks import marks_set_off
from flagboss.sheets.drawing import Box, Face, Shape, Text, line, place
from flagboss.sheets.layout.typeset import SMALLEST, Metrics, set_lines

LEADING = 1.2
BASELINE = 0.93
HAIRLINE, RULE, HEAVY = 0.3, 0.6, 1.2
GAP = 8
TALLEST = 330
"""Blocks side by side are joined into strips no taller than this, so that any strip fits a page."""
ANY_LINES = 10**6

Align = Literal["left", "centre", "right"]


@dataclass(frozen=True)
class Room:
    metrics: Metrics
    width: float

    def of(self, width: float) -> "Room":
        return Room(self.metrics, width)


class Moved(NamedTuple):
    """Shapes are moved only once, when their page is done, however deeply their blocks are nested."""

    x: float
    y: float
    shapes: tuple["Shape | Moved", ...]


class Strip(NamedTuple):
    shapes: tuple[Shape | Moved, ...]
    height: float
    keep: bool = False
    """Belongs on the same page as the next."""
    header: tuple["Strip", ...] = ()
    """Repeated above it when it starts a page."""


Block = Callable[[Room], list[Strip]]


@dataclass(frozen=True)
class Share:
    """A column that takes this part of the width that the fixed columns leave."""

    part: float = 1


Width = float | Share


def height_of(strips: Iterable[Strip]) -> float:
    return sum(strip.height for strip in strips)


def joined(strips: Iterable[Strip], x: float = 0, y: float = 0) -> Iterator[Moved]:
    """One strip under another, from (x, y)."""
    for strip in strips:
        if strip.shapes:
            yield Moved(x, y, strip.shapes)
        y += strip.height


def flattened(shapes: Iterable[Shape | Moved], x: float = 0, y: float = 0) -> list[Shape]:
    flat: list[Shape] = []
    for each in shapes:
        if isinstance(each, Moved):
            flat += flattened(each.shapes, x + each.x, y + each.y)
        else:
            flat.append(place(each, x, y))
    return flat


def text(
    words: str, size: float = SMALLEST, face: Face = "regular", lines: int = ANY_LINES, align: Align = "left"
) -> Block:
    """A paragraph. It tightens and shrinks if that keeps it to `lines`."""

    def block(room: Room) -> list[Strip]:
        strips = []
        for each in set_lines(room.metrics, marks_set_off(words), face, size, room.width, lines):
            x = (room.width - each.width) * {"left": 0, "centre": 0.5, "right": 1}[align]
            shape = Text(x, each.size * BASELINE, each.text, each.size, each.width, face)
            strips.append(Strip((shape,), each.size * LEADING))
        return strips

    return block


def bold(words: str, size: float = SMALLEST, lines: int = ANY_LINES, align: Align = "left") -> Block:
    return text(words, size, "bold", lines, align)


def space(height: float) -> Block:
    return lambda room: [Strip((), height)]


def rule(weight: float = HAIRLINE) -> Block:
    return lambda room: [Strip((line((0, weight / 2), (room.width, weight / 2), weight=weight),), weight)]


def drawn(shapes: Sequence[Shape], height: float) -> Block:
    return lambda room: [Strip(tuple(shapes), height)]


def stack(*blocks: Block, gap: float = 0) -> Block:
    def block(room: Room) -> list[Strip]:
        strips: list[Strip] = []
        for each in blocks:
            more = each(room)
            if gap and strips and more:
                strips.append(Strip((), gap, strips[-1].keep))
            strips += more
        return strips

    return block


NOTHING = stack()


def remembered(inner: Block) -> Block:
    """Caches a block's layout, for one that is tried in several."""
    once = cache(lambda room: tuple(inner(room)))
    return lambda room: list(once(room))


def leading(inner: Block) -> Block:
    """Stays on the page of whatever follows it."""
    return lambda room: [strip._replace(keep=True) for strip in inner(room)]


def at_least(height: float, inner: Block, above: float = 0) -> Block:
    """Padded to a height, with the part `above` of the padding over it."""

    def block(room: Room) -> list[Strip]:
        strips = inner(room)
        spare = height - height_of(strips)
        return [Strip(tuple(joined(strips, 0, spare * above)), height)] if spare > 0 else strips

    return block


def inset(inner: Block, across: float, down: float = 0) -> Block:
    def block(room: Room) -> list[Strip]:
        strips = inner(room.of(room.width - 2 * across))
        moved = [Strip(tuple(joined([strip], across)), strip.height) for strip in strips]
        return [Strip((), down), *moved, Strip((), down)]

    return block


def beside(*columns: tuple[Width, Block], gap: float = GAP, frame: float = 0, radius: float = 0) -> Block:
    """Side by side. With a `frame` weight, each column gets a box as tall as the tallest."""

    def block(room: Room) -> list[Strip]:
        fixed = sum(width for width, _ in columns if not isinstance(width, Share))
        shares = sum(width.part for width, _ in columns if isinstance(width, Share))
        free = room.width - fixed - gap * (len(columns) - 1)
        widths = [free * each.part / shares if isinstance(each, Share) else each for each, _ in columns]
        laid = [_chunks(inner(room.of(width))) for width, (_, inner) in zip(widths, columns, strict=True)]
        strips = []
        for band in zip_longest(*laid, fillvalue=[]):
            height, x = max(map(height_of, band)), 0.0
            shapes: list[Shape | Moved] = []
            for width, chunk in zip(widths, band, strict=True):
                if frame and chunk:
                    shapes.append(Box(x, 0, width, height, radius, weight=frame))
                shapes += joined(chunk, x)
                x += width + gap
            strips.append(Strip(tuple(shapes), height))
        return strips

    return block


def grid(
    blocks: Sequence[Block], across: int, gap: float = GAP, frame: float = 0, radius: float = 0
) -> Block:
    filled = [(Share(), each) for each in (*blocks, *[NOTHING] * (-len(blocks) % across))]
    rows = (filled[first : first + across] for first in range(0, len(filled), across))
    return stack(*(beside(*row, gap=gap, frame=frame, radius=radius) for row in rows), gap=gap * 0.6)


def _chunks(strips: list[Strip]) -> list[list[Strip]]:
    chunks: list[list[Strip]] = []
    height = 0.0
    for strip in strips:
        if not chunks or height + strip.height > TALLEST:
            chunks.append([])
            height = 0
        chunks[-1].append(strip)
        height += strip.height
    return chunks
