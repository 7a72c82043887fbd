"""Paper sizes, in points, and which one a country uses."""

import os
import re
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from flagboss.startup import libraries

if sys.platform == "win32":
    import ctypes

MM = 72 / 25.4
MARGIN = 10 * MM + 1
"""A point over 10 mm, for the half of an outline that lies outside its shape."""
LETTER_COUNTRIES = frozenset(
    {"US", "CA", "MX", "PR", "PH", "CL", "CO", "CR", "GT", "NI", "PA", "SV", "VE", "BZ", "DO"}
)
MAC_PREFERENCES = "Library/Preferences/.GlobalPreferences.plist"
LOCALE_SNAME = 0x5C


@dataclass(frozen=True)
class Paper:
    name: str
    width: float
    height: float


A4 = Paper("A4", 210 * MM, 297 * MM)
LETTER = Paper("Letter", 612, 792)
PAPERS = {"a4": A4, "letter": LETTER}


def local_paper() -> Paper:
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), "")
    return LETTER if (_country(named) or _country(_system_locale())) in LETTER_COUNTRIES else A4


def _country(locale: str) -> str:
    """The country in a name such as "es_CR.UTF-8" or "zh-Hans-US". In "en_GB@rg=uszzzz" it is US."""
    found = re.search(r"rg=([a-z]{2})", locale) or re.search(r"[_-]([A-Z]{2})\b", locale)
    return found[1].upper() if found else ""


def _system_locale() -> str:
    """The locale of Windows or macOS, which put none in the environment of an app."""
    if sys.platform == "win32":
        name = ctypes.create_unicode_buffer(85)
        ctypes.windll.kernel32.GetLocaleInfoEx(None, LOCALE_SNAME, name, len(name))
        return name.value
    if sys.platform == "darwin":
        # A damaged file fails in several ways, and the player can still pick the paper.
        with suppress(Exception):
            return str(libraries.plistlib.loads((Path.home() / MAC_PREFERENCES).read_bytes())["AppleLocale"])
    return ""


def chosen_paper(name: str | None) -> Paper:
    """The locale's, until the player names one."""
    return PAPERS.get(name or "") or local_paper()
