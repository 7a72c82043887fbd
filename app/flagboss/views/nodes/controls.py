"""Things to tap and type in."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import TypeVar

from flagboss import limits
from flagboss.views.nodes.base import TOUCH, Leaf
from flagboss.views.nodes.containers import Grow, Row, Sized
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
    on: bool = False
    flat: bool = False
    struck: bool = False
    left: bool = False
    """A row of a list: aligned left, as any with a `tail` is."""
    tall: int = TOUCH
    lines: int = 2
    """At most, for each of `text` and `sub`; 0 for no limit."""

    def spoken(self) -> str:
        return self.name or self.text or self.under


def choices(
    options: Mapping[K, str], chosen: K | None, pick: Callable[[K], object], of: str = ""
) -> list[Button]:
    """Buttons of which one is on. `of` tells a screen reader what they are choices of."""
    return [
        Button(label, on=key == chosen, on_tap=partial(pick, key), name=f"{of}: {label}" if of else "")
        for key, label in options.items()
    ]


class Stepper(Row):
    """A label, and a value between minus and plus. `change` is given −1 or +1."""

    def __init__(self, label: str, value: object, change: Callable[[int], object], grow: bool = True) -> None:
        caption = Text(label, "body" if grow else "small", "ink" if grow else "quiet")
        super().__init__(
            Grow(caption) if grow else caption,
            Button(icon="minus", name=f"{label}: less", on_tap=partial(change, -1)),
            Sized(Text(str(value), "heading", align="centre"), max(30, 12 * len(str(value)))),
            Button(icon="plus", name=f"{label}: more", on_tap=partial(change, 1)),
            gap=4,
        )


@dataclass
class Field(Leaf):
    """A text box, known by its `name`. `on_change` is called on every key."""

    text: str = ""
    _: KW_ONLY
    on_change: Callable[[str], object] = field(compare=False)
    placeholder: str = ""
    rows: int = 1
    most: int = limits.NAME_LENGTH
    """Characters, in a box of one row."""
