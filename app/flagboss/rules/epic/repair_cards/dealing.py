"""Dealing, as a battle is set up, the repair cards that an army came without."""

from collections import Counter
from collections.abc import Iterable

from flagboss.content.model.figures import Dice
from flagboss.content.model.repair_cards import Repair
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, choose
from flagboss.rules.core.requests import Roll
from flagboss.rules.core.words import doing, many
from flagboss.rules.epic.battle.events import MarkPlaced, RepairGiven
from flagboss.rules.epic.battle.requests import NOTHING, PickUnit
from flagboss.rules.epic.battle.state import PHASES, SET_UP, TABLE, Battle, Game
from flagboss.rules.epic.registry import Job, Urgency, action, battle_due, job
from flagboss.rules.epic.repair_cards import deck
from flagboss.rules.epic.repair_cards.refit import known_cards
from flagboss.rules.epic.repair_cards.transforming import try_transformation

DRAWN = Key[str]("repairs-drawn")
"""On the table, with an army's number: the ids of the cards drawn in this battle, one a line."""
SETTLED = Key[str]("repairs-settled")
"""On the table, with an army's number: the ids of the cards given out or discarded here, one a line."""
AT_RANDOM = "at-random"


def _listed(battle: Battle, key: Key[str]) -> list[str]:
    return battle.word(key).splitlines()


def _add_to_list(game: Game, key: Key[str], card: Repair) -> Procedure[None]:
    yield MarkPlaced(TABLE, key, "\n".join([*_listed(game.now, key), card.id]))


def _gone(battle: Battle, army: int) -> list[str]:
    return [*deck.drawn(battle.setup.forces[army].army), *_listed(battle, DRAWN.of(army))]


def _still_due(battle: Battle, army: int) -> int:
    return deck.repair_cards_due(battle.content, battle.setup.forces[army].army) - len(_gone(battle, army))


def _takers(battle: Battle, army: int, card: Repair) -> dict[str, str]:
    pieces = (each for each in battle.pieces_of(army) if not each.destroyed)
    return {each.id: each.name for each in pieces if deck.may_take(battle.content, card, each.spec)}


def _in_hand(battle: Battle, army: int) -> list[Repair]:
    """The cards that are drawn and on no formation, though one could take them."""
    cards = known_cards(battle.content, _unsettled(battle, army).elements())
    return [card for card in cards if _takers(battle, army, card)]


def _unsettled(battle: Battle, army: int) -> Counter[str]:
    ids = [*battle.setup.forces[army].army.unplaced_repairs, *_listed(battle, DRAWN.of(army))]
    return Counter(ids) - Counter(_listed(battle, SETTLED.of(army)))


def unused(battle: Battle, army: int) -> list[Repair]:
    """The cards that the army has drawn and that are on nothing."""
    pieces = battle.pieces_of(army)
    left = Counter(_gone(battle, army)) - Counter(card for each in pieces for card in each.spec.repairs)
    return known_cards(battle.content, left.elements())


@action("deal_repair_cards", "side")
def deal_repair_cards(game: Game, army: int) -> Procedure[None]:
    """Give out the cards in hand, then draw and give out each that is still due."""
    for card in _in_hand(game.now, army):
        yield from _give_out(game, army, card)
    at_random, side = False, game.now.setup.forces[army].side
    while _still_due(game.now, army) > 0:
        cards = deck.left_in_deck(game.now.content, _gone(game.now, army))
        if not at_random:
            options = {AT_RANDOM: "Deal at random"} | {card.id: card.name for card in cards}
            title = f"{many(_still_due(game.now, army), 'repair card')} to draw"
            chosen = yield from choose(title, options, side, hint="Or tap one that you drew at the table.")
            at_random = chosen == AT_RANDOM
        if at_random:
            chosen = cards[(yield Roll("Repair card", Dice(1, len(cards)), side=side, secret=True)) - 1].id
        if _still_due(game.now, army) <= 0:
            return
        card = game.now.content.repairs[chosen]
        yield from _add_to_list(game, DRAWN.of(army), card)
        yield from _give_out(game, army, card)


def _give_out(game: Game, army: int, card: Repair) -> Procedure[None]:
    who, takers = NOTHING, _takers(game.now, army, card)
    if takers:
        side = game.now.setup.forces[army].side
        hint = f"{card.text} Only if {card.only_if}." if card.only_if else card.text
        options = takers | {NOTHING: "Discard it"}
        who = yield PickUnit(f"Who gets {card.title}?", options, side=side, hint=hint)
    # The deal may have been begun again, and finished, while this question waited.
    if not _unsettled(game.now, army)[card.id]:
        return
    yield from _add_to_list(game, SETTLED.of(army), card)
    if who == NOTHING:
        why = "" if takers else f": nothing in the army can take it ({card.give_to})"
        yield Said(f"{card.title} is discarded{why}")
        return
    yield RepairGiven(who, card.id)
    yield Said(doing(takers[who], f"gets {card.title}. {card.text}"), (who,))
    yield from try_transformation(game, who)


@battle_due[SET_UP]()
def _cards_due(battle: Battle) -> Iterable[Job]:
    return _deals(battle, range(len(battle.setup.forces)))


def _reinforcements_due(battle: Battle) -> Iterable[Job]:
    """Their cards are on the list for the rest of the turn in which they arrive, and the next."""
    forces = enumerate(battle.setup.forces)
    return _deals(battle, [n for n, force in forces if force.arrived and battle.turn <= force.arrived + 1])


for _phase in PHASES.keys() - {SET_UP}:
    battle_due[_phase]()(_reinforcements_due)


def _deals(battle: Battle, armies: Iterable[int]) -> Iterable[Job]:
    for army in armies:
        if left := max(_still_due(battle, army), 0) + len(_in_hand(battle, army)):
            title = f"{battle.army_name(army)}: deal {many(left, 'repair card')}"
            if battle.content.repairs:
                yield job(title, deal_repair_cards, urgency=Urgency.NOTE, army=army)
            else:
                # A battle that was stored before the app had the deck.
                yield Job(title, hint="Note each on its formation, under By hand.", urgency=Urgency.NOTE)
