"""What many screens show, so that it looks and reads the same on each."""

from flagboss.views.nodes.base import Child, Node
from flagboss.views.nodes.containers import Column, Flow, Panel
from flagboss.views.nodes.controls import Button
from flagboss.views.nodes.text import Text


def empty(title: str, advice: str, *offers: Button) -> Node:
    """In place of a list with nothing in it: says what to do next."""
    return Panel(
        Text(title, "heading", align="centre"),
        Text(advice, tone="quiet", align="centre"),
        Flow(offers, centre=True),
        pad=28,
        gap=12,
    )


def matches(search: str, *texts: str) -> bool:
    """Whether every word of a search is somewhere in these texts."""
    whole = _as_typed(" ".join(texts))
    return all(word in whole for word in _as_typed(search).split())


def _as_typed(text: str) -> str:
    return text.casefold().replace("’", "'").replace("−", "-").replace("…", "...")


def no_match(search: str) -> Node:
    return empty(f"Nothing matches ‘{search.strip()}’", "Try fewer letters, or another word.")


def section(title: str, *children: Child) -> Node:
    """A title over its children, or nothing at all if there are none."""
    body = Column(*children)
    return Column(Text(title, "label", "quiet"), body, gap=6) if body.children else body
