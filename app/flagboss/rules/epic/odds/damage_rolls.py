"""Where a damage roll can leave a machine, found by running the real rules one stage at a time.

Each stage reads one slot of the machine's `Hurt`, so it is run once for each value of that slot. The
stages that it leads on to are put off, and joined on afterwards.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from math import lcm
from typing import NamedTuple

from flagboss.rules.core.chains import Spread, mixed
from flagboss.rules.core.frozen import replace
from flagboss.rules.core.odds import Effort, Start, endings, tally
from flagboss.rules.core.procedures import Later
from flagboss.rules.epic.battle.events import (
    BonusChanged,
    FiresChanged,
    LocationWrecked,
    MarkPlaced,
    WoundsChanged,
)
from flagboss.rules.epic.battle.state import Battle
from flagboss.rules.epic.machines.damage import (
    Harm,
    damage_what_is_left,
    put_out_fires,
    roll_for_fires,
    roll_how_many_fires,
    set_off,
    throw_debris,
)
from flagboss.rules.epic.machines.perils import hold_or_fail
from flagboss.rules.epic.machines.wounds import heal_or_die
from flagboss.rules.epic.odds.hurt import FIRES, WOUNDS, Hurt, Mask, Slot, Slots
from flagboss.rules.epic.odds.trials import Assumed, Until

STAGES = (damage_what_is_left, put_out_fires, roll_for_fires, roll_how_many_fires, set_off, throw_debris)


@dataclass(eq=False)
class Roll:
    """One stage, and the slot that it reads."""

    later: Later
    name: str
    slot: Slot
    instead: "Callable[[Hurt], Results] | None" = None
    """If given, its results for each value of its slot, in place of the stage's own."""

    def but(self, instead: "Callable[[Hurt], Results]") -> "Roll":
        return Roll(self.later, self.name, self.slot, instead)


class Change(NamedTuple):
    slot: Slot
    by: int | None
    """None wrecks the location."""

    def made_to(self, hurt: Hurt) -> Hurt:
        return self.slot.wrecked(hurt) if self.by is None else self.slot.plus(self.by, hurt)


Steps = tuple[Change | Roll, ...]


class Results(NamedTuple):
    """What a stage may do, in order. The ways that meet the goal are left out."""

    ways: dict[Steps, int]
    out_of: int


class Prospect(NamedTuple):
    """All that a stage might do by itself, whatever its bonus and its dice."""

    changes: Mask
    wrecks: Mask
    lowers: bool
    meets_goal: bool
    leads_to: frozenset[Roll]


class Reach(NamedTuple):
    """All that some rolls might do between them, however often they are made."""

    prospects: list[tuple[Roll, Prospect]]
    touched: Mask
    """The slots that they read or change."""
    wrecks: Mask


class DamageRolls:
    """Chances that add up to less than 1 leave out the ways that `until` stopped."""

    def __init__(self, battle: Battle, slots: Slots, until: Until, effort: Effort) -> None:
        self.battle, self.slots, self.until, self.effort = battle, slots, until, effort
        self.roll, self._one_roll = cache(self._roll), cache(Roll)
        self.results, self.prospect = cache(self._results), cache(self._prospect)
        self.footprint, self.widest_footprint = cache(self._footprint), cache(self._widest_footprint)
        self.reach, self._known_outcomes = cache(self._reach), cache(self._outcomes)
        self.fire_roll = self.roll(Later(roll_for_fires, (Harm(slots.machine.id, "", slots.machine.side),)))
        self.reckonings = tuple(self._reckonings())

    def _reckonings(self) -> Iterator[Roll]:
        """The end phase's rolls for each peril, and for a creature's wounds."""
        machine, named = self.slots.machine, self.slots.named
        for key in self.slots.perils:
            location, peril = key.details()
            yield Roll(
                Later(hold_or_fail, (Harm(machine.id, location, machine.side), peril)), key, named[key]
            )
        if WOUNDS in named:
            yield Roll(Later(heal_or_die, (machine.id,)), WOUNDS, named[WOUNDS])

    def _roll(self, later: Later) -> Roll:
        """One for all that differ only in whose doing they are, or in a depth that cannot matter."""
        machine, (harm, *rest) = self.slots.machine, later.args
        if later.stage in (put_out_fires, roll_how_many_fires):
            name, tables = FIRES, []
        elif later.stage is roll_for_fires:
            name, tables = FIRES, [machine.card.fire_table]
        else:
            name = harm.location
            tables = [machine.card.location(each).table for each in (name, machine.behind(name)) if each]
        rows = (row for table in tables if table for row in self.battle.content.tables[table].rows)
        leads_on = any(effect.do in ("roll", "roll-at") for row in rows for effect in row.effects)
        harm = replace(harm, location=name, side=machine.side, by="", depth=harm.depth if leads_on else 0)
        return self._one_roll(Later(later.stage, (harm, *rest)), name, self.slots.named[name])

    def _results(self, roll: Roll, value: Hurt) -> Results:
        """`value` is its own slot's part of a `Hurt`."""
        if value & roll.slot.forgotten:
            return Results({(): 1}, 1)
        if roll.instead:
            return roll.instead(value)
        if value and roll.later.stage is roll_how_many_fires:
            # It only adds to its slot.
            return self.results(roll, 0)
        battle = self.battle.with_piece(self.slots.unpack(roll.name, value))
        return self.run(battle, roll.later.carry_out_itself)

    def altered(self, roll: Roll, change: Callable[[Steps], Steps | None]) -> Roll:
        """The roll with the steps of each result changed, or left out where `change` gives None."""

        def results(value: Hurt) -> Results:
            ways, out_of = self.results(roll, value)
            changed = ((change(steps), each) for steps, each in ways.items())
            return Results({steps: each for steps, each in changed if steps is not None}, out_of)

        return roll.but(results)

    def owing(self, steps: Steps) -> Steps:
        """A Fire roll that would end them is left owing."""
        return (*steps[:-1], Change(self.slots.owed, 1)) if steps[-1:] == (self.fire_roll,) else steps

    def run(self, battle: Battle, start: Start[Battle]) -> Results:
        ways = endings(battle, start, self.effort, Assumed(), self.until, STAGES)
        chances = tally((tuple(self._steps(way.facts)), way.chance) for way in ways if not way.stopped_at)
        unit = lcm(*(chance.denominator for chance in chances.values()))
        whole = {steps: each.numerator * unit // each.denominator for steps, each in chances.items()}
        return Results(whole, unit)

    def _steps(self, facts: Iterable[object]) -> Iterator[Change | Roll]:
        who, slots = self.slots.machine.id, self.slots.named
        for fact in facts:
            if isinstance(fact, Later) and fact.stage is not throw_debris:
                yield self.roll(fact)
            elif isinstance(fact, FiresChanged) and fact.who == who:
                yield Change(slots[FIRES], fact.by)
            elif isinstance(fact, BonusChanged) and fact.who == who:
                yield Change(slots[fact.location], fact.by)
            elif isinstance(fact, LocationWrecked) and fact.who == who:
                yield Change(slots[fact.location], None)
            elif isinstance(fact, WoundsChanged) and fact.who == who:
                yield Change(slots[WOUNDS], fact.by)
            elif isinstance(fact, MarkPlaced) and fact.who == who and fact.key in self.slots.perils:
                yield Change(slots[fact.key], 1)

    def outcomes(self, roll: Roll, keep: Mask, hurt: Hurt, keep_if_intact: Mask = 0) -> Spread:
        """The amounts that the roll, and all that it leads to, may add to `hurt`.

        It may forget any slot outside `keep`, and outside `keep_if_intact` unless it wrecks its location.
        """
        mask = self.footprint(roll, hurt & self.slots.flags) & self.slots.all
        return self._known_outcomes(roll, hurt & mask, mask & ~keep, mask & keep_if_intact)

    def _outcomes(self, roll: Roll, hurt: Hurt, spent: Mask, keep_if_intact: Mask) -> Spread:
        self.effort.spend()
        results, wreck, parts = self.results(roll, hurt & roll.slot.mask), Change(roll.slot, None), []
        for steps, ways in results.ways.items():
            forget = spent if wreck in steps else spent & ~keep_if_intact
            parts.append((-hurt, ways, self.follow(steps, hurt, forget)))
        return mixed(parts, results.out_of)

    def follow(self, steps: Steps, hurt: Hurt, forget: Mask) -> Spread:
        """The states that these steps may leave."""
        while steps and isinstance(steps[0], Change):
            hurt, steps = steps[0].made_to(hurt), steps[1:]
        if not steps:
            return Spread({hurt | forget: 1})
        spread = Spread({hurt: 1})
        for place, step in enumerate(steps, 1):
            if isinstance(step, Change):
                spread = spread.changed(step.made_to)
            else:
                keep = ~forget | self.widest_footprint(steps[place:])
                spread = spread.then(partial(self.outcomes, step, keep))
        return spread.changed(lambda after: after | forget) if forget else spread

    def _prospect(self, roll: Roll, gone: bool) -> Prospect:
        slot = roll.slot
        values = [slot.gone] if gone else [slot.holding(value) for value in slot.samples]
        results = [self.results(roll, value) for value in values]
        steps = {step for each in results for steps in each.ways for step in steps}
        changes = [step for step in steps if isinstance(step, Change)]
        return Prospect(
            changes=sum({change.slot.mask for change in changes}),
            wrecks=sum({change.slot.mask for change in changes if change.by is None}),
            lowers=any((change.by or 0) < 0 for change in changes),
            meets_goal=any(sum(each.ways.values()) < each.out_of for each in results),
            leads_to=frozenset(step for step in steps if isinstance(step, Roll)),
        )

    def _reach(self, rolls: tuple[Roll, ...] | frozenset[Roll], hurt: Hurt, wrecks: Mask = 0) -> Reach:
        """All that these rolls can lead to from `hurt`, when the slots in `wrecks` may be wrecked besides."""
        found, touched = list[tuple[Roll, Prospect]](), 0
        waiting, seen, intact = list(rolls), set(rolls), list[Roll]()
        while True:
            if waiting:
                roll = waiting.pop()
                gone = bool(hurt & roll.slot.gone)
                touched |= roll.slot.mask
                if hurt & roll.slot.forgotten:
                    continue
                if not gone and roll.name != FIRES:
                    intact.append(roll)
            elif wrecked := next((each for each in intact if wrecks & each.slot.mask), None):
                roll, gone = wrecked, True
                intact.remove(roll)
            else:
                return Reach(found, touched, wrecks)
            prospect = self.prospect(roll, gone)
            found.append((roll, prospect))
            touched, wrecks = touched | prospect.changes, wrecks | prospect.wrecks
            waiting += prospect.leads_to - seen
            seen |= prospect.leads_to

    def _footprint(self, roll: Roll, flags: Hurt) -> Mask:
        """The slots that one roll touches. It reads its own before anything can wreck it."""
        if flags & roll.slot.forgotten:
            return roll.slot.mask
        first = self.prospect(roll, bool(flags & roll.slot.gone))
        return roll.slot.mask | first.changes | self.reach(first.leads_to, flags, first.wrecks).touched

    def _widest_footprint(self, steps: Steps) -> Mask:
        return self.reach(tuple(step for step in steps if isinstance(step, Roll)), 0, self.slots.all).touched

    def decisive(self, rolls: tuple[Roll, ...], hurt: Hurt) -> Mask:
        """The slots that can bear on whether the last of a run of these rolls meets the goal."""
        mask, wrecks = 0, self.reach(rolls, hurt).wrecks
        for roll, gone in product(rolls, (False, True)):
            first = self.prospect(roll, gone)
            then = self.reach(first.leads_to, hurt, wrecks)
            if first.meets_goal or any(each.meets_goal for _, each in then.prospects):
                mask |= roll.slot.mask | first.changes | then.touched
        return mask

    def relevant(self, rolls: tuple[Roll, ...], hurt: Hurt) -> Mask:
        """The slots that can still bear on whether these rolls meet the goal."""
        reached, mask = self.reach(rolls, hurt).prospects, 0
        mattering: set[Roll] = set()
        while more := [
            roll
            for roll, each in reached
            if roll not in mattering and (each.meets_goal or each.changes & mask or each.leads_to & mattering)
        ]:
            mattering.update(more)
            for roll in more:
                mask |= roll.slot.mask
        return mask
