"""What every node is made of."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import KW_ONLY, dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import Any, Literal, Union

GAP, PAD, TOUCH = 8, 12, 48
"""In pixels: between nodes, inside a panel, and the least side of anything to tap."""

Box = tuple[int, int, int, int]
"""x, y, width and height."""
Child = Union["Node", Iterable["Child"], Literal[False, "", 0], None]


@dataclass(frozen=True)
class Tap:
    """What a touch asks for, as a value that can be compared and sent. Each kind is a frozen subclass."""


@dataclass(frozen=True)
class Typing(Tap):
    """New text for a box. It is on offer whatever the text."""

    into: str
    text: str = field(default="", compare=False)


Gesture = Tap | Callable[[], object]
"""Only a screen that never leaves the window may use a callable."""


class Node:
    """A part of a page. Do not change one that has been shown: its layout is cached."""

    measured: Any = None
    measured_lines: Any = None
    placed: Any = None
    """These are where the front end caches that layout. They are no part of the description."""


@dataclass
class Leaf(Node):
    """Something painted. Subclasses are dataclasses, and one equal to the last in its place is not repainted.

    With `on_tap` it is a real button, which the keyboard reaches and a screen reader calls `name`.
    """

    _: KW_ONLY
    on_tap: Gesture | None = field(default=None, compare=False, repr=False)
    name: str = field(default="", repr=False)
    enabled: bool = True

    @property
    def appearance(self) -> Hashable:
        """The same for any two leaves that look alike, whatever their names and taps."""
        kind: type = type(self)
        return _looks(kind)(self)

    def spoken(self) -> str:
        """What a screen reader says."""
        return self.name


@cache
def _looks(kind: type) -> Callable[[Leaf], Hashable]:
    return attrgetter("__class__", *(each.name for each in fields(kind) if each.repr))
