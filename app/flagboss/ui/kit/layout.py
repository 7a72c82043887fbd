"""Lays out the containers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from flagboss.ui.kit.painting import plate
from flagboss.ui.kit.renderer import (
    Placed,
    QtLeaf,
    Renderer,
    height_of,
    least_width_of,
    place,
    renders,
    width_of,
)
from flagboss.ui.kit.theme import Theme
from flagboss.views.nodes import Board, Box, Column, Flow, Grid, Grow, Node, Panel, Row, Sized, Tall
from flagboss.views.nodes.containers import Lines

S = TypeVar("S", bound=Lines)
Line = Sequence[tuple[Node, int]]
"""Nodes side by side, each with its width."""
LEAST_GROWN = 48
NARROW = 200
"""A caption with more room than this is not asked for its longest word."""


@renders(Column)
class ColumnRenderer(Renderer[Column]):
    def width(self, node: Column, theme: Theme) -> int:
        return max((width_of(child, theme) for child in node.children), default=0)

    def least_width(self, node: Column, theme: Theme) -> int:
        return max((least_width_of(child, theme) for child in node.children), default=0)

    def measure(self, node: Column, theme: Theme, width: int) -> int:
        total = 0
        for child in node.children:
            if height := height_of(child, theme, width):
                total += height + node.gap
        return total and total - node.gap

    def place(self, node: Column, theme: Theme, box: Box, placed: Placed) -> None:
        x, y, width, room = box
        for child in node.children:
            if height := height_of(child, theme, width):
                place(child, theme, (x, y, width, height), placed)
                y += height + node.gap
            elif isinstance(child, Grow):
                y += max(room - height_of(node, theme, width), 0)


class LinesRenderer(Renderer[S]):
    def split(self, node: S, theme: Theme, width: int) -> Iterable[Line]:
        """Shares the children out among lines of this width."""
        raise NotImplementedError

    def width(self, node: S, theme: Theme) -> int:
        return max(sum(width_of(child, theme) + node.gap for child in node.children) - node.gap, 0)

    def measure(self, node: S, theme: Theme, width: int) -> int:
        node.measured_lines, total = [], 0
        for line in self.split(node, theme, width):
            if heights := [height_of(child, theme, wide) for child, wide in line]:
                node.measured_lines.append((line, heights))
                total += max(heights) + node.gap
        return max(total - node.gap, 0)

    def place(self, node: S, theme: Theme, box: Box, placed: Placed) -> None:
        left, y, width, _ = box
        height_of(node, theme, width)  # Brings `node.measured_lines` up to date.
        for line, heights in node.measured_lines:
            x, tallest = left, max(heights)
            if node.centre:
                x += (width + node.gap - sum(wide + node.gap for _, wide in line)) // 2
            for (child, wide), own in zip(line, heights, strict=True):
                height = tallest if node.stretch else own
                top = y if node.top else y + (tallest - height) // 2
                place(child, theme, (x, top, wide, height), placed)
                x += wide + node.gap
            y += tallest + node.gap


@renders(Row)
class RowRenderer(LinesRenderer[Row]):
    def least_width(self, node: Row, theme: Theme) -> int:
        widths = (
            (least_width_of if isinstance(each, Grow) else width_of)(each, theme) for each in node.children
        )
        return sum(widths) + node.gap * (len(node.children) - 1)

    def split(self, node: Row, theme: Theme, width: int) -> Iterable[Line]:
        children = node.children
        shares = [child.share if isinstance(child, Grow) else 0 for child in children]
        widths = [
            0 if share else width_of(child, theme) for child, share in zip(children, shares, strict=True)
        ]
        spare = width - sum(widths) - node.gap * (len(widths) - 1)
        growing = len(shares) - shares.count(0)
        if widths and (short := LEAST_GROWN * growing - spare) > 0 and max(widths):
            widest = widths.index(max(widths))
            taken = min(short, max(widths[widest] - LEAST_GROWN, 0))
            widths[widest], spare = widths[widest] - taken, spare + taken
        spare, parts = max(spare, 0), sum(shares) or 1
        grown = [wide or spare * share // parts for wide, share in zip(widths, shares, strict=True)]
        line = list(zip(children, grown, strict=True))
        if len(line) > 1 and shares[0]:
            caption, room = line[0]
            if room < NARROW and room < least_width_of(caption, theme):
                rest = Row(Grow(), children[1:], gap=node.gap)
                return [[(caption, width)], *self.split(rest, theme, width)]
        return [line]


@renders(Flow)
class FlowRenderer(LinesRenderer[Flow]):
    def split(self, node: Flow, theme: Theme, width: int) -> Iterable[Line]:
        line: list[tuple[Node, int]] = []
        used = 0
        for child in node.children:
            wide = min(width_of(child, theme), width)
            if line and used + wide > width:
                yield line
                line, used = [], 0
            line.append((child, wide))
            used += wide + node.gap
        yield line


@renders(Grid)
class GridRenderer(LinesRenderer[Grid]):
    def split(self, node: Grid, theme: Theme, width: int) -> Iterable[Line]:
        columns = max(min((width + node.gap) // (theme.scaled(node.least) + node.gap), node.most), 1)
        wide = (width + node.gap) // columns - node.gap
        for first in range(0, len(node.children), columns):
            yield [(child, wide) for child in node.children[first : first + columns]]


@renders(Grow, Sized)
class WrapperRenderer(Renderer[Grow | Sized]):
    def width(self, node: Grow | Sized, theme: Theme) -> int:
        return theme.scaled(node.width) if isinstance(node, Sized) else width_of(node.child, theme)

    def least_width(self, node: Grow | Sized, theme: Theme) -> int:
        return 0 if isinstance(node, Sized) else least_width_of(node.child, theme)

    def measure(self, node: Grow | Sized, theme: Theme, width: int) -> int:
        return height_of(node.child, theme, width)

    def place(self, node: Grow | Sized, theme: Theme, box: Box, placed: Placed) -> None:
        place(node.child, theme, box, placed)


@renders(Tall)
class TallRenderer(Renderer[Tall]):
    def width(self, node: Tall, theme: Theme) -> int:
        return width_of(node.child, theme)

    def measure(self, node: Tall, theme: Theme, width: int) -> int:
        return max(height_of(node.child, theme, width), node.height)

    def place(self, node: Tall, theme: Theme, box: Box, placed: Placed) -> None:
        place(node.child, theme, box, placed)


@dataclass
class _Backdrop(QtLeaf):
    fill: str
    edge: str

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        plate(painter, rect, theme, self.fill, self.edge)


@renders(Panel)
class PanelRenderer(Renderer[Panel]):
    def width(self, node: Panel, theme: Theme) -> int:
        return width_of(node.child, theme) + 2 * node.pad

    def measure(self, node: Panel, theme: Theme, width: int) -> int:
        return height_of(node.child, theme, width - 2 * node.pad) + 2 * node.pad

    def place(self, node: Panel, theme: Theme, box: Box, placed: Placed) -> None:
        (x, y, width, height), pad = box, node.pad
        placed.append((_Backdrop(node.fill, node.edge), box))
        place(node.child, theme, (x + pad, y + pad, width - 2 * pad, height - 2 * pad), placed)


@renders(Board)
class BoardRenderer(Renderer[Board]):
    def width(self, node: Board, theme: Theme) -> int:
        return node.width

    def measure(self, node: Board, theme: Theme, width: int) -> int:
        return node.height

    def place(self, node: Board, theme: Theme, box: Box, placed: Placed) -> None:
        left, top = box[0] + max(box[2] - node.width, 0) // 2, box[1]
        for child, (x, y, width, height) in node.children:
            place(child, theme, (left + x, top + y, width, height), placed)
