"""Asks about a line whose card we do not have."""

import re

from flagboss import limits
from flagboss.content.model.races import NO_RACE
from flagboss.exchange.report import Answer
from flagboss.exchange.text import machines
from flagboss.exchange.text.card_line import CardLine
from flagboss.exchange.text.custom_cards import custom_lines
from flagboss.exchange.text.headings import as_name, take_as_name
from flagboss.exchange.text.lines import Line
from flagboss.exchange.text.state import LEAVE_OUT, ListState
from flagboss.rules.epic.army.custom import MOST_POINTS, Custom, Kind, Troops

COMPANY = re.compile(r"\b(clan|company|brotherhood|host|horde)$", re.IGNORECASE)
DEAREST_CARD = 999
"""A first line with a higher price is taken for a title without asking."""


def may_be_card_or_title(state: ListState, parsed: CardLine) -> bool:
    """True for a first line such as "Cyclops (500 pts)"."""
    priced_as_card = parsed.price is not None and parsed.price <= DEAREST_CARD
    unlike_ours = bool(parsed.what) and not parsed.count and not state.names.looks_like_card(parsed.what)
    return state.at_top and not state.export and priced_as_card and unlike_ours


def ask_card_or_title(state: ListState, line: Line, parsed: CardLine) -> None:
    take_as_name(state, line)
    state.ask(
        f"{line.shown(parsed.what)} may be a card that we lack",
        as_name(line),
        _as_own_card(state, parsed),
        advice="it is read as the army's name",
        assumed=True,
    )


def ask_about_card(state: ListState, line: Line, parsed: CardLine) -> None:
    near = state.names.near_cards(parsed.what)
    answers = [
        Answer(card.name, parsed.rewritten(line, card.name), f"{card.points:,} points") for card in near
    ]
    # "Gork's Boot (Great Gargant)"
    if parsed.rest and (inner := state.names.card(parsed.rest[0], in_full=True)):
        named = CardLine(names=[parsed.what], count=parsed.count, rest=parsed.rest[1:])
        answers.insert(0, Answer(inner.name, named.rewritten(line, inner.name), f"called {parsed.what}"))
    if datacard := machines.datacard_of(state, state.last):
        parts = state.names.near_parts(datacard, parsed.what)
        answers += [Answer(part, parsed.rewritten(line, part), f"on the {datacard.name}") for part in parts]
    advice = f"the nearest is {answers[0].label}" if answers else ""
    if state.at_top:
        answers.append(as_name(line))
    if parsed.what:
        answers.append(_as_own_card(state, parsed))
    cause = f"no card is called {line.shown(parsed.what or line.text)}"
    state.ask(cause, *answers, LEAVE_OUT, advice=advice)
    state.unread = line


def _as_own_card(state: ListState, parsed: CardLine) -> Answer:
    """A card with the line's name and price, whose other figures the player fills in later."""
    name = parsed.what[: limits.NAME_LENGTH]
    kind: Kind = "support"
    if state.section == "company" or COMPANY.search(name):
        kind = "company"
    elif state.section == "special":
        kind = "special"
    # "5 Cyclops" is one card of five models; "2x Cyclops" is two cards.
    models = parsed.count if parsed.count and parsed.count_style == "bare" else 1
    cards = (parsed.count or 1) // models
    custom = Custom(
        name=name,
        kind=kind,
        race=state.expected_race or NO_RACE,
        points=min((parsed.price or 0) // cards, MOST_POINTS),
        models=(Troops(name=name, count=models),),
    )
    head, *below = custom_lines(state.content, custom, " ".join(parsed.names))
    text = "\n".join([f"{cards}x {head}" if cards > 1 else head, *below])
    return Answer(
        "Keep as my own", text, f"{cards * custom.points:,} points" if custom.points else "no price yet"
    )
