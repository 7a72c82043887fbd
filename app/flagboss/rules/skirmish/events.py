"""The facts of a skirmish."""

from dataclasses import dataclass, replace
from typing import TypeVar

from flagboss.rules.core.events import Event
from flagboss.rules.skirmish.state import Battle, Note

T = TypeVar("T")


def _with(pair: tuple[T, ...], side: int, value: T) -> tuple[T, ...]:
    return (*pair[:side], value, *pair[side + 1 :])


@dataclass(frozen=True)
class TrackSet(Event):
    name = "track-set"
    who: str
    lost: int
    by: str = ""

    def apply(self, state: Battle) -> Battle:
        return state.changing(self.who, lost=self.lost, last_hurt=(state.turn, self.by))


@dataclass(frozen=True)
class FigureSet(Event):
    name = "figure-set"
    who: str
    figure: str
    value: int

    def apply(self, state: Battle) -> Battle:
        return state.changing(self.who, own={**state.units[self.who].own, self.figure: self.value})


@dataclass(frozen=True)
class Switched(Event):
    name = "switched"
    who: str
    switch: str
    on: bool

    def apply(self, state: Battle) -> Battle:
        return state.changing(self.who, switched={**state.units[self.who].switched, self.switch: self.on})


@dataclass(frozen=True)
class OptionSet(Event):
    name = "option-set"
    option: str
    on: bool

    def apply(self, state: Battle) -> Battle:
        option = {self.option}
        return replace(state, left_out=state.left_out - option if self.on else state.left_out | option)


@dataclass(frozen=True)
class Scored(Event):
    name = "scored"
    side: int
    vp: int

    def apply(self, state: Battle) -> Battle:
        return replace(state, vp=_with(state.vp, self.side, self.vp))


@dataclass(frozen=True)
class TurnBegan(Event):
    name = "turn-began"
    turn: int

    def apply(self, state: Battle) -> Battle:
        notes = {key: note for key, note in state.notes.items() if not note.this_turn}
        return replace(state, turn=self.turn, initiative=None, notes=notes)


@dataclass(frozen=True)
class InitiativeTaken(Event):
    name = "initiative-taken"
    side: int

    def apply(self, state: Battle) -> Battle:
        return replace(state, initiative=self.side)


@dataclass(frozen=True)
class Ended(Event):
    name = "ended"
    finished: bool
    winner: int | None = None

    def apply(self, state: Battle) -> Battle:
        return replace(state, finished=self.finished, winner=self.winner)


@dataclass(frozen=True)
class Noted(Event):
    """With no value, the note is forgotten."""

    name = "noted"
    key: str
    value: int | None
    shown: str = ""
    this_turn: bool = False

    def apply(self, state: Battle) -> Battle:
        notes = {key: note for key, note in state.notes.items() if key != self.key}
        if self.value is not None:
            notes[self.key] = Note(self.value, self.shown, self.this_turn)
        return replace(state, notes=notes)
