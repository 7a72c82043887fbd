"""The battle for a room to watch: the score, both armies, the dice and the story, with nothing to tap."""

from collections.abc import Iterator, Sequence

from flagboss.views.battle.last_roll import last_roll, waiting_for
from flagboss.views.battle.log import recent
from flagboss.views.battle.pages import Panes
from flagboss.views.battle.scoreboard import Exhibit, Scoreboard, Standing
from flagboss.views.battle.seat_view import AnySeat
from flagboss.views.nodes import GAP, Board, Box, Column, Grow, Node, Panel, Row, Sized, Text
from flagboss.views.viewport import Viewport

PAD, TILE, NARROWEST, WIDEST, SMALLEST_PICTURE = 4, 56, 126, 300, 36
MIDDLE, SCORE = 210, 120


def television(seat: AnySeat, board: Scoreboard, room: Viewport) -> Panes:
    height = (room.height - GAP) // 2
    armies = (_army(seat, side, each, room, height) for side, each in enumerate(board.sides))
    return Panes(_score(seat, board), recent(seat), _dice(seat), main=Column(armies))


def _score(seat: AnySeat, board: Scoreboard) -> Node:
    def half(side: int, align: str) -> list[Node]:
        return [
            Grow(Text(seat.side_name(side), "title", seat.tone(side), 2, align)),
            Sized(Text(str(board.sides[side].score), "banner", seat.tone(side), align="centre"), SCORE),
        ]

    middle = Column(
        Text(" · ".join(filter(None, (board.turn, board.phase))), "heading", "accent", 2, "centre"),
        Text(board.counting, "small", "quiet", 1, "centre"),
        gap=0,
    )
    return Row(half(0, "right"), Sized(middle, MIDDLE), reversed(half(1, "left")))


def _dice(seat: AnySeat) -> Node:
    """The last roll, and who is to answer next."""
    return Column(last_roll(seat), waiting_for(seat), gap=6)


def _army(seat: AnySeat, side: int, standing: Standing, room: Viewport, height: int) -> Node:
    width, height = room.width - 2 * PAD, height - 2 * PAD - room.line_height("strong")
    rows, across = _rows(standing.units, width, height)
    unseen = len(standing.units) - sum(map(len, rows))
    note = " · ".join(filter(None, (f"{unseen} more" if unseen else "", standing.note)))
    return Panel(
        Board(width, height, _placed(rows, across, width, height)),
        Board(
            width,
            line := room.line_height("strong"),
            [(Text(note, "strong", "quiet", 1, "centre"), (0, 0, width, line))],
        ),
        edge=seat.tone(side),
        pad=PAD,
        gap=0,
    )


def _rows(units: Sequence[Exhibit], width: int, height: int) -> tuple[list[list[Exhibit]], int]:
    """As few rows as will hold the units, less any that there is no room for, and the places in a row."""
    most_across = max(width // NARROWEST, 1)
    wanted = len(_wrapped(units, most_across))
    across = next(n for n in range(1, most_across + 1) if len(_wrapped(units, n)) <= wanted)
    rows = _wrapped(units, across)[: max(height // TILE, 1)]
    return rows, max((sum(each.span for each in row) for row in rows), default=1)


def _wrapped(units: Sequence[Exhibit], across: int) -> list[list[Exhibit]]:
    rows: list[list[Exhibit]] = []
    for unit in units:
        if not rows or sum(each.span for each in rows[-1]) + unit.span > across:
            rows.append([])
        rows[-1].append(unit)
    return rows


def _placed(rows: list[list[Exhibit]], across: int, width: int, height: int) -> Iterator[tuple[Node, Box]]:
    """Each unit's tile, under its picture if there is room for one."""
    place, tall = min(width // across, WIDEST), height // max(len(rows), 1)
    for number, row in enumerate(rows):
        x, y = (width - place * across) // 2, number * tall
        for tile, picture, span in row:
            wide, above = place * span - GAP, (tall - TILE) // 2
            if picture and tall - TILE >= SMALLEST_PICTURE:
                above = tall - TILE
                yield picture(wide, above), (x + GAP // 2, y, wide, above)
            yield tile, (x + GAP // 2, y + above, wide, TILE)
            x += place * span
