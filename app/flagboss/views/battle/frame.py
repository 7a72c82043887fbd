"""How a window is shared among a battle's panes. It depends on the window alone, so no tap moves a pane."""

from dataclasses import dataclass

from flagboss.views.viewport import NARROW, Viewport

NARROWEST_ROOMY = 1150
LEAST_WIDTH, LEAST_HEIGHT = 480, 440
"""Of a tablet's window. 1280×800 at 150% is 533 high, and Windows' taskbar and title bar take about 70."""
TRAY, LOW_TRAY = 204, 164
"""One holds three rows of the checklist, or a roll in the largest text. The other just holds the aim pad."""


@dataclass(frozen=True)
class Frame:
    window: Viewport

    @property
    def upright(self) -> bool:
        return self.window.width <= self.window.height

    @property
    def handheld(self) -> bool:
        """A phone, held either way. Only a browser is this small."""
        return self.window.width < LEAST_WIDTH or self.window.height < LEAST_HEIGHT

    @property
    def narrow(self) -> bool:
        """Upright and small. The story is then only in the log."""
        return self.upright and self.window.width < NARROW

    @property
    def low(self) -> bool:
        """On its side, with no room for a Gargant above the story. The story then goes under the roster."""
        window = self.window
        small = window.width < NARROWEST_ROOMY or window.height < 420 + window.scaled(250)
        return small and not self.upright

    @property
    def shallow(self) -> bool:
        """A tablet so low that a unit's weapons are below the foot of its page."""
        return self.low and not self.handheld and self.window.height <= self.window.scaled(600)

    @property
    def cramped(self) -> bool:
        """So low that a Gargant fits above the tray only if the panes give up some of their margins."""
        return self.window.height < 480

    @property
    def roster_width(self) -> int:
        width = self.window.width
        if self.upright:
            return width
        return max(width // 4, 244) if self.low else min(width * 28 // 100, self.window.scaled(520))

    @property
    def roster_height(self) -> int:
        """The most that the roster may take."""
        return self.window.height * (21 if self.narrow else 30) // 100 if self.upright else self.window.height

    @property
    def bar_width(self) -> int:
        """In a roomy window the roster runs from top to bottom, and the top bar stands beside it."""
        return self.window.width if self.upright or self.low else self.window.width - self.roster_width - 1

    @property
    def tray_height(self) -> int:
        """The least. A long question makes it grow upwards."""
        if self.cramped:
            return LOW_TRAY - 4
        if self.low:
            return max(LOW_TRAY, self.window.height // 4)
        return max(176 if self.narrow else TRAY, self.window.height // (7 if self.upright else 6))

    @property
    def tray_rows(self) -> int:
        """How many rows of two-line buttons the tray holds under a title."""
        line = self.window.line_height
        return (self.tray_height - line("label") - 18) // (line("strong") + line("small") + 12)
