"""The furniture of a record sheet: headings, tables, tick boxes and lines to write on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from flagboss.content.model.source_marks import marked_once
from flagboss.sheets.art.pen import steps
from flagboss.sheets.drawing import Box, Path, Shape, line, placed
from flagboss.sheets.layout.blocks import (
    HEAVY,
    NOTHING,
    RULE,
    Block,
    Moved,
    Room,
    Share,
    Strip,
    Width,
    at_least,
    beside,
    bold,
    drawn,
    inset,
    joined,
    leading,
    rule,
    space,
    stack,
    text,
)
from flagboss.sheets.layout.paper import MM
from flagboss.sheets.layout.typeset import SMALLEST, plain

TICK = 4 * MM
TICK_ROW = TICK + 1.6
WRITING_LINE = 15
FLAME = (
    "M 6 14 C -1 14 -1 8 2 4.5 L 3.4 6.6 C 3 4 4.4 1.6 7 0 C 6.6 3 8.4 4 9 5.6 "
    "L 10.2 3.8 C 13.4 8 13 14 6 14 Z"
)


@dataclass(frozen=True)
class Tick:
    """A box for a pencil, with a `label` after it or a `number` inside it."""

    label: str = ""
    crossed: bool = False
    number: str = ""


def heading(title: str, aside: str = "") -> Block:
    def block(room: Room) -> list[Strip]:
        name = text(title.upper(), 8.5, "stencil", lines=1)
        if not aside:
            return name(room)
        wide = min(width_of(room, name), room.width * 0.6)
        return beside((wide, name), (Share(), stack(space(1.4), text(aside, lines=1, align="right"))))(room)

    return leading(stack(block, rule(HEAVY), space(2)))


def width_of(room: Room, words: Block) -> float:
    """How much of the room a block of text takes."""
    return max((getattr(shape, "width", 0) for strip in words(room) for shape in strip.shapes), default=0)


def cross(x: float, y: float, side: float) -> tuple[Shape, ...]:
    right, bottom = x + side, y + side
    return line((x, y), (right, bottom), weight=HEAVY), line((right, y), (x, bottom), weight=HEAVY)


def ticks(boxes: Iterable[Tick], fives: bool = False) -> Block:
    """Tick boxes in rows that wrap. With `fives`, in groups that can be counted at a glance."""
    row = tuple(boxes)

    def block(room: Room) -> list[Strip]:
        strips: list[Strip] = []
        columns: list[tuple[Width, Block]] = []
        x = 0.0
        for place, tick in enumerate(row):
            label = text(tick.label)
            words = width_of(room.of(room.width - TICK - 2), label) if tick.label else 0
            wide = TICK + (2 + words if words else 0)
            wanted = wide * 5 + 6 if fives and place % 5 == 0 and len(row) - place >= 5 else wide
            if columns and x + wanted > room.width + 0.01:
                strips += beside(*columns, gap=0)(room)
                columns, x = [], 0
            after = 5 if words or (fives and place % 5 == 4) else 1.5
            columns.append((TICK + (2 if words else after), _box(tick)))
            if words:
                columns += [(words, at_least(TICK_ROW, label, 0.5)), (after, NOTHING)]
            x += wide + after
        return strips + beside(*columns, gap=0)(room) if columns else strips

    return block


def tally(count: int, crossed: int = 0) -> Block:
    return ticks((Tick(crossed=place < crossed) for place in range(count)), fives=True)


def _box(tick: Tick) -> Block:
    def block(room: Room) -> list[Strip]:
        top = (TICK_ROW - TICK) / 2
        shapes: list[Shape | Moved] = [Box(0, top, TICK, TICK, 1.2, weight=RULE)]
        if tick.crossed:
            shapes += cross(2, top + 2, TICK - 4)
        elif tick.number:
            shapes += joined(text(tick.number, lines=1, align="centre")(room.of(TICK - 1)), 0.5, top + 1.6)
        return [Strip(tuple(shapes), TICK_ROW)]

    return block


def flames(count: int, burning: int) -> Block:
    scale = 1.15
    outline = placed([Path(steps(FLAME), weight=RULE / scale)], scale=scale)
    lit = (*outline, *cross(3.6, 7.6, 6.6))
    each = [(14.0, drawn(lit if place < burning else outline, 17)) for place in range(count)]
    return beside(*each, gap=2.5)


def table(
    columns: Sequence[tuple[str, Width]],
    rows: Iterable[Sequence[str | Block]],
    tall: float = 10.5,
    titles: Sequence[tuple[str, Width]] = (),
) -> Block:
    """A ruled table.

    Its titles come again on each page that it runs on to. A row is at least `tall`. `titles` are for a table
    whose cells hold columns of their own.
    """
    widths = [width for _, width in columns]

    def row(cells: Sequence[str | Block]) -> Block:
        blocks = (text(cell, lines=1) if isinstance(cell, str) else cell for cell in cells)
        padded = (at_least(tall, each, 0.5) for each in blocks)
        return beside(*zip(widths, padded, strict=True), gap=3)

    body = stack(*(stack(leading(row(cells)), rule()) for cells in rows))
    top = beside(*((width, bold(title, lines=1)) for title, width in titles or columns), gap=3)

    def block(room: Room) -> list[Strip]:
        header = tuple(leading(stack(top, rule(RULE)))(room))
        return [*header, *(strip._replace(header=header) for strip in body(room))]

    return block


def write_in(label: str, value: str = "", size: float = 11) -> Block:
    """A labelled line, filled in or left for a pencil."""

    def block(room: Room) -> list[Strip]:
        caption = bold(label)
        wide = min(width_of(room, caption), room.width / 2)
        entry = stack(at_least(WRITING_LINE, bold(value, size, lines=1), 1), rule(RULE))
        return beside((wide, at_least(WRITING_LINE, caption, 0.9)), (Share(), entry), gap=3)(room)

    return block


def figures(pairs: Sequence[tuple[str, str, float]], size: float = 11, tall: float = 0) -> Block:
    """A row of boxes: a caption, its figure, and its share of the width. A mark goes on the caption."""

    def box(caption: str, figure: str) -> Block:
        caption, figure = marked_once(caption, [figure])
        value = at_least(tall or size * 1.3, bold(figure, size, lines=1, align="centre"), 0.5)
        return inset(stack(text(caption.upper(), lines=1, align="centre"), value), 2, 1.5)

    boxes = ((Share(share), box(caption, figure)) for caption, figure, share in pairs)
    return beside(*boxes, gap=3, frame=RULE, radius=2.5)


def notes(pairs: Iterable[tuple[str, str]], name_width: float = 72, size: float = SMALLEST) -> Block:
    """Names in bold, with what they mean beside them."""
    entries = (
        beside((name_width, bold(name, size, lines=1)), (Share(), text(words, size)), gap=4)
        for name, words in pairs
        if plain(words)
    )
    return stack(*entries, gap=(size - SMALLEST) * 2 + 1)
