"""The unit on show and the weapon in hand, and what a tap on a target then means."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from flagboss.rules.core.requests import Request
from flagboss.rules.epic.battle.requests import PickSquare, PickUnit
from flagboss.rules.epic.battle.state import Battle, Machine, Piece
from flagboss.rules.epic.registry import Job
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.firing import fire
from flagboss.rules.epic.shooting.hits_and_saves import take_hits
from flagboss.rules.epic.turn.checklist import Due, checklist
from flagboss.rules.epic.turn.sequence import do_due, owed_for
from flagboss.ui.table.desk import TableDesk, Tap

if TYPE_CHECKING:
    from flagboss.ui.battle.odds.panels import Odds

SCORE, MENU, TO_DO = "score", "menu", "to do"
SCENARIO = "scenario"
BOARDS = ("board 0", "board 1")
ATTACKS = (fire.__name__, take_hits.__name__)


@dataclass(frozen=True)
class HitsByHand(Hit):
    """Stands in for a weapon that is on neither roster. Its side is known once it has a target."""

    side: int = 0
    hits: int = 1

    def hit(self, side: int) -> Hit:
        return Hit(
            side, **{name: value for name, value in vars(self).items() if name not in ("side", "hits")}
        )


@dataclass
class Desk(TableDesk[Battle]):
    showing: str = MENU
    """A unit's id, or one of the pages named above."""
    armed: Shot | HitsByHand | None = None
    location: tuple[str, str] | None = None
    """The machine and location whose damage table is in the tray."""
    aimed: Target | None = None
    side_view: str = "left"
    editing: bool = False
    note: str = ""
    odds: "Odds | None" = None
    """None until the battle has been shown, and while they are switched off."""
    _when: tuple[int, str, bool] = (0, "", False)
    _skipped: tuple[object, int] = (None, 0)
    _due: tuple[Battle, list[Due]] | None = field(default=None, repr=False)

    @property
    def piece(self) -> Piece | None:
        return self.battle.pieces.get(self.showing)

    @property
    def due(self) -> list[Due]:
        if not self._due or self._due[0] is not self.battle:
            self._due = self.battle, checklist(self.battle)
        return self._due[1]

    @property
    def skipped(self) -> int:
        """Not counted again for every die of a volley."""
        battle = self.battle
        when = (battle.turn, battle.phase, battle.done, battle.owed)
        if not self.request or self._skipped[0] != when:
            self._skipped = when, sum(bool(due.late) for due in self.due)
        return self._skipped[1]

    def side_name(self, side: int) -> str:
        return self.battle.side_name(side)

    def subject(self) -> tuple[str, str] | None:
        return (self.piece.id, self.piece.name) if self.piece else None

    def tone(self, side: int) -> str:
        """Orks are green, whichever side they are."""
        first, second = (force.race for force in self.battle.setup.forces)
        green = int(second == "ork" and first != "ork")
        return "ork" if side == green else "squat"

    def chances(self, request: Request) -> str:
        return self.odds.line(request) if self.odds else ""

    def does_job(self, job: Job) -> Tap:
        if key := owed_for(self.battle, job):
            # By way of the checklist, so that its line goes.
            return self.does(do_due, key=key)
        return partial(self.begin, job.action, job.args) if job.action else partial(self.show, job.who)

    def show(self, what: str) -> None:
        """A tap on the roster, which also answers a question about a unit."""
        if isinstance(self.request, PickUnit) and self.request.accepts(what):
            self.play.answer(what)
        if what != self.showing:
            self.showing, self.location, self.editing = what or SCORE, None, False

    def arm(self, shot: Shot | HitsByHand | None) -> None:
        self.armed, self.location = shot, None

    def adjust(self, **changes: object) -> None:
        if self.armed:
            self.armed = replace(self.armed, **changes)  # type: ignore[arg-type]

    def can_attack(self, piece: Piece) -> bool:
        firer = self.armed.firer if isinstance(self.armed, Shot) else ""
        return bool(self.armed) and firer != piece.id and not piece.destroyed and not self._mid_roll()

    def attack(self, target: Target) -> None:
        if self._changing_mind():
            self.play.undo()
        self.aimed, armed = target, self.armed
        if isinstance(armed, Shot):
            self.does(fire, shot=armed, target=target)()
        elif armed:
            hit = armed.hit(self.battle.pieces[target.who].enemy)
            self.does(take_hits, hit=hit, target=target, hits=armed.hits)()

    def tap_square(self, machine: Machine, view: str, row: int, column: int) -> None:
        target = Target(machine.id, 0, view, row, column)
        if isinstance(self.request, PickSquare) and self.request.about == machine.id:
            self.aimed = target
            self.play.answer([view, row, column])
        elif self.can_attack(machine):
            self.attack(target)
        else:
            chosen = (machine.id, machine.card.view(view).at(row, column))
            self.location = None if self.location == chosen else chosen

    def _changing_mind(self) -> bool:
        """An attack for which nothing has been rolled yet gives way to the next."""
        last, request = self.play.last, self.request
        asking = last and request and last.waiting[-1:] == (last.run,)
        return bool(last and asking and last.action in ATTACKS and not last.answers and self.aimed)

    def _mid_roll(self) -> bool:
        return bool(self.request and not self.request.optional and not self._changing_mind())

    def settle(self) -> None:
        """A new phase puts the weapon down and the order boards away."""
        state = self.play.state
        if self._when != (now := (state.turn, state.phase, state.finished)):
            self._when, self.armed = now, None
            if self.showing in BOARDS or state.finished:
                self.showing = SCORE
        super().settle()

    def _aimed_in_log(self) -> Target | None:
        """The square of an attack that is taken up again, after a restart or an undo."""
        first = self.play.steps[self.play.last.waiting[-1]] if self.play.last else None
        return Target(**first.args["target"]) if first and first.action in ATTACKS else None

    def follow(self, request: Request | None) -> None:
        self.location, firer = None, self.armed.firer if isinstance(self.armed, Shot) else ""
        if request is None:
            self.aimed = None
            return
        self.aimed = self.aimed or self._aimed_in_log()
        if request.about and (request.about != firer or isinstance(request, PickSquare)):
            self.showing = request.about
        elif self.battle.scenario and not request.about and self.battle.phase in ("set-up", "end"):
            self.showing = SCENARIO
