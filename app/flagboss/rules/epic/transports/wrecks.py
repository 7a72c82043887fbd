"""What befalls the passengers of a transport that is lost."""

from collections import Counter
from contextlib import suppress

from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, choose, count, successes
from flagboss.rules.core.requests import Skipped
from flagboss.rules.core.words import doing, many
from flagboss.rules.epic.battle.casualties import lose
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.state import Carrier, Game, Piece
from flagboss.rules.epic.registry import (
    on_losses,
)
from flagboss.rules.epic.transports.embarking import (
    Load,
    carrier_at,
    get_out,
    loads_in,
    stands_in,
    update_chips,
)

BAILS_OUT_ON = 4
NO_ESCAPE = Key[int]("no-escape")
"""While it is being lost: its passengers die with it."""


def _empty_the_wrecks(game: Game, carrier: Carrier, wrecks: int) -> Procedure[list[Load]]:
    """Take out the stands in so many lost vehicles. Only the table knows how a squadron's sat."""
    piece, room_left = game.now.pieces[carrier.who], carrier.room(game.now)
    unit, total = piece.units[carrier.model], stands_in(game.now, carrier)
    most = min(unit.carries * wrecks, total)
    inside = least = max(total - room_left, 0)
    if most > least:
        which = f"that {unit.name}" if wrecks == 1 else f"those {many(wrecks, unit.name)}"
        with suppress(Skipped):
            inside = yield from count(f"How many stands were in {which}?", most, piece.side, piece.id, least)
    emptied = []
    for load in reversed(loads_in(game.now, carrier)):
        if inside:
            emptied.append(load.last(inside))
            inside -= emptied[-1].stands
            yield from get_out(game, emptied[-1])
    return emptied


def lose_with_all_aboard(game: Game, who: str, model: int) -> Procedure[None]:
    yield MarkPlaced(who, NO_ESCAPE, until=game.now.turn)
    yield from lose(game, who, [model])
    yield MarkCleared(who, NO_ESCAPE)


def _lose_passengers(game: Game, load: Load, by: str = "") -> Procedure[None]:
    yield from lose(game, load.who, load.models[::-1], by)


@on_losses()
def _models_lost(game: Game, who: str, models: list[int], by: str) -> Procedure[None]:
    yield from update_chips(game, who)
    piece = game.now.pieces[who]
    befalls = _lose_passengers if piece.mark(NO_ESCAPE) else _fate
    for carrier, wrecks in Counter(carrier_at(piece, n) for n in models if piece.units[n].carries).items():
        for load in (yield from _empty_the_wrecks(game, carrier, wrecks)):
            with suppress(Skipped):
                yield from befalls(game, load, by)


def _fate(game: Game, load: Load, by: str) -> Procedure[None]:
    rider = game.now.pieces[load.who]
    options = {"bail": f"Bail out on {BAILS_OUT_ON}+†", "lost": "Lost with it", "out": "Unharmed"}
    if load.stands > 1:
        options["some"] = "Some are lost"
    title = f"{rider.name} had {many(load.stands, 'stand')} aboard"
    hint = "They may bail out if it was shot, unless its reactor blew†."
    fate = yield from choose(title, options, rider.side, rider.id, hint)
    dead = load.stands if fate == "lost" else 0
    if fate == "bail":
        dead = load.stands - (yield from _bail_out(rider, load.stands))
    elif fate == "some":
        dead = yield from count("How many stands are lost?", load.stands - 1, rider.side, rider.id, least=1)
    if dead < load.stands:
        out = many(load.stands - dead, "stand")
        yield Said(doing(rider.name, f"gets {out} clear of the wreck"), (rider.id, load.carrier.who))
    yield from _lose_passengers(game, load.last(dead), by)


def _bail_out(rider: Piece, stands: int) -> Procedure[int]:
    """How many stands get clear. The save modifier of the shot that wrecked their carrier counts."""
    harder = {"0": "None", "1": "−1", "2": "−2", "3": "−3 or worse"}
    needs = BAILS_OUT_ON + int((yield from choose("The shot’s save modifier?", harder, rider.side, rider.id)))
    return (yield from successes(f"Bail out: {needs}+†", stands, needs, rider.side, rider.id))
