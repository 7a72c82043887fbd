"""Things to tap and type in."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from flagboss import limits
from flagboss.ui.kit.icons import draw_icon
from flagboss.ui.kit.layout import Grow, Leaf, Row, Sized, plate
from flagboss.ui.kit.text import Text, write
from flagboss.ui.kit.theme import GAP, PAD, TOUCH, Theme

K = TypeVar("K")
ICON = 24


@dataclass
class Button(Leaf):
    """`Button("Save", on_tap=save, icon="save")`. One with only an icon needs a `name`."""

    stamped = True
    text: str = ""
    _: KW_ONLY
    sub: str = ""
    """A quieter second line."""
    tail: str = ""
    """At the right-hand end, such as a price."""
    icon: str = ""
    under: str = ""
    """A word or two below the icon."""
    tone: str = ""
    """Colours its icon, and its outline when `on`."""
    solid: bool = False
    """The one thing to do next."""
    on: bool = False
    flat: bool = False
    struck: bool = False
    left: bool = False
    """A row of a list: aligned left, as any with a `tail` is."""
    tall: int = TOUCH
    lines: int = 2
    """At most, for each of `text` and `sub`; 0 for no limit."""

    def spoken(self) -> str:
        return self.name or self.text or self.under

    def _margins(self, theme: Theme) -> tuple[int, int]:
        tail = theme.width(self.tail, "strong") + GAP if self.tail else 0
        return self._icon_room(theme) if self.icon else PAD, PAD + tail

    def _icon_room(self, theme: Theme) -> int:
        return max(theme.width(self.under, "tiny") + GAP, TOUCH) if self.under else PAD + ICON + GAP

    def _lines(self, theme: Theme, width: int) -> tuple[tuple[str, ...], tuple[str, ...], int]:
        room = width - sum(self._margins(theme))
        text, sub = (
            theme.wrap(self.text, "strong", room, self.lines),
            theme.wrap(self.sub, "small", room, self.lines),
        )
        return text, sub, len(text) * theme.line_height("strong") + len(sub) * theme.line_height("small")

    def width(self, theme: Theme) -> int:
        words = max(theme.width(self.text, "strong"), theme.width(self.sub, "small"))
        return max(words + sum(self._margins(theme)), TOUCH) if words else max(self._icon_room(theme), TOUCH)

    def measure(self, theme: Theme, width: int) -> int:
        captioned = ICON + theme.line_height("tiny") + 6 if self.under else 0
        return max(self._lines(theme, width)[2] + GAP, captioned, self.tall)

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        ink, second, icon_tone = self._paint_plate(painter, rect, theme)
        before, after = self._margins(theme)
        text, sub, tall = self._lines(theme, rect.width())
        left = self.left or bool(self.tail)
        shift = 0 if left or not self.icon else max(rect.width() - self.width(theme), 0) // 2
        if self.icon:
            across = (before if self.under else ICON + 2 * PAD) if text or sub else rect.width()
            self._paint_icon(
                painter,
                QRect(rect.x() + shift * bool(text), rect.y(), across, rect.height()),
                theme,
                icon_tone,
                second,
            )
        inside = rect.adjusted(before + shift, (rect.height() - tall) // 2, -after, 0)
        align = "left" if left or self.icon else "centre"
        below = write(painter, theme, inside, text, "strong", ink, align)
        if self.struck and text:
            wide, y = theme.width(text[0], "strong"), inside.y() + theme.line_height("strong") // 2
            x = inside.x() if align == "left" else inside.center().x() - wide // 2
            painter.fillRect(x - 2, y, wide + 4, 2, theme["danger"])
        inside.setTop(below)
        write(painter, theme, inside, sub, "small", second, align)
        if self.tail:
            top = (rect.height() - theme.line_height("strong")) // 2
            write(painter, theme, rect.adjusted(0, top, -PAD, 0), (self.tail,), "strong", icon_tone, "right")

    def _paint_icon(self, painter: QPainter, rect: QRect, theme: Theme, tone: str, ink: str) -> None:
        below = theme.line_height("tiny") * bool(self.under)
        top = rect.y() + (rect.height() - ICON - below) // 2
        draw_icon(painter, self.icon, QRect(rect.center().x() + 1 - ICON // 2, top, ICON, ICON), theme[tone])
        if self.under:
            write(
                painter,
                theme,
                rect.adjusted(0, top + ICON - rect.y(), 0, 0),
                (self.under,),
                "tiny",
                ink,
                "centre",
            )

    def _paint_plate(self, painter: QPainter, rect: QRect, theme: Theme) -> tuple[str, str, str]:
        """Returns the tones of its text, its second line and its icon."""
        tone = self.tone or "accent"
        if not self.enabled:
            plate(painter, rect, theme, "", "" if self.flat else "line")
            return "quiet", "quiet", "line"
        if self.solid:
            plate(painter, rect, theme, tone)
            return "ground", "ground", "ground"
        if self.on:
            plate(painter, rect, theme, theme.blend(tone, 0.12, "panel"), tone, 3)
            return "ink", "ink", tone
        if not self.flat:
            plate(painter, rect, theme, "" if self.struck else "raised", "line")
        return "quiet" if self.struck else "ink", "quiet", self.tone or "ink"


def choices(
    options: Mapping[K, str], chosen: K | None, pick: Callable[[K], object], of: str = ""
) -> list[Button]:
    """Buttons of which one is on. `of` tells a screen reader what they are choices of."""
    return [
        Button(label, on=key == chosen, on_tap=partial(pick, key), name=f"{of}: {label}" if of else "")
        for key, label in options.items()
    ]


class Stepper(Row):
    """A label, and a value between minus and plus. `change` is given −1 or +1."""

    def __init__(self, label: str, value: object, change: Callable[[int], object], grow: bool = True) -> None:
        caption = Text(label, "body" if grow else "small", "ink" if grow else "quiet")
        super().__init__(
            Grow(caption) if grow else caption,
            Button(icon="minus", name=f"{label}: less", on_tap=partial(change, -1)),
            Sized(Text(str(value), "heading", align="centre"), max(30, 12 * len(str(value)))),
            Button(icon="plus", name=f"{label}: more", on_tap=partial(change, 1)),
            gap=4,
        )


@dataclass
class Field(Leaf):
    """A text box, known by its `name`. `on_change` is called on every key."""

    text: str = ""
    _: KW_ONLY
    on_change: Callable[[str], object] = field(compare=False)
    placeholder: str = ""
    rows: int = 1
    most: int = limits.NAME_LENGTH
    """Characters, in a box of one row."""

    def width(self, theme: Theme) -> int:
        return theme.scaled(220)

    def measure(self, theme: Theme, width: int) -> int:
        return max(TOUCH, self.rows * theme.line_height("body") + 2 * GAP)
