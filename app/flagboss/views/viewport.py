"""All that a page knows of the screen that will show it."""

from dataclasses import dataclass

from flagboss.views.nodes.text import STYLES

WIDE = 840
"""From this width, two panes stand side by side."""
NARROW = 600
"""Below this width, a window is a small tablet held upright."""
ASCENT, DESCENT = 2146 / 2048, 555 / 2048
"""Of the body typeface, as shares of its size."""


@dataclass(frozen=True)
class Viewport:
    """The room for a page, in pixels, and the player's text size."""

    width: int
    height: int
    text_scale: float = 1.0

    def scaled(self, pixels: int) -> int:
        """Grows a length with the text size."""
        return round(pixels * self.text_scale)

    def line_height(self, style: str) -> int:
        """The height to leave on a `Board` for one line of text, in any style but the display ones."""
        size = self.scaled(STYLES[style][0])
        return round(size * ASCENT) + round(size * DESCENT)
