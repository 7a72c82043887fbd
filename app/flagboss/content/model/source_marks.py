"""Puts source marks where they cannot be read as part of a figure: "4+†" looks like "4++"."""

import re
from collections.abc import Iterable, Sequence

from flagboss.content.model.figures import SOURCE_KEY, SOURCE_MARKS

MARKS = "".join(SOURCE_MARKS.values())
NO_FIGURE = ("", "-", "–")
DAGGER_ON_A_FIGURE = re.compile(r"(?<=[\d+])\*?[†‡][*†‡]*")
DAGGER_ON_A_WORD = re.compile(r"(?<=[^\W\d])[†‡]")
ANY_MARK = re.compile(r" ?\([*†‡]+\)|\*?[†‡][*†‡]*|(?<=[^\s*])\*(?![\w*])")
"""An asterisk counts only at the end of a word, so that most of a player's own are left alone."""


def unmarked(figure: str) -> str:
    return figure.rstrip(MARKS)


def mark_of(figure: str) -> str:
    return figure[len(unmarked(figure)) :]


def common_mark(figures: Iterable[str]) -> str:
    """The mark that all these printed figures end with, or nothing if they differ. Blanks do not count."""
    found = {mark_of(figure) for figure in figures if unmarked(figure) not in NO_FIGURE}
    return found.pop() if len(found) == 1 else ""


def marked_once(title: str, figures: Sequence[str], above: str = "") -> list[str]:
    """A title and its figures, with their mark moved to the title if they all have the same one.

    `above` is a mark that a heading over this row already shows, which is then not shown again.
    """
    mark = common_mark(figures)
    if not mark:
        return [title, *figures]
    return [title if mark == above else title + mark, *map(unmarked, figures)]


def marks_set_off(words: str) -> str:
    """With brackets around any dagger that touches a number or a plus: "4+(†)"."""
    return DAGGER_ON_A_FIGURE.sub(r"(\g<0>)", words)


def marks_on_screen(words: str) -> str:
    """Set off as on paper, and with a space after a word too, where a few pixels would read as a t."""
    return DAGGER_ON_A_WORD.sub("\N{NO-BREAK SPACE}\\g<0>", marks_set_off(words))


def without_marks(words: str) -> str:
    """For a player who has hidden the marks. Their key goes with them."""
    return "" if words == SOURCE_KEY else ANY_MARK.sub("", words)
