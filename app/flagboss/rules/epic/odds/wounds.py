"""The chance that a run of hits on one machine leaves a goal unmet.

Locations that have no slot in common, such as two feet when the goal is to stop it, are separate chains.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, partial

from flagboss.rules.core.chains import Chain, Hidden, Move, Series, mixed
from flagboss.rules.core.odds import Effort, Start
from flagboss.rules.core.procedures import Later
from flagboss.rules.epic.battle.state import Battle, Machine
from flagboss.rules.epic.odds.damage_rolls import DamageRolls, Roll
from flagboss.rules.epic.odds.goals import Goal
from flagboss.rules.epic.odds.hurt import Hurt, Mask, Slots
from flagboss.rules.epic.odds.outlook import Outlook
from flagboss.rules.epic.odds.shortcuts import can_hide, dead_ends, is_unordered, quiet_and_loud


class Wounds:
    """Every chance here is that the goal is still *not* met."""

    def __init__(self, battle: Battle, who: str, goal: Goal, effort: Effort, least_plus: int = 0) -> None:
        machine = battle.machine(who)
        self.goal, self.effort = goal, effort
        self.slots = Slots(battle, machine, least_plus)
        self.rolls = DamageRolls(battle, self.slots, goal.until(machine), effort)
        self.fire_roll = self.rolls.fire_roll
        self.end_rolls = (self.fire_roll, *self.rolls.reckonings) if goal.end_phases else ()
        self.move, self.quiet_and_loud = cache(self._move), cache(partial(quiet_and_loud, self.rolls))
        self.owing = cache(lambda roll: self.rolls.altered(roll, self.rolls.owing))
        self.chain, self.lives = cache(self._chain), cache(self._lives)
        self.outlook = cache(partial(Outlook, self.rolls))

    def outlasts(self, start: Start[Battle]) -> Fraction:
        """After one procedure, such as a roll for heat."""
        results, hurt = self.rolls.run(self.rolls.battle, start), self.slots.pack(self.slots.machine)
        parts = [
            (0, ways, self.rolls.follow(steps, hurt, self.slots.all)) for steps, ways in results.ways.items()
        ]
        return mixed(parts, results.out_of).chance

    def outlasts_fires(self, machine: Machine, end_phases: int) -> Fraction:
        return self.sees_out(self.slots.pack(machine), end_phases)

    def sees_out(self, hurt: Hurt, end_phases: int) -> Fraction:
        """After this turn's perils and wounds, and then so many end phases of fire."""
        if not (end_phases and self.rolls.reckonings):
            return self.lives(hurt, end_phases)
        spent = self.slots.all & ~self.rolls.widest_footprint((self.fire_roll,))
        after = self.rolls.follow(self.rolls.reckonings, hurt, spent)
        lives = sum((ways * self.lives(each, end_phases) for each, ways in after.ways.items()), Fraction())
        return lives / after.out_of

    def _lives(self, hurt: Hurt, end_phases: int) -> Fraction:
        if not end_phases:
            return Fraction(1)
        if end_phases == 1:
            return self.rolls.outcomes(self.fire_roll, 0, hurt).chance
        after = self.rolls.outcomes(self.fire_roll, self.slots.all, hurt)
        burning = self.outlook((self.fire_roll,))
        after = after.changed(lambda added: burning.simplified(hurt + added))
        lives = sum(
            (ways * self.lives(each, end_phases - 1) for each, ways in after.ways.items()), Fraction()
        )
        return lives / after.out_of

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
        rolls = sorted(rolls, key=lambda roll: roll.name)
        every = (*rolls, *self.end_rolls)
        relevant, wrecks = self.rolls.relevant(every, hurt), self.rolls.reach(every, hurt).wrecks
        groups: list[tuple[Mask, tuple[Roll, ...]]] = [
            (self.rolls.reach(self.end_rolls, hurt, wrecks).touched & relevant, ())
        ]
        for roll in rolls:
            if touched := self.rolls.reach((roll,), hurt, wrecks).touched & relevant:
                joined = [group for group in groups if group[0] & touched]
                place = groups.index(joined[0]) if joined else len(groups)
                groups = [group for group in groups if not group[0] & touched]
                for mask, _ in joined:
                    touched |= mask
                groups.insert(place, (touched, (*(each for _, group in joined for each in group), roll)))
        return [group for _, group in groups]

    def _chain(self, group: tuple[Roll, ...], hurt: Hurt, most: int, end_phases: int) -> Chain:
        to_come = (*group, *self.end_rolls) if end_phases else group
        outlook = self.outlook(to_come)
        start, at_the_end = outlook.simplified(hurt), self.outlook(self.end_rolls)
        moves = {roll: self._best_move(roll, outlook, start, end_phases) for roll in group}
        if is_unordered(self.rolls, group, hurt):
            unordered = group
        else:
            unordered = dead_ends(self.rolls, group, to_come, start)
        hidden = {}
        for place, roll in enumerate(group, 1):
            if roll not in unordered and can_hide(self.rolls, roll, to_come, start):
                quiet, louder = self.quiet_and_loud(roll, start & roll.slot.mask, most)
                loud = {self._best_move(each, outlook, start, end_phases): louder[each] for each in louder}
                hidden[moves[roll]] = Hidden(roll.slot.mask, quiet, loud, self.slots.owed.forgotten << place)
        if end_phases:
            worth_masks = [self.rolls.widest_footprint(self.end_rolls) | self.slots.owed.mask]
        else:
            worth_masks = [0, self.rolls.decisive(group, start) | self.slots.flags]
        return Chain(
            start,
            list(moves.values()),
            outlook.settled,
            lambda after: self.sees_out(at_the_end.simplified(after), end_phases),
            worth_masks,
            most,
            self.effort,
            hidden,
            [moves[roll] for roll in unordered],
        )

    def _best_move(self, roll: Roll, outlook: Outlook, start: Hurt, end_phases: int) -> Move:
        # When fires matter to the end, a Fire roll is left owing, and made once for all the ways to it.
        roll = self.owing(roll) if end_phases else roll
        mask = self.rolls.reach((roll,), start, self.rolls.reach(outlook.to_come, start).wrecks).touched
        if end_phases:
            return self.move(roll, mask, self.slots.all, 0)
        # Often little matters once its location is gone, so its many endings soon merge.
        flags = start & self.slots.flags
        once_gone, while_intact = outlook.spent(flags | roll.slot.gone), outlook.spent(flags)
        return self.move(roll, mask, mask & ~once_gone, mask & ~while_intact)

    def _move(self, roll: Roll, mask: Mask, keep: Mask, keep_if_intact: Mask) -> Move:
        return Move(mask, partial(self.rolls.outcomes, roll, keep, keep_if_intact=keep_if_intact))
