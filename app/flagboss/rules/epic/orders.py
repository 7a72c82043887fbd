"""Orders: optional, face down until revealed, and known to the units that need none."""

from collections.abc import Iterable
from dataclasses import dataclass

from flagboss.rules.epic import guns, marks
from flagboss.rules.epic.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.registry import (
    Job,
    Orders,
    Urgency,
    action,
    due,
    implements,
    job,
    note,
    offer,
    order_rule,
    table_due,
)
from flagboss.rules.epic.state import TABLE, Battle, Game, Machine, Piece
from flagboss.rules.events import Said
from flagboss.rules.procedures import Procedure, roll_row
from flagboss.rules.words import doing

REVEALED = "orders-revealed"


@dataclass(frozen=True)
class Order:
    name: str
    allows: str
    fires_in: str = ""


ORDERS = {
    "first-fire": Order("First fire", "No move; shoots first.", "first-fire"),
    "advance": Order("Advance", "Moves; shoots last.", "advance-fire"),
    "charge": Order("Charge", "Double move; no shooting."),
    "fall-back": Order("Fall back", "Retreats; no shooting."),
}
USUAL = ("first-fire", "advance", "charge")


@implements("command-unit", "no-orders", "move-or-fire", "battle-fortress", "gargant")
def orders_for(battle: Battle, piece: Piece) -> Orders:
    if idle := piece.mark(marks.RESERVE) or piece.mark(marks.IDLE):
        return Orders((), idle.text)
    if piece.mark(marks.FALLING_BACK):
        return Orders((), "Falls back until it passes a morale check.", fixed="fall-back")
    for hook in order_rule.of(piece.rules):
        if found := hook(battle, piece):
            return found
    if piece.mark(marks.ROLLED_ORDERS):
        return Orders((), "Its order is rolled.")
    if "no-orders" in piece.rules:
        return Orders((), "Needs no order: moves, and shoots in first fire.", fixed="first-fire")
    crew = [piece.units[place] for place in piece.standing if not piece.units[place].carries]
    if crew and all("command-unit" in unit.rules for unit in crew):
        return Orders((), "Command unit: needs no order, and shoots in first fire.", fixed="first-fire")
    if "move-or-fire" in piece.rules:
        return Orders(("first-fire", "charge"), "It moves or fires, never both.")
    if piece.mark(marks.NO_CHARGE):
        return Orders(("first-fire", "advance"), "Too damaged to charge.")
    return Orders(USUAL)


def known_order(battle: Battle, piece: Piece) -> str:
    """The order that both players can see it is acting on, if any."""
    placed = piece.mark(marks.ORDER)
    return orders_for(battle, piece).fixed or (str(placed.value) if placed and placed.seen_by is None else "")


def order_of(battle: Battle, piece: Piece, model: int) -> str:
    """As `known_order`, but cars behind a break have their own."""
    if not isinstance(piece, Machine) or not piece.linked or model in piece.linked:
        return known_order(battle, piece)
    placed = piece.mark(marks.REAR_ORDER)
    return str(placed.value) if placed and placed.seen_by is None else ""


def face_down(battle: Battle) -> bool:
    return battle.phases_on and battle.phase == "orders" and not battle.mark(REVEALED)


@action
def give_order(game: Game, who: str, order: str) -> Procedure[None]:
    """An empty order takes the counter away."""
    piece = game.now.pieces[who]
    if not order:
        yield MarkCleared(who, marks.ORDER)
        yield Said(f"{piece.name}’s order is taken back", (who,))
    elif face_down(game.now):
        yield MarkPlaced(who, marks.ORDER, order, until=game.now.turn, seen_by=piece.side)
        yield Said(doing(piece.name, "is given an order"), (who,))
    else:
        yield from show_order(game, who, order)


def show_order(game: Game, who: str, order: str, why: str = "") -> Procedure[None]:
    yield MarkPlaced(who, marks.ORDER, order, until=game.now.turn)
    if any(mark.key == marks.LAST_ORDER for mark in game.now.pieces[who].marks):
        yield MarkPlaced(who, marks.LAST_ORDER, order, waiting=True)
    yield Said(f"{game.now.pieces[who].name}: {ORDERS[order].name.lower()}{why}", (who,))


def order_rear(game: Game, who: str, order: str, hidden: bool = False) -> Procedure[None]:
    train, name = game.now.pieces[who], ORDERS[order].name.lower()
    text, seen_by = f"Cars cut off: {name}", train.side if hidden else None
    yield MarkPlaced(who, marks.REAR_ORDER, order, text, game.now.turn, seen_by=seen_by)
    yield Said(f"{train.name}’s rear cars are {'given an order' if hidden else f'on {name} orders'}", (who,))


@action
def reveal_orders(game: Game) -> Procedure[None]:
    if game.now.mark(REVEALED):
        return
    yield MarkPlaced(TABLE, REVEALED, until=game.now.turn)
    hidden = hidden_orders(game.now)
    if hidden:
        yield Said("Orders are revealed")
    for who, counter in hidden:
        show = show_order if counter.key == marks.ORDER else order_rear
        yield from show(game, who, str(counter.value))


def hidden_orders(battle: Battle) -> list[tuple[str, marks.Mark]]:
    """Each face-down counter of this turn, with whose it is."""
    return [
        (piece.id, mark)
        for piece in battle.pieces.values()
        for mark in piece.marks
        if mark.seen_by is not None and not mark.waiting and mark.key in (marks.ORDER, marks.REAR_ORDER)
    ]


@table_due["orders"]()
def _reveal_due(battle: Battle) -> Iterable[Job]:
    if hidden_orders(battle):
        yield job("Reveal orders", reveal_orders, hint="Moving on reveals them too.")


@action
def roll_order(game: Game, who: str) -> Procedure[None]:
    piece, table = game.now.pieces[who], game.now.content.tables["rolled-orders"]
    row, _ = yield from roll_row(table.model_copy(update={"name": f"{piece.name}: order"}), piece.side, who)
    if row.key == "charge" and game.now.pieces[who].mark(marks.NO_CHARGE):
        yield from show_order(game, who, "advance", ", as it rolled a charge and is too damaged for one")
    elif row.key in ORDERS:
        yield from show_order(game, who, row.key, ", as rolled")


def order_roll(piece: Piece) -> Job:
    """Listed for the initiative phase, which comes straight after the other orders are revealed."""
    return job(f"{piece.name}: roll its order", roll_order, piece.id, Urgency.ASK, lapses=True, who=piece.id)


@due["initiative"]()
def _rolled_order_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if piece.mark(marks.ROLLED_ORDERS) and not piece.mark(marks.ORDER) and not piece.is_idle():
        yield order_roll(piece)


@offer()
def _rolled_order_offer(battle: Battle, piece: Piece) -> Iterable[Job]:
    """With the phases off nothing asks for it."""
    return _rolled_order_due(battle, piece) if battle.turn and not battle.phases_on else ()


def has_fired(piece: Piece) -> bool:
    return any(mark.key.partition(":")[0] == marks.FIRED for mark in piece.marks)


@note["first-fire"]()
@note["advance-fire"]()
def _shooting_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    # Only a broken train has two orders.
    whole = None if isinstance(piece, Machine) and piece.lost else known_order(battle, piece)

    def fires_now(order: str) -> bool:
        return order in ORDERS and ORDERS[order].fires_in == battle.phase

    if piece.mark(marks.FIRED) or not (whole is None or fires_now(whole)):
        return
    loaded = (gun for gun in guns.guns(battle.content, piece) if gun.shoots and not gun.status)
    if ready := [gun for gun in loaded if whole or fires_now(order_of(battle, piece, gun.model))]:
        hint = ", ".join(dict.fromkeys(gun.fires_as.name for gun in ready))
        yield Job(f"{piece.name}: shoot", who=piece.id, hint=hint, urgency=Urgency.NOTE)
