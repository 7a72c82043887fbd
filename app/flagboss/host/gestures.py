"""What each kind of tap does, in every game. `Seat.tap` has already checked the offer."""

from typing import Any

from flagboss import limits
from flagboss.errors import BadInput
from flagboss.rules.core.play import Play
from flagboss.views.battle.seat_view import AnySeat
from flagboss.views.battle.sight import BOTH
from flagboss.views.battle.taps import Do, Go, Look, Mend, Point, Redo, Reply, RollDice, Several, Tell, Undo
from flagboss.views.nodes import Tap, Typing


def carry_out(tap: Tap, play: Play[Any], view: AnySeat) -> None:
    match tap:
        case Do():
            _begin(tap, play, view)
        case Reply():
            play.answer(list(tap.answer) if isinstance(tap.answer, tuple) else tap.answer, view.sight.run)
        case RollDice():
            play.roll_the_rest(view.sight.run) if tap.the_rest else play.roll(view.sight.run)
        case Undo() | Redo():
            view.moment = None
            play.undo() if isinstance(tap, Undo) else play.redo()
        case Mend():
            view.sight.mender.mend(tap.change, tap.replies)
        case Look():
            vars(view).update(tap.changes)
        case Typing():
            setattr(view, tap.into, str(tap.text)[: limits.NAME_LENGTH])
        case Point():
            carry_out(view.meaning(tap), play, view)
        case Several():
            for each in tap.taps:
                carry_out(each, play, view)


def _begin(tap: Do, play: Play[Any], view: AnySeat) -> None:
    if view.moment is not None:
        raise BadInput("This is a look back. Tap ‘Back to now’ to play on.")
    if tap.instead:
        play.undo()
    # A unit's button may stand for the very roll that the tray already wants.
    sides = None if view.sight.sides == BOTH else view.sight.sides
    play.begin(
        tap.action, tap.args, unless_already_asked=True, first=tap.first, app_rolls=tap.app_rolls, sides=sides
    )


def only_looks(tap: Tap, view: AnySeat) -> bool:
    """Whether a tap leaves the battle as it is."""
    if isinstance(tap, Several):
        return all(only_looks(each, view) for each in tap.taps)
    if isinstance(tap, Point):
        return only_looks(view.meaning(tap), view)
    return isinstance(tap, Look | Typing | Go | Tell)
