"""Who rides in what.

A formation that is all in one carrier has the mark ABOARD. One that is split has, for each carrier, a mark
that counts its stands there. A squadron of like vehicles is one carrier, with their room added together.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from flagboss.rules.epic import marks
from flagboss.rules.epic.casualties import lose, model_name
from flagboss.rules.epic.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.registry import (
    Job,
    Urgency,
    action,
    due,
    job,
    offer,
    on_hand_edit,
    on_loss,
    on_start,
)
from flagboss.rules.epic.requests import NOTHING, PickUnit
from flagboss.rules.epic.state import SET_UP, Battle, Formation, Game, Machine, Piece
from flagboss.rules.events import Said
from flagboss.rules.procedures import Procedure, choose, count, successes
from flagboss.rules.requests import Skipped
from flagboss.rules.words import doing, listed, many

BAILS_OUT_ON = 4
CARRYING = "carrying"
"""With a carrier's place: the chip that names its passengers."""
HATCHES_SHUT = "hatches-shut"
"""Nobody may get in or out."""
NO_ESCAPE = "no-escape"
"""While it is being lost: its passengers die with it."""


@dataclass(frozen=True)
class Carrier:
    who: str
    model: int
    """A part of a train, or the first vehicle of its kind in a formation."""

    def room(self, battle: Battle) -> int:
        piece = battle.pieces[self.who]
        return piece.units[self.model].carries * len(piece.standing_like(self.model))

    def name(self, battle: Battle) -> str:
        return model_name(battle.pieces[self.who], self.model)


@dataclass(frozen=True)
class Load:
    """The stands of one formation in one carrier."""

    who: str
    carrier: Carrier
    stands: int


def carrier_at(piece: Piece, model: int) -> Carrier:
    return Carrier(piece.id, model if isinstance(piece, Machine) else piece.kinds[piece.units[model].id][0])


def carriers(piece: Piece) -> list[Carrier]:
    return list(dict.fromkeys(carrier_at(piece, n) for n in piece.standing if piece.units[n].carries))


def troops(piece: Piece) -> list[int]:
    places = piece.standing if isinstance(piece, Formation) else ()
    return [place for place in places if piece.units[place].is_troops]


def rides(piece: Piece) -> Iterator[Load]:
    """Losses are taken to fall on the stands outside first."""
    left = len(troops(piece))
    for mark in piece.marks:
        head, _, where = mark.key.partition(":")
        if head == marks.ABOARD and left:
            who, _, model = (where or str(mark.value)).partition(":")
            stands = min(piece.number(mark.key), left) if where else left
            left -= stands
            yield Load(piece.id, Carrier(who, int(model)), stands)


def afoot(piece: Piece) -> int:
    return len(troops(piece)) - sum(load.stands for load in rides(piece))


def is_aboard(piece: Piece, model: int) -> bool:
    """For certain: it is a troop stand, and none of its formation's are outside."""
    return piece.units[model].is_troops and any(rides(piece)) and not afoot(piece)


def is_shut_in(battle: Battle, piece: Piece, model: int) -> bool:
    """Aboard something that it cannot shoot from."""
    hulls = (battle.pieces[load.carrier.who].units[load.carrier.model] for load in rides(piece))
    return is_aboard(piece, model) and not any("battlements" in unit.rules for unit in hulls)


def target_doubt(piece: Piece, model: int) -> str:
    """Why it may not be shot at, if it may not."""
    if safe := piece.mark(marks.RESERVE) or piece.mark(marks.UNTOUCHABLE):
        return f"target: {safe.text.lower()}"
    return "target: still aboard†" * is_aboard(piece, model)


def loads_in(battle: Battle, carrier: Carrier) -> list[Load]:
    marked = (piece for piece in battle.formations if piece.marks)
    return [load for piece in marked for load in rides(piece) if load.carrier == carrier]


def stands_in(battle: Battle, carrier: Carrier) -> int:
    return sum(load.stands for load in loads_in(battle, carrier))


def spare_room(battle: Battle, carrier: Carrier) -> int:
    return carrier.room(battle) - stands_in(battle, carrier)


def shift(game: Game, who: str, carrier: Carrier, stands: int) -> Procedure[None]:
    """So many stands get in or, if it is negative, out."""
    riding = {load.carrier: load.stands for load in rides(game.now.pieces[who])}
    riding[carrier] = riding.get(carrier, 0) + stands
    yield from _mark_riders(game, who, {each: number for each, number in riding.items() if number > 0})
    yield from _mark_carriers(game)


def _mark_riders(game: Game, who: str, riding: dict[Carrier, int]) -> Procedure[None]:
    piece, chips = game.now.pieces[who], []
    for carrier, stands in riding.items():
        place, name = marks.of(carrier.who, carrier.model), carrier.name(game.now)
        # A formation in its own vehicles has their chip already.
        shown = carrier.who != who
        if stands == len(troops(piece)):
            chips.append(MarkPlaced(who, marks.ABOARD, place, f"Aboard {name}" * shown))
        else:
            chips.append(
                MarkPlaced(who, marks.of(marks.ABOARD, place), stands, f"{stands} aboard {name}" * shown)
            )
    yield from _replace_chips(piece, marks.ABOARD, chips)


def _mark_carriers(game: Game) -> Procedure[None]:
    battle = game.now
    for piece in battle.pieces.values():
        chips = []
        for carrier in carriers(piece):
            if loads := loads_in(battle, carrier):
                names = listed(
                    [
                        "its own troops" if each.who == piece.id else battle.pieces[each.who].name
                        for each in loads
                    ]
                )
                stands = sum(each.stands for each in loads)
                text = f"Carrying {stands} of {carrier.room(battle)}: {names}"
                chips.append(MarkPlaced(piece.id, marks.of(CARRYING, carrier.model), stands, text))
        yield from _replace_chips(piece, CARRYING, chips)


def _replace_chips(piece: Piece, head: str, chips: list[MarkPlaced]) -> Procedure[None]:
    old = {mark.key: (mark.value, mark.text) for mark in piece.marks if mark.key.partition(":")[0] == head}
    for chip in chips:
        if old.pop(chip.key, None) != (chip.value, chip.text):
            yield chip
    for key in old:
        yield MarkCleared(piece.id, key)


@on_start()
def _restate(game: Game, who: str) -> Procedure[None]:
    """Brings the chips into line with who still stands."""
    piece = game.now.pieces[who]
    if any(mark.key.partition(":")[0] in (marks.ABOARD, CARRYING) for mark in piece.marks):
        yield from _mark_riders(game, who, {load.carrier: load.stands for load in rides(piece)})
        yield from _mark_carriers(game)


@on_hand_edit()
def _edited(game: Game, who: str, key: str) -> Procedure[None]:
    """Clearing a carrier's chip empties it."""
    head, _, model = key.partition(":")
    if head == CARRYING:
        for load in loads_in(game.now, Carrier(who, int(model))):
            yield from shift(game, load.who, load.carrier, -load.stands)
    elif head == marks.ABOARD:
        yield from _mark_carriers(game)
    else:
        yield from _restate(game, who)


@action
def load_troops(game: Game, who: str, model: int) -> Procedure[None]:
    """Its own troops get in unasked; then any others, one tap each, while there is room."""
    carrier, piece, lapses = Carrier(who, model), game.now.pieces[who], False
    if own := min(afoot(piece), max(spare_room(game.now, carrier), 0)):
        yield from _board(game, who, carrier, own)
        lapses = True
    while (room := spare_room(game.now, carrier)) > 0 and (waiting := _waiting(game.now, piece.side)):
        title = f"Tap troops to board {carrier.name(game.now)}: room for {room}"
        rider = yield PickUnit(title, waiting | {NOTHING: "Done"}, by=piece.side, about=who, optional=lapses)
        if rider == NOTHING:
            return
        stands = afoot(game.now.pieces[rider])
        if stands > room:
            stands = yield from count(f"How many stands? Room for {room}", stands, piece.side, rider, least=1)
        yield from _board(game, rider, carrier, stands)
        lapses = True


def _waiting(battle: Battle, side: int) -> dict[str, str]:
    return {piece.id: piece.name for piece in battle.formations if piece.side == side and afoot(piece)}


def _board(game: Game, who: str, carrier: Carrier, stands: int) -> Procedure[None]:
    stands = min(stands, afoot(game.now.pieces[who]))
    if not stands or not carrier.room(game.now):
        return
    yield from shift(game, who, carrier, stands)
    doubt = " (against the rules: overloaded)" if spare_room(game.now, carrier) < 0 else ""
    yield _story(game.now, Load(who, carrier, stands), "board", doubt)


def _story(battle: Battle, load: Load, verb: str, end: str = "") -> Said:
    piece, carrier = battle.pieces[load.who], load.carrier
    own = f"their own {piece.units[carrier.model].name}" if carrier.who == load.who else ""
    plural = "s" * (bool(own) and len(piece.standing_like(carrier.model)) > 1)
    stands = f"{many(load.stands, 'stand')} of {piece.name} {verb}{'s' * (load.stands == 1)}"
    about = tuple(dict.fromkeys((load.who, carrier.who)))
    return Said(f"{stands} {own + plural or carrier.name(battle)}{end}", about)


def _loads_of(battle: Battle, piece: Piece) -> list[Load]:
    """Those that it carries, and those that it rides as."""
    carried = [load for carrier in carriers(piece) for load in loads_in(battle, carrier)]
    return list(dict.fromkeys((*carried, *rides(piece))))


@action
def disembark(game: Game, who: str) -> Procedure[None]:
    battle, side = game.now, game.now.pieces[who].side
    loads = _loads_of(battle, battle.pieces[who])
    if not loads:
        return
    labels = {
        str(n): f"{battle.pieces[load.who].name} from {load.carrier.name(battle)}"
        if load.who == who
        else battle.pieces[load.who].name
        for n, load in enumerate(loads)
    }
    total = sum(load.stands for load in loads)
    options = {"all": f"All {total}"} | (labels if len(loads) > 1 else {})
    chosen = yield from choose(
        "Who gets out?", options | ({"some": "Some stands"} if total > 1 else {}), side, who
    )
    if chosen == "some":
        load = loads[int((yield from choose("Whose stands?", labels, side, who)))]
        stands = yield from count("How many stands get out?", load.stands, side, load.who, least=1)
        loads = [replace(load, stands=stands)]
    elif chosen != "all":
        loads = [loads[int(chosen)]]
    for load in loads:
        shut = game.now.pieces[load.carrier.who].mark(HATCHES_SHUT)
        yield from shift(game, load.who, load.carrier, -load.stands)
        yield _story(game.now, load, "leave", " (against the rules: too soon)" if shut else "")


def _empty_the_wreck(game: Game, carrier: Carrier) -> Procedure[list[Load]]:
    """Takes out the stands in a lost vehicle. Only the table knows how a squadron's sat."""
    room_left = carrier.room(game.now)
    piece, total = game.now.pieces[carrier.who], stands_in(game.now, carrier)
    most = min(piece.units[carrier.model].carries, total) if room_left else total
    inside = least = max(total - room_left, 0)
    if most > least:
        title = f"How many stands were in that {piece.units[carrier.model].name}?"
        with suppress(Skipped):
            inside = yield from count(title, most, piece.side, piece.id, least)
    emptied = []
    for load in reversed(loads_in(game.now, carrier)):
        if stands := min(load.stands, inside):
            yield from shift(game, load.who, carrier, -stands)
            emptied.append(replace(load, stands=stands))
            inside -= stands
    return emptied


def lose_with_all_aboard(game: Game, who: str, model: int) -> Procedure[None]:
    yield MarkPlaced(who, NO_ESCAPE, until=game.now.turn)
    yield from lose(game, who, [model])
    yield MarkCleared(who, NO_ESCAPE)


def _lose_passengers(game: Game, load: Load, by: str = "") -> Procedure[None]:
    """From the back of the formation, so that its leaders go last."""
    yield from lose(game, load.who, troops(game.now.pieces[load.who])[::-1][: load.stands], by)


@on_loss()
def _passenger_lost(game: Game, who: str, model: int, by: str) -> Procedure[None]:
    yield from _restate(game, who)


@on_loss("transport")
def _carrier_lost(game: Game, who: str, model: int, by: str) -> Procedure[None]:
    piece = game.now.pieces[who]
    befalls = _lose_passengers if piece.mark(NO_ESCAPE) else _fate
    for load in (yield from _empty_the_wreck(game, carrier_at(piece, model))):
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
    yield from _lose_passengers(game, replace(load, stands=dead), by)


def _bail_out(rider: Piece, stands: int) -> Procedure[int]:
    """How many stands get clear. The save modifier of the shot that wrecked their carrier counts."""
    harder = {"0": "None", "1": "−1", "2": "−2", "3": "−3 or worse"}
    needs = BAILS_OUT_ON + int((yield from choose("The shot’s save modifier?", harder, rider.side, rider.id)))
    return (yield from successes(f"Bail out: {needs}+†", stands, needs, rider.side, rider.id))


def _loading(battle: Battle, piece: Piece) -> Iterator[Carrier]:
    if not piece.mark(HATCHES_SHUT) and _waiting(battle, piece.side):
        yield from (carrier for carrier in carriers(piece) if spare_room(battle, carrier) > 0)


@due[SET_UP]("transport")
def _loading_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    for carrier in _loading(battle, piece):
        if not loads_in(battle, carrier):
            title, hint = f"{piece.name}: who rides?", f"Room for {carrier.room(battle)} stands."
            yield job(title, load_troops, piece.id, Urgency.NOTE, hint, who=piece.id, model=carrier.model)


@offer("transport")
def _loading_offer(battle: Battle, piece: Piece) -> Iterable[Job]:
    for carrier in _loading(battle, piece):
        car = f" in car {carrier.model}" if isinstance(piece, Machine) and carrier.model else ""
        yield job(f"Load troops{car}", load_troops, piece.id, who=piece.id, model=carrier.model)


@offer()
def _unloading_offer(battle: Battle, piece: Piece) -> Iterable[Job]:
    if _loads_of(battle, piece):
        yield job("Disembark", disembark, piece.id, who=piece.id)
