"""The special dice of Epic, and the questions that are answered on a roster or a template."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from flagboss.content.model.figures import Dice
from flagboss.rules.core.procedures import Procedure, choose, roll
from flagboss.rules.core.requests import Answer, Choice, Request, Throw
from flagboss.rules.core.scatter import HIT, Direction, Scatter, bearing
from flagboss.rules.epic.battle.state import Game, Machine, Piece
from flagboss.rules.epic.shooting.attack import Target
from flagboss.rules.epic.transports.aboard import exposed_like, outside

TWO_D6 = Dice(2)
AIM = (
    "up-left", "up", "up-right",
    "left", "on target", "right",
    "down-left", "down", "down-right",
)  # fmt: skip
NOTHING = "nothing"


@dataclass(frozen=True)
class Aim(Throw):
    """Both aim dice at once. Each has one arrow either way and four blanks."""

    kind = "aim"

    def answers(self) -> Sequence[str]:
        return AIM

    def throw(self, dice: Random) -> tuple[str, tuple[int, ...]]:
        row, column = (dice.choice((0, 1, 1, 1, 1, 2)) for _ in range(2))
        return AIM[row * 3 + column], ()

    def weights(self) -> Mapping[str, int]:
        return {shift: (1, 4, 1)[n // 3] * (1, 4, 1)[n % 3] for n, shift in enumerate(AIM)}


@dataclass(frozen=True)
class PickSquare(Request):
    """Answered with [view, row, column] on the templates of the machine that it is `about`."""

    squares: tuple[tuple[str, int, int], ...]

    def answers(self) -> Sequence[list[str | int]]:
        return [list(square) for square in self.squares]

    def show(self, answer: Answer) -> str:
        view, row, column = answer
        return f"{view.capitalize()}, row {row + 1}, column {column + 1}"


@dataclass(frozen=True)
class PickUnit(Choice):
    """Answered by a tap on the roster. Options are unit ids, and perhaps `NOTHING`."""


def scatter(title: str, side: int, about: str = "", distance: Dice = TWO_D6) -> Procedure[str]:
    """Roll for scatter. Empty on a hit, else how far and which way: "7cm along the arrow"."""
    landed = yield Scatter(title, side=side, about=about, hint="On a plain D6, 1 or 2 is a hit.")
    return "" if landed == HIT else (yield from _drift(landed, side, about, distance))


def stray(title: str, side: int, about: str = "", distance: Dice = TWO_D6) -> Procedure[str]:
    """How far and which way something goes that always goes somewhere."""
    pointing = yield Direction(title, side=side, about=about)
    return (yield from _drift(pointing, side, about, distance))


def _drift(pointing: Answer, side: int, about: str, distance: Dice) -> Procedure[str]:
    far = yield from roll(f"How far: {distance}cm", distance, side, about)
    return f"{far}cm {bearing(pointing)}"


def pick_square(machine: Machine, target: Target, side: int) -> Procedure[Target]:
    if target.view:
        return target
    if len(machine.card.views) == 1 and machine.card.views[0].dice:
        return Target(machine.id, target.model, machine.card.views[0].id)
    squares = tuple(
        (view.id, row, column)
        for view in machine.card.views
        for row, line in enumerate(view.grid)
        for column in range(len(line))
    )
    view, row, column = yield PickSquare(
        f"Tap the square on {machine.name}", squares, side=side, about=machine.id
    )
    return Target(machine.id, target.model, view, row, column)


def pick_model(piece: Piece, side: int) -> Procedure[int]:
    """Ask which model is meant: one of each kind, or any part of a train. Passengers only if all are."""
    firsts = {exposed_like(piece, n)[0]: piece.units[n].name for n in outside(piece) or piece.standing}
    numbered = isinstance(piece, Machine)
    options = {str(n): f"{n}. {name}" if n and numbered else name for n, name in firsts.items()}
    return int((yield from choose(f"Which of {piece.name}?", options or {"0": ""}, side, piece.id)))


def pick_target(
    game: Game,
    title: str,
    side: int,
    among: Sequence[Piece] | None = None,
    none: str = "Nothing",
    any_model: bool = False,
) -> Procedure[Target | None]:
    """Ask for a target among the units that stand, or `among` these. `none` labels the way out.

    With `any_model` the unit as a whole is meant, and it may be one that is destroyed.
    """
    pieces = game.now.pieces.values() if among is None else among
    options = {piece.id: piece.name for piece in pieces if any_model or not piece.destroyed}
    if not options:
        return None
    who = yield PickUnit(title, options | {NOTHING: none}, side=side)
    if who == NOTHING:
        return None
    return Target(who, 0 if any_model else (yield from pick_model(game.now.pieces[who], side)))
