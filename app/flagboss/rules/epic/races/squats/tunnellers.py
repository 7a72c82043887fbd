"""Moles and Termites: underground, surfacing, and the buildings that fall on them."""

from collections.abc import Iterable
from typing import Any

from flagboss.content.model.figures import Dice
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, confirm, passes, roll
from flagboss.rules.core.scatter import HIT, Scatter, bearing
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import mobile
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.state import Battle, Game, Piece
from flagboss.rules.epic.registry import (
    Job,
    Orders,
    Urgency,
    action,
    due,
    job,
    offer,
    on_hand_edit,
    on_start,
    order_rule,
)
from flagboss.rules.epic.shooting.buildings import building_falls, bury_occupants
from flagboss.rules.epic.transports.embarking import (
    HATCHES_SHUT,
    Load,
    afoot,
    carriers,
    disembark,
    get_in,
    spare_room,
)
from flagboss.rules.epic.transports.wrecks import lose_with_all_aboard
from flagboss.rules.epic.turn.timing import mistimed

UNDERGROUND = "underground"
"""The value of its UNTOUCHABLE mark."""
BLOCKED = Key[int]("blocked")
UNGUIDED = Key[int]("unguided")
SURFACED = Key[int]("surfaced")
SURFACES_ON = 2


def is_underground(piece: Piece) -> bool:
    return piece.word(marks.UNTOUCHABLE) == UNDERGROUND


@on_start("tunneller")
def _dig_in(game: Game, who: str) -> Procedure[None]:
    for carrier in carriers(game.now.pieces[who]):
        stands = afoot(game.now.pieces[who])[: spare_room(game.now, carrier)]
        yield from get_in(game, Load(who, carrier, tuple(stands)))
    yield MarkPlaced(who, marks.UNTOUCHABLE, UNDERGROUND, "Underground")
    yield MarkPlaced(who, HATCHES_SHUT)
    yield Said(f"{game.now.pieces[who].name} starts underground, with its troops aboard", (who,))


@on_hand_edit("tunneller")
def _surfaced_by_hand(game: Game, who: str, key: Key[Any]) -> Procedure[None]:
    if key == marks.UNTOUCHABLE:
        yield MarkCleared(who, HATCHES_SHUT)


@order_rule("tunneller")
def _burrowing(battle: Battle, piece: Piece) -> Orders | None:
    return Orders((), "Underground: it may try to surface in movement.") if is_underground(piece) else None


@action("surface", "who")
def surface(game: Game, who: str) -> Procedure[None]:
    piece, turn = game.now.pieces[who], game.now.turn
    hint = "Pick the spot first."
    if not (
        yield from passes(f"{piece.name} surfaces on {SURFACES_ON}+", SURFACES_ON, piece.side, who, hint)
    ):
        yield MarkPlaced(who, BLOCKED, text="Struck rock: try next turn", until=turn)
        yield Said(f"{piece.name} strikes rock, and stays underground", (who,))
        return
    # It is up before it scatters, so that skipping those rolls cannot leave it buried.
    yield MarkCleared(who, marks.UNTOUCHABLE)
    yield MarkPlaced(who, HATCHES_SHUT, text="Just surfaced: no move, nobody gets out", until=turn)
    yield MarkPlaced(who, SURFACED, turn)
    where = yield from _off_course(game, who)
    others = "; the others come up within 6cm" if len(_machines(game.now.pieces[who])) > 1 else ""
    amiss = mistimed(game.now, "movement")
    yield Said(f"{piece.name} breaks the surface {where}{others}{amiss}", (who,), "key")


def _off_course(game: Game, who: str) -> Procedure[str]:
    side = game.now.pieces[who].side
    landed = yield Scatter("Where it comes up", side=side, about=who, hint="On a plain D6, 1 or 2 is a hit.")
    if landed == HIT:
        return "right on target"
    title = "Can its transporter be seen from the chosen spot?"
    guided = not game.now.pieces[who].mark(UNGUIDED) and (yield from confirm(title, side, who))
    step = 5 if guided else 10
    far = yield from roll(f"How far off: D6 × {step}cm", Dice(), side, who)
    return f"{far * step}cm {bearing(landed)}"


def _machines(piece: Piece) -> list[int]:
    return [place for place in piece.standing if "tunneller" in piece.units[place].rules]


@action("lose_transporter", "who")
def lose_transporter(game: Game, who: str) -> Procedure[None]:
    yield MarkPlaced(who, UNGUIDED, text="Transporter destroyed")
    yield Said(f"{game.now.pieces[who].name} loses its transporter, and must surface blind", (who,))


@action("plough_through", "who")
def plough_through(game: Game, who: str) -> Procedure[None]:
    """Drive a tunneller under or through a building, which may fall on it."""
    piece = game.now.pieces[who]
    if not _machines(piece):
        return
    unit = piece.units[_machines(piece)[0]]
    yield Said(f"{piece.name}’s {unit.name} ploughs into a building", (who,))
    if not (yield from building_falls(game, who)):
        return
    needs = 4 if "termite" in unit.rules else 5
    if (yield from passes(f"The rubble crushes the {unit.name} on {needs}+", needs, piece.side, who)):
        yield Said(f"The {unit.name} is crushed, with all aboard", (who,))
        yield from lose_with_all_aboard(game, who, _machines(piece)[-1])
    else:
        yield Said(f"The {unit.name} grinds clear of the rubble", (who,))
    yield from bury_occupants(game, who)


@due["movement"]("tunneller")
def _surfacing_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if is_underground(piece) and not piece.mark(BLOCKED) and battle.turn:
        hint = "If you wish, at any point in your movement."
        yield job(f"{piece.name}: surface", surface, piece.id, Urgency.NOTE, hint, who=piece.id)


@due["movement"]("tunneller")
def _hatches_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if piece.mark(SURFACED) and piece.number(SURFACED) == battle.turn - 1 and piece.mark(marks.ABOARD):
        yield job(f"{piece.name}: troops may get out", disembark, piece.id, Urgency.NOTE, who=piece.id)


@offer("tunneller")
def _tunnelling(battle: Battle, piece: Piece) -> Iterable[Job]:
    yield from _surfacing_due(battle, piece)
    if not is_underground(piece):
        if set(_machines(piece)).intersection(mobile(piece)):
            yield job("Plough into a building", plough_through, piece.id, who=piece.id)
    elif not piece.mark(UNGUIDED):
        yield job("Transporter destroyed", lose_transporter, piece.id, who=piece.id)
