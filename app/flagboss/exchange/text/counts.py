"""Decides whether a line's number counts cards or models, and asks when it could be either."""

from math import ceil

from flagboss.content.model.cards import ArmyCard
from flagboss.exchange.report import Answer
from flagboss.exchange.text.card_line import CardLine, counted
from flagboss.exchange.text.lines import Line
from flagboss.exchange.text.state import ListState
from flagboss.rules.core.words import many

MOST_CARDS = 5
"""A clan or company takes no more support cards, so a higher count is likely to be of models."""


def cards_counted(state: ListState, line: Line, parsed: CardLine, card: ArmyCard) -> int:
    """How many of the card the line buys; 0 if that cannot be told."""
    if not parsed.count:
        _check_numbers_after(state, line, parsed, card)
        singular = not parsed.what.lower().endswith(("s", "z"))
        singular &= parsed.what != card.name
        if singular and models_on(card) > 1 and state.names.is_model(card, parsed.what) and not state.export:
            state.note(f"{line.shown(parsed.what)} is taken for the whole card of {models_on(card)} models")
        return 1
    count, each = parsed.count, models_on(card)
    if parsed.figure:
        state.note(f"the {parsed.figure} is skipped")
    priced_as_cards = card.points and parsed.price == count * card.points
    if count == 1 or not each or state.export or parsed.count_style == "cards" or priced_as_cards:
        return count
    whole_cars = bool(card.cars) and count % each == 0
    in_full = state.names.card(parsed.what, in_full=True)
    by_model = whole_cars or state.names.is_model(card, parsed.what) or not in_full
    bare = parsed.count_style == "bare"
    if by_model:
        doubtful = bare or (each > 1 and (count % each == 0 or count > MOST_CARDS))
    else:
        doubtful = count == each and parsed.count_style != "times"
    if not doubtful:
        if by_model and each > 1:
            state.note(f"the {count} is taken to count cards, not models")
        return count
    unreadable = bare and each > 1 and not in_full
    state.ask(
        f"{line.shown(f'{count} {parsed.what}')} may count models or cards",
        *count_answers(state, line, parsed, card, count),
        advice=(
            f"write 1x {card.name} for one card"
            if unreadable
            else f"it is read as {count} cards; write 1x {card.name} for one"
        ),
        assumed=not unreadable,
    )
    return 0 if unreadable else count


def models_on(card: ArmyCard) -> int:
    """How many models a card buys; 0 for a clan, company or machine, whose count can only be of cards."""
    if card.leads or card.machines:
        return 0
    return card.cars or sum(count for formation in card.formations for count in formation.models.values())


def describes(state: ListState, card: ArmyCard, name: str, count: int | None) -> bool:
    """True if the card has such models, and that many of them if there is a count."""
    counts = state.names.model_counts(card, name)
    return bool(counts) and count in (None, sum(counts), *counts)


def _check_numbers_after(state: ListState, line: Line, parsed: CardLine, card: ArmyCard) -> None:
    """Asks about "Extra Boyz (2)" and "Iron Eagle Squadron (6 copters)", which are read as one card."""
    each = models_on(card)
    in_remark = counted(line, parsed.rest[0])[1] if each and len(parsed.rest) == 1 else None
    number = parsed.figure or (in_remark if in_remark and in_remark % each == 0 else None)
    if number and number not in (1, each) and not state.export:
        one = Answer("1 card", CardLine(names=parsed.names).rewritten(line, card.name, 1), _about(card, 1))
        answers = count_answers(state, line, parsed, card, number)
        state.ask(
            f"the {number} may count models or cards",
            *answers,
            *([] if any(each.text == one.text for each in answers) else [one]),
            advice=f"it is read as one card; write {number}x {card.name} for {number}",
            assumed=True,
        )
    elif parsed.figure:
        state.note(f"the {parsed.figure} is skipped, and the line is read as one card")


def count_answers(
    state: ListState, line: Line, parsed: CardLine, card: ArmyCard, number: int
) -> list[Answer]:
    """As models, as cards, and as any other card that holds just that many of those models."""
    each = models_on(card)
    plain = CardLine(names=parsed.names, boss=parsed.boss, rest=parsed.rest if card.machines else [])
    answers = []
    if each > 1:
        cards = ceil(number / each)
        answers.append(
            Answer(
                f"{number} models",
                plain.rewritten(line, card.name, cards),
                f"{many(cards, 'card')}, {_about(card, cards)}",
            )
        )
    answers.append(Answer(f"{number} cards", plain.rewritten(line, card.name, number), _about(card, number)))
    units = {unit for formation in card.formations for unit in formation.models}
    for other in state.content.cards.values():
        models = [
            unit
            for formation in other.formations
            for unit, count in formation.models.items()
            for _ in range(count)
        ]
        if other.leads and set(models) == units and len(models) == number:
            answers.append(Answer(other.name, plain.rewritten(line, other.name, 1), _about(other, 1)))
    return answers


def _about(card: ArmyCard, count: int) -> str:
    return f"{count * card.points:,} points"
