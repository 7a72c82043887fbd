"""The text that BattleScribe and New Recruit export, in which only some lines are cards."""

import re

from flagboss.exchange.text import machines
from flagboss.exchange.text.card_line import pieces, take_apart
from flagboss.exchange.text.headings import SKIPPED_HEADING, start_section
from flagboss.exchange.text.lines import Line
from flagboss.exchange.text.prices import first_price, without_prices
from flagboss.exchange.text.state import Export, ListState

NEW_RECRUIT = re.compile(r"^ {0,9}# \+\+ |^Created with new ?recruit", re.IGNORECASE | re.MULTILINE)
BATTLESCRIBE = re.compile(
    r"^ {0,9}\+\+ .*\] \+\+\s*$|^Created with .?BattleScribe", re.IGNORECASE | re.MULTILINE
)
FRAME = re.compile(r"(?:#+ ?)?(\++)(.*)|#+(.*)")
CREDIT = re.compile(r"created with |data version|https?://", re.IGNORECASE)
RULES = re.compile(r"(categories|rules|profiles|unit|weapon|abilities)\b[^:]{0,12}:", re.IGNORECASE)
DOTTED = re.compile(r"\s*\.(?!\.)")
SELECTIONS = re.compile(r"^selections: ", re.IGNORECASE)


def export_of(text: str) -> Export:
    if NEW_RECRUIT.search(text):
        return "New Recruit"
    return "BattleScribe" if BATTLESCRIBE.search(text) else ""


def read_frame(state: ListState, line: Line) -> bool:
    """Reads an export's title, headings, settings, total or credit. False for any other line."""
    written = line.raw.strip().strip("*")
    if found := FRAME.fullmatch(written):
        _read_heading(state, line, len(found[1] or ""), (found[2] or found[3] or "").strip("+ "))
    elif CREDIT.match(written):
        state.note(f"skipped as {state.export}'s own")
    elif state.section == "settings":
        state.note("skipped as a setting")
    elif state.at_top and " - [" in written:
        # "Orks - Green Tide - [750 pts]"
        state.total = first_price(line.text)[0]
        _name_army(state, line, without_prices(line.text).rstrip(" -").rpartition(" - ")[2])
    else:
        return False
    return True


def _read_heading(state: ListState, line: Line, pluses: int, words: str) -> None:
    if words.lower().startswith("total"):
        state.total = first_price(words)[0]
        state.section = ""
        state.means("Total" if state.total is None else f"Total: {state.total:,} points")
    elif pluses == 3 and words and not state.name:
        _name_army(state, line, re.sub(r" \([^()]*\)$", "", without_prices(words)))
    else:
        start_section(state, words)
        state.note(SKIPPED_HEADING)


def _name_army(state: ListState, line: Line, name: str) -> None:
    state.name = line.value(name)
    state.means(f"Name: {state.name}")


def is_contents(state: ListState, line: Line) -> bool:
    """True for a line of the models and weapons of the card above."""
    if DOTTED.match(line.raw):
        return True
    if not state.export or not (state.last or state.unread):
        return False
    card_margin = len(state.unread.margin) if state.unread else state.last_margin
    return len(line.margin) > card_margin or bool(SELECTIONS.match(line.text))


def read_contents(state: ListState, line: Line) -> None:
    text, draft = SELECTIONS.sub("", line.text.lstrip(". ")), state.last
    if not draft or RULES.match(text):
        state.note("skipped as rules text" if draft else "skipped, having no card above it")
    elif not draft.card.machines and not draft.card.cars:
        state.note("skipped as the models and weapons of the card above")
    elif draft.card.machine_count > 1 and machines.is_machine(
        (member := take_apart(line, text, state.names)).card
    ):
        machines.add_members(state, line, draft, member)
    else:
        # "Right arm: Ripper Fist" and "Mortar Battlecar: Autocannon" each name a part on one side.
        items = [piece for side in without_prices(text).split(":") for piece in pieces(side)]
        machines.add_parts(state, line, draft, items, all_are_parts=False)
