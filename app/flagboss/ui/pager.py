"""The buttons that turn a long list a page at a time."""

from collections.abc import Callable
from functools import partial

from flagboss.views.nodes import Button, Grow, Node, Row, Text


def paginate(
    count: int, size: int, page: int, turn: Callable[[int], object], of: str = ""
) -> tuple[slice, Node | None]:
    """The items on `page`, or on the last if there is no such page, and a pager unless they are all."""
    last = max(count - 1, 0) // size
    page = min(page, last)
    shown = slice(page * size, min(page * size + size, count))

    def button(icon: str, word: str, to: int) -> Node:
        name = f"{word} page of {of}" if of else f"{word} page"
        able = 0 <= to <= last and to != page
        return Button(icon=icon, under=word, name=name, enabled=able, on_tap=partial(turn, to))

    if not last:
        return shown, None
    return shown, Row(
        button("up", "First", 0),
        button("back", "Previous", page - 1),
        Grow(Text(f"{shown.start + 1:,}–{shown.stop:,} of {count:,}", tone="quiet", align="centre")),
        button("next", "Next", page + 1),
        button("down", "Last", last),
    )
