"""A machine that has lost its commander keeps to its last order: for a turn, or until it rolls to change."""

from collections.abc import Iterable

from flagboss.content.model.tables import Effect
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, passes
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.battle.state import Battle, Game, Piece
from flagboss.rules.epic.registry import Job, Orders, action, due, job, offer, order_rule
from flagboss.rules.epic.turn.orders import ORDERS, USUAL, known_order

REPEAT_ORDER = Key[int]("repeat-order")
CHANGE_ORDER_ON = Key[int]("change-order-on")
"""The value is the D6 roll that it needs."""
CHANGE_ROLLED = Key[int]("change-rolled")
"""This turn's roll: 1 if it passed, 0 if not."""


def bind_orders(game: Game, who: str, effect: Effect) -> Procedure[None]:
    """Carry out a `repeat-order` or `roll-to-change-order` effect. Both start next turn."""
    order, turn = known_order(game.now, game.now.pieces[who]), game.now.turn + 1
    yield MarkPlaced(who, marks.LAST_ORDER, order, waiting=True)
    if effect.do == "repeat-order":
        yield MarkPlaced(who, REPEAT_ORDER, text=f"Same order in turn {turn}", until=turn, waiting=True)
    else:
        yield MarkPlaced(who, CHANGE_ORDER_ON, effect.n, f"{effect.n}+ to change its order", waiting=True)


@order_rule()
def _last_order(battle: Battle, piece: Piece) -> Orders | None:
    if piece.mark(REPEAT_ORDER):
        why = "Must repeat last turn’s order"
    elif piece.mark(CHANGE_ORDER_ON) and not piece.number(CHANGE_ROLLED):
        unless = "" if piece.mark(CHANGE_ROLLED) else f" unless it rolls {piece.number(CHANGE_ORDER_ON)}+"
        why = f"Keeps last turn’s order{unless}"
    else:
        return None
    if order := piece.word(marks.LAST_ORDER):
        return Orders((), f"{why}: {ORDERS[order].name.lower()}.", fixed=order)
    # Orders are optional in the app, so it may never have been told.
    return Orders(USUAL, f"{why}.")


@action("roll_to_change_order", "who")
def roll_to_change_order(game: Game, who: str) -> Procedure[None]:
    piece = game.now.pieces[who]
    needs = piece.number(CHANGE_ORDER_ON)
    passed = yield from passes(f"{piece.name}: change its order on {needs}+", needs, piece.side, who)
    yield MarkPlaced(who, CHANGE_ROLLED, int(passed), until=game.now.turn)
    yield Said(f"{piece.name} {'may change' if passed else 'must keep'} its order", (who,))


@due["orders"]()
def _change_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    settled = piece.mark(REPEAT_ORDER) or piece.mark(CHANGE_ROLLED)
    if piece.mark(CHANGE_ORDER_ON) and not settled and battle.phase == "orders":
        hint = "Only if you want another order."
        yield job(
            f"{piece.name}: roll to change its order", roll_to_change_order, piece.id, hint=hint, who=piece.id
        )


offer()(_change_due)
