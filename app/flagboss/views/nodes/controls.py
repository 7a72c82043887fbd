"""Things to tap and type in."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import TypeVar

from flagboss import limits
from flagboss.views.nodes.base import TOUCH, Gesture, Leaf, Node, Typing
from flagboss.views.nodes.containers import Board, Column, Group, Grow, Panel, Row, Sized, Tall
from flagboss.views.nodes.text import Text

K = TypeVar("K")


@dataclass
class Button(Leaf):
    """`Button("Save", on_tap=save, icon="save")`. One with only an icon needs a `name`."""

    text: str = ""
    _: KW_ONLY
    sub: str = ""
    """A quieter second line."""
    tail: str = ""
    """At the right-hand end, such as a price."""
    icon: str = ""
    under: str = ""
    """A word or two below the icon."""
    tone: str = ""
    """Colours its icon, and its outline when `on`."""
    solid: bool = False
    """The one thing to do next."""
    on: bool | None = None
    """None unless it is a toggle or one of a choice."""
    flat: bool = False
    struck: bool = False
    left: bool = False
    """A row of a list: aligned left, as any with a `tail` is."""
    repeats: bool = False
    """Quick taps on it all count, as they do on a plus, a minus, Undo and Redo without this."""
    tall: int = TOUCH
    lines: int = 2
    """At most, for each of `text` and `sub`; 0 for no limit."""

    def spoken(self) -> str:
        return self.name or self.text or self.under


def tap_choices(
    options: Mapping[K, str], chosen: K | None, tap: Callable[[K], Gesture], of: str = ""
) -> list[Button]:
    """Buttons of which one is on; `tap` makes each one's tap. `of` tells a screen reader what is chosen."""
    return [
        Button(label, on=key == chosen, on_tap=tap(key), name=f"{of}: {label}" if of else "")
        for key, label in options.items()
    ]


def choices(
    options: Mapping[K, str], chosen: K | None, pick: Callable[[K], object], of: str = ""
) -> list[Button]:
    """As `tap_choices`, but `pick` is called when one is tapped."""
    return tap_choices(options, chosen, lambda key: partial(pick, key), of)


class TapStepper(Row):
    """A label, and a value between minus and plus. `tap` makes their taps, given −1 and +1."""

    def __init__(
        self, label: str, value: object, tap: Callable[[int], Gesture], grow: bool = True, digits: int = 0
    ) -> None:
        """Room is kept for `digits` characters, so that the buttons stay put as the value grows."""
        caption = Text(label, "body" if grow else "small", "ink" if grow else "quiet")
        super().__init__(
            Grow(caption) if grow else caption,
            Button(icon="minus", name=f"{label}: less", on_tap=tap(-1)),
            Sized(Text(str(value), "heading", align="centre"), max(30, 12 * max(digits, len(str(value))))),
            Button(icon="plus", name=f"{label}: more", on_tap=tap(1)),
            gap=4,
        )

    def stacked(self) -> Node:
        """With its label above, for a narrow place."""
        caption, *keys = self.children
        return Column(caption, Row(keys, gap=4), gap=0)


class Stepper(TapStepper):
    """As `TapStepper`, but `change` is called with −1 or +1 on a tap."""

    def __init__(
        self, label: str, value: object, change: Callable[[int], object], grow: bool = True, digits: int = 0
    ) -> None:
        super().__init__(label, value, lambda by: partial(change, by), grow, digits)


@dataclass
class Field(Leaf):
    """A text box, known by its `name`. `on_change` is called on every key."""

    text: str = ""
    _: KW_ONLY
    on_change: Typing | Callable[[str], object] = field(compare=False)
    placeholder: str = ""
    rows: int = 1
    most: int = limits.NAME_LENGTH
    """Characters, in a box of one row."""


def taps_in(*pages: Node) -> Iterator[object]:
    """What every enabled control on these pages would do."""
    for leaf in leaves_in(*pages):
        if isinstance(leaf, Field):
            yield leaf.on_change
        elif leaf.on_tap and leaf.enabled:
            yield leaf.on_tap


def leaves_in(*pages: Node) -> Iterator[Leaf]:
    nodes = list(pages)
    for node in nodes:
        if isinstance(node, Leaf):
            yield node
        elif isinstance(node, Group):
            nodes += node.children
        elif isinstance(node, Board):
            nodes += (child for child, _ in node.children)
        elif isinstance(node, Grow | Sized | Tall | Panel):
            nodes.append(node.child)
