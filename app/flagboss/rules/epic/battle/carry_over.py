"""Fields an army as its campaign has left it, and reads what lasting damage a battle has added."""

from collections.abc import Callable, Iterator, Mapping
from math import ceil

from flagboss.content.model.library import Content
from flagboss.rules.campaign.condition import Condition
from flagboss.rules.campaign.options import Trait
from flagboss.rules.campaign.records import Damage
from flagboss.rules.core.words import same_name
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.army.muster import MachineSpec, ScoreCard, Spec
from flagboss.rules.epic.army.sides import Carried, Contingent
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.setup import Setup
from flagboss.rules.epic.battle.state import Battle, Machine
from flagboss.rules.epic.machines.lasting_damage import repairs
from flagboss.rules.epic.shooting.armament import working_rules

LASTING = (
    marks.HALF_MOVE, marks.NO_CHARGE, marks.IMMOBILE, marks.SLOWED, marks.DISABLED, marks.HALF_DICE,
    marks.FEWER_DICE, marks.HALF_CAF, marks.ROLLED_ORDERS, marks.TO_HIT_MODIFIER, marks.NO_FIRING,
    marks.NO_ROUGH_GROUND, marks.ORDERS_ON,
)  # fmt: skip
"""The kinds of mark that outlast a battle. Fires, wounds and fallen shields do not."""


def fighter_id(army: Army, spec: Spec) -> str:
    """What a campaign knows a unit by."""
    return spec.fit.id if isinstance(spec, MachineSpec) else f"{army.first_id}/{same_name(spec.own_name)}"


def carried_over(
    content: Content, setup: Setup, conditions: Callable[[Army], Mapping[str, Condition]]
) -> Setup:
    """The set-up with each unit in its condition. `conditions` gives an army's, by `fighter_id`."""
    return setup.with_forces(
        [_fielded(content.plus(each.army.own), each, conditions(each.army)) for each in setup.forces]
    )


def _fielded(content: Content, force: Contingent, conditions: Mapping[str, Condition]) -> Contingent:
    known = (
        (spec, conditions.get(fighter_id(force.army, spec))) for spec in (*force.machines, *force.formations)
    )
    carried = [_carried(content, spec, unit) for spec, unit in known if unit and (unit.faults or unit.traits)]
    absent = {(each.who, model) for each in carried for model in each.lost}
    cards = tuple(_under_strength(card, absent) for card in force.cards)
    return force.model_copy(update={"carried": tuple(carried), "cards": cards})


def _under_strength(card: ScoreCard, absent: set[tuple[str, int]]) -> ScoreCard:
    """It breaks at the same share of those who came, and is worth nothing if none did."""
    present = tuple(each for each in card.members if each not in absent)
    if not present:
        return card.model_copy(update={"vp": 0, "tests_morale": False})
    share = ceil(card.break_point * len(present) / len(card.members))
    return card.model_copy(update={"members": present, "break_point": share})


def _carried(content: Content, spec: Spec, unit: Condition) -> Carried:
    if unit.fate:
        everything = tuple(range(len(spec.models)))
        return Carried(who=spec.id, lost=everything, marks=((marks.note(unit.faults[0]), 1, unit.faults[0]),))
    locations = content.datacards[spec.fit.datacard].locations if isinstance(spec, MachineSpec) else ()
    wrecked = {each.location for each in unit.damage}
    return Carried(
        who=spec.id,
        lost=_missing(content, spec, unit),
        wrecked=tuple(each.id for each in locations if each.id in wrecked),
        marks=(
            *((each.mark, each.value, each.name) for each in unit.damage if each.mark),
            *map(_trait_mark, (*unit.honours, *unit.scars), unit.traits),
        ),
    )


def _missing(content: Content, spec: Spec, unit: Condition) -> tuple[int, ...]:
    """The places of its missing models, from the back. A stand of no known kind is the last that is left."""
    machine = isinstance(spec, MachineSpec)
    names = [content.units[each].name for each in spec.models]
    standing, lost = list(range(1 if machine else 0, len(names))), []
    for name in sorted(unit.missing, key=lambda name: name not in names):
        like = [place for place in standing if names[place] == name]
        if found := like if machine else like or standing:
            lost.append(found[-1])
            standing.remove(found[-1])
    return tuple(sorted(lost))


def _trait_mark(trait: Trait, text: str) -> tuple[str, int, str]:
    match trait.effect:
        case "to-hit":
            return marks.TO_HIT_MODIFIER.of(text), trait.n, text
        case "caf":
            return marks.CAF_MODIFIER.of(text), trait.n, text
        case "half-caf":
            return marks.HALF_CAF, 1, text
        case "no-charge":
            return marks.NO_CHARGE, 1, text
        case "note":
            return marks.note(text), 1, text


def new_damage(battle: Battle, machine: Machine, fighter: str) -> Iterator[Damage]:
    """Only what this battle did, so that a correction to an earlier one is not undone by it."""
    before = battle.force_of(machine).carried_by(machine.id)
    for location in machine.card.locations:
        if location.id in machine.wrecked and location.id not in before.wrecked:
            yield Damage.at(fighter, location.id, location.name)
    passing = {each.handicap for each in repairs(machine)}
    if "top-heavy" in working_rules(battle.content, machine):
        passing.add(marks.HALF_MOVE)
    old = {(key, value) for key, value, _ in before.marks}
    for mark in machine.marks:
        for_good = mark.until is None and not mark.until_fire_roll and mark.key not in passing
        if (
            for_good
            and mark.key.kind in LASTING
            and isinstance(mark.value, int)
            and (mark.key, mark.value) not in old
        ):
            yield Damage(fighter=fighter, name=mark.text or mark.key, mark=mark.key, value=mark.value)
