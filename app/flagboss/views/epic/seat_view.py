"""The unit on show and the weapon in hand, and what a tap on a target then means."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Protocol

from flagboss.content.model.datacards import View
from flagboss.rules.core import frozen
from flagboss.rules.core.actions import stored_name
from flagboss.rules.core.requests import Answer, Request
from flagboss.rules.epic.army import Pick
from flagboss.rules.epic.army.sides import MOST_ARMIES
from flagboss.rules.epic.battle.requests import PickSquare, PickUnit
from flagboss.rules.epic.battle.state import Battle, Formation, Machine, Piece
from flagboss.rules.epic.combat.fights import fight
from flagboss.rules.epic.combat.mob_fights import engage, is_engaged
from flagboss.rules.epic.registry import Job
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.firing import fire
from flagboss.rules.epic.shooting.hits_and_saves import take_hits
from flagboss.rules.epic.turn.checklist import Due, checklist
from flagboss.rules.epic.turn.sequence import WhoHolds, do_due, owed_for
from flagboss.views.battle.pages import undo
from flagboss.views.battle.seat_view import SeatView
from flagboss.views.battle.taps import Do, Point, does, look, several
from flagboss.views.epic.combat.state import ATTACK, FIGHT, Clash, LastShot, begun_in, clash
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
PUT_DOWN = {"armed": None, "offered": False, "at_friend": False, "last_shot": None}


class OddsPanels(Protocol):
    """What `odds/panels.py` adds to the pages. It is imported after the battle is first shown."""

    def line(self, request: Request) -> str: ...
    def heat(self, machine: Machine, turn: int) -> str: ...
    def fires(self, machine: Machine) -> Node | None: ...
    def own(self, piece: Piece) -> Node: ...
    def wins(self, fighter: Piece, foes: list[Piece]) -> dict[str, str]: ...
    def mob_line(self, clash: Clash) -> str: ...
    def mob_losses(self, clash: Clash) -> Node: ...
    def stands(self, piece: Piece, model: int) -> Node | None: ...
    def volley(self, machine: Machine) -> Node | None: ...
    def shade(self, view: View, row: int, column: int) -> tuple[str, float]: ...


@dataclass(eq=False)
class EpicView(SeatView[Battle]):
    armed: Armed = None
    offered: bool = False
    """The weapon in hand was not picked up, but is the firer's next. It is only for the last target."""
    at_friend: bool = False
    """The weapon in hand may be turned on its own side."""
    last_shot: LastShot | None = None
    clash: Clash | None = None
    """The two units of the attack page or the fight page."""
    other_way: bool = False
    """The dead of a machine count for all its weapons, or those of a formation for only one."""
    about_to: tuple[Target, str] | None = None
    """Set on a copy of the view, whose answers then fire at this target and answer the question so titled."""
    location: tuple[str, str] | None = None
    """The machine and location whose damage table is in the tray."""
    aimed: Target | None = None
    facing: tuple[str, str] | None = None
    """The machine that has been turned round, and the view of it on show. Any other shows its first."""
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
    reinforcing: tuple[Pick, ...] = ()
    joining: int = 0
    """The cards picked as reinforcements in a browser, and the side that they would join."""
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
        if job.action == stored_name(fight):
            return look(showing=FIGHT, clash=Clash(job.who, ""), location=None, **PUT_DOWN)
        if key := owed_for(self.battle, job):
            # By way of the checklist, so that its line goes.
            return does(do_due, key=key)
        return Do(job.action, job.args) if job.action else self.show(job.who)

    def job_taps(self, jobs: Iterable[Job]) -> list[tuple[str, Tap]]:
        """Each job's title and tap. A spectator has no jobs."""
        return [(job.title, self.does_job(job)) for job in jobs if self.sight.sides]

    def answers(self, answer: Answer) -> Tap:
        if self.about_to:
            return self.attack(self.about_to[0], first=(self.about_to[1], answer))
        return super().answers(answer)

    def rolls(self) -> Tap:
        return self.attack(self.about_to[0], app_rolls=True) if self.about_to else super().rolls()

    @property
    def targeting(self) -> bool:
        """Whether a tap on a unit may do more than turn to it."""
        choosing_foe = self.showing == FIGHT and self.clash and not self.clash.foe
        aiming = isinstance(self.armed, Shot) and not self.mid_roll
        return bool(choosing_foe or aiming or isinstance(self.request, PickUnit))

    def show(self, what: str) -> Tap:
        """A unit may also be the foe of a fight, or the target of the weapon in hand."""
        piece = self.battle.pieces.get(what)
        if self.picks(what):
            return self.answers(what) if self.showing in (ATTACK, FIGHT) else super().show(what)
        if piece and self.showing == FIGHT and self.clash and not self.clash.foe:
            fighter = self.battle.pieces[self.clash.who]
            if piece.side != fighter.side and not piece.destroyed:
                return self._fight(fighter, piece)
        if not piece or not isinstance(self.armed, Shot) or self.mid_roll:
            return self.turn_to(what)
        if self.offered or not (self.can_attack(piece) or what == self.armed.firer):
            return several(self.turn_to(what), arm(None))
        if not self.can_attack(piece) or self.moment is not None:
            return self.turn_to(what)
        aim = self._aim_at(self.armed, piece) if isinstance(piece, Formation) else self.turn_to(what)
        # Else the tray would go on asking for the dice at the first target.
        turning_away = self.aimed and self.aimed.who != what and self._changing_mind()
        return several(undo(self), aim) if turning_away else aim

    def _aim_at(self, shot: Shot, foe: Piece) -> Tap:
        same = self.showing == ATTACK and self.clash and self.clash.units == (shot.firer, foe.id)
        pair = self.clash if same else clash(self.battle, shot.firer, foe.id)
        return look(showing=ATTACK, clash=pair, other_way=False, location=None, editing=False)

    def _fight(self, fighter: Piece, foe: Piece) -> Tap:
        if isinstance(fighter, Formation) and isinstance(foe, Formation):
            return several(
                does(engage, who=fighter.id, foe=foe.id), look(clash=clash(self.battle, fighter.id, foe.id))
            )
        return several(does(fight, who=fighter.id, foe=foe.id, spare_rolls=True), self.turn_to(fighter.id))

    def picks(self, who: str) -> bool:
        return isinstance(self.request, PickUnit) and self.request.accepts(who)

    def turn_to(self, what: str) -> Tap:
        return turning_to(what, what == self.showing)

    def adjust(self, **changes: object) -> Tap:
        """Changes the options of the weapon in hand."""
        return look(armed=self.armed and replace(self.armed, **changes))  # type: ignore[arg-type]

    def can_attack(self, piece: Piece) -> bool:
        if not self.armed or piece.destroyed or self.mid_roll:
            return False
        if not isinstance(self.armed, Shot):
            return True
        if self.offered and self.last_shot:
            return piece.id == self.last_shot.target.who
        firer = self.battle.pieces[self.armed.firer]
        return piece.id != firer.id and (piece.side != firer.side or self.at_friend)

    def attack(
        self,
        target: Target,
        shot: Shot | None = None,
        first: tuple[str, Answer] | None = None,
        app_rolls: bool = False,
    ) -> Tap:
        """Uses the weapon in hand, unless given another `shot`. `first` and `app_rolls` are as for `Do`."""
        armed = shot or self.armed or HitsByHand()
        if isinstance(armed, Shot):
            firing = does(fire, shot=armed, target=target, spare_rolls=True)
            return self.fires(replace(firing, first=first, app_rolls=app_rolls), armed, target)
        hit = armed.hit(self.battle.pieces[target.who].enemy)
        attack = does(take_hits, hit=hit, target=target, hits=armed.hits)
        return several(replace(attack, instead=self._changing_mind()), look(aimed=target))

    def fires(self, firing: Do, shot: Shot, target: Target) -> Tap:
        """Begins a shot. An attack for which nothing has been rolled yet gives way to it."""
        instead = self._changing_mind()
        last = LastShot(shot, target, self.sight.cursor - 1 if instead else self.sight.cursor)
        return several(
            replace(firing, instead=instead), look(aimed=target, armed=shot, offered=False, last_shot=last)
        )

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

    @property
    def mid_roll(self) -> bool:
        if not self.request:
            return self.sight.held_up and self.sight.waiting_for is not None
        return not self.request.optional and not self._changing_mind()

    def settle(self) -> None:
        """A new phase puts the weapon down and the order boards away. A spectator holds no weapon."""
        state = self.sight.state(self.sight.cursor)
        if self._when != (now := (state.turn, state.phase, state.finished)):
            self._when = now
            vars(self).update(PUT_DOWN)
            if self.clash and self.showing in (ATTACK, FIGHT):
                self.showing = self.clash.who
            if self.showing in BOARDS or state.finished:
                self.showing = SCORE
        if self.showing in BOARDS[len(state.setup.forces) :]:
            # The arrival of that army has been undone.
            self.showing = SCORE
        if not self.sight.sides:
            vars(self).update(PUT_DOWN)
        if not self.detour:
            self.reinforcing = ()
        self._settle_clash()
        self._settle_weapon(state)
        super().settle()

    def _settle_clash(self) -> None:
        """An undo can take back the meeting of two formations, or even a unit's arrival."""
        if not self.clash or self.showing not in (ATTACK, FIGHT):
            return
        who, foe = self.clash.who, self.clash.foe
        if not {who, foe or who} <= self.battle.pieces.keys():
            self.showing = SCORE
        elif self.showing == FIGHT and foe and not (is_engaged(self.battle, who, foe) or self.request):
            self.showing = who

    def _settle_weapon(self, battle: Battle) -> None:
        """A weapon that has fired is put down and the next is offered. An undo gives it back."""
        if not (last := self.last_shot):
            return
        if self.sight.cursor <= last.step:
            self.armed, self.offered, self.last_shot = last.shot, False, None
        elif self.sight.held_up or (self.sight.request and not self.sight.request.optional):
            if self.offered:
                self.armed, self.offered = last.shot, False
        elif not self.offered:
            self.armed, self.offered = last.next_shot(battle), True

    def _aimed_in_log(self) -> Target | None:
        """The square of an attack that is taken up again, after a restart or an undo."""
        first = None if self.sight.run is None else self.sight.step(self.sight.run)
        aimed = first and first.action in ATTACKS and first.args.get("target")
        return Target(**aimed) if aimed else None

    def _take_up_clash(self) -> None:
        """Opens the page of an attack or a fight between formations that the log has half answered."""
        number = self.sight.run or 0
        if begun := begun_in(self.sight.step(number), self.sight.state(number)):
            self.showing, pair = begun
            if not self.clash or self.clash.units != pair.units:
                self.clash = pair

    def follow(self, request: Request | None) -> None:
        """Shows what a question is about. A page of two units gives way only to another war machine's."""
        self.location, firer = None, self.armed.firer if isinstance(self.armed, Shot) else ""
        if request is None:
            self.aimed = None
            return
        self.aimed = self.aimed or self._aimed_in_log()
        if self.aimed and self.aimed.view:
            self.facing = self.aimed.who, self.aimed.view
        self._take_up_clash()
        about = self.battle.pieces.get(request.about)
        if isinstance(request, WhoHolds):
            self.showing = SCENARIO if self.battle.scenario else SCORE
        elif self.clash and self.showing in (ATTACK, FIGHT) and not isinstance(request, PickSquare):
            if isinstance(about, Machine) and about.id != self.clash.who:
                self.showing = about.id
        elif request.about and (request.about != firer or isinstance(request, PickSquare)):
            self.showing = request.about
        elif self.battle.scenario and not request.about and self.battle.phase in ("set-up", "end"):
            self.showing = SCENARIO

    def escape(self) -> None:
        super().escape()
        vars(self).update(PUT_DOWN, location=None, editing=False)


@lru_cache(8192)
def turning_to(what: str, on_show: bool) -> Tap:
    return look(showing=what) if on_show else look(showing=what or SCORE, location=None, editing=False)


def arm(weapon: Armed) -> Tap:
    """Takes a weapon in hand, or with None puts it down."""
    return look(**{**PUT_DOWN, "armed": weapon}, location=None)


def without_tracks(machine: Machine) -> Machine:
    """The machine less what most taps change, for the memoised parts of its page that show none of that."""
    return frozen.replace(machine, shields=0, fires=0, marks=())
