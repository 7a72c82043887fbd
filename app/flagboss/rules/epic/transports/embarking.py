"""Getting in and out of transports."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from flagboss.memo import memoised
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, choose, count
from flagboss.rules.core.words import listed, many
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.casualties import model_name
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.parts import marked, naming
from flagboss.rules.epic.battle.requests import NOTHING, PickUnit
from flagboss.rules.epic.battle.state import SET_UP, Battle, Carrier, Formation, Game, Machine, Piece
from flagboss.rules.epic.registry import (
    Job,
    Urgency,
    action,
    due,
    job,
    offer,
    on_hand_edit,
    on_start,
)
from flagboss.rules.epic.transports.aboard import BATTLEMENTS, SEATS, seats, troops

CARRYING = Key[int]("carrying")
"""With a carrier's place: the chip that names its passengers."""
HATCHES_SHUT = Key[int]("hatches-shut")
"""Nobody may get in or out."""


@dataclass(frozen=True)
class Load:
    """The stands of one formation in one carrier."""

    who: str
    carrier: Carrier
    models: tuple[int, ...]

    @property
    def stands(self) -> int:
        return len(self.models)

    def last(self, stands: int) -> "Load":
        """So many from the back, so that leaders go last."""
        return replace(self, models=self.models[max(self.stands - stands, 0) :])


def _name(battle: Battle, carrier: Carrier) -> str:
    return model_name(battle.pieces[carrier.who], carrier.model)


def carrier_at(piece: Piece, model: int) -> Carrier:
    return Carrier(piece.id, model if isinstance(piece, Machine) else piece.kinds[piece.units[model].id][0])


def carriers(piece: Piece) -> list[Carrier]:
    return list(dict.fromkeys(carrier_at(piece, n) for n in piece.standing if piece.units[n].carries))


def rides(piece: Piece) -> list[Load]:
    return _loads(piece, seats(piece))


def _loads(piece: Piece, seated: dict[int, Carrier]) -> list[Load]:
    return [
        Load(piece.id, carrier, tuple(sorted(place for place in seated if seated[place] == carrier)))
        for carrier in dict.fromkeys(seated.values())
    ]


def afoot(piece: Piece) -> list[int]:
    """The stands that are free to board."""
    busy = seats(piece).keys() | marked(piece, marks.IDLE)
    return [place for place in troops(piece) if place not in busy]


def loads_in(battle: Battle, carrier: Carrier) -> Sequence[Load]:
    return _loads_by_carrier(battle.pieces[carrier.who].side, battle.pieces).get(carrier, ())


@memoised
def _loads_by_carrier(side: int, pieces: Mapping[str, Piece]) -> Mapping[Carrier, Sequence[Load]]:
    found: dict[Carrier, list[Load]] = {}
    for piece in pieces.values():
        if piece.marks and piece.side == side and isinstance(piece, Formation):
            for load in rides(piece):
                found.setdefault(load.carrier, []).append(load)
    return found


def stands_in(battle: Battle, carrier: Carrier) -> int:
    return sum(load.stands for load in loads_in(battle, carrier))


def spare_room(battle: Battle, carrier: Carrier) -> int:
    return carrier.room(battle) - stands_in(battle, carrier)


def get_in(game: Game, load: Load) -> Procedure[None]:
    piece, carrier = game.now.pieces[load.who], load.carrier
    if "battlements" in game.now.pieces[carrier.who].units[carrier.model].rules:
        yield MarkPlaced(piece.id, BATTLEMENTS.of(carrier.key))
    yield from _seat(game, piece, seats(piece) | dict.fromkeys(load.models, carrier))


def get_out(game: Game, load: Load) -> Procedure[None]:
    piece = game.now.pieces[load.who]
    yield from _seat(game, piece, {n: carrier for n, carrier in seats(piece).items() if n not in load.models})


def _seat(game: Game, piece: Piece, seated: dict[int, Carrier]) -> Procedure[None]:
    chips, names = [], []
    for load in _loads(piece, seated):
        place, name, whole = (
            load.carrier.key,
            _name(game.now, load.carrier),
            load.stands == len(troops(piece)),
        )
        text = f"Aboard {name}" if whole else f"{load.stands} aboard {name}"
        if load.carrier.who == piece.id:
            # Its own vehicles have their chip already.
            text = ""
        if whole:
            chips.append(MarkPlaced(piece.id, marks.ABOARD, place, text))
        else:
            chips.append(MarkPlaced(piece.id, marks.ABOARD.of(place), load.stands, text))
            names.append(MarkPlaced(piece.id, SEATS.of(place), naming(load.models)))
    yield from _replace_chips(piece, marks.ABOARD, chips)
    yield from _replace_chips(piece, SEATS, names)
    yield from _mark_carriers(game)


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
                chips.append(MarkPlaced(piece.id, CARRYING.of(carrier.model), stands, text))
        yield from _replace_chips(piece, CARRYING, chips)


def _replace_chips(piece: Piece, kind: Key[Any], chips: list[MarkPlaced[Any]]) -> Procedure[None]:
    old = {mark.key: (mark.value, mark.text) for mark in piece.marks_of(kind)}
    for chip in chips:
        if old.pop(chip.key, None) != (chip.value, chip.text):
            yield chip
    for key in old:
        yield MarkCleared(piece.id, key)


@on_start()
def update_chips(game: Game, who: str) -> Procedure[None]:
    """Brings the chips into line with who still stands."""
    piece = game.now.pieces[who]
    if piece.marks_of(marks.ABOARD) or piece.marks_of(CARRYING):
        yield from _seat(game, piece, seats(piece))


@on_hand_edit()
def _edited(game: Game, who: str, key: Key[Any]) -> Procedure[None]:
    """Clearing a carrier's chip empties it."""
    if key.kind == CARRYING:
        for load in loads_in(game.now, Carrier(who, int(key.detail))):
            yield from get_out(game, load)
    elif key.kind == marks.ABOARD:
        yield from _mark_carriers(game)
    else:
        yield from update_chips(game, who)


@action("load_troops", "who", "model")
def load_troops(game: Game, who: str, model: int) -> Procedure[None]:
    """Fill a carrier: its own troops unasked, then any others, one tap each, while there is room."""
    carrier, piece, lapses = Carrier(who, model), game.now.pieces[who], False
    if own := min(len(afoot(piece)), max(spare_room(game.now, carrier), 0)):
        yield from _board(game, who, carrier, own)
        lapses = True
    while (room := spare_room(game.now, carrier)) > 0 and (waiting := _waiting(game.now, piece.side)):
        title = f"Tap troops to board {_name(game.now, carrier)}: room for {room}"
        rider = yield PickUnit(
            title, waiting | {NOTHING: "Done"}, side=piece.side, about=who, optional=lapses
        )
        if rider == NOTHING:
            return
        stands = len(afoot(game.now.pieces[rider]))
        if stands > room:
            stands = yield from count(f"How many stands? Room for {room}", stands, piece.side, rider, least=1)
        yield from _board(game, rider, carrier, stands)
        lapses = True


def _waiting(battle: Battle, side: int) -> dict[str, str]:
    return {piece.id: piece.name for piece in battle.formations if piece.side == side and afoot(piece)}


def _board(game: Game, who: str, carrier: Carrier, stands: int) -> Procedure[None]:
    load = Load(who, carrier, tuple(afoot(game.now.pieces[who])[:stands]))
    if not load.stands or not carrier.room(game.now):
        return
    yield from get_in(game, load)
    doubt = " (against the rules: overloaded)" if spare_room(game.now, carrier) < 0 else ""
    yield _story(game.now, load, "board", doubt)


def _story(battle: Battle, load: Load, verb: str, end: str = "") -> Said:
    piece, carrier = battle.pieces[load.who], load.carrier
    own = f"their own {piece.units[carrier.model].name}" if carrier.who == load.who else ""
    plural = "s" if own and len(piece.standing_like(carrier.model)) > 1 else ""
    stands = f"{many(load.stands, 'stand')} of {piece.name} {verb}{'s' if load.stands == 1 else ''}"
    about = tuple(dict.fromkeys((load.who, carrier.who)))
    return Said(f"{stands} {own + plural or _name(battle, carrier)}{end}", about)


def _loads_of(battle: Battle, piece: Piece) -> list[Load]:
    """Those that it carries, and those that it rides as."""
    carried = [load for carrier in carriers(piece) for load in loads_in(battle, carrier)]
    return list(dict.fromkeys((*carried, *rides(piece))))


def _leaders(battle: Battle, load: Load) -> list[Load]:
    """Each command stand that rides with others, as a load by itself."""
    units = battle.pieces[load.who].units
    commands = [place for place in load.models if "command-unit" in units[place].rules]
    return [replace(load, models=(place,)) for place in commands] if len(commands) < load.stands else []


@action("disembark", "who")
def disembark(game: Game, who: str) -> Procedure[None]:
    battle, side = game.now, game.now.pieces[who].side
    loads = _loads_of(battle, battle.pieces[who])
    if not loads:
        return
    labels = {
        str(n): f"{battle.pieces[load.who].name} from {_name(battle, load.carrier)}"
        if load.who == who
        else battle.pieces[load.who].name
        for n, load in enumerate(loads)
    }
    total = sum(load.stands for load in loads)
    leaders = {f"{each.who} {each.models[0]}": each for load in loads for each in _leaders(battle, load)}
    options = {"all": f"All {total}"} | (labels if len(loads) > 1 else {})
    for key, each in leaders.items():
        options[key] = f"Only {model_name(battle.pieces[each.who], each.models[0])}"
    if total > 1:
        options["some"] = "Some stands"
    chosen = yield from choose("Who gets out?", options, side, who)
    if chosen == "some":
        load = loads[int((yield from choose("Whose stands?", labels, side, who)))]
        loads = [
            load.last((yield from count("How many stands get out?", load.stands, side, load.who, least=1)))
        ]
    elif chosen in leaders:
        loads = [leaders[chosen]]
    elif chosen != "all":
        loads = [loads[int(chosen)]]
    for load in loads:
        shut = game.now.pieces[load.carrier.who].mark(HATCHES_SHUT)
        yield from get_out(game, load)
        yield _story(game.now, load, "leave", " (against the rules: too soon)" if shut else "")


def put_out(game: Game, carrier: Carrier) -> Procedure[None]:
    """Everyone aboard gets out, like it or not."""
    for load in loads_in(game.now, carrier):
        yield from get_out(game, load)
        yield _story(game.now, load, "leave", "")


@memoised
def _has_troops_afoot(side: int, pieces: Mapping[str, Piece]) -> bool:
    return any(isinstance(each, Formation) and each.side == side and afoot(each) for each in pieces.values())


def _loading(battle: Battle, piece: Piece) -> Iterator[Carrier]:
    if not piece.mark(HATCHES_SHUT) and _has_troops_afoot(piece.side, battle.pieces):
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
