"""What there is to print for an army, a battle, or neither."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from flagboss.content.model.datacards import Datacard
from flagboss.content.model.library import Content
from flagboss.content.model.races import race_within
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.battle.state import Battle
from flagboss.rules.epic.repair_cards.deck import repair_cards_due
from flagboss.sheets.epic.datacard import blank_card
from flagboss.sheets.epic.packs import (
    Records,
    army_pack,
    army_repair_cards,
    battle_pack,
    before_battle,
    machine_card,
    repair_deck,
)
from flagboss.sheets.epic.repair_cards import held_cards
from flagboss.sheets.layout.booklet import Booklet

BLANK, FILLED, AS_IT_STANDS = "Blank", "Filled in", "As it stands"
ARMY_PACK = "Roster, army cards, datacards and quick reference"
REPAIR_DECK, REPAIR_CARDS = "repair deck", "repair cards"


@dataclass(frozen=True)
class Offer:
    key: str
    """A machine's id in the battle, if it is one of a battle's."""
    group: str
    name: str
    about: str
    states: Mapping[str, Callable[[], Booklet]]
    """The fullest last."""


def blank_cards(content: Content) -> Iterator[Offer]:
    """The shipped machines race by race, then each catalogue's under its own heading. The largest lead."""
    races = {race: number for number, race in enumerate(content.races)}

    def place(card: Datacard) -> tuple[str, int, int]:
        return race_within(card.id), races.get(content.units[card.unit].race, len(races)), -card.size

    def blank(card: Datacard, group: str) -> Offer:
        return Offer(f"card {card.id}", group, card.name, "", {BLANK: partial(blank_card, content, card.id)})

    cards = sorted(content.datacards.values(), key=place)
    yield from (blank(card, "Blank cards") for card in cards if not race_within(card.id))
    yield _deck(content, "Blank cards")
    for card in cards:
        if race := race_within(card.id):
            yield blank(card, f"Blank cards: {content.race(race).name}")


def _deck(content: Content, group: str) -> Offer:
    about = f"All {len(content.repairs)}, to cut out and shuffle"
    return Offer(REPAIR_DECK, group, "Repair deck", about, {BLANK: partial(repair_deck, content)})


def _repair_cards(battle: Battle, army: int, group: str) -> Iterator[Offer]:
    if held_cards(battle, army):
        states = {FILLED: partial(army_repair_cards, battle, army)}
        yield Offer(f"{REPAIR_CARDS} {army}", group, "Repair cards", "Those given out, to cut out", states)


def library_army(content: Content, army: Army, records: Records) -> Offer:
    states = {FILLED: partial(army_pack, content, army, records)}
    return Offer(f"army {army.id}", "Your armies", army.name or "Unnamed army", ARMY_PACK, states)


def of_army(content: Content, army: Army, records: Records) -> Iterator[Offer]:
    yield Offer(
        "pack", "The army", "Army pack", ARMY_PACK, {FILLED: partial(army_pack, content, army, records)}
    )
    parade = before_battle(content, army, records)
    yield from _repair_cards(parade, 0, "The army")
    if repair_cards_due(content, army):
        yield _deck(content, "The army")
    yield from _machines(parade, 0, "One datacard", records, live=False)


def of_battle(battle: Battle, records: Records) -> Iterator[Offer]:
    states = {AS_IT_STANDS: partial(battle_pack, battle, records)}
    yield Offer(
        "pack", "The battle", "Battle pack", "Every roster and every datacard, to go on with on paper", states
    )
    for army in battle.setup.by_side:
        name = battle.army_name(army)
        pack = partial(army_pack, battle.content, battle.setup.forces[army].army, records)
        yield Offer(f"side {army}", name, "Army pack", ARMY_PACK, {FILLED: pack})
        yield from _repair_cards(battle, army, name)
        yield from _machines(battle, army, name, records, live=True)


def _machines(battle: Battle, army: int, group: str, records: Records, live: bool) -> Iterator[Offer]:
    for machine in (each for each in battle.machines if battle.setup.number_of(each.spec) == army):
        states: dict[str, Callable[[], Booklet]] = {
            BLANK: partial(blank_card, battle.content, machine.card.id),
            FILLED: partial(machine_card, battle, machine.id, False, records),
        }
        if live:
            states[AS_IT_STANDS] = partial(machine_card, battle, machine.id, True, records)
        kind = "" if machine.name == machine.card.name else machine.card.name
        yield Offer(machine.id, group, machine.name, kind, states)
