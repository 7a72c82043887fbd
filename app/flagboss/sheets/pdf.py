"""The PDF painter, and the font metrics that every page is laid out with."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from io import BytesIO
from itertools import groupby
from pathlib import Path as File

from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from flagboss.files.saving import save_file
from flagboss.paths import bundled
from flagboss.sheets.drawing import FONT_FILES, PAPER_GREYS, Box, Ellipse, Face, Image, Path, Text
from flagboss.sheets.layout.booklet import Booklet, Page, lay_out
from flagboss.sheets.layout.direction import as_drawn
from flagboss.sheets.layout.installed_fonts import installed_fonts
from flagboss.sheets.layout.paper import Paper
from flagboss.sheets.layout.typeset import plain

REPLACEMENT = "\ufffd"
MOST_NAMED = 8
UNJOINED = re.compile(r"[\u0700-\u074f\u07c0-\u07ff\u0900-\u0dff\u0f00-\u109f\u1780-\u18af]+")
"""Syriac, N'Ko, the scripts of India, Tibetan, Burmese, Khmer and Mongolian, which need a shaping engine."""
ROUND = 0.4477
"""How far from a corner, in radii, a curve's control points lie if it is to be a quarter circle."""
OPERATORS = {"move": "m", "line": "l", "curve": "c", "close": "h"}

# ASCII85 makes a file a quarter bigger, and takes longer than all the drawing.
rl_config.useA85 = 0


@cache
def _load(file: File) -> TTFont:
    font = TTFont(str(file), str(file))
    registerFont(font)
    return font


@cache
def _bundled(face: Face) -> TTFont:
    return _load(bundled() / "resources" / "fonts" / FONT_FILES[face])


class Fonts:
    """The bundled fonts, then the installed ones, character by character.

    reportlab draws a missing glyph as a blank without a word, so each character is looked for first.
    """

    def __init__(self, fallbacks: Callable[[], Sequence[File]] = installed_fonts) -> None:
        self._fallbacks = fallbacks
        self._found: dict[tuple[str, Face], TTFont | None] = {}
        self._widths: dict[tuple[str, Face], float] = {}
        self._missing: dict[str, None] = {}
        self._unjoined = ""

    @property
    def warning(self) -> str:
        """Names the characters that had to be replaced, if any were, or else a word that is misshapen."""
        if not self._missing:
            return self._unjoined and f"a PDF cannot join the letters of '{self._unjoined}'"
        named = ", ".join(f"U+{ord(each):04X}" for each in list(self._missing)[:MOST_NAMED])
        more = f" and {len(self._missing) - MOST_NAMED} more" if len(self._missing) > MOST_NAMED else ""
        return f"no installed TrueType font has {named}{more}: printed as a replacement mark"

    def printable(self, text: str, face: Face) -> str:
        if text.isascii():
            return text
        if unjoined := UNJOINED.search(text):
            self._unjoined = unjoined[0]
        lacking = [each for each in dict.fromkeys(text + as_drawn(text)) if not self.font_for(each, face)]
        self._missing |= dict.fromkeys(lacking)
        return text.translate(dict.fromkeys(map(ord, lacking), REPLACEMENT)) if lacking else text

    def width(self, text: str, face: Face) -> float:
        if (text, face) not in self._widths:
            self._widths[text, face] = sum(font.stringWidth(run, 1) for font, run in self.runs(text, face))
        return self._widths[text, face]

    def runs(self, text: str, face: Face) -> list[tuple[TTFont, str]]:
        if text.isascii():
            return [(_bundled(face), text)]
        by_font = groupby(as_drawn(text), lambda each: self.font_for(each, face))
        return [(font or _bundled(face), "".join(run)) for font, run in by_font]

    def font_for(self, character: str, face: Face) -> TTFont | None:
        if (character, face) not in self._found:
            having = (font for font in self._candidates(face) if font.face.charToGlyph.get(ord(character)))
            self._found[character, face] = next(having, None)
        return self._found[character, face]

    def _candidates(self, face: Face) -> Iterable[TTFont]:
        yield _bundled(face)
        yield _bundled("bold")
        for file in list(self._installed):
            try:
                yield _load(file)
            except Exception:
                # Fonts that are damaged, not outlines, or may not be embedded fail in many ways.
                self._installed.remove(file)

    @cached_property
    def _installed(self) -> list[File]:
        return list(self._fallbacks())


class _Jpeg(ImageReader):
    """A photo that is never decoded. reportlab would keep all its pixels, only to give it a name."""

    _dataA = None

    def __init__(self, jpeg: bytes) -> None:
        super().__init__(BytesIO(jpeg))
        self._jpeg = jpeg

    def getRGBData(self) -> bytes:
        return self._jpeg


class Pdf:
    """Takes pages one at a time. `fonts` must be the ones that they were laid out with."""

    def __init__(self, title: str, fonts: Fonts) -> None:
        self._fonts = fonts
        self._bytes = BytesIO()
        # Without a first font of ours, every page would name Helvetica, which is not embedded.
        first = _bundled("regular").fontName
        self._canvas = Canvas(self._bytes, pageCompression=1, initialFontName=first)  # type: ignore[arg-type]
        self._canvas.setTitle(_label(title))
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("Flagboss")
        self._under = ""

    def add(self, page: Page) -> None:
        canvas = self._canvas
        canvas.setPageSize((page.paper.width, page.paper.height))
        if page.opens_section:
            self._bookmark(page)
        canvas.addLiteral("1 J 1 j")
        for shape in page.shapes:
            if isinstance(shape, Text):
                self._write(shape, page.paper.height)
            elif isinstance(shape, Image):
                low = page.paper.height - shape.y - shape.height
                canvas.drawImage(_Jpeg(shape.jpeg), shape.x, low, shape.width, shape.height)
            else:
                canvas.addLiteral(_painted(shape, page.paper.height))
        canvas.showPage()

    def save(self, file: File) -> None:
        """Writes the PDF. The file is replaced whole, or left as it was."""
        self._canvas.save()
        save_file(file, self._bytes.getvalue())

    def _bookmark(self, page: Page) -> None:
        under, number = page.section.under, self._canvas.getPageNumber()
        entries = [(under, 0)] if under and under != self._under else []
        for title, level in (*entries, (page.section.title, int(bool(under)))):
            self._canvas.bookmarkPage(f"{number}.{level}")
            self._canvas.addOutlineEntry(_label(title), f"{number}.{level}", level)
        self._under = under
        if number > 1:
            self._canvas.showOutline()

    def _write(self, shape: Text, top: float) -> None:
        """As PDF operators, like the other shapes: a text object would measure the words again."""
        if natural := self._fonts.width(shape.text, shape.face) * shape.size:
            document = self._canvas._doc  # type: ignore[attr-defined]
            words = " ".join(
                f"{font.getSubsetInternalName(subset, document)} {shape.size:.3f} Tf <{codes.hex()}> Tj"
                for font, run in self._fonts.runs(shape.text, shape.face)
                for subset, codes in font.splitString(run, document)
            )
            place = f"{shape.x:.2f} {top - shape.y:.2f} Td {100 * shape.width / natural:.2f} Tz"
            self._canvas.addLiteral(f"{PAPER_GREYS[shape.fill]:g} g BT {place} {words} ET")


def write_pdf(booklet: Booklet, paper: Paper, file: File) -> str:
    """Writes a booklet as a PDF, and returns a warning for the player or nothing."""
    fonts = Fonts()
    pdf = Pdf(booklet.title, fonts)
    for page in lay_out(booklet, paper, fonts):
        pdf.add(page)
    pdf.save(file)
    return fonts.warning


def _label(title: str) -> str:
    return plain(title).encode(errors="replace").decode() or "Unnamed"


def _painted(shape: Path | Box | Ellipse, top: float) -> str:
    """As PDF operators: reportlab's own path objects take ten times as long to format their numbers."""
    if isinstance(shape, Path):
        outline = " ".join(
            "".join([f"{x:.2f} {top - y:.2f} " for x, y in points]) + OPERATORS[verb]
            for verb, points in shape.steps
        )
    elif isinstance(shape, Ellipse):
        left, high = shape.x - shape.rx, top - shape.y + shape.ry
        outline = _rounded(left, high, left + 2 * shape.rx, high - 2 * shape.ry, shape.rx, shape.ry)
    elif radius := min(shape.radius, shape.width / 2, shape.height / 2):
        high = top - shape.y
        outline = _rounded(shape.x, high, shape.x + shape.width, high - shape.height, radius, radius)
    else:
        outline = f"{shape.x:.2f} {top - shape.y:.2f} {shape.width:.2f} {-shape.height:.2f} re"
    fill = f"{PAPER_GREYS[shape.fill]:g} g " if shape.fill else ""
    stroke = f"{PAPER_GREYS[shape.stroke]:g} G {shape.weight:.2f} w " if shape.stroke else ""
    return f"{fill}{stroke}{outline} {('B*' if stroke else 'f*') if fill else 'S' if stroke else 'n'}"


def _rounded(left: float, high: float, right: float, low: float, rx: float, ry: float) -> str:
    xs = (left, left + rx * ROUND, left + rx, right - rx, right - rx * ROUND, right)
    ys = (high, high - ry * ROUND, high - ry, low + ry, low + ry * ROUND, low)
    x0, x1, x2, x3, x4, x5, y0, y1, y2, y3, y4, y5 = (f"{each:.2f}" for each in xs + ys)
    return (
        f"{x2} {y0} m {x3} {y0} l {x4} {y0} {x5} {y1} {x5} {y2} c {x5} {y3} l "
        f"{x5} {y4} {x4} {y5} {x3} {y5} c "
        f"{x2} {y5} l {x1} {y5} {x0} {y4} {x0} {y3} c {x0} {y2} l {x0} {y1} {x1} {y0} {x2} {y0} c h"
    )
