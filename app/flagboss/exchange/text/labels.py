"""Lines that start with a label, such as `Limit:` or `Kaptin:`."""

import re

from flagboss.content.model.races import NO_RACE
from flagboss.exchange.assembly import Draft
from flagboss.exchange.text import machines
from flagboss.exchange.text.card_line import pieces, take_apart
from flagboss.exchange.text.lines import Line, unpriced
from flagboss.exchange.text.options import read_option
from flagboss.exchange.text.prices import without_prices
from flagboss.exchange.text.repair_cards import deck_card, repair_line
from flagboss.exchange.text.state import ListState

UNATTACHED = "Unattached"
COMMANDERS = ("Kaptin", "Commander", "Princeps")
"""The labels that name who commands a war machine."""
ARMY_LABEL = re.compile(
    r"(army(?: name)?|name|race|(?:points? )?limit|unused kustom) ?[:=] ?(.*)", re.IGNORECASE
)
CARD_LABEL = re.compile(
    r"(name|card name|[ck]apta?in|commander|princeps|with|option|model|weapons?|cars|repair(?: card)?|kustom)"
    r"(?: (\d{1,2}))? ?[:=] ?(.*)|(boss)",
    re.IGNORECASE,
)


def read_army_label(state: ListState, line: Line) -> bool:
    """Reads a line about the whole army. False for any other."""
    if line.text.lower().rstrip(":") == UNATTACHED.lower():
        state.mob = None
        state.army.start_unattached()
        state.means("The cards below have no clan or company")
        return True
    found = ARMY_LABEL.fullmatch(line.text)
    if not found or (found[1].lower() == "name" and (state.last or state.unread)):
        return False
    label, value = found[1].lower(), found[2]
    if label == "unused kustom":
        card = deck_card(state.content, line, value)
        state.unplaced_repairs.append(card.id)
        state.means(f"Unused repair card: {card.name}")
    elif label == "race":
        _read_race(state, line, value)
    elif label.endswith("limit"):
        limit = None if value.lower() in ("", "none") else line.number(value, "the limit")
        _only_once(state, line, "Limit")
        state.limit = limit
        state.means("No limit" if limit is None else f"Limit: {limit:,} points")
    else:
        name = line.value(unpriced(value))
        _only_once(state, line, "Army")
        if state.name:
            state.note(f"this name takes the place of the title, '{state.name}'")
        state.name = name
        state.means(f"Name: {name}")
    return True


def _read_race(state: ListState, line: Line, value: str) -> None:
    race = state.content.race_called(line.written(value))
    state.race = race.id if race else ""
    if not race:
        state.note(f"skipped: no race is called {line.shown(value)}")
        return
    state.means(f"The cards below are {race.one} cards")
    if race.id != NO_RACE and not any(card.race == race.id for card in state.content.cards.values()):
        state.note(f"there are no {race.one} cards here yet; a BattleScribe catalogue adds them")


def _only_once(state: ListState, line: Line, label: str) -> None:
    if label in state.labels:
        raise line.mistake(f"a second {label}: line; a file holds one army")
    state.labels.add(label)


def read_card_label(state: ListState, line: Line, found: re.Match[str]) -> None:
    """Reads a line that says more about the card above it. `found` is its match of `CARD_LABEL`."""
    label, number, value = (found[1] or found[4]).lower(), int(found[2] or 1), found[3]
    if not (draft := state.last):
        raise line.mistake(f"{line.shown(line.text)} needs a card above it")
    if label == "with":
        _read_with(state, line, draft, value)
        return
    if label == "option":
        read_option(line, draft, int(found[2]) if found[2] else None, value)
        state.adds(f"Option of the {draft.card.name}")
        return
    if label.startswith(("weapon", "cars")) and not state.custom:
        machines.add_parts(state, line, draft, pieces(without_prices(value)))
        return
    if label == "model" or label.startswith(("weapon", "cars")):
        if not state.custom:
            raise line.mistake("a Model: line belongs under a custom formation")
        (state.custom.add_model if label == "model" else state.custom.add_weapon)(line, value)
    elif label.startswith(("repair", "kustom")):
        draft.repairs.append(repair_line(state.content, line, draft, label, number, value))
    elif label == "card name" or (label == "name" and not draft.machines):
        draft.name = line.value(value)
    elif label == "boss":
        _change_machine(line, draft, boss=True)
    else:
        _change_machine(line, draft, **{"name" if label == "name" else "kaptin": line.value(value)})
    if not state.reading.used:
        state.adds(f"{label.capitalize()} of the {draft.card.name}")


def _read_with(state: ListState, line: Line, draft: Draft, value: str) -> None:
    if machines.is_machine(draft.card):
        machines.add_parts(state, line, draft, pieces(without_prices(value)))
        return
    if not draft.card.machines:
        raise line.mistake("a With: line belongs under a Big Mob, or a company that has a war machine")
    state.mob = None
    if not draft.machines_listed:
        draft.machines, draft.machines_listed = [], True
    if value.lower() == "none":
        state.adds("No war machine")
    else:
        machines.add_members(state, line, draft, take_apart(line, value, state.names))


def _change_machine(line: Line, draft: Draft, **changes: object) -> None:
    if not draft.machines:
        raise line.mistake(f"{line.shown(line.text)} needs a war machine above it")
    draft.machines[-1] = draft.machines[-1].model_copy(update=changes)
