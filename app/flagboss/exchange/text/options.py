"""`Option:` lines, which say what is taken from a card's choices."""

from collections import Counter
from collections.abc import Iterator, Sequence

from flagboss.content.model.cards import ArmyCard
from flagboss.content.model.choices import MOST_TAKEN
from flagboss.exchange.assembly import Draft
from flagboss.exchange.names import key
from flagboss.exchange.text.card_line import counted
from flagboss.exchange.text.lines import Line
from flagboss.rules.core.words import many
from flagboss.rules.epic.army.choices import place_options, taken


def option_lines(card: ArmyCard, options: Sequence[str]) -> Iterator[str]:
    """Nothing for a card that has its usual options. Choices are numbered if the card has several."""
    for number, choice in enumerate(card.choices if options else (), 1):
        label = f"Option {number}" if len(card.choices) > 1 else "Option"
        for name, times in Counter(option.name for option in taken(choice, options)).items():
            yield f"{label}: {times}x {name}" if times > 1 else f"{label}: {name}"


def read_option(line: Line, draft: Draft, number: int | None, value: str) -> None:
    """With no `number`, it goes to the first choice that offers it and has room."""
    card = draft.card
    if not card.choices:
        raise line.mistake(f"{card.name} has no options to choose")
    if number is not None and not 1 <= number <= len(card.choices):
        raise line.mistake(f"{card.name} has {many(len(card.choices), 'choice')}, not {number}")
    choices = card.choices if number is None else [card.choices[number - 1]]
    offered = {key(option.name): option.name for choice in choices for option in choice.options}
    name, times = (value, 1) if key(value) in offered else counted(line, value)
    if key(name) not in offered:
        raise line.mistake(f"{line.shown(name)} is not an option here; try {', '.join(offered.values())}")
    if len(draft.options) + (times or 1) > MOST_TAKEN * len(card.choices):
        raise line.mistake(f"past the limit of {MOST_TAKEN} options a choice")
    draft.options = place_options(choices, draft.options, [offered[key(name)]] * (times or 1))
