"""Makes the army and the report, once every line is read."""

from collections import defaultdict

from flagboss.content.model.library import Content
from flagboss.exchange.battlescribe.roster_groups import Wanted, grouped
from flagboss.exchange.report import Imported, Reading, Report
from flagboss.exchange.text.state import Bought, ListState
from flagboss.rules.core.words import listed
from flagboss.rules.epic.army import BATTLECARS, Army, army_points, pick_points

MOST_NUMBERS = 12
"""Line numbers that one note lists."""


def finish(state: ListState, readings: list[Reading], where: str) -> Imported:
    army = state.army.finished(state.name, state.limit, where)
    army = army.model_copy(update={"unplaced_repairs": tuple(state.unplaced_repairs)})
    content, general = state.content.plus(army.own), state.army.notes
    if _lists_companies_together(state, army):
        army = army.model_copy(
            update={"groups": grouped(content, [Wanted(pick, "") for pick in army.picks()])}
        )
        general.append(
            "The list does not say which clan or company each card goes with, so they were shared out."
        )
    has_train = any(bought.draft.card.cars and bought.draft.machines for bought in state.bought)
    for bought in state.bought:
        if has_train and bought.draft.card.id == BATTLECARS and not bought.draft.stray:
            bought.reading.details.append("Paid for with the train")
        else:
            _price(content, bought)
    notes = [*_line_notes(readings), *general]
    if state.total is not None and state.total != (points := army_points(content, army)):
        notes.append(f"The list gives its total as {state.total:,} points; our cards make it {points:,}.")
    report = Report(
        format=f"{state.export} text" if state.export else "army text",
        notes=tuple(notes),
        stated_points=state.total,
        readings=tuple(readings),
        general_notes=tuple(general),
    )
    return Imported(army, report)


def _lists_companies_together(state: ListState, army: Army) -> bool:
    """True for a list by kinds of card, in which the company above a card is no sign of whose it is."""
    led = [group for group in army.groups if group.lead]
    if not (state.has_sections or state.export) or not led:
        return False
    cards_come_first = army.groups[0].lead is None
    return cards_come_first or (
        len(led) > 1 and bool(led[-1].picks) and not any(each.picks for each in led[:-1])
    )


def _price(content: Content, bought: Bought) -> None:
    """Gives a line its points, and notes a price that is not ours."""
    draft, reading = bought.draft, bought.reading
    each = pick_points(content, draft.pick())
    reading.points = (reading.points or 0) + draft.count * each
    reading.source_mark = draft.card.mark("points") or reading.source_mark
    agreeing = {times * points for times in (1, draft.count) for points in (each, draft.card.points)}
    if bought.price is not None and bought.price not in agreeing:
        reading.notes.append(
            f"the list says {bought.price:,} points; our cards make it {draft.count * each:,}"
        )


def _line_notes(readings: list[Reading]) -> list[str]:
    """Each thing assumed or skipped, once, with the numbers of its lines."""
    numbers: dict[str, list[str]] = defaultdict(list)
    for reading in readings:
        assumptions = [str(question) for question in reading.questions if question.assumed]
        for note in dict.fromkeys([*assumptions, *reading.notes]):
            numbers[note].append(str(reading.number))
    return [f"{_lines(lines)}: {note}." for note, lines in numbers.items()]


def _lines(numbers: list[str]) -> str:
    if len(numbers) > MOST_NUMBERS:
        numbers = [*numbers[:MOST_NUMBERS], f"{len(numbers) - MOST_NUMBERS:,} more"]
    return f"{'Lines' if len(numbers) > 1 else 'Line'} {listed(numbers)}"
