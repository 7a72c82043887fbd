"""What many screens show, so that it looks and reads the same on each."""

from flagboss.ui.kit.controls import Button
from flagboss.ui.kit.layout import Flow, Node, Panel
from flagboss.ui.kit.text import Text


def empty(title: str, advice: str, *offers: Button) -> Node:
    """In place of a list with nothing in it: says what to do next."""
    return Panel(
        Text(title, "heading", align="centre"),
        Text(advice, tone="quiet", align="centre"),
        Flow(offers, centre=True),
        pad=28,
        gap=12,
    )


def no_match(search: str) -> Node:
    return empty(f"Nothing matches ‘{search.strip()}’", "Try fewer letters, or another word.")
