"""Dates as people and spreadsheets write them. One that could be two days is never guessed."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache

from flagboss import limits
from flagboss.errors import BadInput

ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
MONTHS = (
    "january januar janner janvier enero gennaio januari janeiro",
    "february februar fevrier febrero febbraio februari fevereiro",
    "march marz maerz mrz mars marzo maart mrt marco",
    "april avril abril aprile",
    "may mai mayo maggio mei maio maj",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus augusti",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)
"""English, German, French, Spanish, Italian, Dutch, Portuguese and Swedish."""
TIME = re.compile(
    r"(?:t|\s|,|^)\s*\d{1,2}:\d\d(:\d\d([.,]\d+)?)?\s*([ap]\.?m\.?)?\s*(z|(utc|gmt)?[+-]\d\d:?\d\d)?"
)
ISO = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
SERIAL_ZERO = date(1899, 12, 30)
FIRST_YEAR, LAST_YEAR = 1970, 2100
ANY_ORDER = ""

Readings = Mapping[str, date]
"""The day that a date is in each order that it could be written in."""


class AmbiguousDate(BadInput):
    def __init__(self, place: str, text: str, readings: Readings) -> None:
        self.text, self.readings = text, readings
        days = " or ".join(f"{each.day} {each:%B %Y}" for each in dict.fromkeys(readings.values()))
        options = " or ".join(f"--dates {order}" for order in readings)
        super().__init__(f"{place}: the date '{text}' is ambiguous: {days}; say which with {options}")


@lru_cache(maxsize=2**16)
def readings(text: str) -> Readings:
    """The dates that this text could mean. Empty if it is no date."""
    if len(text) > limits.NAME_LENGTH:
        return {}
    if ISO.fullmatch(text):
        return _real({ANY_ORDER: text.split("-")})
    plain = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "replace").decode()
    plain = TIME.sub(" ", re.sub(r"(?<=[a-z])\?", "", plain)).strip(" '")
    if serial := re.fullmatch(r"(\d{5})([.,]\d+)?", plain):
        counted = SERIAL_ZERO + timedelta(int(serial[1]))
        return _real({ANY_ORDER: (str(counted.year), str(counted.month), str(counted.day))})
    if compact := re.fullmatch(r"(\d{4})(\d\d)(\d\d)", plain):
        return _real({ANY_ORDER: compact.groups()})
    numbers = re.findall(r"\d+", plain)
    # The last, because a weekday comes first and "mar" is also Tuesday.
    month = [str(found) for word in re.findall(r"[a-z]{3,}", plain) if (found := _month(word))][-1:]
    if month and len(numbers) == 2:
        first, last = numbers
        return _real({ANY_ORDER: (first, *month, last) if len(first) == 4 else (last, *month, first)})
    if len(numbers) != 3:
        return {}
    first, middle, last = numbers
    if len(first) == 4:
        return _real({ANY_ORDER: numbers})
    orders: dict[str, Sequence[str]] = {"dmy": (last, middle, first), "mdy": (last, first, middle)}
    # 26-03-14 is how Sweden shortens a date; with slashes or dots, a short year comes last.
    return _real(orders | ({"ymd": numbers} if "-" in plain and len(last) < 4 else {}))


def settle(cells: Sequence[tuple[str, str]], order: str = "") -> tuple[list[date], str]:
    """Reads a column of places and texts. Also gives the order, if only the other rows showed it."""
    known: dict[str, Readings] = {}
    for place, text in cells:
        known[text] = readings(text)
        if not known[text]:
            cause = f"'{text[:60]}' is not a date" if text else "the date is missing"
            raise BadInput(f"{place}: {cause}; write it like 2026-03-14")
    possible = set(ORDERS).intersection(*(each for each in known.values() if ANY_ORDER not in each))
    shown, dates = "", []
    for place, text in cells:
        found = known[text]
        days = set(found.values())
        if len(days) > 1:
            days = {found[order]} if order in found else {found[each] for each in possible}
            if len(days) != 1:
                raise AmbiguousDate(place, text, found)
            shown = shown if order in found else min(possible)
        dates.append(days.pop())
    return dates, shown


def _month(word: str) -> int:
    found = [number for number, names in enumerate(MONTHS, 1) if f" {word}" in f" {names}"]
    return found[0] if len(found) == 1 else 0


def _real(orders: Mapping[str, Sequence[str]]) -> dict[str, date]:
    real = {}
    for order, (year, month, day) in orders.items():
        if len(year) in (2, 4) and len(month) <= 2 and len(day) <= 2:
            number = int(year) if len(year) == 4 else FIRST_YEAR + (int(year) - FIRST_YEAR) % 100
            with suppress(ValueError):
                if FIRST_YEAR <= number <= LAST_YEAR:
                    real[order] = date(number, int(month), int(day))
    return real
