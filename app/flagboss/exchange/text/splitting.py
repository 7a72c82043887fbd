"""Splits a line that holds several cards into a line for each."""

import re

from flagboss.exchange.text import machines
from flagboss.exchange.text.card_line import WITH, CardLine, take_apart
from flagboss.exchange.text.counts import describes
from flagboss.exchange.text.headings import BEFORE_CARD
from flagboss.exchange.text.lines import Line
from flagboss.exchange.text.state import ListState

BREAK = re.compile(rf"((?:,(?!\d{{3}})|[;:+&]| and\b| {WITH})(?![^(\[]*[)\]]))", re.IGNORECASE)
"""A place outside brackets where another card may start."""
LONGEST = 1000
MOST_BREAKS = 20


def split_cards(state: ListState, line: Line) -> list[str]:
    """The text of each card on the line; just the line's own if it has no second card."""
    heading = found[0] if (found := BEFORE_CARD.match(line.text)) else ""
    if state.export or len(line.text) > LONGEST:
        return [line.raw]
    first, *others = BREAK.split(line.text.removeprefix(heading), maxsplit=MOST_BREAKS)
    # A card's own name may hold a comma or a "with".
    if not others or BREAK.search(take_apart(line, line.text.removeprefix(heading), state.names).what):
        return [line.raw]
    texts, current = [heading + first], take_apart(line, first, state.names)
    is_title = state.at_top and current.card and not state.names.card(current.what, in_full=True)
    if not heading and (is_title or not current.card):
        return [line.raw]
    joined = False
    for mark, piece in zip(others[::2], others[1::2], strict=True):
        parsed = take_apart(line, piece, state.names)
        in_list = (len(texts) > 1 or heading) and parsed.what and not current.rest_is_parts
        if state.names.card(f"{current.what} and {parsed.what}"):
            # "Warlord + Stompers"
            texts[-1] = f"{texts[-1].rstrip()} and {piece.strip()}"
            current, joined = take_apart(line, texts[-1].removeprefix(heading), state.names), True
        elif (parsed.card or in_list) and not belongs_to(state, line, current, parsed):
            texts.append(piece.strip())
            current = parsed
        else:
            texts[-1] += mark + piece
    return [line.margin + line.written(text) for text in texts] if joined or len(texts) > 1 else [line.raw]


def belongs_to(state: ListState, line: Line, owner: CardLine, piece: CardLine) -> bool:
    """True if the piece names the models, machines, weapons or cars of the card before it."""
    card = owner.card
    if not card:
        return False
    if describes(state, card, piece.what, piece.count):
        return True
    if piece.card and machines.is_machine(piece.card):
        return card.machine_count > 1 or (card.leads and piece.card.machines[0] in card.machines)
    datacards = [
        each
        for each in state.content.datacards.values()
        if each.id in card.machines or (card.cars and each.cars)
    ]
    if any(state.names.is_weapon_of(each, piece.what) for each in datacards):
        return True
    if not piece.card or not state.names.card(piece.what, in_full=True):
        return any(not piece.card or machines.part_in(state, line, each, piece.what) for each in datacards)
    return False
