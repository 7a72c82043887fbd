"""The two sides as they were set up, and as they stand."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

from pydantic import Field

from flagboss.content.model.figures import SOURCE_MARKS, Model, Name
from flagboss.content.scenarios.model import Scenario
from flagboss.content.skirmish import MODELS, Card, D, Deck, Figures
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Live

MOST_UNITS = 40
RESERVE = Key[int]("reserve")
"""With a unit's id: the note that holds it off the table."""
AnyDeck = TypeVar("AnyDeck", bound=Deck, covariant=True)


class Pick(Model):
    card: str
    name: Name = ""
    figures: Figures = {}
    """The player's own, laid over the card's."""


class Force(Model):
    name: Name = ""
    picks: tuple[Pick, ...] = Field(default=(), max_length=MOST_UNITS)
    app_dice: bool = False


class Setup(Model):
    forces: tuple[Force, Force] = (Force(), Force())
    left_out: tuple[str, ...] = ()
    """Options that are not played."""
    scenario: str = ""
    """The battle's own copy, as JSON; empty for none."""


@dataclass(frozen=True)
class Note:
    """Something that a scenario remembers."""

    value: int
    shown: str
    this_turn: bool


@dataclass(frozen=True)
class Unit:
    id: str
    side: int
    name: str
    card: Card
    own: Mapping[str, int] = field(default_factory=dict)
    switched: Mapping[str, bool] = field(default_factory=dict)
    lost: int = 0
    """How much of its track is crossed off."""
    last_hurt: tuple[int, str] = (0, "")
    """The turn, and the enemy that has the credit."""

    @property
    def figures(self) -> dict[str, int]:
        return {**self.card.figures, **self.own}

    @property
    def most(self) -> int:
        figures = self.figures
        return figures[self.card.track] * figures.get(MODELS, 1)

    @property
    def left(self) -> int:
        return max(self.most - self.lost, 0)

    @property
    def models_lost(self) -> int:
        return (self.most - self.left) // self.figures[self.card.track]

    @property
    def standing(self) -> str:
        return f"{self.left} of {self.most}{self.mark(self.card.track)} {self.card.track}"

    def mark(self, figure: str) -> str:
        return SOURCE_MARKS["player"] if figure in self.own else self.card.mark("figures")

    def shown(self, figure: str) -> str:
        return f"{self.figures[figure]}{self.mark(figure)}"

    def has(self, rule: str) -> bool:
        return rule in self.card.rules

    def is_on(self, switch: str) -> bool:
        return self.switched.get(switch, self.card.switches.get(switch, False))


@dataclass(frozen=True)
class Skirmish(Generic[AnyDeck]):
    deck: AnyDeck
    sides: tuple[str, ...]
    units: Mapping[str, Unit]
    app_dice: tuple[bool, ...]
    left_out: frozenset[str]
    turn: int = 0
    initiative: int | None = None
    vp: tuple[int, ...] = (0, 0)
    finished: bool = False
    winner: int | None = None
    scenario: Scenario | None = None
    notes: Mapping[str, Note] = field(default_factory=dict)

    def in_reserve(self, who: str) -> bool:
        return RESERVE.of(who) in self.notes

    def force(self, side: int) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side]

    def on_field(self, side: int) -> list[Unit]:
        return [unit for unit in self.force(side) if unit.left and not self.in_reserve(unit.id)]

    def changing(self, who: str, **changes: Any) -> Self:
        return replace(self, units={**self.units, who: replace(self.units[who], **changes)})


Game = Live[Skirmish[Any]]
Battle = Skirmish[Deck]


def opening_state(deck: D, setup: Setup) -> Skirmish[D]:
    return Skirmish(
        deck,
        sides=tuple(force.name.strip() or f"Side {n}" for n, force in enumerate(setup.forces, 1)),
        units={unit.id: unit for unit in _units(deck, setup)},
        app_dice=tuple(force.app_dice for force in setup.forces),
        left_out=frozenset(setup.left_out),
        scenario=Scenario.model_validate_json(setup.scenario) if setup.scenario else None,
    )


def _units(deck: Deck, setup: Setup) -> Iterator[Unit]:
    """Units of one name are numbered, across both sides, so that the log can tell them apart."""
    picks = [
        (side, pick, pick.name.strip() or deck.cards[pick.card].name)
        for side, force in enumerate(setup.forces)
        for pick in force.picks
    ]
    alike, so_far = Counter(name for _, _, name in picks), Counter[str]()
    for number, (side, pick, name) in enumerate(picks, 1):
        so_far[name] += 1
        numbered = f"{name} {so_far[name]}" if alike[name] > 1 else name
        yield Unit(f"unit {number}", side, numbered, deck.cards[pick.card], pick.figures)
