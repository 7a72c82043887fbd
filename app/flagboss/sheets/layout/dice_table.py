"""A table to roll on, as any game prints it."""

from flagboss.content.model.tables import Table
from flagboss.sheets.layout.blocks import (
    RULE,
    Block,
    Room,
    Share,
    Strip,
    beside,
    bold,
    inset,
    rule,
    stack,
    text,
)
from flagboss.sheets.layout.forms import width_of

WIDEST_RANGE = 19


def dice_table(rolled: Table) -> Block:
    ranges = [bold(row.range.replace("-", "–"), lines=1) for row in rolled.rows]

    def rows(room: Room) -> list[Strip]:
        wide = min(max(width_of(room, each) for each in ranges), WIDEST_RANGE)
        lines = (
            beside((wide, printed), (Share(), _result(row.title, row.text)), gap=3)
            for printed, row in zip(ranges, rolled.rows, strict=True)
        )
        return stack(*lines, gap=0.6)(room)

    looked_up = rolled.note.lower().startswith("looked up")
    dice = text("" if looked_up else rolled.dice, 8, lines=1, align="right")
    title = beside((Share(), bold(rolled.name + rolled.mark("rows"), 8)), (24, dice), gap=2)
    return inset(stack(title, rule(RULE), text(rolled.note), rows, gap=0.6), 3, 2)


def _result(title: str, words: str) -> Block:
    """A bold title, with its text running on from it."""

    def block(room: Room) -> list[Strip]:
        name = bold(title)
        wide, parts = width_of(room, name), words.split()
        fitting = 0
        while fitting < len(parts) and _fits(" ".join(parts[: fitting + 1]), room, room.width - wide - 3):
            fitting += 1
        first, rest = " ".join(parts[:fitting]), " ".join(parts[fitting:])
        opening = beside((wide, name), (Share(), text(first)), gap=3) if first else name
        return stack(opening, text(rest, lines=1))(room)

    return block


def _fits(words: str, room: Room, width: float) -> bool:
    lines = text(words)
    return len(lines(room)) == 1 and width_of(room, lines) <= width
