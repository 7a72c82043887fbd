"""What the tour teaches. Each lesson works out its hint from the screen, so wandering off does no harm."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from flagboss.rules.core.actions import stored_name
from flagboss.rules.core.requests import Throw
from flagboss.rules.core.steps import Step
from flagboss.rules.epic.battle.state import Battle, Formation, Piece
from flagboss.rules.epic.shooting.attack import Shot
from flagboss.rules.epic.shooting.firing import fire
from flagboss.views.epic.seat_view import EpicView

GARGANT, COLOSSUS, MOB = "Gork's Boot", "Old Grudge", "Goff Boyz"


@dataclass(frozen=True)
class Hint:
    text: str
    control: str = ""
    """A pattern for the accessible name of the control to point at."""


@dataclass(frozen=True)
class Move:
    """What one tap did to the battle."""

    before: Battle
    after: Battle
    undid: bool
    finished: Step | None
    """The step that began the procedure which this tap brought to its end."""

    def changes(self) -> Iterator[tuple[Piece, Piece]]:
        return ((old, self.after.pieces.get(who, old)) for who, old in self.before.pieces.items())


@dataclass(frozen=True)
class Lesson:
    title: str
    hint: Callable[[EpicView], Hint]
    learnt: Callable[[EpicView, Move], bool]


def _showing(seat: EpicView, name: str) -> bool:
    return bool(seat.piece and seat.piece.name == name)


def _show_a_machine(seat: EpicView) -> Hint:
    return Hint(f"Both armies are always in reach. Tap {GARGANT} to see its datacard.", GARGANT)


def _drop_a_field(seat: EpicView) -> Hint:
    if not _showing(seat, GARGANT):
        return Hint(f"Tap {GARGANT} to see its power fields.", GARGANT)
    return Hint("A hit knocks down a power field. Tap one to drop it.", r"Power field \d+: up")


def _field_dropped(seat: EpicView, move: Move) -> bool:
    return any(getattr(new, "shields", 0) < getattr(old, "shields", 0) for old, new in move.changes())


def _undo(seat: EpicView) -> Hint:
    return Hint("Any tap can be taken back, however long ago. Tap Undo.", "Undo")


def _fire_a_weapon(seat: EpicView) -> Hint:
    if isinstance(seat.request, Throw):
        return Hint("Roll your own dice and tap the result, or tap Roll to let the app do it.", "Roll")
    if seat.request:
        return Hint("Answer the question in the tray.")
    if not isinstance(seat.armed, Shot):
        if _showing(seat, COLOSSUS):
            return Hint("Tap its Battlecannon to ready it.", "Battlecannon.*")
        return Hint(f"Now the Squats shoot. Tap {COLOSSUS}, their Colossus.", COLOSSUS)
    if _showing(seat, GARGANT):
        return Hint("Tap the square that you aim at.", "Front, Hull, row 2 column 3")
    return Hint(f"Tap the target, {GARGANT}.", GARGANT)


def _weapon_fired(seat: EpicView, move: Move) -> bool:
    return bool(move.finished and move.finished.action == stored_name(fire))


def _remove_a_stand(seat: EpicView) -> Hint:
    if isinstance(seat.piece, Formation):
        return Hint("Tap a stand to remove it. Break points and the score follow.", r".* \d+: standing")
    return Hint(f"Troops are quicker still. Tap the {MOB}.", MOB)


def _stand_removed(seat: EpicView, move: Move) -> bool:
    return any(isinstance(old, Formation) and len(new.lost) > len(old.lost) for old, new in move.changes())


def _next_phase(seat: EpicView) -> Hint:
    return Hint("Tap here to move on. In each phase, the tray lists every roll that is due.", "Next")


LESSONS = (
    Lesson("Show a war machine", _show_a_machine, lambda seat, move: _showing(seat, GARGANT)),
    Lesson("Drop a field", _drop_a_field, _field_dropped),
    Lesson("Undo", _undo, lambda seat, move: move.undid),
    Lesson("Fire a weapon", _fire_a_weapon, _weapon_fired),
    Lesson("Remove a stand", _remove_a_stand, _stand_removed),
    Lesson("Next phase", _next_phase, lambda seat, move: move.after.phase != move.before.phase),
)
