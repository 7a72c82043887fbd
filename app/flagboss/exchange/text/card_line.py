"""Takes a card's line apart: the card, its count, price and name, and the rest."""

import re
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

from flagboss import limits
from flagboss.content.model.cards import ArmyCard
from flagboss.exchange.names import Names
from flagboss.exchange.text.lines import Line, quote
from flagboss.exchange.text.prices import first_price, without_prices

BOSS = re.compile(r" ?[(\[]boss(?: gargant)?[)\]]", re.IGNORECASE)
WITH = r"(?:(?:armed )?with\b|w/|w\.|including\b|incl?\b\.?)"
AFTER_NAME = re.compile(rf"[:;,(\[]|\.(?= |$)| [-–—=+/] | {WITH}", re.IGNORECASE)
LEAD_IN = re.compile(rf"^(?:[-–—=+/:;,. ]|{WITH})+", re.IGNORECASE)
BRACKET_OR_BREAK = re.compile(r"[()\[\],;+&]| and | / ", re.IGNORECASE)
NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNT_IN_FRONT = re.compile(
    rf"(?:(?P<times>\d+) ?[x×](?: |(?<!\d x))"
    r"|[(\[]?[x×] ?(?P<after>\d+)[)\]]? ?|[(\[](?P<before>\d+) ?[x×][)\]] ?"
    rf"|(?P<bare>\d+|{'|'.join(NUMBER_WORDS)}) (?:[-–—] )?)",
    re.IGNORECASE,
)
ONLY_A_COUNT = re.compile(r"[x×*] ?(\d+)|(\d+) ?(?:[x×]|cards?)", re.IGNORECASE)
SAYS_CARDS = re.compile(r"^cards? of | cards?$", re.IGNORECASE)
LONGEST_NAME = 5
"""In words."""
MOST_CUTS = 4
"""Marks of punctuation that a card's own name may have."""

CountStyle = Literal["times", "bare", "cards", "other"]
"""`2x Name`, `2 Name`, one that says it is of cards, or any other."""


@dataclass
class CardLine:
    what: str = ""
    """The card's name as it was written."""
    card: ArmyCard | None = None
    names: list[str] = field(default_factory=list)
    count: int | None = None
    count_style: CountStyle = "other"
    figure: int | None = None
    """A small number that does not say what it counts, as in "Battlewagons (3)"."""
    price: int | None = None
    boss: bool = False
    rest: list[str] = field(default_factory=list)
    """Weapons, models and remarks."""
    rest_is_parts: bool = False
    """True when a colon or "with" brings in the rest."""
    runs_on: bool = False
    """True when no punctuation parts the card from the rest."""

    def rewritten(self, line: Line, what: str, count: int | None = None) -> str:
        """The line with another card's name, or with a count that is plainly of cards."""
        if count:
            head = f"{count}x {what} cards" if count > 1 else what
        elif self.count:
            head = f"{self.count}{'' if self.count_style == 'bare' else 'x'} {what}"
        else:
            head = f"{what} ({self.figure})" if self.figure else what
        words = [head, *map(quote, self.names)]
        if self.boss:
            words.append("(Boss)")
        if self.price is not None:
            words.append(f"({self.price} pts)")
        rest = f"{':' if self.rest_is_parts else ';'} {', '.join(self.rest)}" if self.rest else ""
        return line.margin + " ".join(words) + line.written(rest)


def take_apart(line: Line, text: str, names: Names) -> CardLine:
    parsed = CardLine(boss=bool(BOSS.search(text)))
    text = " ".join(BOSS.sub("", text).replace("|", " ").split())
    price, before_price = first_price(text)
    if ":" not in before_price and not re.search(rf"[;,(] ?[^\W\dx]| {WITH}", before_price):
        parsed.price = price
    before_colon, colon, after_colon = without_prices(text).partition(":")
    before_colon, parsed.names = line.names(before_colon)
    text = _take_count_in_front(line, parsed, before_colon) + colon + after_colon
    cut = _end_of_name(text, names)
    rest = text[cut:]
    parsed.rest_is_parts = bool(re.match(rf":| ?{WITH}", rest, re.IGNORECASE))
    run_on = _take_name(line, parsed, text[:cut].strip(" *_=+-–—~"), names)
    parsed.runs_on = bool(run_on)
    _take_rest(line, parsed, [*pieces(run_on), *pieces(_unwrapped(rest))])
    return parsed


def _end_of_name(text: str, names: Names) -> int:
    """At the first punctuation, unless that is inside a card's own name, as in "Wolves - Long Fangs"."""
    cuts = [found.start() for found in islice(AFTER_NAME.finditer(text), MOST_CUTS)] + [len(text)]
    for cut in reversed(cuts[1:]):
        head = re.sub(r" [x×] ?\d+$", "", text[:cut])
        card = names.card(head, in_full=True) if len(head) <= limits.NAME_LENGTH else None
        if card and AFTER_NAME.search(card.name):
            return cut
    return cuts[0]


def pieces(text: str) -> list[str]:
    """The items of a list, split at each comma, semicolon or "and" outside brackets."""
    items, start, depth = [], 0, 0
    for found in BRACKET_OR_BREAK.finditer(text):
        if found[0] in "([":
            depth += 1
        elif found[0] in ")]":
            depth = max(depth - 1, 0)
        elif not depth:
            items.append(text[start : found.start()])
            start = found.end()
    tidied = (LEAD_IN.sub("", item.strip()).rstrip(". ") for item in (*items, text[start:]))
    return list(filter(None, tidied))


def counted(line: Line, piece: str) -> tuple[str, int | None]:
    """A piece such as "2 Snappers" or "Snapper x2" without its count, and the count."""
    parsed = CardLine()
    name = _take_count_in_front(line, parsed, piece)
    return (name, parsed.count) if parsed.count else line.count(name)


def _take_count_in_front(line: Line, parsed: CardLine, text: str) -> str:
    found = COUNT_IN_FRONT.match(text)
    if not found or not found.lastgroup:
        return text
    number = found[found.lastgroup].lower()
    parsed.count = NUMBER_WORDS.index(number) + 1 if number in NUMBER_WORDS else line.how_many(number)
    parsed.count_style = "times" if found["times"] else "bare" if found["bare"] else "other"
    return text[found.end() :]


def _take_name(line: Line, parsed: CardLine, head: str, names: Names) -> str:
    """Finds the card, and returns any words that run on after its name."""
    if not parsed.count:
        head, parsed.count = line.count(head)
    if not names.card(head) and SAYS_CARDS.search(head):
        head, parsed.count_style = SAYS_CARDS.sub("", head), "cards"
        if not parsed.count:
            head, parsed.count = line.count(head)
    if not names.card(head) and (numbered := re.fullmatch(r"(.+) ([1-9]\d?)", head)):
        head, parsed.figure = numbered[1], int(numbered[2])
    parsed.what, parsed.card = head, names.loose_card(head)
    words = head.split(maxsplit=LONGEST_NAME)
    for length in reversed(range(1, len(words)) if not parsed.card else ()):
        if card := names.card(start := " ".join(words[:length]), in_full=True):
            parsed.what, parsed.card = start, card
            return " ".join(words[length:])
    return ""


def _unwrapped(rest: str) -> str:
    """The rest of a line without the brackets that it starts with, so that their items stand free."""
    for _ in range(3):
        if found := re.match(r"([^(\[]*?,)? ?[(\[]((?:[^()\[\]]|\([^()]*\))*+)[)\]]?", rest):
            rest = f"{found[1] or ''}{found[2]},{rest[found.end() :]}"
    return rest


def _take_rest(line: Line, parsed: CardLine, rest: list[str]) -> None:
    for piece in rest:
        if not parsed.count and (found := ONLY_A_COUNT.fullmatch(piece)):
            parsed.count = line.how_many(found[1] or found[2])
            if "card" in piece.lower():
                parsed.count_style = "cards"
        elif not parsed.figure and re.fullmatch(r"[1-9]\d?", piece):
            parsed.figure = int(piece)
        else:
            parsed.rest.append(piece)
