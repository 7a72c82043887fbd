"""Long lists, a page at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from flagboss.ui.pager import paginate
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import Column, Node, Text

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

        def turn(to: int) -> None:
            self.pages[of] = to
            if whole:
                self.page.to_top()

        shown, pager = paginate(len(items), size, self.pages.get(of, 0), turn, of)
        if pager and whole:
            yield pager
        if items:
            yield build(items[shown])
        if pager:
            yield pager

    def damage_notices(self, damage: Iterable[str]) -> Iterator[Node]:
        def notices(shown: Sequence[str]) -> Node:
            return Column(Text(each, "small", "danger", icon="warning") for each in shown)

        return self.paged("damaged records", list(dict.fromkeys(damage)), notices, 4)
