"""When the order of some hits cannot matter, so that a chain may count them without following each."""

from functools import partial
from itertools import accumulate, combinations

from flagboss.rules.core.chains import Spread
from flagboss.rules.epic.machines.damage import wound_at
from flagboss.rules.epic.odds.damage_rolls import Change, DamageRolls, Prospect, Results, Roll, Steps
from flagboss.rules.epic.odds.hurt import FIRES, WOUNDS, Hurt


def _is_quiet(roll: Roll, steps: Steps) -> bool:
    return all(isinstance(each, Change) and each.slot is roll.slot and each.by is not None for each in steps)


def quiet_and_loud(
    rolls: DamageRolls, roll: Roll, value: Hurt, most: int
) -> tuple[list[Spread], dict[Roll, list[Spread]]]:
    """Its slot after each number of quiet results, which do no more than change its own bonus.

    And each other result, as a roll that is certain to give it, with the ways to come to it after those.
    """
    only_quiet = rolls.altered(roll, lambda steps: steps if _is_quiet(roll, steps) else None)
    step = partial(rolls.outcomes, only_quiet, rolls.slots.all)
    quiet = list(accumulate(range(most), lambda spread, _: spread.then(step), initial=Spread({value: 1})))

    def comes_to(steps: Steps, value: Hurt) -> Spread:
        ways, out_of = rolls.results(roll, value)
        # Where the location is wrecked first, its bonus no longer tells states apart.
        added = -value if steps[0] == Change(roll.slot, None) else 0
        return Spread({added: ways[steps]} if steps in ways else {}, out_of)

    every = (steps for spread in quiet for value in spread.ways for steps in rolls.results(roll, value).ways)
    return quiet, {
        _certain(roll, steps): [spread.then(partial(comes_to, steps)) for spread in quiet]
        for steps in dict.fromkeys(every)
        if not _is_quiet(roll, steps)
    }


def _certain(roll: Roll, steps: Steps) -> Roll:
    return roll.but(lambda _: Results({steps: 1}, 1))


def can_hide(rolls: DamageRolls, roll: Roll, to_come: tuple[Roll, ...], hurt: Hurt) -> bool:
    """Whether no other roll touches its location, and its first result may be a quiet one."""
    others = tuple(each for each in to_come if each is not roll)
    if hurt & roll.slot.gone or rolls.widest_footprint(others) & roll.slot.mask:
        return False
    return any(_is_quiet(roll, steps) for steps in rolls.results(roll, hurt & roll.slot.mask).ways)


def dead_ends(
    rolls: DamageRolls, group: tuple[Roll, ...], to_come: tuple[Roll, ...], hurt: Hurt
) -> tuple[Roll, ...]:
    """The rolls that either meet the goal or change their own bonus, which nothing else reads or changes.

    Other rolls may lead to one, as a belly gun does to the boiler: it is the same roll whenever it comes.
    """
    reached = rolls.reach(to_come, hurt).prospects

    def keeps_apart(roll: Roll, other: Roll, prospect: Prospect) -> bool:
        if other is roll:
            return not (prospect.leads_to or prospect.wrecks or prospect.changes & ~roll.slot.mask)
        return not (other.slot.mask | prospect.changes) & roll.slot.mask

    return tuple(roll for roll in group if all(keeps_apart(roll, *each) for each in reached))


def is_unordered(rolls: DamageRolls, group: tuple[Roll, ...], hurt: Hurt) -> bool:
    """True of a creature whose locations share only its wounds, and one table that leads no further."""
    named = rolls.slots.named
    if WOUNDS not in named:
        return False
    reach, shared = rolls.reach(group, hurt), 0
    for one, other in combinations((rolls.reach((each,), hurt, reach.wrecks) for each in group), 2):
        shared |= one.touched & other.touched
    # A wound is the same whatever the location's bonus, for as long as the location is there.
    readers = {
        roll
        for roll, _ in reach.prospects
        if roll.slot.mask & shared and (roll.later.stage is not wound_at or roll.slot.mask & reach.wrecks)
    }
    table = sum(roll.slot.mask for roll in readers)
    if len(readers) > 1 or shared & ~(table | named[WOUNDS].mask) or reach.touched & named[FIRES].mask:
        return False

    def strays(roll: Roll, prospect: Prospect) -> bool:
        if roll in readers:
            return bool(prospect.leads_to or prospect.changes & ~shared)
        return bool(prospect.changes & table)

    return not any(prospect.lowers or strays(roll, prospect) for roll, prospect in reach.prospects)
