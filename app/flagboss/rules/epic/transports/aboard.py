"""Who is aboard: the carrier that each stand rides in, and so which can shoot and be hit.

A formation that is all in one carrier has the mark ABOARD. One that is split has, for each carrier, a mark
that counts its stands there and one that names them. A squadron of like vehicles is one carrier.
"""

from dataclasses import replace

from flagboss.rules.core.keys import Key
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.parts import marked
from flagboss.rules.epic.battle.state import Carrier, Formation, Piece
from flagboss.rules.epic.shooting.attack import Target

SEATS = Key[str]("seats")
"""With a carrier's key: the stands in it. An older battle has only their number, and they are the first."""
BATTLEMENTS = Key[int]("battlements")
"""With a carrier's key: its passengers can shoot. The crew that a car starts with needs no such mark."""


def troops(piece: Piece) -> list[int]:
    places = piece.standing if isinstance(piece, Formation) else ()
    return [place for place in places if piece.units[place].is_troops]


def seats(piece: Piece) -> dict[int, Carrier]:
    """The carrier of each stand that is aboard one."""
    seated: dict[int, Carrier] = {}
    for mark in piece.marks_of(marks.ABOARD):
        where = mark.key.detail
        stands = [place for place in troops(piece) if place not in seated]
        if piece.mark(named := SEATS.of(where)):
            stands = sorted(marked(piece, named))
        elif where:
            stands = stands[: piece.number(mark.key)]
        seated |= dict.fromkeys(stands, Carrier.from_key(where or str(mark.value)))
    return seated


def outside(piece: Piece) -> list[int]:
    """The standing models that are aboard nothing."""
    seated = seats(piece)
    return [place for place in piece.standing if place not in seated]


def crewed_car(piece: Piece) -> Carrier | None:
    """The Battlecar that it came with, if it did."""
    if isinstance(piece, Formation) and piece.spec.aboard:
        return Carrier(piece.spec.aboard, piece.spec.aboard_model)
    return None


def on_battlements(piece: Piece) -> dict[int, Carrier]:
    """Those of its `seats` that can be shot from."""
    return {
        place: car
        for place, car in seats(piece).items()
        if car == crewed_car(piece) or piece.mark(BATTLEMENTS.of(car.key))
    }


def shut_in(piece: Piece) -> set[int]:
    """The stands aboard something that they cannot shoot from."""
    return seats(piece).keys() - on_battlements(piece).keys()


def exposed_like(piece: Piece, model: int) -> tuple[int, ...]:
    """The models of that kind which an attack on it can reach: those outside.

    Passengers are reached only by an attack that is aimed at them, against the rules, with none outside.
    """
    alike, seated = piece.standing_like(model), seats(piece)
    out = tuple(place for place in alike if place not in seated)
    return alike if model in seated and not out else out


def in_sight(piece: Piece, target: Target) -> Target:
    """The same target, moved from a passenger to a stand outside if there is one."""
    if target.model not in seats(piece):
        return target
    return replace(target, model=exposed_like(piece, target.model)[0])


def target_doubt(piece: Piece, model: int) -> str:
    """Why it may not be shot at, if it may not."""
    if safe := piece.mark(marks.RESERVE) or piece.mark(marks.UNTOUCHABLE):
        return f"target: {safe.text.lower()}"
    seated = seats(piece)
    return "target: still aboard†" if model in seated and exposed_like(piece, model)[0] in seated else ""
