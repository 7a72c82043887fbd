"""Gargant Big Mobs take their orders from the Boss Gargant's flags."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from flagboss.memo import memoised
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, choose
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import able
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.setup import Setup
from flagboss.rules.epic.battle.state import Battle, Game, Machine, Piece
from flagboss.rules.epic.registry import (
    Job,
    Orders,
    Urgency,
    action,
    due,
    job,
    offer,
    on_hand_edit,
    on_loss,
    on_start,
    order_rule,
)
from flagboss.rules.epic.turn.orders import order_roll, orders_for, roll_order

BOSS = Key[int]("boss")
RANK = Key[int]("boss-rank")
"""Counts up with each new Boss. Kept apart from the chip, which the player may clear."""
NO_SIGNAL = Key[int]("no-signal")
NO_BOSS = Key[int]("no-boss")


def mob_of(battle: Battle, piece: Piece) -> list[Machine]:
    """Every Gargant of its Big Mob, lost ones and itself included; empty outside a Big Mob."""
    if not isinstance(piece, Machine) or not piece.spec.mob:
        return []
    return [battle.machine(who) for who in _mobs(piece.side, battle.setup)[piece.spec.mob]]


@memoised
def _mobs(side: int, setup: Setup) -> Mapping[str, Sequence[str]]:
    """The ids of the Gargants in each of a side's Big Mobs."""
    found: dict[str, list[str]] = {}
    for spec in (spec for force in setup.forces for spec in force.machines if spec.side == side):
        found.setdefault(spec.mob, []).append(spec.id)
    return found


def boss_of_mob(battle: Battle, piece: Piece) -> Machine | None:
    """Its Big Mob's Boss. A destroyed Boss is still the Boss until another takes over."""
    return max(mob_of(battle, piece), key=lambda each: (each.number(RANK), each.spec.boss), default=None)


def hoist_flags(game: Game, who: str) -> Procedure[None]:
    gargant = game.now.pieces[who]
    mob = mob_of(game.now, gargant)
    for each in mob:
        for mark in each.marks:
            if mark.key in (BOSS, NO_BOSS):
                yield MarkCleared(each.id, mark.key, mark.waiting)
    yield MarkPlaced(who, RANK, max((each.number(RANK) for each in mob), default=0) + 1)
    yield MarkPlaced(who, BOSS, text="Boss")
    yield Said(f"{gargant.name} hoists the flags of Boss Gargant", (who,), "key" if game.now.turn else "")


@on_start("gargant")
def _first_boss(game: Game, who: str) -> Procedure[None]:
    if game.now.pieces[who] is boss_of_mob(game.now, game.now.pieces[who]):
        yield from hoist_flags(game, who)


@on_hand_edit("gargant")
def _boss_restored(game: Game, who: str, key: Key[Any]) -> Procedure[None]:
    if not key:
        yield from _first_boss(game, who)


@action("miss_signal", "who")
def miss_signal(game: Game, who: str) -> Procedure[None]:
    yield MarkPlaced(who, NO_SIGNAL, text="Cannot see the Boss: order rolled", until=game.now.turn)
    yield MarkCleared(who, marks.ORDER)
    yield Said(f"{game.now.pieces[who].name} cannot read the Boss’s flags, and guesses", (who,))
    yield from roll_order(game, who)


def _guesses(battle: Battle, piece: Piece) -> bool:
    """A Boss that cannot act waves no flags."""
    boss = boss_of_mob(battle, piece)
    return bool(
        piece.mark(NO_SIGNAL) or piece.mark(NO_BOSS) or (boss and not boss.destroyed and not able(boss))
    )


@order_rule("gargant")
def _guessed_orders(battle: Battle, piece: Piece) -> Orders | None:
    return Orders((), "No signal from the Boss: its order is rolled.") if _guesses(battle, piece) else None


def _needs_no_signal(battle: Battle, piece: Piece) -> bool:
    return bool(piece.mark(marks.ROLLED_ORDERS) or orders_for(battle, piece).fixed)


@due["initiative"]("gargant")
def _guess_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if _guesses(battle, piece) and not piece.mark(marks.ORDER) and not _needs_no_signal(battle, piece):
        yield order_roll(piece)


@offer("gargant")
def _signal_offer(battle: Battle, piece: Piece) -> Iterable[Job]:
    boss = boss_of_mob(battle, piece)
    if boss is None or boss is piece or battle.phase not in ("orders", "initiative"):
        return
    if _needs_no_signal(battle, piece):
        return
    if not _guesses(battle, piece):
        hint = f"If {boss.name} is out of sight or more than 20cm away."
        yield job("No signal: roll its order", miss_signal, piece.id, hint=hint, who=piece.id)
    elif not piece.mark(marks.ORDER):
        yield order_roll(piece)


@on_loss("gargant")
def _boss_lost(game: Game, who: str, model: int, by: str) -> Procedure[None]:
    piece = game.now.pieces[who]
    left = [each for each in mob_of(game.now, piece) if not each.destroyed]
    if left and boss_of_mob(game.now, piece) is piece:
        for each in left:
            yield MarkPlaced(each.id, NO_BOSS, text="Boss lost: order rolled", waiting=True)
        yield Said("The Boss is down: next turn its mob must roll for orders", (who,), "key")


def _heirs(battle: Battle, piece: Piece) -> list[Machine]:
    left = [each for each in mob_of(battle, piece) if not each.destroyed]
    largest = max((each.card.size for each in left), default=0)
    return [each for each in left if each.card.size == largest]


@action("succeed_boss", "who")
def succeed_boss(game: Game, who: str) -> Procedure[None]:
    """Choose a Big Mob's next Boss. `who` is any Gargant of the mob."""
    gargant = game.now.pieces[who]
    if heirs := {each.id: each.name for each in _heirs(game.now, gargant)}:
        yield from hoist_flags(game, (yield from choose("Who takes over as Boss?", heirs, gargant.side)))


@due["end"]("gargant")
@due["orders"]("gargant")
def _succession_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    """After one whole turn without a Boss."""
    boss = boss_of_mob(battle, piece)
    if boss is None or not boss.destroyed or piece is not _heirs(battle, piece)[0]:
        return
    fell = max(kill.turn for kill in battle.kills if kill.who == boss.id)
    coming_turn = battle.turn + 1 if battle.phase == "end" else battle.turn
    if coming_turn > fell + 1:
        yield job("A new Boss takes over", succeed_boss, piece.id, Urgency.CARD, lapses=True, who=piece.id)
