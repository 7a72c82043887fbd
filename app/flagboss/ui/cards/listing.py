"""A long list that is searched and shown a page at a time, and a screen to pick from one."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TypeVar

from flagboss.exchange.names import key
from flagboss.ui.pager import paginate
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import Button, Column, Field, Grid, Grow, Node, Row, Text, no_match

T = TypeVar("T")


class Listing:
    def __init__(self, length: int, turned: Callable[[], object]) -> None:
        self.length, self.turned = length, turned
        self.search, self.at = "", 0

    def search_box(self, hint: str = "Search") -> Node:
        return Field(self.search, name="Search", placeholder=hint, on_change=self.find)

    def find(self, text: str = "") -> None:
        self.search, self.at = text, 0

    def page(self, items: Iterable[tuple[str, T]]) -> tuple[list[T], Node]:
        """Those whose words match, as far as one page goes, and the buttons that turn it."""
        words = [key(word) or word.casefold() for word in self.search.split()]
        found = [item for name, item in items if all(w in key(name) + name.casefold() for w in words)]
        shown, pager = paginate(len(found), self.length, self.at, self._turn)
        nothing = no_match(self.search) if words else Text("Nothing here.", tone="quiet", align="centre")
        return found[shown], Column(pager, not found and nothing)

    def _turn(self, to: int) -> None:
        self.at = to
        self.turned()


class PickScreen(Screen):
    """`options` are id to name and description. `make` is given a name that was typed."""

    def __init__(
        self,
        shell: Shell,
        heading: str,
        options: Mapping[str, tuple[str, str]],
        picked: Callable[[str], object],
        make: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(shell)
        self.heading, self.options, self.picked, self.make = heading, options, picked, make
        self.listing = Listing(24, self.page.to_top)

    def title(self) -> str:
        return self.heading

    def body(self) -> Node:
        shown, turner = self.listing.page((name, each) for each, (name, _) in self.options.items())
        typed = " ".join(self.listing.search.split())
        new = self.make and Button(
            "Make a new one", icon="plus", enabled=bool(typed), on_tap=partial(self._close, self.make, typed)
        )
        buttons = (
            Button(
                name,
                sub=about,
                left=True,
                lines=1,
                name=f"Pick {name}",
                on_tap=partial(self._close, self.picked, each),
            )
            for each in shown
            for name, about in [self.options[each]]
        )
        hint = "Search, or name a new one" if self.make else "Search"
        return Column(Row(Grow(self.listing.search_box(hint)), new), Grid(buttons, least=280, gap=6), turner)

    def _close(self, then: Callable[[str], object], answer: str) -> None:
        self.shell.back()
        then(answer)
