"""Orders: optional, face down until revealed, and known to the units that need none."""

from collections.abc import Iterable
from dataclasses import dataclass

from flagboss.memo import memoised_per_unit
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, roll_row
from flagboss.rules.core.words import doing
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import able, hindrance
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.state import TABLE, Battle, Game, Machine, Piece
from flagboss.rules.epic.registry import (
    Job,
    Orders,
    Urgency,
    action,
    battle_due,
    due,
    job,
    note,
    offer,
    order_rule,
)
from flagboss.rules.epic.shooting import armament
from flagboss.rules.epic.transports.aboard import on_battlements

REVEALED = Key[int]("orders-revealed")
SHOOT = "shoot"
"""What a unit's line on the checklist says while it has guns to fire."""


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


@memoised_per_unit
def orders_for(battle: Battle, piece: Piece) -> Orders:
    if why := hindrance(piece):
        return Orders((), why)
    if piece.mark(marks.FALLING_BACK):
        return Orders((), "Falls back until it passes a morale check.", fixed="fall-back")
    for hook in order_rule.of(piece.rules):
        if found := hook(battle, piece):
            return found
    if piece.mark(marks.ROLLED_ORDERS):
        return Orders((), "Its order is rolled.")
    if "no-orders" in piece.rules:
        return Orders((), "Needs no order: moves, and shoots in first fire.", fixed="first-fire")
    crew = [piece.units[place] for place in able(piece) if not piece.units[place].carries]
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


def orders_of(battle: Battle, piece: Piece) -> dict[int, str]:
    """The order that each model acts on, which is not always its unit's `known_order`.

    A command stand shoots in first fire, troops on battlements go by their car's, and cars behind a break
    have their own.
    """
    order = known_order(battle, piece)
    orders = dict.fromkeys(range(len(piece.units)), order)
    if isinstance(piece, Machine):
        placed = piece.mark(marks.REAR_ORDER)
        rear = str(placed.value) if placed and placed.seen_by is None else ""
        return {n: order if n in piece.linked or not piece.linked else rear for n in orders}
    orders |= {
        n: order_of(battle, battle.pieces[car.who], car.model) for n, car in on_battlements(piece).items()
    }
    if "command-unit" in piece.rules and order != "fall-back":
        orders |= {n: "first-fire" for n in able(piece) if "command-unit" in piece.units[n].rules}
    return orders


def order_of(battle: Battle, piece: Piece, model: int) -> str:
    return orders_of(battle, piece)[model]


def due_to_fire(battle: Battle, piece: Piece) -> dict[str, list[int]]:
    """By gun, the models that have yet to fire it and whose order is to fire in this phase."""
    firing = [key for key, order in ORDERS.items() if order.fires_in == battle.phase]
    timely = {model for model, order in orders_of(battle, piece).items() if order in firing}
    if not timely and "always-first-fire" not in armament.working_rules(battle.content, piece):
        return {}
    loaded = (gun for gun in armament.guns(battle.content, piece) if gun.shoots and not gun.status)
    prompt = piece.standing if battle.phase == "first-fire" else ()
    models = {
        gun.key: [
            n for n in gun.ready if n in (prompt if "always-first-fire" in gun.weapon.rules else timely)
        ]
        for gun in loaded
    }
    return {key: each for key, each in models.items() if each}


def is_fire_phase(battle: Battle) -> bool:
    return any(order.fires_in == battle.phase for order in ORDERS.values())


def guns_to_fire(battle: Battle, piece: Piece) -> list[armament.Gun]:
    """Its guns that are ready, less those that its orders keep for another phase, or from firing."""
    ready = [gun for gun in armament.guns(battle.content, piece) if gun.shoots and not gun.status]
    if not battle.phases_on or not is_fire_phase(battle):
        return ready
    orders = orders_of(battle, piece)
    free = {n for n, order in orders.items() if order not in ORDERS or ORDERS[order].fires_in == battle.phase}
    if battle.phase == "advance-fire":
        # What was not fired first may still be fired last.
        free |= {n for n, order in orders.items() if order == "first-fire"}
    return [gun for gun in ready if free.intersection(gun.ready) or "always-first-fire" in gun.weapon.rules]


def face_down(battle: Battle) -> bool:
    return battle.phases_on and battle.phase == "orders" and not battle.mark(REVEALED)


@action("give_order", "who", "order")
def give_order(game: Game, who: str, order: str) -> Procedure[None]:
    """Place an order counter. An empty order takes the counter away."""
    piece = game.now.pieces[who]
    if not order:
        yield MarkCleared(who, marks.ORDER)
        yield Said(f"{piece.name}’s order is taken back", (who,))
    elif face_down(game.now):
        yield _counter_face_down(game.now, piece, order)
        yield Said(doing(piece.name, "is given an order"), (who,))
    else:
        yield from show_order(game, who, order)


def without_orders(battle: Battle, army: int, order: str = "") -> list[Piece]:
    """An army's units that have no order yet, and could be given this one; with none named, any."""
    waiting = (each for each in battle.pieces_of(army) if not (each.destroyed or each.mark(marks.ORDER)))
    wanted = {order} if order else set(ORDERS)
    return [piece for piece in waiting if wanted.intersection(orders_for(battle, piece).choices)]


@action("order_the_rest", "army", "order")
def order_the_rest(game: Game, army: int, order: str) -> Procedure[None]:
    """Give one order to each unit of an army that has none and can take it."""
    if not (pieces := without_orders(game.now, army, order)):
        return
    # Face down, even the number of units could give the order away.
    what = "their orders" if face_down(game.now) else f"{ORDERS[order].name.lower()} orders"
    yield Said(f"{game.now.army_name(army)}: the rest are given {what}")
    for piece in pieces:
        if face_down(game.now):
            yield _counter_face_down(game.now, piece, order)
        else:
            yield from show_order(game, piece.id, order)


def _counter_face_down(battle: Battle, piece: Piece, order: str) -> MarkPlaced[str]:
    return MarkPlaced(piece.id, marks.ORDER, order, until=battle.turn, seen_by=piece.side)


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


@action("reveal_orders")
def reveal_orders(game: Game) -> Procedure[None]:
    if game.now.mark(REVEALED):
        return
    yield MarkPlaced(TABLE, REVEALED, until=game.now.turn)
    hidden = hidden_orders(game.now)
    if hidden:
        yield Said("Orders are revealed", weight="reveal")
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


@battle_due["orders"]()
def _reveal_due(battle: Battle) -> Iterable[Job]:
    if hidden_orders(battle):
        yield job("Reveal orders", reveal_orders, hint="Moving on reveals them too.")


@action("roll_order", "who")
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
    if piece.mark(marks.ROLLED_ORDERS) and not piece.mark(marks.ORDER):
        yield order_roll(piece)


@offer()
def _rolled_order_offer(battle: Battle, piece: Piece) -> Iterable[Job]:
    """With the phases off nothing asks for it."""
    return _rolled_order_due(battle, piece) if battle.turn and not battle.phases_on else ()


def has_fired(piece: Piece) -> bool:
    """Whether any of its guns has fired this turn."""
    return bool(piece.marks_of(marks.FIRED))


def has_fired_all(battle: Battle, piece: Piece) -> bool:
    """Whether it has fired and has no gun left ready, or was ticked off by hand."""
    if piece.mark(marks.FIRED) or not has_fired(piece):
        return has_fired(piece)
    return all(gun.status for gun in armament.guns(battle.content, piece) if gun.shoots)


@note["first-fire"]()
@note["advance-fire"]()
def _shooting_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if piece.mark(marks.FIRED) or not (firing := due_to_fire(battle, piece)):
        return
    names = (
        _to_fire(piece, armament.gun(battle.content, piece, key), len(each)) for key, each in firing.items()
    )
    yield Job(
        f"{piece.name}: {SHOOT}", who=piece.id, hint=", ".join(dict.fromkeys(names)), urgency=Urgency.NOTE
    )


def _to_fire(piece: Piece, gun: armament.Gun, models: int) -> str:
    whose = f"{gun.place}: " if gun.place and not isinstance(piece, Machine) else ""
    alike = len(piece.standing_like(gun.model))
    return whose + gun.fires_as.name + (f" ({models} of {alike})" if models < alike else "")
