"""Adds the card that a line names."""

import re
from dataclasses import replace

from flagboss.content.model.cards import ArmyCard
from flagboss.content.model.races import NO_RACE
from flagboss.exchange.assembly import Draft
from flagboss.exchange.report import Answer
from flagboss.exchange.text import custom_cards, machines
from flagboss.exchange.text.card_line import CardLine, counted, pieces, take_apart
from flagboss.exchange.text.counts import cards_counted, count_answers, describes
from flagboss.exchange.text.custom_cards import CustomDraft
from flagboss.exchange.text.headings import as_name
from flagboss.exchange.text.lines import Line
from flagboss.exchange.text.prices import without_prices
from flagboss.exchange.text.splitting import belongs_to
from flagboss.exchange.text.state import LEAVE_OUT, ListState
from flagboss.rules.core.words import a_or_an

MOST_REMARKS = 20
"""Those of one line that are searched for the names of cards."""


def read_custom(state: ListState, line: Line) -> bool:
    """Starts a custom card. False if the line is not the first of one."""
    head, _, figures = line.text.partition(":")
    if "custom" not in head.lower():
        return False
    parsed = take_apart(line, head, state.names)
    if not (found := custom_cards.HEAD.fullmatch(parsed.what)) or not parsed.names:
        return False
    state.unread = line
    custom = CustomDraft(line, found[1], parsed.names.pop(0), figures.strip(), state.content, state.race)
    _check_names(line, parsed)
    draft = state.army.add_unfinished(custom.figures, parsed.count or 1, line.where)
    state.custom = custom
    _take(state, line, draft, parsed)
    state.adds("A card of your own")
    return True


def lists_models_above(state: ListState, line: Line, parsed: CardLine) -> bool:
    """True for a line such as "8 Nobz, 15 Boyz" below the card that has them."""
    above = state.last.card if state.last and not state.unread else None
    if not above or not parsed.count or parsed.price or state.names.card(parsed.what, in_full=True):
        return False
    if not above.leads and len(line.margin) <= state.last_margin:
        return False
    items = [counted(line, piece) for piece in pieces(without_prices(line.text))[:MOST_REMARKS]]
    return all(count and describes(state, above, name, count) for name, count in items)


def skip_models(state: ListState, line: Line, parsed: CardLine) -> None:
    """Skips the models of the card above, and asks if they could as well be another card."""
    card, count = parsed.card, parsed.count or 1
    if not card or parsed.rest:
        state.note("skipped as the models of the card above")
        return
    state.ask(
        f"{line.shown(line.text)} may be the models of the card above, or more",
        Answer("Its own models", ""),
        *count_answers(state, line, parsed, card, count),
        advice=f"it is skipped; write {card.name} for more",
        assumed=True,
    )


def is_far_fetched(state: ListState, parsed: CardLine) -> bool:
    """True for a loose spelling of another race's card: among Orks, "Warlord" is no Grand Warlord."""
    if not (state.expected_race and parsed.card) or state.names.card(parsed.what):
        return False
    return not state.content.race(state.expected_race).takes(parsed.card.race)


def add_card(state: ListState, line: Line, parsed: CardLine, card: ArmyCard) -> None:
    _check_names(line, parsed)
    if not state.names.card(parsed.what):
        state.note(f"{line.shown(parsed.what)} is taken for {card.name}")
    if state.race and card.race != NO_RACE and not state.content.race(state.race).takes(card.race):
        _ask_about_race(state, line, card)
    if parsed.runs_on:
        _ask_about_run_on(state, line, parsed, card)
    count = cards_counted(state, line, parsed, card)
    if not count:
        state.unread = line
        return
    if state.mob and machines.is_machine(card) and card.machines[0] in state.mob.card.machines:
        if joining := min(count, state.mob.card.machine_count - len(state.mob.machines)):
            state.unread = None
            machines.add_members(state, line, state.mob, replace(parsed, count=joining))
        if not (count := count - joining):
            return
    draft = state.army.add(card, count, line.where)
    _take(state, line, draft, parsed)
    _read_rest(state, line, draft, parsed)


def _ask_about_race(state: ListState, line: Line, card: ArmyCard) -> None:
    """Asks about a card that only a race other than the `Race:` line's has."""
    said, found = state.content.race(state.race), state.content.race(card.race)
    state.ask(
        f"{card.name} is {a_or_an(found.one)} card, and no {said.one} card has that name",
        Answer(f"The {found.one} card", f"Race: {found.name}\n{line.raw}\nRace: {said.name}"),
        LEAVE_OUT,
        advice=f"it is taken as an ally; write Race: {found.name} above it",
        assumed=True,
    )


def _check_names(line: Line, parsed: CardLine) -> None:
    if len(parsed.names) > 1:
        raise line.mistake('two names on one card; write a quote inside a name as \\"')
    if re.search('["“”]', " ".join([parsed.what, *parsed.rest[:1]])) and not parsed.rest_is_parts:
        raise line.mistake(f"{line.shown(line.text)} opens a quote and never closes it")


def _take(state: ListState, line: Line, draft: Draft, parsed: CardLine) -> None:
    state.take(line, draft, parsed.price)
    name = "".join(parsed.names)
    if machines.is_machine(draft.card):
        draft.machines[0] = draft.machines[0].model_copy(update={"name": name, "boss": parsed.boss})
    else:
        draft.name = name
    times = f"{draft.count} × " if draft.count > 1 else ""
    state.means(f"{times}{draft.card.name} “{name}”" if name else f"{times}{draft.card.name}")


def _read_rest(state: ListState, line: Line, draft: Draft, parsed: CardLine) -> None:
    card = draft.card
    if card.machine_count > 1:
        state.mob, draft.machines, draft.machines_listed = draft, [], True
        machines.add_listed_members(state, line, draft, parsed.rest)
    elif card.cars and not card.machines and [each.lower() for each in parsed.rest] == [machines.NO_TRAIN]:
        draft.stray = True
    elif machines.datacard_of(state, draft):
        machines.add_parts(state, line, draft, parsed.rest, parsed.rest_is_parts)
        draft.parts_on_its_line = draft.parts is not None
    elif state.export and parsed.rest:
        state.note("what follows the card is skipped as its models and weapons")
    elif not _ask_about_cards_in_remark(state, line, parsed, card) and not parsed.runs_on:
        machines.skip_remarks(state, line, parsed.rest)


def _ask_about_run_on(state: ListState, line: Line, parsed: CardLine, card: ArmyCard) -> None:
    """Asks about "Warboss Grimfang", which may be a card with a name, or a title."""
    if not parsed.rest or belongs_to(state, line, parsed, CardLine(what=parsed.rest[0])):
        return
    if state.names.loose_card(counted(line, parsed.rest[0])[0]):
        return
    words, plain = parsed.rest[0], replace(parsed, rest=parsed.rest[1:])
    state.ask(
        f"{line.shown(words)} follows {card.name}",
        Answer("That is its name", replace(plain, names=[line.written(words)]).rewritten(line, card.name)),
        Answer(f"Just {card.name}", plain.rewritten(line, card.name)),
        as_name(line) if state.at_top else LEAVE_OUT,
        advice="it is skipped; put a name in quotes",
        assumed=True,
    )


def _ask_about_cards_in_remark(state: ListState, line: Line, parsed: CardLine, card: ArmyCard) -> bool:
    """Asks about "Goff Clan (2x Extra Boyz)". False if the remark names no other card."""
    items = {piece: take_apart(line, piece, state.names) for piece in parsed.rest[:MOST_REMARKS]}
    others = [
        piece
        for piece, each in items.items()
        if each.card and each.card is not card and not belongs_to(state, line, parsed, each)
    ]
    if not others:
        return False
    alone = replace(parsed, rest=[]).rewritten(line, card.name)
    state.ask(
        f"{line.shown(', '.join(others))} may be more cards, or a remark",
        Answer("More cards", "\n".join([alone, *map(line.written, others)])),
        Answer("Only a remark", alone),
        advice="it is skipped; give each card a line of its own",
        assumed=True,
    )
    return True
