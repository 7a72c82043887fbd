"""Finds the code that measures and paints a node, by the node's type."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from flagboss.ui.kit.theme import Theme
from flagboss.views.nodes import Box, Leaf, Node

N = TypeVar("N", bound=Node)
L = TypeVar("L", bound=Leaf)
R = TypeVar("R", bound="Renderer[Any]")
Placed = list[tuple[Leaf, Box]]


class Renderer(Generic[N]):
    """Lays out one type of node, and its subclasses. Register it with `renders`."""

    def width(self, node: N, theme: Theme) -> int:
        """The width that it would take if there were room."""
        raise NotImplementedError

    def least_width(self, node: N, theme: Theme) -> int:
        """The width below which a word would be broken."""
        return 0

    def measure(self, node: N, theme: Theme, width: int) -> int:
        """Its height at this width. Ask through `height_of`, which caches the answer."""
        raise NotImplementedError

    def place(self, node: N, theme: Theme, box: Box, placed: Placed) -> None:
        """Adds each of its leaves to `placed`, with that leaf's part of `box`."""
        raise NotImplementedError


class LeafRenderer(Renderer[L]):
    cached = False
    """True for a leaf that is costly to paint: it is painted once, into a pixmap."""

    def inked_width(self, node: L, theme: Theme, width: int) -> int:
        """How much of that width, from the left, its cached pixmap needs."""
        return width

    def paint(self, node: L, painter: QPainter, rect: QRect, theme: Theme) -> None:
        raise NotImplementedError


class _Registry(dict[type, Any]):
    def __missing__(self, kind: type) -> Any:
        for base in kind.__mro__:
            if base in self:
                return self.setdefault(kind, self[base])
        raise TypeError(f"{kind.__name__} has no renderer")


RENDERERS = _Registry()


def renders(*kinds: type[Node]) -> Callable[[type[R]], type[R]]:
    def register(renderer: type[R]) -> type[R]:
        RENDERERS.update(dict.fromkeys(kinds, renderer()))
        return renderer

    return register


def width_of(node: Node, theme: Theme) -> int:
    width: int = RENDERERS[type(node)].width(node, theme)
    return width


def least_width_of(node: Node, theme: Theme) -> int:
    width: int = RENDERERS[type(node)].least_width(node, theme)
    return width


def height_of(node: Node, theme: Theme, width: int) -> int:
    """The node's height at this width. It is cached on the node, for one that is shown again."""
    measured: tuple[Theme, int, int] | None = node.measured
    if measured is None or measured[0] is not theme or measured[1] != width:
        measured = node.measured = theme, width, RENDERERS[type(node)].measure(node, theme, width)
    return measured[2]


def place(node: Node, theme: Theme, box: Box, placed: Placed) -> None:
    """Adds the node's leaves to `placed`. They too are cached on the node."""
    if isinstance(node, Leaf):
        placed.append((node, box))
    elif (known := node.placed) and known[0] is theme and known[1] == box:
        placed += known[2]
    else:
        first = len(placed)
        RENDERERS[type(node)].place(node, theme, box, placed)
        node.placed = theme, box, placed[first:]


def show(leaf: Leaf, painter: QPainter, box: Box, theme: Theme, ratio: float) -> None:
    """Paints a leaf, from a cached pixmap if its renderer asks for that."""
    renderer: LeafRenderer[Leaf] = RENDERERS[type(leaf)]
    if renderer.cached:
        x, y, width, height = box
        # The square ones are counters and dice.
        cache = theme.art_cache if width == height else theme.text_cache
        if (pixmap := cache.find(key := (leaf.appearance, width, height, ratio))) is None:
            inked, rect = renderer.inked_width(leaf, theme, width), QRect(0, 0, width, height)
            pixmap = cache.add(
                key, inked, height, ratio, lambda inner, _: renderer.paint(leaf, inner, rect, theme)
            )
        painter.drawPixmap(x, y, pixmap)
    else:
        painter.save()
        renderer.paint(leaf, painter, QRect(*box), theme)
        painter.restore()


class QtLeaf(Leaf):
    """A leaf that measures and paints itself, for a screen that only the window shows."""

    def width(self, theme: Theme) -> int:
        raise NotImplementedError

    def measure(self, theme: Theme, width: int) -> int:
        raise NotImplementedError

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        raise NotImplementedError


@renders(QtLeaf)
class QtLeafRenderer(LeafRenderer[QtLeaf]):
    def width(self, node: QtLeaf, theme: Theme) -> int:
        return node.width(theme)

    def measure(self, node: QtLeaf, theme: Theme, width: int) -> int:
        return node.measure(theme, width)

    def paint(self, node: QtLeaf, painter: QPainter, rect: QRect, theme: Theme) -> None:
        node.paint(painter, rect, theme)
