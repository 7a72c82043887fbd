"""The ways to arrange nodes. Height follows from width, so nothing ever scrolls sideways.

A container takes its children as nodes or iterables of nodes, and leaves out None, False and "".
Containers compare by identity, because leaves that are equal may still differ in their taps.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from flagboss.views.nodes.base import GAP, PAD, Box, Child, Node


def _flatten(children: Iterable[Child]) -> list[Node]:
    nodes = []
    for child in children:
        if isinstance(child, Node):
            nodes.append(child)
        elif child:
            nodes += _flatten(child)
    return nodes


@dataclass(init=False, eq=False)
class Group(Node):
    children: list[Node]
    gap: int

    def __init__(self, *children: Child, gap: int = GAP) -> None:
        self.children, self.gap = _flatten(children), gap


class Column(Group):
    """Children one below another, each at the full width. An empty `Grow` takes any height to spare."""


NOTHING = Column()


@dataclass(eq=False)
class Lines(Group):
    """Children side by side, on one line or more. They are centred up and down unless `top` or `stretch`."""

    stretch: bool
    top: bool
    centre: bool


class Row(Lines):
    """One line. `Grow` children share what the others leave; if it is too tight, the widest gives way.

    A caption at its start that would be broken in mid-word goes on a line above.
    """

    def __init__(self, *children: Child, gap: int = GAP, top: bool = False, stretch: bool = False) -> None:
        super().__init__(_flatten(children), gap, stretch=stretch, top=top, centre=False)


class Flow(Lines):
    """Each child at its own width, wrapping like words."""

    def __init__(self, *children: Child, gap: int = GAP, centre: bool = False, top: bool = False) -> None:
        super().__init__(_flatten(children), gap, stretch=False, top=top, centre=centre)


@dataclass(init=False, eq=False)
class Grid(Lines):
    """Equal columns: as many as fit at `least` wide, up to `most`."""

    least: int
    most: int

    def __init__(self, *children: Child, least: int = 200, most: int = 12, gap: int = GAP) -> None:
        super().__init__(_flatten(children), gap, stretch=True, top=False, centre=False)
        self.least, self.most = least, most


@dataclass(init=False, eq=False)
class Grow(Node):
    """In a `Row`, takes a share of the spare width. With no child it is a spacer."""

    child: Node
    share: int

    def __init__(self, child: Node | None = None, share: int = 1) -> None:
        self.child, self.share = child or Column(), share


@dataclass(eq=False)
class Sized(Node):
    """Asks for this width, which grows with the text size."""

    child: Node
    width: int


@dataclass(eq=False)
class Tall(Node):
    """Is at least this high, and gives all of its height to its child."""

    child: Node
    height: int


@dataclass(init=False, eq=False)
class Panel(Node):
    """A column on a rounded plate; `edge` names a tone for its outline."""

    child: Column
    fill: str
    edge: str
    pad: int

    def __init__(
        self, *children: Child, fill: str = "panel", edge: str = "", pad: int = PAD, gap: int = GAP
    ) -> None:
        self.child, self.fill, self.edge, self.pad = Column(*children, gap=gap), fill, edge, pad


@dataclass(init=False, eq=False)
class Board(Node):
    """A fixed size, with each child at a box of its own: buttons over a picture."""

    width: int
    height: int
    children: list[tuple[Node, Box]]

    def __init__(self, width: int, height: int, children: Iterable[tuple[Node, Box]]) -> None:
        self.width, self.height, self.children = width, height, list(children)
