"""The facts of a fight."""

from dataclasses import dataclass, replace

from flagboss.rules.clan_wars.fight import THIS_TURN, Fight, mutie
from flagboss.rules.clan_wars.tribe import Entry
from flagboss.rules.core.events import Event
from flagboss.rules.core.keys import Key


@dataclass(frozen=True)
class TurnBegan(Event):
    name = "turn-began"
    turn: int

    def apply(self, state: Fight) -> Fight:
        fresh = {
            key: replace(each, marks=frozenset(m for m in each.marks if m.kind != THIS_TURN))
            for key, each in state.fighters.items()
        }
        return replace(state, turn=self.turn, fighters=fresh)


@dataclass(frozen=True)
class Damaged(Event):
    name = "damaged"
    who: str
    damage: int
    """In all."""

    def apply(self, state: Fight) -> Fight:
        return state.with_fighter(replace(state.fighters[self.who], damage=self.damage))


@dataclass(frozen=True)
class Marked(Event):
    name = "marked"
    who: str
    mark: Key[int]
    on: bool = True

    def apply(self, state: Fight) -> Fight:
        fighter = state.fighters[self.who]
        marks = fighter.marks | {Key[int](self.mark)} if self.on else fighter.marks - {self.mark}
        return state.with_fighter(replace(fighter, marks=marks))


@dataclass(frozen=True)
class Felled(Event):
    name = "felled"
    who: str
    by: str = ""

    def apply(self, state: Fight) -> Fight:
        return state.with_fighter(replace(state.fighters[self.who], fell=(state.turn, self.by)))


@dataclass(frozen=True)
class Seated(Event):
    name = "seated"
    who: str
    kart: str = ""
    seat: str = ""

    def apply(self, state: Fight) -> Fight:
        return state.with_fighter(replace(state.fighters[self.who], aboard=self.kart, seat=self.seat))


@dataclass(frozen=True)
class Counted(Event):
    name = "counted"
    side: int
    token: str
    change: int

    def apply(self, state: Fight) -> Fight:
        now = state.count(self.side, self.token) + self.change
        return replace(state, tokens=state.tokens | {(self.side, self.token): now})


@dataclass(frozen=True)
class Ambushed(Event):
    name = "ambushed"
    number: int

    def apply(self, state: Fight) -> Fight:
        return state.with_fighter(mutie(state.catalogue, self.number))


@dataclass(frozen=True)
class HazardFound(Event):
    name = "hazard-found"
    hazard: str

    def apply(self, state: Fight) -> Fight:
        return replace(state, hazards=(*state.hazards, self.hazard))


@dataclass(frozen=True)
class DeathChosen(Event):
    name = "death-chosen"
    last_hit_kills: bool

    def apply(self, state: Fight) -> Fight:
        return replace(state, last_hit_kills=self.last_hit_kills)


@dataclass(frozen=True)
class Ended(Event):
    name = "ended"
    winner: int | None

    def apply(self, state: Fight) -> Fight:
        return replace(state, over=True, winner=self.winner)


@dataclass(frozen=True)
class Earned(Event):
    name = "earned"
    side: int
    step: str
    what: str
    waagh: int = 0
    teef: int = 0
    promotion: bool = False

    def apply(self, state: Fight) -> Fight:
        entry = Entry(what=self.what, waagh=self.waagh, teef=self.teef, promotion=self.promotion)
        return replace(state, earned=state.earned | {(self.side, self.step): entry})


@dataclass(frozen=True)
class Settled(Event):
    name = "settled"

    def apply(self, state: Fight) -> Fight:
        return replace(state, finished=True)
