"""Giving out repair cards as an army is built. Each change gives a new army, for undo."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from flagboss.content.model.library import Content
from flagboss.content.model.repair_cards import Repair
from flagboss.rules.epic.army import Army, RepairCard
from flagboss.rules.epic.army.editing import Place, pick_at, replace_card
from flagboss.rules.epic.army.muster import Entry, Spec, entries
from flagboss.rules.epic.repair_cards.deck import may_take


class Given(NamedTuple):
    """A card or a note, with where it lies."""

    repair: RepairCard
    place: Place
    holder: Spec | None
    """None if the army card no longer has that formation or war machine."""


def given(content: Content, army: Army) -> Iterator[Given]:
    specs = entries(content, army)
    for number, group in enumerate(army.groups):
        for place, pick in enumerate(group.cards):
            for each in pick.repairs:
                yield Given(each, Place(number, place), specs.get(Entry(number, place, each.formation)))


def takers(content: Content, army: Army, card: Repair) -> dict[Entry, Spec]:
    """Each formation or war machine that may take the card, once."""
    content = content.plus(army.own)
    firsts: dict[str, tuple[Entry, Spec]] = {}
    for entry, spec in entries(content, army).items():
        firsts.setdefault(spec.id, (entry, spec))
    return {entry: spec for entry, spec in firsts.values() if may_take(content, card, spec)}


def draw(army: Army, cards: Iterable[Repair]) -> Army:
    return _with_unplaced(army, [*army.unplaced_repairs, *(card.id for card in cards)])


def put_back(army: Army, card_id: str) -> Army:
    """Return an unplaced card to the deck."""
    unplaced = list(army.unplaced_repairs)
    unplaced.remove(card_id)
    return _with_unplaced(army, unplaced)


def give(content: Content, army: Army, card: Repair, entry: Entry) -> Army:
    """Move an unplaced card on to a formation or war machine."""
    place = Place(entry.group, entry.card)
    repair = RepairCard(text=card.name, formation=entry.formation, card=card.id)
    return _with_repairs(content, put_back(army, card.id), place, [*pick_at(army, place).repairs, repair])


def take_off(content: Content, army: Army, held: Given) -> Army:
    """Take a card off its holder. A card of the deck becomes unplaced, and a note is thrown away."""
    repairs = list(pick_at(army, held.place).repairs)
    repairs.remove(held.repair)
    card = content.repairs.get(held.repair.card)
    return _with_repairs(content, draw(army, [card] if card else []), held.place, repairs)


def _with_unplaced(army: Army, ids: list[str]) -> Army:
    return army.model_copy(update={"unplaced_repairs": tuple(ids)})


def _with_repairs(content: Content, army: Army, place: Place, repairs: list[RepairCard]) -> Army:
    pick = pick_at(army, place).model_copy(update={"repairs": tuple(repairs)})
    return replace_card(content, army, place, pick)
