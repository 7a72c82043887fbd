"""The facts of an Epic battle. Their names and fields are stored, so they only ever gain defaults."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic

from flagboss.content.model.library import Content
from flagboss.rules.core.events import Event
from flagboss.rules.core.frozen import replace
from flagboss.rules.core.keys import Key, Value
from flagboss.rules.epic.army.sides import Contingent
from flagboss.rules.epic.battle.marks import INCIDENTAL, Mark
from flagboss.rules.epic.battle.state import TABLE, Battle, Formation, Kill, Machine, Owed, with_army


@dataclass(frozen=True)
class MachineEvent(Event):
    who: str

    def apply(self, state: Battle) -> Battle:
        return state.with_piece(self.change(state.machine(self.who)))

    def change(self, machine: Machine) -> Machine:
        raise NotImplementedError


@dataclass(frozen=True)
class ShieldsFitted(MachineEvent):
    name = "shields-fitted"
    number: int

    def change(self, machine: Machine) -> Machine:
        return replace(machine, fitted_shields=self.number)


@dataclass(frozen=True)
class ShieldsChanged(MachineEvent):
    name = "shields-changed"
    by: int

    def change(self, machine: Machine) -> Machine:
        return replace(machine, shields=max(machine.shields + self.by, 0))


@dataclass(frozen=True)
class FiresChanged(MachineEvent):
    name = "fires-changed"
    by: int

    def change(self, machine: Machine) -> Machine:
        return replace(machine, fires=max(machine.fires + self.by, 0))


@dataclass(frozen=True)
class WoundsChanged(MachineEvent):
    name = "wounds-changed"
    by: int

    def change(self, machine: Machine) -> Machine:
        return replace(machine, wounds=max(machine.wounds + self.by, 0))


@dataclass(frozen=True)
class BonusChanged(MachineEvent):
    name = "bonus-changed"
    location: str
    by: int

    def change(self, machine: Machine) -> Machine:
        bonuses = dict(machine.bonuses) | {self.location: machine.bonus(self.location) + self.by}
        return replace(machine, bonuses=tuple(sorted(each for each in bonuses.items() if each[1] > 0)))


@dataclass(frozen=True)
class LocationWrecked(MachineEvent):
    name = "location-wrecked"
    location: str
    wrecked: bool = True

    def change(self, machine: Machine) -> Machine:
        others = machine.wrecked - {self.location}
        return replace(machine, wrecked=others | {self.location} if self.wrecked else others)


@dataclass(frozen=True)
class Relinked(MachineEvent):
    name = "relinked"
    gap: int
    closed: bool = True

    def change(self, machine: Machine) -> Machine:
        others = machine.relinked - {self.gap}
        return replace(machine, relinked=others | {self.gap} if self.closed else others)


@dataclass(frozen=True)
class ModelLost(Event):
    """Also changes the credit for a model that is already lost."""

    name = "model-lost"
    who: str
    model: int
    by: str = ""

    def apply(self, state: Battle) -> Battle:
        piece, kill = state.pieces[self.who], Kill(self.who, self.model, self.by, state.turn)
        if self.model not in piece.lost:
            state = state.with_piece(replace(piece, lost=piece.lost | {self.model}))
            return replace(state, kills=(*state.kills, kill))
        place = (self.who, self.model)
        kills = (replace(old, by=self.by) if (old.who, old.model) == place else old for old in state.kills)
        return replace(state, kills=tuple(kills))


@dataclass(frozen=True)
class ModelRestored(Event):
    name = "model-restored"
    who: str
    model: int

    def apply(self, state: Battle) -> Battle:
        piece = state.pieces[self.who]
        kills = tuple(kill for kill in state.kills if (kill.who, kill.model) != (self.who, self.model))
        return replace(state.with_piece(replace(piece, lost=piece.lost - {self.model})), kills=kills)


@dataclass(frozen=True)
class ModelReplaced(Event):
    name = "model-replaced"
    who: str
    model: int
    unit: str

    def apply(self, state: Battle) -> Battle:
        piece = state.pieces[self.who]
        units = (*piece.units[: self.model], state.content.units[self.unit], *piece.units[self.model + 1 :])
        return state.with_refitted(replace(piece, units=units))


@dataclass(frozen=True)
class RepairGiven(Event):
    name = "repair-given"
    who: str
    card: str

    def apply(self, state: Battle) -> Battle:
        piece = state.pieces[self.who]
        return state.with_refitted(
            replace(piece, spec=piece.spec.with_repair(state.content.repairs[self.card]))
        )


@dataclass(frozen=True)
class ModelTransferred(Event):
    """A model becomes a `unit` of another formation, which is formed if it is new.

    Its old place stays, empty, so that no other model's changes. It is no kill, and still counts
    towards the army card that it came with.
    """

    name = "model-transferred"
    who: str
    model: int
    unit: str
    to: str

    def apply(self, state: Battle) -> Battle:
        old, unit = state.formation(self.who), state.content.units[self.unit]
        if self.to not in state.pieces:
            blank = {"models": (), "notes": (), "repairs": (), "morale": None, "aboard": ""}
            spec = old.spec.model_copy(update={"id": self.to, "name": unit.name, **blank})
            pieces = list(state.pieces.items())
            pieces.insert(list(state.pieces).index(self.who) + 1, (self.to, Formation(spec=spec, units=())))
            state = replace(state, pieces=dict(pieces))
        mob = state.pieces[self.to]
        state = replace(
            state, setup=state.setup.recounting((self.who, self.model), (self.to, len(mob.units)))
        )
        state = state.with_piece(replace(old, lost=old.lost | {self.model}))
        return state.with_refitted(replace(mob, units=(*mob.units, unit)))


def _remark(state: Battle, who: str, change: Callable[[tuple[Mark, ...]], Iterable[Mark]]) -> Battle:
    if who == TABLE:
        return replace(state, marks=tuple(change(state.marks)))
    piece = state.pieces[who]
    return state.with_piece(replace(piece, marks=tuple(change(piece.marks))))


@dataclass(frozen=True)
class MarkPlaced(Event, Generic[Value]):
    """Replaces any mark of the same key. The fields are those of `Mark`."""

    name = "mark-placed"
    who: str
    key: Key[Value]
    value: Value = 1  # type: ignore[assignment]
    text: str = ""
    until: int | None = None
    waiting: bool = False
    seen_by: int | None = None
    until_fire_roll: bool = False

    @property
    def incidental(self) -> bool:
        return Key(self.key).kind in INCIDENTAL

    def apply(self, state: Battle) -> Battle:
        # Read back from the log, the key is plain text.
        new = Mark(
            Key(self.key), self.value, self.text, self.until, self.waiting, self.seen_by, self.until_fire_roll
        )
        state = MarkCleared(self.who, self.key, self.waiting).apply(state)
        return _remark(state, self.who, lambda old: (*old, new))


@dataclass(frozen=True)
class MarkCleared(Event):
    name = "mark-cleared"
    who: str
    key: Key[Any]
    waiting: bool = False

    @property
    def incidental(self) -> bool:
        return Key(self.key).kind in INCIDENTAL

    def apply(self, state: Battle) -> Battle:
        gone = (self.key, self.waiting)
        return _remark(state, self.who, lambda old: (m for m in old if (m.key, m.waiting) != gone))


@dataclass(frozen=True)
class TurnStarted(Event):
    name = "turn-started"
    turn: int
    phase: str
    vp: tuple[int, ...] = ()
    """The scores at the end of the turn before, if one was played."""

    def apply(self, state: Battle) -> Battle:
        pieces = {
            who: replace(piece, marks=self.carried(piece.marks)) if piece.marks else piece
            for who, piece in state.pieces.items()
        }
        scores = (*state.vp_by_turn, self.vp) if self.vp else state.vp_by_turn
        state = replace(state, pieces=pieces, marks=self.carried(state.marks), vp_by_turn=scores)
        return replace(state, turn=self.turn, phase=self.phase, done=frozenset())

    def carried(self, marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
        lasting = (mark for mark in marks if mark.until is None or mark.until >= self.turn)
        arriving_last = sorted(lasting, key=lambda mark: mark.waiting)
        return tuple({mark.key: replace(mark, waiting=False) for mark in arriving_last}.values())


@dataclass(frozen=True)
class PhaseStarted(Event):
    name = "phase-started"
    phase: str

    def apply(self, state: Battle) -> Battle:
        return replace(state, phase=self.phase)


@dataclass(frozen=True)
class PhasesSwitched(Event):
    name = "phases-switched"
    on: bool

    def apply(self, state: Battle) -> Battle:
        return replace(state, phases_on=self.on)


@dataclass(frozen=True)
class DueDone(Event):
    name = "due-done"
    key: str

    def apply(self, state: Battle) -> Battle:
        owed = tuple(each for each in state.owed if each.key != self.key)
        return replace(state, done=state.done | {self.key}, owed=owed)


@dataclass(frozen=True)
class DueCarried(Event):
    name = "due-carried"
    key: str
    title: str
    who: str
    action: str
    args: str

    def apply(self, state: Battle) -> Battle:
        return replace(
            state, owed=(*state.owed, Owed(self.key, self.title, self.who, self.action, self.args))
        )


@dataclass(frozen=True)
class ObjectivesPlaced(Event):
    name = "objectives-placed"
    number: int

    def apply(self, state: Battle) -> Battle:
        return replace(state, objectives=(*state.objectives, *[None] * self.number)[: self.number])


@dataclass(frozen=True)
class ObjectiveHeld(Event):
    name = "objective-held"
    objective: int
    side: int | None

    def apply(self, state: Battle) -> Battle:
        held = (self.side if n == self.objective else old for n, old in enumerate(state.objectives))
        return replace(state, objectives=tuple(held))


@dataclass(frozen=True)
class VpAdjusted(Event):
    name = "vp-adjusted"
    side: int
    by: int

    def apply(self, state: Battle) -> Battle:
        extra = (old + self.by if side == self.side else old for side, old in enumerate(state.extra_vp))
        return replace(state, extra_vp=tuple(extra))


@dataclass(frozen=True)
class ArmyJoined(Event):
    """Both fields are JSON: the army as it was mustered, and the content that it brought."""

    name = "army-joined"
    force: str
    content: str

    def apply(self, state: Battle) -> Battle:
        force, brought = Contingent.model_validate_json(self.force), Content.model_validate_json(self.content)
        return with_army(state, force, brought)


@dataclass(frozen=True)
class BattleEnded(Event):
    name = "battle-ended"
    winner: int | None
    finished: bool = True
    """False reopens it."""

    def apply(self, state: Battle) -> Battle:
        return replace(state, finished=self.finished, winner=self.winner)
