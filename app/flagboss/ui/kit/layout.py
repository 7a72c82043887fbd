"""Nodes, and the ways to arrange them. Height follows from width, so nothing ever scrolls sideways.

A container takes its children as nodes or iterables of nodes, and leaves out None, False and "".
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import ClassVar, Literal, Union

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from flagboss.ui.kit.theme import GAP, PAD, RADIUS, Theme

Box = tuple[int, int, int, int]
Placed = list[tuple["Leaf", Box]]
Child = Union["Node", Iterable["Child"], Literal[False, "", 0], None]


class Node:
    _measured: tuple[Theme, int, int] | None = None

    def width(self, theme: Theme) -> int:
        """What it would take if there were room."""
        raise NotImplementedError

    def least_width(self, theme: Theme) -> int:
        """Any narrower, and a word would be broken."""
        return 0

    def measure(self, theme: Theme, width: int) -> int:
        raise NotImplementedError

    def place(self, theme: Theme, box: Box, placed: Placed) -> None:
        raise NotImplementedError

    def height(self, theme: Theme, width: int) -> int:
        if self._measured is None or self._measured[:2] != (theme, width):
            self._measured = (theme, width, self.measure(theme, width))
        return self._measured[2]


@dataclass
class Leaf(Node):
    """Something painted. Subclasses are dataclasses: one equal to its forerunner is not repainted.

    With `on_tap` it is a real button, which the keyboard reaches and a screen reader calls `name`.
    """

    _: KW_ONLY
    on_tap: Callable[[], object] | None = field(default=None, compare=False, repr=False)
    name: str = field(default="", repr=False)
    """Spoken and never painted, so leaves that differ only in name share a stamp."""
    enabled: bool = True
    stamped: ClassVar[bool] = False
    """One that is costly to paint is painted once, and kept under its repr."""

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        raise NotImplementedError

    def show(self, painter: QPainter, box: Box, theme: Theme, ratio: float) -> None:
        if self.stamped:
            counter = box[2] == box[3]
            picture = (theme.pictures if counter else theme.stamps).picture(
                self._looks, box[2], box[3], ratio, lambda inner, area: self.paint(inner, area, theme)
            )
            painter.drawPixmap(box[0], box[1], picture)
        else:
            painter.save()
            self.paint(painter, QRect(*box), theme)
            painter.restore()

    @cached_property
    def _looks(self) -> str:
        return repr(self)

    def spoken(self) -> str:
        return self.name

    def place(self, theme: Theme, box: Box, placed: Placed) -> None:
        placed.append((self, box))


def plate(
    painter: QPainter, rect: QRect, theme: Theme, fill: QColor | str, edge: str = "", weight: int = 1
) -> None:
    """The rounded box behind panels and buttons. `fill` is a colour, its name, or empty."""
    brush = (theme[fill] if isinstance(fill, str) else fill) if fill else Qt.BrushStyle.NoBrush
    if edge and isinstance(brush, QColor) and brush.alpha() == 255 and painter.opacity() == 1:
        # One fill on another takes half the time of an outline.
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, step in ((theme[edge], 0), (brush, weight)):
            painter.setBrush(colour)
            painter.drawRoundedRect(rect.adjusted(step, step, -step, -step), RADIUS - step, RADIUS - step)
        return
    painter.setBrush(brush)
    painter.setPen(QPen(theme[edge], weight) if edge else Qt.PenStyle.NoPen)
    inset = weight / 2 if edge else 0
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), RADIUS, RADIUS)


def flatten(children: Iterable[Child]) -> list[Node]:
    nodes = []
    for child in children:
        if isinstance(child, Node):
            nodes.append(child)
        elif child:
            nodes += flatten(child)
    return nodes


class Group(Node):
    def __init__(self, *children: Child, gap: int = GAP) -> None:
        self.children, self.gap = flatten(children), gap

    def width(self, theme: Theme) -> int:
        return (
            sum(child.width(theme) + self.gap for child in self.children) - self.gap if self.children else 0
        )


class Column(Group):
    def width(self, theme: Theme) -> int:
        return max((child.width(theme) for child in self.children), default=0)

    def measure(self, theme: Theme, width: int) -> int:
        heights = [height for child in self.children if (height := child.height(theme, width))]
        return sum(heights) + self.gap * max(len(heights) - 1, 0)

    def place(self, theme: Theme, box: Box, placed: Placed) -> None:
        x, y, width, _ = box
        for child in self.children:
            if height := child.height(theme, width):
                child.place(theme, (x, y, width, height), placed)
                y += height + self.gap


Line = Sequence[tuple[Node, int]]


class Lines(Group):
    """Children side by side, on as many lines as `lines` says. Each line is centred up and down."""

    stretch = False
    top = False
    centre = False
    _split: tuple[Theme, int, list[tuple[Line, int]]] | None = None

    def lines(self, theme: Theme, width: int) -> Iterable[Line]:
        raise NotImplementedError

    def _lines(self, theme: Theme, width: int) -> list[tuple[Line, int]]:
        if self._split is None or self._split[:2] != (theme, width):
            lines = (line for line in self.lines(theme, width) if line)
            self._split = theme, width, [(line, max(c.height(theme, w) for c, w in line)) for line in lines]
        return self._split[2]

    def measure(self, theme: Theme, width: int) -> int:
        return max(sum(height + self.gap for _, height in self._lines(theme, width)) - self.gap, 0)

    def place(self, theme: Theme, box: Box, placed: Placed) -> None:
        left, y, width, _ = box
        for line, tallest in self._lines(theme, width):
            spare = width + self.gap - sum(wide + self.gap for _, wide in line)
            x = left + spare // 2 * self.centre
            for child, wide in line:
                height = tallest if self.stretch else child.height(theme, wide)
                child.place(
                    theme, (x, y + (0 if self.top else (tallest - height) // 2), wide, height), placed
                )
                x += wide + self.gap
            y += tallest + self.gap


class Row(Lines):
    """One line. `Grow` children share what the others leave; if it is too tight, the widest gives way.

    A caption at its start that would be broken in mid-word goes on a line above.
    """

    def __init__(self, *children: Child, gap: int = GAP, top: bool = False, stretch: bool = False) -> None:
        super().__init__(*children, gap=gap)
        self.top, self.stretch = top, stretch

    def lines(self, theme: Theme, width: int) -> Iterable[Line]:
        shares = [child.share if isinstance(child, Grow) else 0 for child in self.children]
        widths = [
            0 if share else child.width(theme) for child, share in zip(self.children, shares, strict=True)
        ]
        spare = width - sum(widths) - self.gap * (len(widths) - 1)
        if widths and (short := LEAST_GROWN * sum(map(bool, shares)) - spare) > 0 and max(widths):
            widest = widths.index(max(widths))
            taken = min(short, max(widths[widest] - LEAST_GROWN, 0))
            widths[widest], spare = widths[widest] - taken, spare + taken
        grown = (w or max(spare * s // (sum(shares) or 1), 0) for w, s in zip(widths, shares, strict=True))
        line = list(zip(self.children, grown, strict=True))
        if len(line) > 1 and shares[0] and line[0][1] < NARROW and line[0][1] < line[0][0].least_width(theme):
            rest = Row(Grow(), self.children[1:], gap=self.gap)
            return [[(line[0][0], width)], *rest.lines(theme, width)]
        return [line]


LEAST_GROWN = 48
NARROW = 200
"""A caption with more room than this is not asked for its longest word."""


class Flow(Lines):
    """Each child at its own width, wrapping like words."""

    def __init__(self, *children: Child, gap: int = GAP, centre: bool = False, top: bool = False) -> None:
        super().__init__(*children, gap=gap)
        self.centre, self.top = centre, top

    def lines(self, theme: Theme, width: int) -> Iterable[Line]:
        line: list[tuple[Node, int]] = []
        used = 0
        for child in self.children:
            wide = min(child.width(theme), width)
            if line and used + wide > width:
                yield line
                line, used = [], 0
            line.append((child, wide))
            used += wide + self.gap
        yield line


class Grid(Lines):
    """Equal columns: as many as fit at `least` wide, up to `most`."""

    stretch = True

    def __init__(self, *children: Child, least: int = 200, most: int = 12, gap: int = GAP) -> None:
        super().__init__(*children, gap=gap)
        self.least, self.most = least, most

    def lines(self, theme: Theme, width: int) -> Iterable[Line]:
        columns = max(min((width + self.gap) // (theme.scaled(self.least) + self.gap), self.most), 1)
        wide = (width + self.gap) // columns - self.gap
        for first in range(0, len(self.children), columns):
            yield [(child, wide) for child in self.children[first : first + columns]]


class Wrapper(Node):
    def __init__(self, child: Node | None = None) -> None:
        self.child = child or Column()

    def width(self, theme: Theme) -> int:
        return self.child.width(theme)

    def measure(self, theme: Theme, width: int) -> int:
        return self.child.height(theme, width)

    def place(self, theme: Theme, box: Box, placed: Placed) -> None:
        self.child.place(theme, box, placed)


class Grow(Wrapper):
    """In a `Row`, takes a share of the spare width. With no child it is a spacer."""

    def __init__(self, child: Node | None = None, share: int = 1) -> None:
        super().__init__(child)
        self.share = share

    def least_width(self, theme: Theme) -> int:
        return self.child.least_width(theme)


class Sized(Wrapper):
    """Asks for this width, which grows with the text size."""

    def __init__(self, child: Node, width: int) -> None:
        super().__init__(child)
        self.wanted = width

    def width(self, theme: Theme) -> int:
        return theme.scaled(self.wanted)


@dataclass
class _Backdrop(Leaf):
    fill: str
    edge: str

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        plate(painter, rect, theme, self.fill, self.edge)


class Panel(Wrapper):
    """A column on a rounded plate; `edge` names a tone for its outline."""

    def __init__(
        self, *children: Child, fill: str = "panel", edge: str = "", pad: int = PAD, gap: int = GAP
    ) -> None:
        super().__init__(Column(*children, gap=gap))
        self.backdrop, self.pad = _Backdrop(fill, edge), pad

    def width(self, theme: Theme) -> int:
        return self.child.width(theme) + 2 * self.pad

    def measure(self, theme: Theme, width: int) -> int:
        return self.child.height(theme, width - 2 * self.pad) + 2 * self.pad

    def place(self, theme: Theme, box: Box, placed: Placed) -> None:
        (x, y, width, height), pad = box, self.pad
        placed.append((self.backdrop, box))
        self.child.place(theme, (x + pad, y + pad, width - 2 * pad, height - 2 * pad), placed)


class Board(Node):
    """A fixed size, with each child at a box of its own: buttons over a picture."""

    def __init__(self, width: int, height: int, children: Iterable[tuple[Node, Box]]) -> None:
        self.size, self.children = (width, height), list(children)

    def width(self, theme: Theme) -> int:
        return self.size[0]

    def measure(self, theme: Theme, width: int) -> int:
        return self.size[1]

    def place(self, theme: Theme, box: Box, placed: Placed) -> None:
        left, top = box[0] + max(box[2] - self.size[0], 0) // 2, box[1]
        for child, (x, y, width, height) in self.children:
            child.place(theme, (left + x, top + y, width, height), placed)
