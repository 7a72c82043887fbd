"""Breaks text into lines. Long text wraps, then tightens, then shrinks; nothing is ever cut off."""

import unicodedata
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

from flagboss.sheets.drawing import Face

SMALLEST = 7.0
TIGHTEST = 0.88
"""Letters are never narrowed to less than this of their width."""


class Metrics(Hashable, Protocol):
    def printable(self, text: str, face: Face) -> str:
        """The text, with a visible sign in place of each character that no font has."""

    def width(self, text: str, face: Face) -> float:
        """Of printable text, at a size of 1."""


@dataclass(frozen=True)
class Line:
    text: str
    size: float
    width: float


def plain(text: str) -> str:
    """One line with its accents composed, and without the characters that have no look of their own."""
    text = " ".join(text.split())
    if text.isascii() and text.isprintable():
        return text
    composed = unicodedata.normalize("NFC", text)
    return " ".join("".join(each for each in composed if not _invisible(each)).split())


@lru_cache(1024)
def set_lines(
    metrics: Metrics, text: str, face: Face, size: float, width: float, most: int
) -> tuple[Line, ...]:
    """Breaks text into at most `most` lines if tightening and shrinking can do it, else into more."""
    text = metrics.printable(plain(text), face)
    lines = list(_wrap(metrics, text, face, width / size))
    while len(lines) > most:
        lines = list(_wrap(metrics, text, face, width / size / TIGHTEST))
        if len(lines) <= most or size <= SMALLEST:
            break
        size = max(SMALLEST, size - 1)
    return tuple(Line(line, size, min(metrics.width(line, face) * size, width)) for line in lines)


def _invisible(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf") or "\ufe00" <= character <= "\ufe0f"


def _wrap(metrics: Metrics, text: str, face: Face, ems: float) -> Iterator[str]:
    ems += 1e-6  # A box measured for its text must still hold it after rounding.
    space, line, used = metrics.width(" ", face), "", 0.0
    for word in text.split():
        wide = metrics.width(word, face)
        if line and used + space + wide > ems:
            yield line
            line, used = "", 0
        if wide <= ems:
            line, used = (f"{line} {word}", used + space + wide) if line else (word, wide)
            continue
        for letter in word:
            wide = metrics.width(letter, face)
            if line and used + wide > ems:
                yield line
                line, used = "", 0
            line, used = line + letter, used + wide
    if line:
        yield line
