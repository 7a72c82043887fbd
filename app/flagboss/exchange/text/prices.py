"""Finds the prices in a line, wherever they stand."""

import re

from flagboss.exchange.text.lines import NUMBER, POINTS

LEAST_PRICE = 25
"""A smaller number with no "pts" is a count of something."""
DASH = r"[-–—=@,:]"
BIG = r"\d{1,3}[,.]\d{3}|\d{1,9}"
PRICE = re.compile(
    rf"""
    \ ?[(\[]\ ?(?:\+?(?P<bracketed>{NUMBER})(?:\ each)?|free)\ ?[)\]]
    | \ ?[(\[](?:\d+\ [a-z\ ]{{1,20}},\ ){{0,5}}\+?(?P<listed>{NUMBER})\ ?{POINTS}
      (?:\ each|(?:,\ \d+\ ?(?:vp|bp|break\ point)){{1,2}})?\ ?[)\]]
    | \ ?\[(?:\d+\ (?:vp|break\ point),?\ ?){{1,2}}\]
    | (?:\ ?{DASH})?\ ?(?<![\dx×\0])(?P<worded>{BIG})\ ?{POINTS}(?:\ each)?
    | (?:\ ?{DASH}\ ?|\ ?(?<!\.)\.{{2,}}+\ ?|(?<!\ [x×*])\ )(?P<bare>{BIG})(?:\ each)?
      (?=$|[:;)]|[,.](?!\d)|\ [-–—=(\[x×])
    | ^(?P<leading>\d{{1,3}}(?:[05]0|[27]5)|50|75)\ (?![x×]\ )
    | \ ?{DASH}\ ?free$
    """,
    re.IGNORECASE | re.VERBOSE,
)
MAY_HAVE_PRICE = re.compile(r"\d|free", re.IGNORECASE)
TIMES_PRICE = re.compile(r"(?<=\d) ?[x×] ?\d{2,4}(?: ?pts)?(?= ?=|$)")
"""The middle of "2 x 100 = 200"."""


def without_prices(text: str) -> str:
    def blank(found: re.Match[str]) -> str:
        return found[0] if _is_count(found) else ""

    if MAY_HAVE_PRICE.search(text):
        text = PRICE.sub(blank, TIMES_PRICE.sub("x", text))
    return text.strip().lstrip("-–—=:").strip()


def first_price(text: str) -> tuple[int | None, str]:
    """The first price in the text, and all that comes before it."""
    if not MAY_HAVE_PRICE.search(text):
        return None, text
    text = TIMES_PRICE.sub("x", text)
    for found in PRICE.finditer(text):
        if found.lastgroup and not _is_count(found):
            return _amount(found), text[: found.start()]
    return None, text


def _amount(found: re.Match[str]) -> int:
    return int(re.sub(r"\D", "", found[found.lastgroup or 0]))


def _is_count(found: re.Match[str]) -> bool:
    return found.lastgroup in ("bracketed", "bare") and 0 < _amount(found) < LEAST_PRICE
