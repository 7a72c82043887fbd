"""The chance that a run of hits on one machine leaves a goal unmet.

Locations that have no slot in common, such as two feet when the goal is to stop it, are separate chains.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, partial

from flagboss.rules.chains import Chain, Move, Series
from flagboss.rules.epic.damage import Harm, roll_for_fires
from flagboss.rules.epic.odds.damage_rolls import DamageRolls, Roll
from flagboss.rules.epic.odds.goals import Goal
from flagboss.rules.epic.odds.hurt import Hurt, Slots
from flagboss.rules.epic.state import Battle, Machine
from flagboss.rules.odds import Effort
from flagboss.rules.procedures import Later


class Wounds:
    """Every chance here is that the goal is still *not* met."""

    def __init__(self, battle: Battle, who: str, goal: Goal, effort: Effort, least_plus: int = 0) -> None:
        machine = battle.machine(who)
        self.goal, self.effort = goal, effort
        self.slots = Slots(battle, machine, least_plus)
        self.rolls = DamageRolls(battle, self.slots, goal.until(machine), effort)
        self.fire_roll = self.rolls.roll(Later(roll_for_fires, (Harm(who, "", machine.side),)))
        self.end_rolls = (self.fire_roll,) if goal.end_phases else ()
        self.move, self.chain = cache(self._move), cache(self._chain)
        self.lives, self.relevant = cache(self._lives), cache(self.rolls.relevant)

    def outlasts_fires(self, machine: Machine, end_phases: int) -> Fraction:
        return self.lives(self.slots.pack(machine), end_phases)

    def _lives(self, hurt: Hurt, end_phases: int) -> Fraction:
        if not end_phases:
            return Fraction(1)
        outcomes = self.rolls.outcomes(self.fire_roll, hurt).items()
        if end_phases == 1:
            return sum((chance for _, chance in outcomes), Fraction())
        return sum((then * self.lives(hurt + added, end_phases - 1) for added, then in outcomes), Fraction())

    def survival(self, machine: Machine, mix: Mapping[Later, Fraction], most: int) -> Series:
        """After each number of hits, when one hit causes each damage roll with these chances."""
        hurt, chances = self.slots.pack(machine), {self.rolls.roll(each): mix[each] for each in mix}
        groups = self._groups(chances, hurt)
        harmless = 1 - sum((chances[roll] for group in groups for roll in group), Fraction())
        series = Series.powers(harmless, most)
        for place, group in enumerate(groups):
            self.effort.spend(most)
            chain = self.chain(group, hurt, most, self.goal.end_phases if place == 0 else 0)
            series = series.beside(chain.weigh([chances[roll] for roll in group]))
        return series

    def _groups(self, rolls: Iterable[Roll], hurt: Hurt) -> list[tuple[Roll, ...]]:
        """The rolls that bear on the goal, parted where they share no slot. The first has the end phases'."""
        rolls = sorted(rolls, key=lambda roll: roll.slot)
        relevant = self.relevant((*rolls, *self.end_rolls), hurt)
        groups: list[tuple[int, tuple[Roll, ...]]] = [(self.relevant(self.end_rolls, hurt), ())]
        for roll in rolls:
            if touched := self.move(roll).mask & relevant:
                joined = [group for group in groups if group[0] & touched]
                place = groups.index(joined[0]) if joined else len(groups)
                groups = [group for group in groups if not group[0] & touched]
                for mask, _ in joined:
                    touched |= mask
                groups.insert(place, (touched, (*(each for _, group in joined for each in group), roll)))
        return [group for _, group in groups]

    def _move(self, roll: Roll) -> Move:
        mask = self.rolls.footprint(roll, False) | self.rolls.footprint(roll, True)
        return Move(mask, partial(self.rolls.outcomes, roll))

    def _chain(self, group: tuple[Roll, ...], hurt: Hurt, most: int, end_phases: int) -> Chain:
        rolls = (*group, *self.end_rolls) if end_phases else group
        worth_mask = self.rolls.footprint(self.fire_roll, False) if end_phases else 0
        return Chain(
            hurt,
            [self.move(roll) for roll in group],
            cache(partial(self._simplified, rolls)),
            worth_mask,
            lambda after: self.lives(after, end_phases),
            most,
            self.effort,
        )

    def _simplified(self, rolls: tuple[Roll, ...], hurt: Hurt) -> Hurt:
        """One state for all that differ only in slots which no longer bear on the goal."""
        relevant = self.relevant(rolls, hurt & self.slots.all_top_bits)
        return hurt & relevant | self.slots.all_gone & ~relevant
