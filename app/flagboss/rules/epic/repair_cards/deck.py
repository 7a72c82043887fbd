"""The deck of repair cards, and an army's share of it."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from flagboss.content.model.library import Content
from flagboss.content.model.repair_cards import Repair
from flagboss.rules.epic.army import Army, Pick
from flagboss.rules.epic.army.muster import Spec


def repair_cards_due(content: Content, army: Army) -> int:
    cards = content.plus(army.own).cards
    return sum(cards[pick.card].mekboy for pick in army.picks()) * content.figure("repair-cards")


def drawn(army: Army) -> list[str]:
    """The id of each card that the army has drawn, whether or not it is in use. A note's is empty."""
    return [*(each.card for pick in army.picks() for each in pick.repairs), *army.unplaced_repairs]


def shared_by_all(content: Content, pick: Pick) -> list[str]:
    """The ids of the repair cards that change a whole army card. One with several formations has none."""
    return [each.card for each in pick.repairs] if len(content.cards[pick.card].formations) == 1 else []


def left_in_deck(content: Content, gone: Iterable[str]) -> list[Repair]:
    """The cards that can be drawn. A deck holds one of each, and is shuffled afresh when it runs out."""
    times = Counter(gone)
    fewest = min((times[each] for each in content.repairs), default=0)
    return [card for card in content.repairs.values() if times[card.id] == fewest]


def deal(content: Content, army: Army, dice: Random) -> list[Repair]:
    """Draw at random all the cards that the army is still due."""
    gone, dealt = drawn(army), []
    for _ in range(repair_cards_due(content, army) - len(gone)):
        dealt.append(dice.choice(left_in_deck(content, gone)))
        gone.append(dealt[-1].id)
    return dealt


def suits(content: Content, card: Repair, spec: Spec) -> bool:
    """Whether the card fits any model of that formation or war machine."""
    return any(card.fits(content.units[unit]) for unit in set(spec.models))


def may_take(content: Content, card: Repair, spec: Spec) -> bool:
    """Whether the unit may be given the card. Nothing takes two of the same card."""
    return content.race(spec.race).repair_cards and card.id not in spec.repairs and suits(content, card, spec)
