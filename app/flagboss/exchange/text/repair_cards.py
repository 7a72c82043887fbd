"""The lines of army text that give repair cards: `Kustom:` for one of the deck, `Repair:` for a note."""

from flagboss.content.model.library import Content
from flagboss.content.model.repair_cards import Repair
from flagboss.exchange.assembly import Draft
from flagboss.exchange.names import key, nearest
from flagboss.exchange.text.lines import Line
from flagboss.rules.epic.army import RepairCard
from flagboss.rules.epic.army.custom import NOTE_LENGTH

MOST_REPAIRS = 50


def repair_line(
    content: Content, line: Line, draft: Draft, label: str, number: int, value: str
) -> RepairCard:
    """Read a line that gives a card to the draft's formation or war machine of that number."""
    card = draft.card
    machines = max(card.machine_count, len(draft.machines)) if card.machines else 0
    if not 1 <= number <= max(len(card.formations) + machines, 1):
        raise line.mistake(f"{card.name} has no formation {number}")
    if len(draft.repairs) == MOST_REPAIRS:
        raise line.mistake(f"past the limit of {MOST_REPAIRS} repair cards an army card")
    if label != "kustom":
        return RepairCard(text=line.value(value, NOTE_LENGTH), formation=number - 1)
    repair = deck_card(content, line, value)
    return RepairCard(text=repair.name, formation=number - 1, card=repair.id)


def deck_card(content: Content, line: Line, value: str) -> Repair:
    """The repair card of that name, however it is spelt."""
    cards, name = {key(card.name): card for card in content.repairs.values()}, line.value(value)
    if key(name) not in cards:
        likeliest, _ = nearest(name, {each: card.name for each, card in cards.items()})
        raise line.mistake(f"{line.shown(value)} is not a repair card; did you mean {likeliest}?")
    return cards[key(name)]
