"""Breaking and relinking a Land Train."""

from collections.abc import Iterable

from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, choose
from flagboss.rules.core.words import many
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import mobile
from flagboss.rules.epic.battle.events import Relinked, ShieldsChanged
from flagboss.rules.epic.battle.state import Battle, Game, Machine, Piece
from flagboss.rules.epic.registry import Job, Orders, action, due, job, offer, on_loss, order_rule
from flagboss.rules.epic.turn.orders import ORDERS, USUAL, face_down, order_rear
from flagboss.rules.epic.turn.timing import mistimed


def cut_off(train: Machine) -> tuple[int, ...]:
    return tuple(place for place in train.standing if place not in train.linked)


def fit_shields(game: Game, who: str) -> Procedure[None]:
    """Drop any shields that the linked cars cannot power."""
    train = game.now.machine(who)
    if train.shields > train.most_shields:
        yield ShieldsChanged(who, train.most_shields - train.shields)


@on_loss("land-train")
def _part_lost(game: Game, who: str, model: int, by: str) -> Procedure[None]:
    if not isinstance(game.now.pieces[who], Machine):
        return
    yield from fit_shields(game, who)
    train = game.now.machine(who)
    if model == 0 and train.standing:
        yield Said(f"{train.name} halts with no shields, on first fire for the rest of the battle", (who,))
    elif train.linked and cut_off(train):
        behind = many(len(cut_off(train)), "car is", "cars are")
        yield Said(f"{behind} cut off and unshielded; {train.most_shields} shields at most", (who,))


@action("relink", "who")
def relink(game: Game, who: str) -> Procedure[None]:
    """Closes the first break. The shields that come with the cars are down until repaired."""
    train = game.now.machine(who)
    if train.linked and (behind := cut_off(train)):
        for gap in range(train.linked[-1] + 1, behind[0]):
            yield Relinked(who, gap)
        shields, amiss = game.now.machine(who).most_shields, mistimed(game.now, "movement")
        yield Said(f"{train.name} relinks: {shields} shields at most{amiss}", (who,))


@action("order_rear_cars", "who")
def order_rear_cars(game: Game, who: str) -> Procedure[None]:
    train = game.now.machine(who)
    options = {order: ORDERS[order].name for order in USUAL}
    order = yield from choose(f"{train.name}: order for the cars cut off", options, train.side, who)
    yield from order_rear(game, who, order, face_down(game.now))


def _is_broken(piece: Piece) -> bool:
    return isinstance(piece, Machine) and bool(piece.linked and cut_off(piece))


@due["orders"]("land-train")
@offer("land-train")
def _rear_order_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if _is_broken(piece) and not piece.mark(marks.REAR_ORDER):
        yield job(f"{piece.name}: order the cars cut off", order_rear_cars, piece.id, who=piece.id)


@due["movement"]("land-train")
@offer("land-train")
def _relinking(battle: Battle, piece: Piece) -> Iterable[Job]:
    if _is_broken(piece) and mobile(piece):
        yield job(f"{piece.name}: relink", relink, piece.id, hint="If the cars have caught up.", who=piece.id)


@order_rule("land-train")
def _halted(battle: Battle, piece: Piece) -> Orders | None:
    return Orders((), "No engine: halted on first fire.", fixed="first-fire") if 0 in piece.lost else None
