"""Whom a seat is looking at, and the attack that it is lining up."""

from dataclasses import dataclass, field, replace

from flagboss.content.clan_wars.handful import Handful
from flagboss.rules.clan_wars import attacks
from flagboss.rules.clan_wars.attacks import Shot
from flagboss.rules.clan_wars.fight import WILD, Fight, Fighter
from flagboss.rules.core.requests import Choice, Request
from flagboss.views.battle.seat_view import SeatView
from flagboss.views.battle.taps import does, look, several
from flagboss.views.nodes import Tap

TAKINGS = "takings"


@dataclass(frozen=True)
class Attack:
    who: str
    slot: str
    name: str
    ranged: bool


@dataclass(eq=False)
class FightView(SeatView[Fight]):
    armed: Attack | None = None
    shot: Shot = field(default_factory=Shot)
    loose: Handful = field(default_factory=lambda: Handful(red=1))
    """The dice of a roll that is no rule of the app's."""
    _was_over: bool = False

    @property
    def fighter(self) -> Fighter | None:
        return self.battle.fighters.get(self.showing)

    def side_name(self, side: int) -> str:
        return self.battle.side_name(side)

    def tone(self, side: int) -> str:
        return "fire" if side == WILD else super().tone(side)

    def subject(self) -> tuple[str, str] | None:
        return (self.fighter.id, self.fighter.name) if self.fighter else None

    def settle(self) -> None:
        over = self.sight.now.over
        if over and not self._was_over:
            self.showing, self.armed = TAKINGS, None
        self._was_over = over
        super().settle()
        if self.armed and not (self.sight.sides and self.armed.who in self.battle.fighters):
            self.armed = None

    def follow(self, request: Request | None) -> None:
        if request:
            self.armed = None

    def escape(self) -> None:
        super().escape()
        self.armed = None

    def show(self, what: str) -> Tap:
        return look(showing=what, armed=None)

    def arm(self, attack: Attack) -> Tap:
        return look(armed=None if attack == self.armed else attack, shot=Shot())

    def adjust(self, **changes: object) -> Tap:
        return look(shot=replace(self.shot, **changes))  # type: ignore[arg-type]

    def touch(self, fighter: Fighter) -> Tap:
        """A tap on the roster attacks, or answers the question, or else just shows the fighter."""
        request, armed = self.request, self.armed
        if armed and fighter.id != armed.who and not fighter.out:
            if armed.ranged:
                attack = does(attacks.shoot, who=armed.who, slot=armed.slot, at=fighter.id, shot=self.shot)
            else:
                attack = does(
                    attacks.melee, who=armed.who, slot=armed.slot, at=fighter.id, plus=self.shot.plus
                )
            return several(attack, look(armed=None))
        if isinstance(request, Choice) and not request.optional and fighter.id in request.options:
            return self.answers(fighter.id)
        return self.show(fighter.id)
