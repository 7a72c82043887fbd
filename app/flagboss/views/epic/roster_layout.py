"""Arranges the roster's tiles: each army whole in a frame of its colour, if the window has room for that."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from flagboss.memo import memoised
from flagboss.rules.epic.battle import by_hand
from flagboss.views.battle.frame import Frame
from flagboss.views.battle.taps import does
from flagboss.views.nodes import TOUCH, Button, Column, Grid, Grow, Node, Panel, Row, Tap, Tile

Listed = tuple[int, Tap, Tile]
"""A unit's side, tap and tile. The tap is there because tiles compare equal whatever their taps."""
GAP, PAD = 2, 3
NARROWEST, COMFORTABLE = 104, 200
SHARED_START = 7
"""Letters. Two names that begin alike for this long could be cut to the same caption."""
MARGINS = 8
"""Of the pane, both sides together."""


class Army(NamedTuple):
    name: str
    tone: str
    app_dice: bool


@memoised
def arranged(
    frame: Frame, armies: Sequence[Army], machines: list[Listed], formations: list[Listed]
) -> tuple[Node, Node]:
    """What is pinned and what scrolls. If both armies fit nothing is pinned; else their war machines are."""
    tiles = [_of(side, machines + formations) for side in (0, 1)]
    if columns := _columns_to_fit(frame, [len(each) for each in tiles]):
        first, second = (
            _framed(
                (side, "all"),
                armies[side],
                _banner(side, armies[side], narrow=frame.upright),
                tiles[side],
                columns[side],
            )
            for side in (0, 1)
        )
        if frame.upright:
            return Column(), Row(Grow(first, columns[0]), Grow(second, columns[1]), gap=4, stretch=True)
        return Column(), Column(first, second, gap=4)
    across = max(frame.roster_width // 2 // frame.window.scaled(NARROWEST), 1)
    if frame.narrow:
        machines, formations = [], machines + formations
    pinned = (_framed((side, "pinned"), armies[side], None, _of(side, machines), across) for side in (0, 1))
    scrolling = (
        _framed(
            (side, "rest"),
            armies[side],
            _banner(side, armies[side], narrow=True),
            _of(side, formations),
            across,
        )
        for side in (0, 1)
    )
    return (
        Row(map(Grow, pinned), gap=GAP, stretch=True) if machines else Column(),
        Row(map(Grow, scrolling), gap=GAP, top=True),
    )


@lru_cache(8)
def own_ends(names: tuple[str, ...]) -> dict[str, str]:
    """For each name, the last words that tell it from another which begins the same way, if there is one."""
    split = {name: name.split() for name in names}
    starts = Counter(" ".join(words[:n]) for words in split.values() for n in range(1, len(words) + 1))
    ends = dict.fromkeys(names, "")
    for name, words in split.items():
        for n in range(1, len(words)):
            if starts[start := " ".join(words[:n])] > 1 and len(start) >= SHARED_START:
                ends[name] = " ".join(words[n:])
    return ends


def _of(side: int, listed: list[Listed]) -> list[Listed]:
    return [each for each in listed if each[0] == side]


def _columns_to_fit(frame: Frame, counts: list[int]) -> tuple[int, int] | None:
    """Each army's columns, as few as show every tile: side by side if upright, else one above the other."""
    if frame.low:
        return None
    window, width = frame.window, frame.roster_width - MARGINS - 4 * PAD
    row = max(TOUCH, window.line_height("compact") + window.line_height("small") + 4) + GAP
    banner = (
        max(TOUCH, window.line_height("strong") + window.line_height("small") + 8) if frame.upright else TOUCH
    )
    room = frame.roster_height - MARGINS - (banner + 2 * PAD + 2) * (1 if frame.upright else 2)

    def rows(columns: tuple[int, int]) -> int:
        each = [ceil(count / across) for count, across in zip(counts, columns, strict=True)]
        return max(each) if frame.upright else sum(each)

    for total in range(max(width // window.scaled(COMFORTABLE), 2), width // (NARROWEST + GAP) + 1):
        splits = sorted(((n, total - n) for n in range(1, total)), key=lambda split: abs(split[0] - split[1]))
        best = min(splits, key=rows) if frame.upright else (total, total)
        if rows(best) * row <= room:
            return best
    return None


@memoised
def _framed(
    part: tuple[int, str], army: Army, banner: Node | None, tiles: list[Listed], columns: int
) -> Node:
    grid = Grid([tile for _, _, tile in tiles], least=TOUCH, most=columns, gap=GAP)
    return Panel(banner, grid, fill="ground", edge=army.tone, pad=PAD, gap=GAP)


def _banner(side: int, army: Army, narrow: bool) -> Node:
    """The army's name, which switches between its own dice and the app's."""
    dice = "App dice" if army.app_dice else "Own dice"
    icon = "dice" if army.app_dice else "flag"
    return Button(
        army.name,
        sub=dice if narrow else "",
        tail="" if narrow else dice,
        icon="" if narrow else icon,
        tone=army.tone,
        flat=True,
        left=True,
        lines=1,
        name=f"Switch dice: {army.name}",
        on_tap=does(by_hand.choose_dice, side=side, app=not army.app_dice),
    )
