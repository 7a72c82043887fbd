"""Paper sizes, in points, and which one a country uses."""

import locale
import os
import re
from dataclasses import dataclass

MM = 72 / 25.4
MARGIN = 10 * MM + 1
"""A point over 10 mm, for the half of an outline that lies outside its shape."""
LETTER_COUNTRIES = frozenset(
    {"US", "CA", "MX", "PR", "PH", "CL", "CO", "CR", "GT", "NI", "PA", "SV", "VE", "BZ", "DO"}
    # Windows spells its locales out.
    | {"United States", "Canada", "Mexico", "Puerto Rico", "Philippines", "Chile", "Colombia", "Venezuela"}
)


@dataclass(frozen=True)
class Paper:
    name: str
    width: float
    height: float


A4 = Paper("A4", 210 * MM, 297 * MM)
LETTER = Paper("Letter", 612, 792)
PAPERS = {"a4": A4, "letter": LETTER}


def local_paper() -> Paper:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), None)
    country = re.search(r"[_-]([A-Za-z ]+)", name or locale.setlocale(locale.LC_CTYPE))
    return LETTER if country and country[1] in LETTER_COUNTRIES else A4


def chosen_paper(name: str | None) -> Paper:
    """The locale's, until the player names one."""
    return PAPERS.get(name or "") or local_paper()
