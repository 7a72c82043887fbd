"""When the order of some hits cannot matter, so that a chain may count them without following each."""

from itertools import combinations

from flagboss.rules.epic.machines.damage import wound_at
from flagboss.rules.epic.odds.damage_rolls import Change, DamageRolls, Prospect, Roll, Steps
from flagboss.rules.epic.odds.hurt import FIRES, WOUNDS, Hurt


def _is_quiet(roll: Roll, steps: Steps) -> bool:
    return all(isinstance(each, Change) and each.slot is roll.slot and each.by is not None for each in steps)


def quiet(roll: Roll) -> Roll:
    """With only the results that do no more than change its own bonus."""
    return roll.but(lambda steps: steps if _is_quiet(roll, steps) else None)


def loud(roll: Roll) -> Roll:
    """With only the other results."""
    return roll.but(lambda steps: None if _is_quiet(roll, steps) else steps)


def can_hide(rolls: DamageRolls, roll: Roll, to_come: tuple[Roll, ...], hurt: Hurt) -> bool:
    """Whether no other roll touches its location, and its first result may be a quiet one."""
    others = tuple(each for each in to_come if each is not roll)
    if hurt & roll.slot.gone or rolls.widest_footprint(others) & roll.slot.mask:
        return False
    return any(_is_quiet(roll, steps) for steps in rolls.results(roll, hurt & roll.slot.mask).ways)


def is_unordered(rolls: DamageRolls, group: tuple[Roll, ...], hurt: Hurt) -> bool:
    """True of a creature whose locations share only its wounds, and one table that leads no further."""
    named = rolls.slots.named
    if WOUNDS not in named:
        return False
    reach, shared = rolls.reach(group, hurt), 0
    for one, other in combinations((rolls.reach([each], hurt, reach.wrecks) for each in group), 2):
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
