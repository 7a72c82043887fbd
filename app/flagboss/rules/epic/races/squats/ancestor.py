"""The Living Ancestor: his ward against psychic attacks, and the spare orders of his counsel."""

from collections.abc import Iterable

from flagboss.content.model.figures import Dice
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, choose, confirm, roll, successes
from flagboss.rules.core.words import doing, many
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import conferred, conferring
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.state import Battle, Game, Piece
from flagboss.rules.epic.registry import Job, Urgency, action, before_hits, due, job, offer
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.turn.orders import ORDERS, REVEALED, orders_for, show_order

WARD_SAVE = 5
COUNSEL = Key[str]("counsel")
"""On the Ancestor: the group that he has advised this turn."""
COUNTERS = Key[int]("spare-counters")
"""On the Ancestor: how many are not yet placed."""
SPARE = Key[int | str]("spare-order")
"""With a number: a face-down order. Without: the chip that counts them."""


@before_hits()
def _ward(game: Game, hit: Hit, target: Target, hits: int) -> Procedure[int]:
    piece = game.now.pieces[target.who]
    unit = piece.units[target.model]
    if not (hit.psychic and unit.race == "squat" and unit.is_troops):
        return hits
    if not conferring(game.now, piece.side, "ancestor-save"):
        return hits
    title = f"{piece.name}: within 25cm of a Living Ancestor?"
    if "ancestor-save" not in conferred(piece) and not (yield from confirm(title, piece.side, piece.id)):
        return hits
    warded = yield from successes(f"Psychic save: {WARD_SAVE}+", hits, WARD_SAVE, piece.side, piece.id)
    yield Said(f"The Living Ancestor’s ward turns {warded} of {many(hits, 'hit')} aside", (piece.id,))
    return hits - warded


@action("counsel", "who")
def counsel(game: Game, who: str) -> Procedure[None]:
    ancestor = game.now.pieces[who]
    warlords = {each.id: each.name for each in conferring(game.now, ancestor.side, "warlord")}
    if not warlords:
        return
    warlord = yield from choose("Whose Warlord is within 6cm?", warlords, ancestor.side, who)
    counters = yield from roll("Spare order counters (D6)", Dice(), ancestor.side, who)
    yield MarkPlaced(who, COUNSEL, game.now.pieces[warlord].spec.group, until=game.now.turn)
    yield from _hold_counters(game, who, counters)
    spares = many(counters, "spare order")
    yield Said(f"{ancestor.name} counsels the Warlord: {spares} for his Brotherhood", (who, warlord))


def _hold_counters(game: Game, who: str, number: int) -> Procedure[None]:
    if number > 0:
        yield MarkPlaced(who, COUNTERS, number, f"{many(number, 'spare order')} to place", game.now.turn)
    else:
        yield MarkCleared(who, COUNTERS)


def _adviser(battle: Battle, piece: Piece) -> Piece | None:
    advisers = (each for each in battle.formations if each.number(COUNTERS))
    return next((each for each in advisers if each.word(COUNSEL) == piece.spec.group), None)


def spare_orders(piece: Piece) -> list[str]:
    placed = (piece.word(SPARE.of(number)) for number in range(piece.number(SPARE)))
    return [order for order in placed if order in ORDERS]


@action("add_spare_order", "who")
def add_spare_order(game: Game, who: str) -> Procedure[None]:
    piece = game.now.pieces[who]
    options = {order: ORDERS[order].name for order in orders_for(game.now, piece).choices}
    if not options:
        return
    order = yield from choose(f"{piece.name}: spare order", options, piece.side, who, "It stays face down.")
    if adviser := _adviser(game.now, piece):
        yield from _hold_counters(game, adviser.id, adviser.number(COUNTERS) - 1)
    number = game.now.pieces[who].number(SPARE)
    yield MarkPlaced(who, SPARE.of(number), order, until=game.now.turn, seen_by=piece.side)
    yield MarkPlaced(who, SPARE, number + 1, many(number + 1, "spare order"), game.now.turn)
    yield Said(doing(piece.name, "is given a spare order"), (who,))


@action("settle_order", "who")
def settle_order(game: Game, who: str) -> Procedure[None]:
    piece = game.now.pieces[who]
    options = {each: ORDERS[each].name for each in (piece.word(marks.ORDER), *spare_orders(piece)) if each}
    if options:
        order = yield from choose(f"{piece.name}: which order stands?", options, piece.side, who)
        yield MarkCleared(who, SPARE)
        yield from show_order(game, who, order, ", on the Ancestor’s counsel")


@due["orders"]("ancestor-orders")
@offer("ancestor-orders")
def _counsel_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    in_time = battle.phase == "orders" and not battle.mark(REVEALED)
    if in_time and not piece.mark(COUNSEL) and conferring(battle, piece.side, "warlord"):
        hint = "If one is within 6cm: D6 spare orders, added on each formation."
        yield job(f"{piece.name}: counsel a Warlord", counsel, piece.id, Urgency.NOTE, hint, who=piece.id)


@offer()
def _spare_order_offer(battle: Battle, piece: Piece) -> Iterable[Job]:
    if not battle.mark(REVEALED) and _adviser(battle, piece) and orders_for(battle, piece).choices:
        yield job("Add a spare order", add_spare_order, piece.id, who=piece.id)


@due["orders"]()
@due["initiative"]()
@offer()
def _settling_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if piece.mark(SPARE) and (battle.mark(REVEALED) or not battle.phases_on):
        title = f"{piece.name}: pick among its orders"
        yield job(title, settle_order, piece.id, Urgency.ASK, lapses=True, who=piece.id)
