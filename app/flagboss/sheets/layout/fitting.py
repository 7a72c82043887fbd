"""Makes the most of a page: larger type where there is room, and ruled lines in what is left."""

from collections.abc import Callable, Sequence

from flagboss.sheets.drawing import placed
from flagboss.sheets.layout.blocks import (
    GAP,
    HAIRLINE,
    Block,
    Room,
    Strip,
    flattened,
    height_of,
    rule,
    space,
    stack,
)
from flagboss.sheets.layout.booklet import page_heights
from flagboss.sheets.layout.forms import WRITING_LINE, heading

FEWEST_LINES = 2


def enlarged(inner: Block, scale: float) -> Block:
    """Laid out narrower, then magnified to the full width."""

    def magnified(strip: Strip) -> Strip:
        shapes = placed(flattened(strip.shapes), scale=scale)
        return Strip(shapes, strip.height * scale, strip.keep, tuple(map(magnified, strip.header)))

    if scale == 1:
        return inner
    return lambda room: [magnified(strip) for strip in inner(room.of(room.width / scale))]


def as_large_as_fits(body: Callable[[float], Block], scales: Sequence[float], height: float) -> Block:
    """The body at the first of these scales that takes no more pages than it does at a scale of 1."""

    def block(room: Room) -> list[Strip]:
        plain = body(1)(room)
        pages = len(page_heights(plain, height))
        hopeful = (scale for scale in scales if height_of(plain) * scale <= pages * height * 1.1)
        larger = (body(scale)(room) for scale in hopeful)
        return next((strips for strips in larger if len(page_heights(strips, height)) <= pages), plain)

    return block


def with_notes(inner: Block, height: float) -> Block:
    """Followed by lines to write on, down to the foot of its last page."""

    def block(room: Room) -> list[Strip]:
        strips = inner(room)
        title = stack(space(GAP), heading("Notes"))(room)
        spare = height - page_heights(strips, height)[-1] - height_of(title)
        lines = int(spare // (WRITING_LINE + HAIRLINE))
        if lines < FEWEST_LINES:
            return strips
        return [*strips, *title, *stack(*[stack(space(WRITING_LINE), rule())] * lines)(room)]

    return block
