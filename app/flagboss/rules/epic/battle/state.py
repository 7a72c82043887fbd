"""A battle as it stands. Everything here is frozen; events make the next state."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import Any, Self

from flagboss.content.model.datacards import MISS, Armour, Datacard, Option, location_of, own_save
from flagboss.content.model.figures import read_dice
from flagboss.content.model.library import NETEPIC, Content
from flagboss.content.model.races import Colour
from flagboss.content.model.units import Unit
from flagboss.content.scenarios.model import Scenario
from flagboss.rules.core.frozen import replace
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Live
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.army.muster import FormationSpec, MachineSpec, Spec
from flagboss.rules.epic.army.sides import Contingent, Entrant, colours_for
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.marks import Mark
from flagboss.rules.epic.battle.setup import Setup, set_up_sides
from flagboss.rules.epic.repair_cards.refit import refit

SET_UP = "set-up"
PHASES = {
    SET_UP: "Set-up",
    "orders": "Orders",
    "initiative": "Initiative",
    "movement": "Movement",
    "first-fire": "First fire",
    "close-combat": "Close combat",
    "advance-fire": "Advance fire",
    "end": "End phase",
}
TABLE = ""
"""As `who`: the battle itself, for marks that belong to no unit."""


@dataclass(frozen=True, kw_only=True)
class Marked:
    marks: tuple[Mark, ...] = ()

    def mark(self, key: Key[Any], waiting: bool = False) -> Mark | None:
        for mark in self.marks:
            if mark.key == key and mark.waiting == waiting:
                return mark
        return None

    def marks_of(self, kind: Key[Any]) -> list[Mark]:
        """Its marks of one kind, whatever their details."""
        return [mark for mark in self.marks if mark.key.startswith(kind) and mark.key.kind == kind]

    def number(self, key: Key[int] | Key[int | str]) -> int:
        """The mark's value; 0 without it."""
        mark = self.mark(key)
        return mark.value if mark and isinstance(mark.value, int) else 0

    def word(self, key: Key[str] | Key[int | str]) -> str:
        """The mark's value; empty without it."""
        mark = self.mark(key)
        return str(mark.value) if mark else ""


@dataclass(frozen=True, kw_only=True)
class Piece(Marked):
    """A formation or a war machine."""

    spec: Spec
    units: tuple[Unit, ...]
    """The data sheet of each model."""
    lost: frozenset[int] = frozenset()

    @cached_property
    def id(self) -> str:
        return self.spec.id

    @cached_property
    def name(self) -> str:
        return self.spec.name

    @cached_property
    def side(self) -> int:
        return self.spec.side

    @property
    def enemy(self) -> int:
        return 1 - self.spec.side

    @cached_property
    def destroyed(self) -> bool:
        return len(self.lost) == len(self.units)

    @cached_property
    def standing(self) -> tuple[int, ...]:
        return tuple(place for place in range(len(self.units)) if place not in self.lost)

    @cached_property
    def rules(self) -> frozenset[str]:
        """The special rules of the models that still stand."""
        return frozenset(rule for place in self.standing for rule in self.units[place].rules)

    @cached_property
    def kinds(self) -> Mapping[str, tuple[int, ...]]:
        """Data sheet id to the places of its models, lost ones too."""
        kinds: dict[str, list[int]] = {}
        for place, unit in enumerate(self.units):
            kinds.setdefault(unit.id, []).append(place)
        return {unit: tuple(places) for unit, places in kinds.items()}

    def standing_like(self, model: int) -> tuple[int, ...]:
        return tuple(place for place in self.kinds[self.units[model].id] if place not in self.lost)

    @cached_property
    def in_reserve(self) -> bool:
        return bool(self.mark(marks.RESERVE))


@dataclass(frozen=True, kw_only=True)
class Formation(Piece):
    spec: FormationSpec


@dataclass(frozen=True, kw_only=True)
class Machine(Piece):
    spec: MachineSpec
    card: Datacard
    shields: int = 0
    fitted_shields: int | None = None
    """How many it began with, not counting its cars'. None until they are rolled."""
    fires: int = 0
    wounds: int = 0
    bonuses: tuple[tuple[str, int], ...] = ()
    wrecked: frozenset[str] = frozenset()
    """Location ids."""
    relinked: frozenset[int] = frozenset()
    """Lost cars whose gap has been closed."""

    @property
    def collapsed(self) -> bool:
        """A creature that has run out of wounds. It dies unless it regenerates."""
        return 0 < self.card.wounds <= self.wounds

    def bonus(self, location: str) -> int:
        return next((bonus for where, bonus in self.bonuses if where == location), 0)

    def fitted(self, mount_id: str) -> Option | None:
        mount = self.card.mount(mount_id)
        return mount.option(self.spec.fit.weapons.get(mount_id, "")) if mount else None

    def armour_at(self, view_id: str, row: int, column: int) -> Armour | None:
        """What a hit on a square strikes; None off the template, or where nothing is left to hit."""
        view = self.card.view(view_id)
        printed = view.at(row, column)
        if printed == MISS or not (struck := printed if self.has(printed) else self.behind(printed)):
            return None
        if self.mark(marks.EMPTY_RACKS.of(printed)) and self.card.wreckage:
            hull = self.card.location(self.card.wreckage)
            return view.armour(hull, hull.save)
        save = self.card.save_at(view, row, column) + self.save_penalty(printed)
        return view.armour(self.card.location(struck), save) if self.has(struck) else None

    def has(self, location_id: str) -> bool:
        empty = self.card.mount(location_id) and not self.fitted(location_id)
        return location_id not in self.wrecked and (self.card.location(location_id).solid or not empty)

    def behind(self, location_id: str) -> str:
        """The location that is hit in place of a destroyed one. A lost weapon or head leaves nothing."""
        leaves_nothing = self.card.mount(location_id) or self.card.location(location_id).solid
        return "" if leaves_nothing or location_id == self.card.wreckage else self.card.wreckage

    def save_penalty(self, location_id: str) -> int:
        option = self.fitted(location_id)
        return option.save_penalty if option else 0

    @property
    def best_save(self) -> int | None:
        """Of all its locations and squares."""
        if overall := [view.save for view in self.card.views if view.save is not None]:
            return min(overall)
        saves = [each.save + self.save_penalty(each.id) for each in self.card.locations]
        for view in self.card.views:
            for square in (square for row in view.squares for square in row):
                if (own := own_save(square)) is not None:
                    saves.append(own + self.save_penalty(location_of(square)))
        return min(saves, default=None)

    @property
    def linked(self) -> tuple[int, ...]:
        """The engine and the cars that it still tows; for any other machine, itself."""
        gap = min(self.lost - (self.relinked - {0}), default=len(self.units))
        return tuple(place for place in self.standing if place < gap)

    @property
    def most_shields(self) -> int:
        if not self.card.shields or not self.linked:
            return 0
        return (self.fitted_shields or 0) + self.card.shields.per_car * (len(self.linked) - 1)

    def standing_like(self, model: int) -> tuple[int, ...]:
        """Each part of a machine is a target by itself."""
        return () if model in self.lost else (model,)


@dataclass(frozen=True)
class Carrier:
    who: str
    model: int
    """A part of a train, or the first vehicle of its kind in a formation."""

    @property
    def key(self) -> str:
        """As marks store it."""
        return f"{self.who}:{self.model}"

    @classmethod
    def from_key(cls, key: str) -> Self:
        who, _, model = key.partition(":")
        return cls(who, int(model))

    def room(self, battle: "Battle") -> int:
        piece = battle.pieces[self.who]
        return piece.units[self.model].carries * len(piece.standing_like(self.model))


@dataclass(frozen=True)
class Kill:
    who: str
    model: int
    by: str
    turn: int


@dataclass(frozen=True)
class Owed:
    """A roll that was due in an earlier turn and was passed over."""

    key: str
    title: str
    who: str
    action: str
    args: str
    """As JSON."""

    @property
    def turn(self) -> int:
        """The turn that it was due in; 0 for the set-up."""
        return int(self.key.partition(" ")[0])

    @property
    def job_name(self) -> str:
        return self.key.partition(" ")[2]


def due_key(turn: int, job_name: str) -> str:
    """The key under which one turn's job is stored as done or owed."""
    return f"{turn} {job_name}"


@dataclass(frozen=True, kw_only=True)
class Battle(Marked):
    setup: Setup
    content: Content = field(compare=False, repr=False)
    scenario: Scenario | None = field(default=None, compare=False, repr=False)
    pieces: Mapping[str, Piece]
    colours: tuple[Colour, ...] = ()
    """Of each army. A side's is that of its first army."""
    turn: int = 0
    phase: str = SET_UP
    phases_on: bool = True
    app_dice: tuple[bool, ...] = (False, False)
    done: frozenset[str] = frozenset()
    """The keys of this turn's dues that are dealt with."""
    owed: tuple[Owed, ...] = ()
    kills: tuple[Kill, ...] = ()
    objectives: tuple[int | None, ...] = ()
    """Who holds each."""
    extra_vp: tuple[int, ...] = (0, 0)
    vp_by_turn: tuple[tuple[int, ...], ...] = ()
    finished: bool = False
    winner: int | None = None

    @property
    def machines(self) -> Iterator[Machine]:
        return (piece for piece in self.pieces.values() if isinstance(piece, Machine))

    @property
    def formations(self) -> Iterator[Formation]:
        return (piece for piece in self.pieces.values() if isinstance(piece, Formation))

    def machine(self, who: str) -> Machine:
        piece = self.pieces[who]
        if not isinstance(piece, Machine):
            raise ValueError(f"{piece.name} is not a war machine")
        return piece

    def formation(self, who: str) -> Formation:
        piece = self.pieces[who]
        if not isinstance(piece, Formation):
            raise ValueError(f"{piece.name} is not a formation")
        return piece

    def army_name(self, number: int) -> str:
        """With its number, if another army has the same name."""
        names = [force.name for force in self.setup.forces]
        return f"{names[number]} {number + 1}" if names.count(names[number]) > 1 else names[number]

    def army_title(self, number: int) -> str:
        """Its name, and its player's if that is known."""
        player = self.setup.forces[number].player
        return f"{self.army_name(number)} ({player})" if player else self.army_name(number)

    def side_name(self, side: int) -> str:
        return " & ".join(map(self.army_name, self.setup.numbers(side)))

    def force_of(self, piece: Piece) -> Contingent:
        return self.setup.forces[self.setup.number_of(piece.spec)]

    def pieces_of(self, number: int) -> list[Piece]:
        """The units of one army."""
        return [piece for piece in self.pieces.values() if self.setup.number_of(piece.spec) == number]

    def colour_of(self, piece: Piece) -> Colour:
        return self.colours[self.setup.number_of(piece.spec)]

    def with_piece(self, piece: Piece) -> Self:
        return replace(self, pieces={**self.pieces, piece.id: piece})

    def with_refitted(self, piece: Piece) -> Self:
        """As `with_piece`, with its models' figures changed by its repair cards."""
        content, units = refit(self.content, piece.units, piece.spec.repairs)
        return replace(self.with_piece(replace(piece, units=units)), content=content)


Game = Live[Battle]


def set_up(content: Content, first: Army, second: Army, scenario: Scenario | None = None) -> Setup:
    """One army against another, on the usual terms."""
    return set_up_sides(content, [Entrant(army=first), Entrant(army=second, side=1)], scenario)


def opening_state(content: Content, setup: Setup) -> Battle:
    if setup.terms.netepic is not None and NETEPIC in content.options:
        content = content.switched(NETEPIC, setup.terms.netepic)
    agreed = setup.terms.objectives
    objectives = (None,) * (content.figure("objectives") if agreed is None else agreed)
    races = ((force.colour, content.race(force.race).colour) for force in setup.forces)
    colours = tuple(colours_for(list(races)))
    empty = Battle(setup=setup, content=content, pieces={}, objectives=objectives, colours=colours)
    return reduce(_with_units, setup.forces, empty)


def with_army(battle: Battle, force: Contingent, brought: Content) -> Battle:
    """With one more army on the table. The others keep their colours."""
    content = battle.content.plus(brought)
    taken = [(colour, colour) for colour in battle.colours]
    colours = tuple(colours_for([*taken, (force.colour, content.race(force.race).colour)]))
    setup = battle.setup.with_forces((*battle.setup.forces, force))
    return _with_units(replace(battle, content=content, setup=setup, colours=colours), force)


def _with_units(battle: Battle, force: Contingent) -> Battle:
    content = battle.content.plus(force.army.own)
    if lacking := {each.card for each in force.cards} - content.cards.keys():
        raise ValueError(f"it has no army card '{min(lacking)}'")
    pieces: list[Piece] = [fresh_machine(content, spec) for spec in force.machines]
    pieces += [_fresh_formation(content, spec) for spec in force.formations]
    if force.carried:
        pieces = [_as_carried(each, force) for each in pieces]
    battle = replace(battle, content=content, pieces={**battle.pieces, **{each.id: each for each in pieces}})
    return reduce(Battle.with_refitted, (each for each in pieces if each.spec.repairs), battle)


def _as_carried(piece: Piece, force: Contingent) -> Piece:
    """The unit as its campaign has left it. Troops whose carrier is missing start on foot."""
    carried = force.carried_by(piece.id)
    spec = piece.spec
    afoot = isinstance(spec, FormationSpec) and spec.aboard_model in force.carried_by(spec.aboard).lost
    placed = {key: Mark(Key(key), value, text) for key, value, text in carried.marks}
    piece = replace(
        piece, lost=frozenset(carried.lost), marks=(*(() if afoot else piece.marks), *placed.values())
    )
    if not isinstance(piece, Machine):
        return piece
    machine = replace(piece, wrecked=frozenset(carried.wrecked), relinked=piece.lost - {0})
    return replace(machine, shields=machine.most_shields)


def fresh_machine(content: Content, spec: MachineSpec) -> Machine:
    card = content.datacard_in_play(spec.fit.datacard)
    dice = read_dice(card.shields.number if card.shields else "0")
    fitted = dice.highest if spec.boss or not dice.count else None
    units = tuple(content.units[unit] for unit in spec.models)
    machine = Machine(spec=spec, units=units, card=card, fitted_shields=fitted)
    return replace(machine, shields=machine.most_shields)


def _fresh_formation(content: Content, spec: FormationSpec) -> Formation:
    car = Carrier(spec.aboard, spec.aboard_model)
    aboard = (Mark(marks.ABOARD, car.key, "Aboard"),) if spec.aboard else ()
    return Formation(spec=spec, units=tuple(content.units[unit] for unit in spec.models), marks=aboard)
