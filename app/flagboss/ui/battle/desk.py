"""What the players are looking at and about to do. None of it is part of the battle, so none is saved."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Concatenate, ParamSpec

from flagboss.errors import BadInput
from flagboss.rules.epic.checklist import Due, checklist
from flagboss.rules.epic.hits import take_hits
from flagboss.rules.epic.registry import Job
from flagboss.rules.epic.requests import PickSquare, PickUnit
from flagboss.rules.epic.shooting import fire
from flagboss.rules.epic.shots import Hit, Shot, Target
from flagboss.rules.epic.state import Battle, Game, Machine, Piece
from flagboss.rules.play import Play
from flagboss.rules.procedures import Procedure
from flagboss.rules.requests import Answer, Request
from flagboss.ui.shell import Shell

P = ParamSpec("P")
Tap = Callable[[], None]
SCORE, MENU = "score", "menu"
BOARDS = ("board 0", "board 1")
ATTACKS = (fire.__name__, take_hits.__name__)


@dataclass(frozen=True)
class HitsByHand:
    """Stands in for a weapon that is on neither roster."""

    hits: int = 1
    save_mod: int = 0
    damage_bonus: int = 0
    facing: str = ""
    bypass_shields: bool = False
    bypass_saves: bool = False


@dataclass
class Desk:
    shell: Shell
    play: Play[Battle]
    showing: str = MENU
    """A unit's id, or one of the pages named above."""
    armed: Shot | HitsByHand | None = None
    location: tuple[str, str] | None = None
    """The machine and location whose damage table is in the tray."""
    aimed: Target | None = None
    side_view: str = "left"
    editing: bool = False
    typed: str = ""
    """Digits on the keypad."""
    note: str = ""
    own_card: list[str] | None = None
    """The effects picked so far, when a table is read from the player's own card."""
    log_open: bool = False
    log_filtered: bool = False
    log_length: int = 40
    moment: int | None = None
    """The step that the log is scrubbed back to."""
    _asked: Request | None = None
    _when: tuple[int, str] = (0, "")
    _due: tuple[Battle, list[Due]] | None = field(default=None, repr=False)

    @property
    def battle(self) -> Battle:
        return self.play.state if self.moment is None else self.play.states[self.moment]

    @property
    def request(self) -> Request | None:
        return self.play.request if self.moment is None else None

    @property
    def piece(self) -> Piece | None:
        return self.battle.pieces.get(self.showing)

    @property
    def due(self) -> list[Due]:
        if not self._due or self._due[0] is not self.battle:
            self._due = self.battle, checklist(self.battle)
        return self._due[1]

    def tone(self, side: int) -> str:
        """Orks are green, whichever side they are."""
        first, second = (force.race for force in self.battle.setup.forces)
        green = int(second == "ork" and first != "ork")
        return "ork" if side == green else "squat"

    def set(self, **changes: object) -> Tap:
        return partial(vars(self).update, changes)

    def does(
        self, action: Callable[Concatenate[Game, P], Procedure[None]], *_: P.args, **args: P.kwargs
    ) -> Tap:
        return partial(self.begin, action.__name__, args)

    def does_job(self, job: Job) -> Tap:
        return partial(self.begin, job.action, job.args) if job.action else partial(self.show, job.who)

    def begin(self, action: str, args: Mapping[str, object]) -> None:
        if self.moment is not None:
            raise BadInput("This is a look back. Tap ‘Back to now’ to play on.")
        self.play.begin(action, args)

    def answers(self, answer: Answer) -> Tap:
        return partial(self.play.answer, answer)

    def undo(self) -> None:
        self.moment = self.location = None
        self.play.undo()

    def redo(self) -> None:
        self.moment = self.location = None
        self.play.redo()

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
            options = {name: value for name, value in vars(armed).items() if name != "hits"}
            hit = Hit(self.battle.pieces[target.who].enemy, **options)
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
        """Before drawing: follows a new question to its unit, and puts away what a new phase outdates."""
        state, request = self.play.state, self.play.request
        if self._when != (state.turn, state.phase):
            self._when, self.armed = (state.turn, state.phase), None
            if self.showing in BOARDS:
                self.showing = SCORE
        if request is self._asked:
            return
        self._asked, self.typed, self.own_card, self.location = request, "", None, None
        firer = self.armed.firer if isinstance(self.armed, Shot) else ""
        if request is None:
            self.aimed = None
        elif request.about and (request.about != firer or isinstance(request, PickSquare)):
            self.showing = request.about
