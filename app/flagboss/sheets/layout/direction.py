"""Sets Hebrew, Arabic and other right-to-left names in lines that read from left to right."""

import re
from collections.abc import Callable
from functools import cache

from flagboss.startup import libraries

RIGHT_TO_LEFT = r"\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
RUN = re.compile(rf"[{RIGHT_TO_LEFT}](?:[{RIGHT_TO_LEFT}0-9 .,!?'\"’\u200c\u200d-]*[{RIGHT_TO_LEFT}])?")
"""A name or a sentence. It ends at the marks that our own lines put between their parts, such as · and :."""
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
DIRECTION_MARKS = re.compile(r"[\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069]")
LEFT_TO_RIGHT_MARK = "\u200e"


def fenced(text: str) -> str:
    """For Qt or a browser: with a mark on each side of a right-to-left run, so that it turns nothing else.

    Otherwise a name takes the figure after it to its left, and one that starts a line reverses all of it.
    """
    if text.isascii():
        return text
    return RUN.sub(rf"{LEFT_TO_RIGHT_MARK}\g<0>{LEFT_TO_RIGHT_MARK}", DIRECTION_MARKS.sub("", text))


def as_drawn(line: str) -> str:
    """For a PDF, which only places glyphs from left to right: with each run joined up and reversed."""
    return RUN.sub(lambda run: _reversed(_joiner()(run[0])), line)


def _reversed(run: str) -> str:
    return NUMBER.sub(lambda number: number[0][::-1], run[::-1])


@cache
def _joiner() -> Callable[[str], str]:
    # Many fonts that have the letters lack this ligature.
    join: Callable[[str], str] = libraries.ArabicReshaper({"ARABIC LIGATURE ALLAH": False}).reshape
    return join
