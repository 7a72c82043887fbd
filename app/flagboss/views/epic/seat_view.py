"""The unit on show and the weapon in hand, and what a tap on a target then means."""

from dataclasses import dataclass, replace
from typing import Protocol

from flagboss.content.model.datacards import View
from flagboss.rules.core import frozen
from flagboss.rules.core.actions import stored_name
from flagboss.rules.core.requests import Request
from flagboss.rules.epic.army.sides import MOST_ARMIES
from flagboss.rules.epic.battle.requests import PickSquare, PickUnit
from flagboss.rules.epic.battle.state import Battle, Machine, Piece
from flagboss.rules.epic.registry import Job
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.firing import fire
from flagboss.rules.epic.shooting.hits_and_saves import take_hits
from flagboss.rules.epic.turn.checklist import Due, checklist
from flagboss.rules.epic.turn.sequence import do_due, owed_for
from flagboss.views.battle.seat_view import SeatView
from flagboss.views.battle.taps import Do, Point, does, look, several
from flagboss.views.nodes import Node, Tap

SCORE, TO_DO, SCENARIO = "score", "to do", "scenario"
BOARDS = tuple(f"board {army}" for army in range(MOST_ARMIES))
ATTACKS = (stored_name(fire), stored_name(take_hits))


@dataclass(frozen=True)
class HitsByHand(Hit):
    """Stands in for a weapon that is on neither roster. Its side is known once it has a target."""

    side: int = 0
    hits: int = 1

    def hit(self, side: int) -> Hit:
        return Hit(
            side, **{name: value for name, value in vars(self).items() if name not in ("side", "hits")}
        )


Armed = Shot | HitsByHand | None


class OddsPanels(Protocol):
    """What `odds/panels.py` adds to the pages. It is imported after the battle is first shown."""

    def line(self, request: Request) -> str: ...
    def heat(self, machine: Machine, turn: int) -> str: ...
    def fires(self, machine: Machine) -> Node | None: ...
    def own(self, piece: Piece) -> Node: ...
    def stands(self, piece: Piece, model: int) -> Node | None: ...
    def volley(self, machine: Machine) -> Node | None: ...
    def shade(self, view: View, row: int, column: int) -> tuple[str, float]: ...


@dataclass(eq=False)
class EpicView(SeatView[Battle]):
    armed: Armed = None
    location: tuple[str, str] | None = None
    """The machine and location whose damage table is in the tray."""
    aimed: Target | None = None
    side_view: str = "left"
    editing: bool = False
    note: str = ""
    odds: OddsPanels | None = None
    """None until the battle has been shown, and while they are switched off."""
    goal: str = ""
    """What the odds on a template's squares are the chance of."""
    caught: int = 1
    """The stands under a template, for its odds."""
    distance: int = 85
    """To where a Pulsa Rokkit should land, in cm."""
    _when: tuple[int, str, bool] = (0, "", False)
    _skipped: tuple[object, int] = (None, 0)
    _due: tuple[Battle, list[Due]] | None = None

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
        """How many rolls are late. It is not counted again for every die of a volley."""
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
        return self.battle.colours[side]

    def tone_of(self, piece: Piece) -> str:
        """Its own army's colour, which tells it from its allies."""
        return self.battle.colour_of(piece)

    def chances(self, request: Request) -> str:
        return self.odds.line(request) if self.odds else ""

    def does_job(self, job: Job) -> Tap:
        if key := owed_for(self.battle, job):
            # By way of the checklist, so that its line goes.
            return does(do_due, key=key)
        return Do(job.action, job.args) if job.action else self.show(job.who)

    def picks(self, who: str) -> bool:
        return isinstance(self.request, PickUnit) and self.request.accepts(who)

    def turn_to(self, what: str) -> Tap:
        if what == self.showing:
            return look(showing=what)
        return look(showing=what or SCORE, location=None, editing=False)

    def adjust(self, **changes: object) -> Tap:
        """Changes the options of the weapon in hand."""
        return look(armed=self.armed and replace(self.armed, **changes))  # type: ignore[arg-type]

    def can_attack(self, piece: Piece) -> bool:
        firer = self.armed.firer if isinstance(self.armed, Shot) else ""
        return bool(self.armed) and firer != piece.id and not piece.destroyed and not self._mid_roll()

    def attack(self, target: Target) -> Tap:
        """Uses the weapon in hand. An attack for which nothing has been rolled yet gives way to this one."""
        if isinstance(self.armed, Shot):
            attack = does(fire, shot=self.armed, target=target)
        else:
            hand = self.armed or HitsByHand()
            hit = hand.hit(self.battle.pieces[target.who].enemy)
            attack = does(take_hits, hit=hit, target=target, hits=hand.hits)
        return several(replace(attack, instead=self._changing_mind()), look(aimed=target))

    def meaning(self, point: Point) -> Tap:
        """A square answers the question, or is fired at, or else opens its damage table."""
        target = point.target
        assert isinstance(target, Target)
        machine = self.battle.machine(target.who)
        if isinstance(self.request, PickSquare) and self.request.about == machine.id:
            return several(look(aimed=target), self.answers([target.view, target.row, target.column]))
        if self.can_attack(machine):
            return self.attack(target)
        chosen = (machine.id, machine.card.view(target.view).at(target.row, target.column))
        return look(location=None if self.location == chosen else chosen)

    def _changing_mind(self) -> bool:
        return bool(self.aimed) and self.unanswered(ATTACKS)

    def _mid_roll(self) -> bool:
        return bool(self.request and not self.request.optional and not self._changing_mind())

    def settle(self) -> None:
        """A new phase puts the weapon down and the order boards away."""
        state = self.sight.state(self.sight.cursor)
        if self._when != (now := (state.turn, state.phase, state.finished)):
            self._when, self.armed = now, None
            if self.showing in BOARDS or state.finished:
                self.showing = SCORE
        if self.showing in BOARDS[len(state.setup.forces) :]:
            # The arrival of that army has been undone.
            self.showing = SCORE
        super().settle()

    def _aimed_in_log(self) -> Target | None:
        """The square of an attack that is taken up again, after a restart or an undo."""
        first = self.sight.step(last.waiting[-1]) if (last := self.sight.last) else None
        aimed = first and first.action in ATTACKS and first.args.get("target")
        return Target(**aimed) if aimed else None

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

    def escape(self) -> None:
        super().escape()
        self.armed, self.location, self.editing = None, None, False


def arm(weapon: Armed) -> Tap:
    """Takes a weapon in hand, or with None puts it down."""
    return look(armed=weapon, location=None)


def without_tracks(machine: Machine) -> Machine:
    """The machine less what most taps change, for the memoised parts of its page that show none of that."""
    return frozen.replace(machine, shields=0, fires=0, marks=())
