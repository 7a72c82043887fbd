"""Where a damage roll can leave a machine, found by running the real rules one stage at a time.

Each stage reads one slot of the machine's `Hurt`, so it is run once for each value of that slot. The
stages that it leads on to are put off, and joined on afterwards.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache

from flagboss.rules.epic.damage import (
    damage_what_is_left,
    put_out_fires,
    roll_for_fires,
    set_off,
    throw_debris,
)
from flagboss.rules.epic.odds.hurt import FIRES, Change, Hurt, Slots, slot_of
from flagboss.rules.epic.odds.trials import Assumed, Until
from flagboss.rules.epic.state import Battle, Game
from flagboss.rules.odds import Effort, endings, tally
from flagboss.rules.procedures import Later, Procedure

STAGES = (damage_what_is_left, put_out_fires, roll_for_fires, set_off, throw_debris)


@dataclass(eq=False)
class Roll:
    """One stage, with what has been worked out for it."""

    later: Later
    slot: str
    """The one that it reads."""
    results: dict[int, list["Result"]] = field(default_factory=dict)
    """By the value of its slot."""
    outcomes: dict[Hurt, dict[Hurt, Fraction]] = field(default_factory=dict)


Result = tuple[tuple[Change | Roll, ...] | None, Fraction]
"""What a roll does in order, or None if it meets the goal; and the chance of that."""


class DamageRolls:
    """Chances that add up to less than 1 leave out the ways that `until` stopped."""

    def __init__(self, battle: Battle, slots: Slots, until: Until, effort: Effort) -> None:
        self.battle, self.slots, self.until, self.effort = battle, slots, until, effort
        self.roll, self.footprint = cache(self._roll), cache(self._footprint)
        self.possible = cache(self._possible)

    def _roll(self, later: Later) -> Roll:
        reads_fires = later.stage in (roll_for_fires, put_out_fires)
        return Roll(later, FIRES if reads_fires else later.args[0].location)

    def results(self, roll: Roll, value: int) -> list[Result]:
        if value not in roll.results:
            roll.results[value] = list(tally(self._run(roll, value)).items())
        return roll.results[value]

    def _run(self, roll: Roll, value: int) -> Iterator[Result]:
        def start(game: Game) -> Procedure[None]:
            return roll.later.carry_out_itself(game)

        battle = self.battle.with_piece(self.slots.unpack(roll.slot, value))
        for way in endings(battle, start, self.effort, Assumed(), self.until, STAGES):
            yield None if way.stopped_at else tuple(self._steps(way.facts)), way.chance

    def _steps(self, facts: Iterable[object]) -> Iterator[Change | Roll]:
        for fact in facts:
            if isinstance(fact, Later) and fact.stage is not throw_debris:
                yield self.roll(fact)
            elif isinstance(fact, Change) and fact.who == self.slots.machine.id:
                yield fact

    def outcomes(self, roll: Roll, hurt: Hurt) -> dict[Hurt, Fraction]:
        """The chance of each amount that the roll, and all that it leads to, adds to `hurt`."""
        hurt &= self.footprint(roll, self.slots.is_gone(hurt, roll.slot))
        if hurt not in roll.outcomes:
            self.effort.spend()
            roll.outcomes[hurt] = tally(
                (after - hurt, then)
                for steps, chance in self.results(roll, self.slots.value(hurt, roll.slot))
                if steps is not None
                for after, then in self._follow(steps, {hurt: chance}).items()
            )
        return roll.outcomes[hurt]

    def _follow(self, steps: Iterable[Change | Roll], spread: dict[Hurt, Fraction]) -> dict[Hurt, Fraction]:
        for step in steps:
            if isinstance(step, Roll):
                spread = tally(
                    (hurt + added, chance * then)
                    for hurt, chance in spread.items()
                    for added, then in self.outcomes(step, hurt).items()
                )
            else:
                spread = tally((self.slots.after(hurt, step), chance) for hurt, chance in spread.items())
        return spread

    def _possible(self, roll: Roll, gone: bool) -> tuple[bool, int, frozenset[Roll]]:
        """Whether it can meet the goal by itself, the slots that it can change, and what it can lead to."""
        slot = self.slots.slots[roll.slot]
        values = [] if gone else list(slot.samples)
        if roll.slot != FIRES:
            values.append(slot.gone)
        results = [steps for value in values for steps, _ in self.results(roll, value)]
        steps = {step for each in results if each for step in each}
        changed = {self.slots.masks[slot_of(step)] for step in steps if not isinstance(step, Roll)}
        return None in results, sum(changed), frozenset(step for step in steps if isinstance(step, Roll))

    def reached(self, rolls: Iterable[Roll], hurt: Hurt) -> dict[Roll, tuple[bool, int, frozenset[Roll]]]:
        """These and all that they can lead to from `hurt`, each with what is `possible` for it."""
        found, waiting = {}, list(rolls)
        while waiting:
            if (roll := waiting.pop()) not in found:
                found[roll] = self.possible(roll, self.slots.is_gone(hurt, roll.slot))
                waiting += found[roll][2]
        return found

    def _footprint(self, roll: Roll, gone: bool) -> int:
        """The slots that a roll can read or change, with all that it leads to."""
        _, mask, onward = self.possible(roll, gone)
        if not gone and roll.slot != FIRES:
            # What is hit in its place matters only once it is gone.
            onward = frozenset(self._onward_while_intact(roll))
        for each, (_, changed, _) in self.reached(onward, 0).items():
            mask |= changed | self.slots.masks[each.slot]
        return mask | self.slots.masks[roll.slot]

    def _onward_while_intact(self, roll: Roll) -> Iterator[Roll]:
        for value in self.slots.slots[roll.slot].samples:
            for steps, _ in self.results(roll, value):
                yield from (step for step in steps or () if isinstance(step, Roll))

    def relevant(self, rolls: Iterable[Roll], hurt: Hurt) -> int:
        """The slots that can still bear on whether these rolls meet the goal."""
        reached, mask = self.reached(rolls, hurt), 0
        mattering: set[Roll] = set()
        while more := [
            roll
            for roll, (meets_goal, changed, onward) in reached.items()
            if roll not in mattering and (meets_goal or changed & mask or onward & mattering)
        ]:
            mattering.update(more)
            for roll in more:
                mask |= self.slots.masks[roll.slot]
        return mask
