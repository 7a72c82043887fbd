"""Boxes and buttons for the figures of one entry."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from flagboss.content.editing.draft import Draft
from flagboss.content.loading.overlay import MAY_BE_NONE
from flagboss.content.model.figures import SOURCE_MARKS
from flagboss.views.nodes import Button, Column, Field, Flow, Grow, Node, Row, Text, choices

Put = Callable[[Any, str], object]
"""Takes the value and, if it is being typed, the name of its box."""
LONGEST_TEXT = 2000


def labelled(label: str, control: Node) -> Node:
    return Column(Text(label, "label", "quiet", 1), control, gap=4)


def text_box(name: str, value: object, put: Put, hint: str = "", long: bool = False) -> Field:
    box = Field(str(value), name=name, placeholder=hint, on_change=lambda typed: put(typed, name))
    box.most = LONGEST_TEXT if long else box.most
    return box


def number_box(name: str, value: Any, put: Put, step: int = 1, least: int = 0, none: str = "") -> Node:
    """Tapped or typed. With `none`, which is what an empty box means, a step below `least` empties it."""

    def stepped(by: int) -> None:
        now = value if isinstance(value, int) else least - step
        put(None if none and now + by < least else max(now + by, least), "")

    def typed(text: str, box: str) -> None:
        digits = text.strip().replace("−", "-").replace(",", "").removesuffix("+")
        is_number = digits.removeprefix("-").isdecimal()
        put(int(digits) if is_number else None if none and not digits else text, box)

    steps = isinstance(value, int) or not value
    return Row(
        Button(icon="minus", name=f"{name}: less", enabled=steps, on_tap=partial(stepped, -step)),
        Grow(text_box(name, "" if value is None else value, typed, none)),
        Button(icon="plus", name=f"{name}: more", enabled=steps, on_tap=partial(stepped, step)),
        gap=4,
    )


def switch(label: str, on: bool, put: Callable[[bool], object], name: str = "") -> Button:
    return Button(label, icon="tick" if on else "", on=on, name=name, on_tap=partial(put, not on))


def removable(
    text: str, sub: str, tap: Callable[[], object], remove: Callable[[], object], of: str = ""
) -> Node:
    return Row(
        Grow(Button(text, sub=sub, icon="pencil", left=True, name=f"Edit {text}{of}", on_tap=tap)),
        Button(icon="bin", flat=True, name=f"Remove {text}{of}", on_tap=remove),
        gap=0,
    )


@dataclass
class Form:
    draft: Draft
    section: str
    id: str

    def __getitem__(self, figure: str) -> Any:
        return self.draft.figure(self.section, self.id, figure)

    def put(self, figure: str, value: object, typing: str = "") -> None:
        self.draft.change(self.section, self.id, {figure: value}, typing and f"{self.id} {typing}")

    def marked(self, label: str, figure: str) -> str:
        return label + SOURCE_MARKS[self.draft.source_of(self.section, self.id, figure)]

    def text(self, label: str, figure: str, hint: str = "", long: bool = False) -> Node:
        box = text_box(label, self[figure] or "", partial(self.put, figure), hint, long)
        return labelled(label if figure in ("name", "note") else self.marked(label, figure), box)

    def number(self, label: str, figure: str, step: int = 1, least: int = 0, none: str = "") -> Node:
        none = none if figure in MAY_BE_NONE else ""
        box = number_box(label, self[figure], partial(self.put, figure), step, least, none)
        return labelled(self.marked(label, figure), box)

    def one_of(self, label: str, figure: str, options: Mapping[Any, str]) -> Node:
        buttons = choices(options, self[figure], partial(self.put, figure), label)
        return labelled(self.marked(label, figure), Flow(buttons, gap=4))

    def switch(self, label: str, figure: str) -> Node:
        return switch(label, bool(self[figure]), partial(self.put, figure))
