"""Titans that will not do as they are told: a damaged head, a blind rage and a thirst for blood."""

from collections.abc import Iterable

from flagboss.content.model.figures import read_dice
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, confirm, passes, roll
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.state import Battle, Game, Piece
from flagboss.rules.epic.combat.rounds import Edge, edges
from flagboss.rules.epic.machines.damage import Harm, roll_damage
from flagboss.rules.epic.registry import Job, Orders, Urgency, action, due, job, on_phase, order_rule, to_hit
from flagboss.rules.epic.shooting.attack import Shot, Target

TAKES_ORDERS = Key[int]("takes-orders")
"""This turn's roll: 1 if it passed, 0 if not."""
BLOODLUST = marks.SAVE_MODIFIER.of("bloodlust")


@action("roll_for_orders", "who")
def roll_for_orders(game: Game, who: str) -> Procedure[None]:
    titan = game.now.pieces[who]
    needs = titan.number(marks.ORDERS_ON)
    passed = yield from passes(f"{titan.name}: takes an order on {needs}+", needs, titan.side, who)
    yield MarkPlaced(who, TAKES_ORDERS, int(passed), "" if passed else "No order", game.now.turn)
    if not passed:
        yield MarkCleared(who, marks.ORDER)
    yield Said(f"{titan.name} {'takes an' if passed else 'gets no'} order this turn", (who,))


@due["orders"]()
def _order_roll_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if piece.mark(marks.ORDERS_ON) and not piece.mark(TAKES_ORDERS):
        title = f"{piece.name}: roll to take an order"
        yield job(title, roll_for_orders, piece.id, Urgency.CARD, lapses=True, who=piece.id)


@order_rule()
def _damaged_orders(battle: Battle, piece: Piece) -> Orders | None:
    if piece.mark(marks.MUST_CHARGE):
        return Orders((), "Must charge this turn.", fixed="charge")
    if piece.mark(TAKES_ORDERS) and not piece.number(TAKES_ORDERS):
        return Orders((), "No order this turn: it cannot move, and shoots last.")
    return None


@order_rule("no-first-fire")
def _never_waits(battle: Battle, piece: Piece) -> Orders | None:
    if piece.mark(marks.ROLLED_ORDERS):
        return None
    choices = ("advance",) if piece.mark(marks.NO_CHARGE) else ("advance", "charge")
    return Orders(choices, "It cannot be given first fire orders.")


@action("run_amok", "who")
def run_amok(game: Game, who: str) -> Procedure[None]:
    """If it runs into something, it rolls for damage at the location that the effect named."""
    titan = game.now.machine(who)
    for mark in titan.marks_of(marks.AMOK):
        dice = read_dice(str(mark.value))
        far = yield from roll(f"{titan.name} runs amok ({dice}cm)", dice, titan.side, who)
        yield MarkCleared(who, mark.key)
        yield Said(f"{titan.name} runs {far}cm straight ahead, and fights whatever is in its way", (who,))
        if mark.key.detail and (yield from confirm("Does it run into impassable terrain?", titan.side, who)):
            yield from roll_damage(game, Harm(who, mark.key.detail, titan.side))


@due["movement"]()
def _amok_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if battle.phase == "movement" and piece.marks_of(marks.AMOK):
        yield job(f"{piece.name}: runs amok", run_amok, piece.id, Urgency.CARD, lapses=True, who=piece.id)


@on_phase("bloodlust")
def _scent_blood(game: Game, who: str) -> Procedure[None]:
    titan, scores = game.now.pieces[who], game.now.vp_by_turn
    if scores and scores[-1][titan.side] > scores[-1][titan.enemy] and not titan.mark(BLOODLUST):
        yield MarkPlaced(who, BLOODLUST, 1, "Bloodlust: +1 to hit and save, +D6 CAF", game.now.turn)


@to_hit("bloodlust")
def _bloodlust_aim(battle: Battle, shot: Shot, target: Target, template: bool) -> Iterable[tuple[int, str]]:
    if battle.pieces[shot.firer].mark(BLOODLUST):
        yield 1, "bloodlust"


@edges("bloodlust")
def _bloodlust_edge(battle: Battle, piece: Piece, model: int) -> Iterable[Edge]:
    if piece.mark(BLOODLUST):
        yield Edge("+D6 for bloodlust.", dice=1)
