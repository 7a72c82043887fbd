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
from flagboss.rules.epic.battle.state import SET_UP, TABLE, Battle, Game
from flagboss.rules.epic.registry import Job, Urgency, action, job, table_due
from flagboss.rules.epic.repair_cards import deck
from flagboss.rules.epic.repair_cards.refit import known_cards
from flagboss.rules.epic.repair_cards.transforming import try_transformation

DRAWN = Key[str]("repairs-drawn")
"""On the table, with a side: the ids of the cards drawn in this battle, one a line."""
SETTLED = Key[str]("repairs-settled")
"""On the table, with a side: the ids of the cards given out or discarded in this battle, one a line."""
AT_RANDOM = "at-random"


def _listed(battle: Battle, key: Key[str]) -> list[str]:
    return battle.word(key).splitlines()


def _add_to_list(game: Game, key: Key[str], card: Repair) -> Procedure[None]:
    yield MarkPlaced(TABLE, key, "\n".join([*_listed(game.now, key), card.id]))


def _gone(battle: Battle, side: int) -> list[str]:
    return [*deck.drawn(battle.setup.forces[side].army), *_listed(battle, DRAWN.of(side))]


def _still_due(battle: Battle, side: int) -> int:
    return deck.repair_cards_due(battle.content, battle.setup.forces[side].army) - len(_gone(battle, side))


def _takers(battle: Battle, side: int, card: Repair) -> dict[str, str]:
    pieces = (each for each in battle.pieces.values() if each.side == side and not each.destroyed)
    return {each.id: each.name for each in pieces if deck.may_take(battle.content, card, each.spec)}


def _in_hand(battle: Battle, side: int) -> list[Repair]:
    """The cards that are drawn and on no formation, though one could take them."""
    ids = [*battle.setup.forces[side].army.unplaced_repairs, *_listed(battle, DRAWN.of(side))]
    for each in _listed(battle, SETTLED.of(side)):
        ids.remove(each)
    return [card for card in known_cards(battle.content, ids) if _takers(battle, side, card)]


def unused(battle: Battle, side: int) -> list[Repair]:
    """The cards that the side has drawn and that are on nothing."""
    pieces = (each for each in battle.pieces.values() if each.side == side)
    left = Counter(_gone(battle, side)) - Counter(card for each in pieces for card in each.spec.repairs)
    return known_cards(battle.content, left.elements())


@action("deal_repair_cards", "side")
def deal_repair_cards(game: Game, side: int) -> Procedure[None]:
    """Give out the cards in hand, then draw and give out each that is still due."""
    for card in _in_hand(game.now, side):
        yield from _give_out(game, side, card)
    at_random = False
    while _still_due(game.now, side) > 0:
        cards = deck.left_in_deck(game.now.content, _gone(game.now, side))
        if not at_random:
            options = {AT_RANDOM: "Deal at random"} | {card.id: card.name for card in cards}
            title = f"{many(_still_due(game.now, side), 'repair card')} to draw"
            chosen = yield from choose(title, options, side, hint="Or tap one that you drew at the table.")
            at_random = chosen == AT_RANDOM
        if at_random:
            chosen = cards[(yield Roll("Repair card", Dice(1, len(cards)), by=side, secret=True)) - 1].id
        card = game.now.content.repairs[chosen]
        yield from _add_to_list(game, DRAWN.of(side), card)
        yield from _give_out(game, side, card)


def _give_out(game: Game, side: int, card: Repair) -> Procedure[None]:
    who, takers = NOTHING, _takers(game.now, side, card)
    if takers:
        hint = f"{card.text} Only if {card.only_if}." if card.only_if else card.text
        options = takers | {NOTHING: "Discard it"}
        who = yield PickUnit(f"Who gets {card.title}?", options, by=side, hint=hint)
    yield from _add_to_list(game, SETTLED.of(side), card)
    if who == NOTHING:
        why = "" if takers else f": nothing in the army can take it ({card.give_to})"
        yield Said(f"{card.title} is discarded{why}")
        return
    yield RepairGiven(who, card.id)
    yield Said(doing(takers[who], f"gets {card.title}. {card.text}"), (who,))
    yield from try_transformation(game, who)


@table_due[SET_UP]()
def _cards_due(battle: Battle) -> Iterable[Job]:
    for side in range(len(battle.setup.forces)):
        if left := max(_still_due(battle, side), 0) + len(_in_hand(battle, side)):
            title = f"{battle.side_name(side)}: deal {many(left, 'repair card')}"
            if battle.content.repairs:
                yield job(title, deal_repair_cards, urgency=Urgency.NOTE, side=side)
            else:
                # A battle that was stored before the app had the deck.
                yield Job(title, hint="Note each on its formation, under By hand.", urgency=Urgency.NOTE)
