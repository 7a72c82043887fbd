"""Whom the players are looking at, and the attack that they are lining up."""

from dataclasses import dataclass, field, replace

from flagboss.content.clan_wars.handful import Handful
from flagboss.rules.clan_wars import attacks
from flagboss.rules.clan_wars.attacks import Shot
from flagboss.rules.clan_wars.fight import WILD, Fight, Fighter
from flagboss.rules.core.requests import Choice, Request
from flagboss.ui.table.desk import TableDesk

MENU, TAKINGS = "menu", "takings"


@dataclass(frozen=True)
class Attack:
    who: str
    slot: str
    name: str
    ranged: bool


@dataclass
class FightDesk(TableDesk[Fight]):
    showing: str = TAKINGS
    """One of the two pages, or a fighter's id."""
    armed: Attack | None = None
    shot: Shot = field(default_factory=Shot)
    loose: Handful = field(default_factory=lambda: Handful(red=1))
    """The dice of a roll that is no rule of the app's."""

    @property
    def fighter(self) -> Fighter | None:
        return self.battle.fighters.get(self.showing)

    def tone(self, side: int) -> str:
        return "fire" if side == WILD else super().tone(side)

    def subject(self) -> tuple[str, str] | None:
        return (self.fighter.id, self.fighter.name) if self.fighter else None

    def settle(self) -> None:
        if self.armed and self.armed.who not in self.battle.fighters:
            self.armed = None
        super().settle()

    def follow(self, request: Request | None) -> None:
        if request:
            self.armed = None

    def show(self, showing: str) -> None:
        self.showing, self.armed = showing, None

    def arm(self, attack: Attack) -> None:
        self.armed, self.shot = None if attack == self.armed else attack, Shot()

    def aim(self, inches: int | None = None, more: int = 0) -> None:
        inches = self.shot.inches if inches is None else inches
        self.shot = replace(self.shot, inches=inches, plus=self.shot.plus + more)

    def touch(self, fighter: Fighter) -> None:
        """A tap on the roster attacks, or answers the question, or else just shows the fighter."""
        request, armed = self.request, self.armed
        if armed and fighter.id != armed.who and not fighter.out:
            common = {"who": armed.who, "slot": armed.slot, "at": fighter.id}
            if armed.ranged:
                self.begin(attacks.shoot.__name__, {**common, "shot": self.shot})
            else:
                self.begin(attacks.melee.__name__, {**common, "plus": self.shot.plus})
            self.armed = None
        elif isinstance(request, Choice) and not request.optional and fighter.id in request.options:
            self.play.answer(fighter.id)
        else:
            self.show(fighter.id)
