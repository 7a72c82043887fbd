"""A table to roll on, as any game prints it."""

from flagboss.content.tables import Table
from flagboss.sheets.blocks import RULE, Block, Room, Share, Strip, beside, bold, inset, rule, stack, text
from flagboss.sheets.forms import width_of


def dice_table(rolled: Table) -> Block:
    def result(title: str, words: str) -> Block:
        def block(room: Room) -> list[Strip]:
            name = bold(title)
            wide = width_of(room, name)
            if wide + 3 + width_of(room, text(words)) <= room.width:
                return beside((wide, name), (Share(), text(words)), gap=3)(room)
            return stack(name, text(words, lines=1))(room)

        return block

    rows = (
        beside(
            (19, bold(row.range.replace("-", "–"), lines=1)), (Share(), result(row.title, row.text)), gap=1
        )
        for row in rolled.rows
    )
    looked_up = rolled.note.lower().startswith("looked up")
    dice = text("" if looked_up else rolled.dice, 8, lines=1, align="right")
    title = beside((Share(), bold(rolled.name + rolled.mark("rows"), 8)), (24, dice), gap=2)
    return inset(stack(title, rule(RULE), text(rolled.note), *rows, gap=0.6), 3, 2)
