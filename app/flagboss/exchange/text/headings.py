"""Lines that hold no card: titles, headings, totals and chat."""

import re
from collections.abc import Sequence

from flagboss.content.model.cards import ArmyCard
from flagboss.exchange.report import Answer
from flagboss.exchange.text.card_line import CardLine
from flagboss.exchange.text.lines import NUMBER, POINTS, Line, quote, unpriced
from flagboss.exchange.text.prices import first_price, without_prices
from flagboss.exchange.text.state import ListState, Section

KINDS = (
    r"clans?|compan(?:y|ies)|core|specials?|supports?|free|hq|characters?|war ?machines?|gargants|titans"
    r"|infantry|troops|vehicles|artillery|flyers|allies|units|upgrades|orks?|orkz|squats?|configuration"
)
KIND_HEADING = (
    rf"(?:{KINDS})(?:(?: and | ?[&/] ?| )(?:{KINDS}))?(?: (?:cards?|units|choices|army|list))?(?: \d)?"
)
HEADING = re.compile(KIND_HEADING, re.IGNORECASE)
BEFORE_CARD = re.compile(rf"({KIND_HEADING}|char\d+) ?(?::| [-–—] ) ?(?=\S)", re.IGNORECASE)
"""The start of "Special - Warboss"."""
DECORATED = re.compile(r"\s*([-=+~_]{2,}+|\+) ?\S.*[-=+~_]\s*")
TOTAL = re.compile(
    rf"(?:(?:grand |army |points )?total(?: points| cost)?\W*({NUMBER})(?: ?/ ?(?:{NUMBER}))? ?(?:{POINTS})?"
    rf"|({NUMBER})(?: ?/ ?(?:{NUMBER}))? ?(?:{POINTS})?(?: (?:in )?total)?)\W*",
    re.IGNORECASE,
)
TALLY = re.compile(r"(sub-? ?total|break ?point|bp|vps?|victory points|morale)\b\W*\d.*", re.IGNORECASE)
ABOUT_THE_LIST = re.compile(r"(player|author|faction|game|system|date|notes?|points|pts) ?:.*", re.IGNORECASE)
STRUCK_OUT = re.compile(r"[\s*-]*+(//.*|~~[^~]+~~\s*)")
CHAT = re.compile(r"https?://\S+|(\S+ ){3,}+\S*[.!?]|[^:(]+\?")
SKIPPED_HEADING = "skipped as a heading"


def read_heading(state: ListState, line: Line) -> bool:
    """Reads a total, a tally or a heading that names a kind of card. False if the line is none."""
    if found := TOTAL.fullmatch(line.text):
        if state.last:
            state.total = int(re.sub(r"\D", "", found[1] or found[2]))
            state.means(f"Total: {state.total:,} points")
            if found[2]:
                state.note("taken for the total")
        else:
            state.note("skipped; for a points limit, write Limit: and the number")
    elif STRUCK_OUT.fullmatch(line.raw) or ABOUT_THE_LIST.fullmatch(line.text):
        state.note("skipped as a remark")
    elif TALLY.fullmatch(line.text):
        state.note("skipped as a tally")
    elif HEADING.fullmatch(words := _bare(line.text)) and not _is_expected_card(state, words):
        start_section(state, words)
        state.note(SKIPPED_HEADING)
    else:
        return False
    return True


def _is_expected_card(state: ListState, words: str) -> bool:
    """The Imperial Guard have a card called Support Company."""
    card = state.names.card(words, in_full=True)
    return bool(card and card.race == state.expected_race and card.name.casefold() == words.casefold())


def start_section(state: ListState, heading: str) -> None:
    sections: dict[str, Section] = {
        "support": "support",
        "special|free|hq|character": "special",
        "clan|compan|core": "company",
        "configuration": "settings",
    }
    state.section = next((kind for words, kind in sections.items() if re.search(words, heading, re.I)), "")
    if state.section in ("support", "special"):
        state.has_sections = True


def without_heading(state: ListState, text: str) -> str:
    """The text without a heading in front, which is noted."""
    if not (found := BEFORE_CARD.match(text)):
        return text
    state.note(f"'{found[1]}' is {SKIPPED_HEADING}")
    return text[found.end() :]


def may_be_title(state: ListState, parsed: CardLine) -> bool:
    """True for a card's name that could as well head the list, or a part of it."""
    if not parsed.card or parsed.count or parsed.names or state.export:
        return False
    return state.at_top or (_is_short_clan_name(state, parsed) and not parsed.rest)


def read_card_as_title(state: ListState, line: Line, parsed: CardLine, below: Sequence[ArmyCard]) -> bool:
    """Reads "Goffs" above "Goff Clan" as a title or heading. False if the line is read as its card."""
    card = parsed.card
    if not card or not below:
        return False
    if _is_short_clan_name(state, parsed):
        if state.at_top and card in below:
            take_as_name(state, line)
            return True
        if below[0] is card:
            state.note(SKIPPED_HEADING)
            return True
    in_full = state.names.card(parsed.what, in_full=True)
    clan_comes_again = card.kind == "clan" and card in below
    if state.at_top and (clan_comes_again or (below[0].leads and not in_full and not parsed.rest)):
        state.ask(
            f"{line.shown(parsed.what)} may be a card or the army's name",
            as_name(line),
            Answer(card.name, parsed.rewritten(line, f"1x {card.name}"), f"{card.points:,} points"),
            advice="it is read as a card; write Army: before a name",
            assumed=True,
        )
    return False


def _is_short_clan_name(state: ListState, parsed: CardLine) -> bool:
    is_clan = parsed.card is not None and parsed.card.kind == "clan"
    return is_clan and not state.names.card(parsed.what, in_full=True)


def read_other_words(state: ListState, line: Line, parsed: CardLine) -> bool:
    """Reads a line with no card in it as the title, a heading or chat. False if it may be a card."""
    if state.names.looks_like_card(parsed.what) or (parsed.count and parsed.count_style != "bare"):
        return False
    if state.at_top and not state.export and not (parsed.count and state.names.near_cards(parsed.what)):
        take_as_name(state, line)
    elif parsed.count:
        return False
    elif DECORATED.fullmatch(line.raw) or (line.text.endswith(":") and not parsed.rest and not parsed.price):
        state.note(SKIPPED_HEADING)
    elif CHAT.fullmatch(line.text) and not parsed.rest_is_parts and first_price(line.text)[0] is None:
        state.note("skipped as a remark")
    else:
        return False
    return True


def take_as_name(state: ListState, line: Line) -> None:
    state.name = line.value(_title(line))
    state.means(f"Name: {state.name}")
    state.note("taken for the army's name")
    if unpriced(line.text) != line.text:
        state.note("its points are skipped; for a limit, write Limit: and the number")


def as_name(line: Line) -> Answer:
    return Answer("The army’s name", f"Army: {quote(line.written(_title(line)))}")


def _title(line: Line) -> str:
    return unpriced(line.text.rstrip(" =+-–—~_:")) or line.text


def _bare(text: str) -> str:
    return re.sub(r" ?\(\d+\)$", "", without_prices(text).strip(" =+-–—~_:*[]"))
