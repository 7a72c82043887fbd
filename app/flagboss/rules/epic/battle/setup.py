"""What a battle starts from: its armies, and the terms that the players agreed."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Self

from pydantic import Field, field_validator

from flagboss.content.model.figures import Model
from flagboss.content.model.library import Content
from flagboss.content.scenarios.model import MOST_OBJECTIVES, Scenario
from flagboss.errors import BadInput
from flagboss.rules.core.words import same_name
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.army.muster import ScoreCard, Spec
from flagboss.rules.epic.army.sides import MOST_ARMIES, Contingent, Entrant, muster_armies

MOST_TURNS, MOST_VP = 99, 9999


class Terms(Model):
    """How one game is played and won. None leaves a figure to the rules, or to the scenario."""

    vp_to_win: int | None = Field(default=None, ge=0, le=MOST_VP)
    """0: no score ends the game, and the most VP wins."""
    objectives: int | None = Field(default=None, ge=0, le=MOST_OBJECTIVES)
    turns: int | None = Field(default=None, ge=1, le=MOST_TURNS)
    netepic: bool | None = None
    """Whether it is played by NetEpic 5.0 and not the 1992 book. None leaves that to the house rules."""


USUAL_TERMS = Terms()


class Setup(Model):
    """It is stored with the battle."""

    forces: tuple[Contingent, ...] = Field(min_length=2)
    """The first army of each side, then the allies and reinforcements. An army's number is its place."""
    scenario: str = ""
    """The battle's own copy, as JSON; empty for none."""
    terms: Terms = USUAL_TERMS

    @field_validator("forces")
    @classmethod
    def _second_is_the_enemy(cls, forces: tuple[Contingent, ...]) -> tuple[Contingent, ...]:
        """A battle stored before there were allies does not say so."""
        return (forces[0], forces[1].model_copy(update={"side": 1}), *forces[2:])

    @property
    def armies(self) -> list[Army]:
        return [force.army for force in self.forces]

    def numbers(self, side: int) -> list[int]:
        """The places of that side's armies among `forces`."""
        return [number for number, force in enumerate(self.forces) if force.side == side]

    @property
    def by_side(self) -> list[int]:
        """Every army's number, the first side's first."""
        return [*self.numbers(0), *self.numbers(1)]

    def cards(self, side: int) -> list[ScoreCard]:
        return [card for force in self.forces if force.side == side for card in force.cards]

    def number_of(self, spec: Spec) -> int:
        """The number of the army that a unit belongs to."""
        return self._numbers_by_group.get(spec.group, spec.side)

    @cached_property
    def _numbers_by_group(self) -> dict[str, int]:
        forces = enumerate(self.forces)
        return {spec.group: n for n, force in forces for spec in (*force.formations, *force.machines)}

    @cached_property
    def cards_by_unit(self) -> Mapping[str, Sequence[ScoreCard]]:
        """By a unit's id, the cards that its models count towards."""
        found: dict[str, list[ScoreCard]] = {}
        for card in (card for force in self.forces for card in force.cards):
            for who in dict(card.members):
                found.setdefault(who, []).append(card)
        return found

    def with_forces(self, forces: Sequence[Contingent]) -> Self:
        return type(self)(forces=tuple(forces), scenario=self.scenario, terms=self.terms)

    def recounting(self, old: tuple[str, int], new: tuple[str, int]) -> Self:
        """With one model counted in place of another towards its army card."""

        def recounted(card: ScoreCard) -> ScoreCard:
            return card.model_copy(update={"members": tuple(new if m == old else m for m in card.members)})

        return self.with_forces(
            [each.model_copy(update={"cards": tuple(map(recounted, each.cards))}) for each in self.forces]
        )


def set_up_sides(
    content: Content,
    entrants: Sequence[Entrant],
    scenario: Scenario | None = None,
    terms: Terms = USUAL_TERMS,
) -> Setup:
    """For any number of armies, in any order, with at least one on each side."""
    check_entrants(entrants)
    first, second = ([each for each in entrants if each.side == side] for side in (0, 1))
    if not (first and second):
        raise BadInput("A battle needs an army on each side.")
    forces = muster_armies(content, [first[0], second[0], *first[1:], *second[1:]])
    return Setup(forces=tuple(forces), scenario=scenario.copy_for_battle() if scenario else "", terms=terms)


def check_entrants(entrants: Sequence[Entrant]) -> None:
    if len(entrants) > MOST_ARMIES:
        raise BadInput(f"A battle holds at most {MOST_ARMIES} armies, counting reinforcements.")
    first = {same_name(each.player) for each in entrants if each.side == 0}
    for each in entrants:
        if each.player and each.side == 1 and same_name(each.player) in first:
            raise BadInput(f"{each.player} cannot play on both sides.")
