"""Long lists, a page at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from flagboss.ui.kit import Button, Column, Grow, Node, Row, Text
from flagboss.ui.shell import Screen, Shell

T = TypeVar("T")
PAGE = 20


class PagedScreen(Screen):
    """Builds one page of each long list, so that a thousand battles cost no more than twenty."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.pages: dict[str, int] = {}

    def paged(
        self,
        of: str,
        items: Sequence[T],
        build: Callable[[Sequence[T]], Node],
        size: int = PAGE,
        whole: bool = False,
    ) -> Iterator[Node]:
        """A list that is the `whole` of its screen has a pager at both ends, and turns to its top."""
        last = max(len(items) - 1, 0) // size
        page = min(self.pages.get(of, 0), last)

        def turn(to: int) -> None:
            self.pages[of] = to
            if whole:
                self.page.to_top()

        def button(icon: str, name: str, to: int) -> Node:
            able = 0 <= to <= last and to != page
            return Button(
                icon=icon, under=name, name=f"{name} page of {of}", enabled=able, on_tap=partial(turn, to)
            )

        where = f"{page * size + 1:,}–{min(page * size + size, len(items)):,} of {len(items):,}"
        pager = Row(
            button("up", "First", 0),
            button("back", "Previous", page - 1),
            Grow(Text(where, tone="quiet", align="centre")),
            button("next", "Next", page + 1),
            button("down", "Last", last),
        )
        if last and whole:
            yield pager
        if items:
            yield build(items[page * size : page * size + size])
        if last:
            yield pager

    def damage_notices(self, damage: Iterable[str]) -> Iterator[Node]:
        def notices(shown: Sequence[str]) -> Node:
            return Column(Text(each, "small", "danger", icon="warning") for each in shown)

        return self.paged("damaged records", list(dict.fromkeys(damage)), notices, 4)
