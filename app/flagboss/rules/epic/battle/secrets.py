"""Epic's secrets are marks: orders face down or sent ahead, spare orders, and which bubble is live."""

from flagboss.memo import memoised
from flagboss.rules.core.frozen import replace
from flagboss.rules.core.secrets import hidden_from, mask, masked
from flagboss.rules.epic.battle.marks import Mark
from flagboss.rules.epic.battle.state import Battle, Piece

__all__ = ["BLANK", "masked"]

BLANK = "?"
"""The value of a mark that lies face down. Everyone can see that the counter is there."""


@mask.register
def _battle(battle: Battle, side: int | None) -> Battle:
    secretive = [piece for piece in battle.pieces.values() if _has_secrets(piece.marks, side)]
    if not secretive and not _has_secrets(battle.marks, side):
        return battle
    pieces = {**battle.pieces, **{piece.id: _piece(piece.id, piece, side) for piece in secretive}}
    return replace(battle, marks=_face_down(battle.marks, side), pieces=pieces)


@mask.register
def _one_piece(piece: Piece, side: int | None) -> Piece:
    return _piece(piece.id, piece, side)


@memoised
def _piece(who: str, piece: Piece, side: int | None) -> Piece:
    return replace(piece, marks=_face_down(piece.marks, side))


def _has_secrets(marks: tuple[Mark, ...], side: int | None) -> bool:
    return bool(marks) and any(hidden_from(side, mark) for mark in marks)


def _face_down(marks: tuple[Mark, ...], side: int | None) -> tuple[Mark, ...]:
    return tuple(replace(mark, value=BLANK, text="") if hidden_from(side, mark) else mark for mark in marks)
