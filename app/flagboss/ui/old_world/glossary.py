"""The Old World's rules and weapons, searchable."""

from flagboss.ui.reference import SearchScreen
from flagboss.views.nodes import Node
from flagboss.views.old_world.glossary import SEARCH_HINT, TITLE, glossary_page


class GlossaryScreen(SearchScreen):
    hint = SEARCH_HINT

    def title(self) -> str:
        return TITLE

    def body(self) -> Node:
        return glossary_page(self.words)
