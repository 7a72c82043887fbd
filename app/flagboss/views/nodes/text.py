"""Words. They are shown as they are, so a name can never act as markup."""

from dataclasses import dataclass

from flagboss.views.nodes.base import Leaf

STYLES = {  # name: (pixels, bold)
    "tiny": (13, False),
    "small": (15, False),
    "label": (14, True),
    "compact": (15, True),
    "body": (17, False),
    "strong": (17, True),
    "heading": (21, True),
    "title": (26, True),
    "display": (28, False),
    "banner": (58, False),
}
DISPLAY_STYLES = ("display", "banner")
"""Latin only, so never for a player's text."""


@dataclass
class Text(Leaf):
    """Words that wrap. With `lines`, they end in an ellipsis after that many."""

    text: str
    style: str = "body"
    tone: str = "ink"
    lines: int = 0
    align: str = "left"
    icon: str = ""

    def spoken(self) -> str:
        return self.text


class Chip(Text):
    """A few words in an outline of their tone."""
