"""Special rules and data sheets, searchable."""

from flagboss.content.model.library import Content
from flagboss.rules.epic.battle.state import Piece
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.epic.reference import SEARCH_HINT, reference_page, reference_title
from flagboss.views.nodes import Field, Grow, Node, Row


class SearchScreen(Screen):
    """A screen with a search box in its title bar."""

    hint = words = ""

    def header(self) -> Node:
        search = Field(self.words, name="Search", placeholder=self.hint, on_change=self.search)
        return Row(Grow(super().header()), Grow(search))

    def search(self, words: str) -> None:
        self.words = words
        self.page.to_top()


class ReferenceScreen(SearchScreen):
    hint = SEARCH_HINT

    def __init__(self, shell: Shell, content: Content, piece: Piece | None = None) -> None:
        super().__init__(shell)
        self.content, self.piece = content, piece

    def title(self) -> str:
        return reference_title(self.piece, self.words)

    def body(self) -> Node:
        return reference_page(self.content, self.piece, self.words)
