"""The colours and fonts, in a dark and a light theme, and the measuring of text."""

import re
from functools import cached_property, lru_cache, partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QPalette

from flagboss.content.model.source_marks import marks_on_screen, without_marks
from flagboss.paths import bundled
from flagboss.sheets.layout.direction import fenced
from flagboss.ui.kit.pixmap_cache import PixmapCache
from flagboss.views.nodes.colours import COLOURS, art_colours
from flagboss.views.nodes.text import DISPLAY_STYLES, STYLES

RADIUS = 8
WORD = re.compile(r"[\S\N{NO-BREAK SPACE}]+")
AFTER_HYPHEN = re.compile(r"(?<=[^\W\d]-)")
BODY_FACE, DISPLAY_FACE = "Roboto Condensed", "Black Ops One"


def load_fonts() -> None:
    for path in (bundled() / "resources" / "fonts").glob("*.ttf"):
        QFontDatabase.addApplicationFont(str(path))


class Theme:
    def __init__(self, dark: bool = True, scale: float = 1.0, source_marks: bool = True) -> None:
        self.dark, self.scale, self.source_marks = dark, scale, source_marks
        marked = marks_on_screen if source_marks else without_marks
        self.shown = lru_cache(4096)(lambda words: fenced(marked(words)))
        """Words as they are painted: with their source marks clear of any figure, or with none."""
        self._colours = {name: QColor(pair[0 if dark else 1]) for name, pair in COLOURS.items()}
        self._fonts = {style: self._font(style) for style in STYLES}
        self._metrics = {style: QFontMetrics(font) for style, font in self._fonts.items()}
        # Given Qt's method itself, the cache would copy its docstring, which PySide takes 20 ms to work out.
        self._advance = {
            style: lru_cache(1024)(partial(metrics.horizontalAdvance))
            for style, metrics in self._metrics.items()
        }
        self._heights = {style: metrics.height() for style, metrics in self._metrics.items()}
        self.text_cache, self.art_cache = PixmapCache(6_200_000), PixmapCache(3_500_000)
        """The first holds a turn's words and buttons. Being apart, those cannot push out the drawings."""
        self.width = lru_cache(4096)(self._width)
        self.wrap = lru_cache(4096)(self._wrap)

    @cached_property
    def unscaled(self) -> "Theme":
        """This theme without enlarged text, for words in a box that cannot grow."""
        return Theme(self.dark, source_marks=self.source_marks) if self.scale > 1 else self

    def __getitem__(self, name: str) -> QColor:
        return self._colours[name]

    def blend(self, tone: str, strength: float, onto: str = "raised") -> QColor:
        top, under = self[tone].getRgbF(), self[onto].getRgbF()
        return QColor.fromRgbF(*(a * strength + b * (1 - strength) for a, b in zip(top, under, strict=True)))  # type: ignore[call-overload]

    def art(self, tone: str) -> dict[str, QColor]:
        """The colours of a drawing, for `ui.painter.paint`."""
        return {role: QColor(colour) for role, colour in art_colours(tone, self.dark).items()}

    def font(self, style: str) -> QFont:
        return self._fonts[style]

    def line_height(self, style: str) -> int:
        return self._heights[style]

    def scaled(self, pixels: int) -> int:
        """Grows a length with the text size."""
        return round(pixels * self.scale)

    def palette(self) -> QPalette:
        """The colours for the few widgets that Qt draws, such as text boxes."""
        palette, role = QPalette(self["raised"], self["ground"]), QPalette.ColorRole
        roles = {role.Base: "panel", role.Highlight: "accent", role.HighlightedText: "ground"}
        roles |= {
            role.PlaceholderText: "quiet",
            role.Text: "ink",
            role.WindowText: "ink",
            role.ButtonText: "ink",
        }
        for each, name in roles.items():
            palette.setColor(each, self[name])
        return palette

    def _font(self, style: str) -> QFont:
        pixels, bold = STYLES[style]
        font = QFont(DISPLAY_FACE if style in DISPLAY_STYLES else BODY_FACE)
        font.setPixelSize(self.scaled(pixels))
        font.setBold(bold)
        font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
        if style == "label":
            font.setCapitalization(QFont.Capitalization.AllUppercase)
            font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.8)
        return font

    def _width(self, text: str, style: str) -> int:
        metrics, text = self._metrics[style], self.shown(text)
        if "\n" in text:
            return metrics.boundingRect(QRect(), 0, text).width() + 1
        return self._advance[style](text) + 1 if text else 0

    def _wrap(self, text: str, style: str, width: int, most: int = 0) -> tuple[str, ...]:
        """Breaks text into lines that fit. Past `most` lines, the last ends in an ellipsis."""
        text = self.shown(text)
        lines = [line for paragraph in text.split("\n") for line in self._break(paragraph, style, width)]
        if most and len(lines) > most:
            rest = "".join(line if line.endswith("-") else f"{line} " for line in lines[most - 1 :]).strip()
            lines[most - 1 :] = [self._metrics[style].elidedText(rest, Qt.TextElideMode.ElideRight, width)]
        return tuple(lines) if text else ()

    def _break(self, paragraph: str, style: str, width: int) -> list[str]:
        advance = self._advance[style]
        if advance(paragraph) <= width:
            return [paragraph]
        lines = [""]
        for word in WORD.findall(paragraph):
            joined = f"{lines[-1]} {word}".lstrip()
            if advance(joined) <= width:
                lines[-1] = joined
                continue
            if lines[-1]:
                lines.append("")
            # A word that is too long breaks after a hyphen if it can, and else anywhere.
            for part in AFTER_HYPHEN.split(word) if advance(word) > width else (word,):
                for piece in part if advance(part) > width else (part,):
                    if lines[-1] and advance(lines[-1] + piece) > width:
                        lines.append("")
                    lines[-1] += piece
        return lines
