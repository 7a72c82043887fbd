"""What a pencil keeps count of on a datacard: shields, heat, fires and damage."""

from collections.abc import Iterator

from flagboss.content.model.datacards import Location, Shields
from flagboss.content.model.figures import Dice, read_dice, signed
from flagboss.content.model.library import NETEPIC_SHIELDS
from flagboss.content.model.tables import Effect, Table
from flagboss.rules.core.dice import chance_of_at_least, percent
from flagboss.rules.epic.battle import marks
from flagboss.sheets.epic.subject import Subject
from flagboss.sheets.layout.blocks import (
    GAP,
    NOTHING,
    RULE,
    Block,
    Room,
    Share,
    Strip,
    at_least,
    beside,
    bold,
    grid,
    inset,
    space,
    stack,
    text,
)
from flagboss.sheets.layout.forms import TICK, TICK_ROW, Tick, flames, heading, table, tally, ticks, write_in

FLAMES = 8
MOST_BONUS_BOXES = 5
HEAT_TURNS = SHIELD_TURNS = 6
TURN_LABEL = 25
WRITTEN_IN = {
    "slow": "Move lost",
    "half-dice": "Half dice",
    "disable": "Out of action",
    "to-hit": "To hit",
    "fewer-dice": "Dice lost",
}
BOXES = {
    "half-move": (marks.HALF_MOVE, "Half move"),
    "no-charge": (marks.NO_CHARGE, "No charging"),
    "rolled-orders": (marks.ROLLED_ORDERS, "Orders rolled"),
    "half-caf": (marks.HALF_CAF, "Half CAF"),
    "roll-for-orders": (marks.ORDERS_ON, "Rolls for orders"),
    "power-off": (marks.POWER_OFF, "No power"),
    "no-firing": (marks.NO_FIRING, "No firing"),
}
"""The effects that have a box to tick, in the order printed: each one's mark, and a label short enough."""
BY_LOCATION = {
    "worsen": (marks.PERIL, "About to blow"),
    "strain": (marks.PERIL, "Cracked"),
    "give-way": (marks.PERIL, "May give way"),
    "bleed": (marks.BLEEDING, "Bleeding"),
}


def effects(subject: Subject, *table_ids: str) -> list[Effect]:
    return [
        effect for each in table_ids for row in subject.content.tables[each].rows for effect in row.effects
    ]


def shield_track(subject: Subject) -> Block:
    shields, machine = subject.card.shields, subject.machine
    if not shields:
        return NOTHING
    if shields.kind == "kustom":
        return _heat_track(subject, shields)
    number = shields.number + shields.mark("number")
    if shields.per_car:
        number += f", and {shields.per_car}{shields.mark('per_car')} for each linked car"
    if machine and machine.fitted_shields is not None:
        # Cars that are cut off get boxes too, for when they relink.
        behind = (len(machine.standing) - len(machine.linked)) * shields.per_car if machine.linked else 0
        boxes = max(machine.most_shields + behind, machine.shields)
        down = boxes - machine.shields
        aside = f"{machine.shields} of {machine.most_shields} up" if subject.moment else number
        aside += f"; {behind} more to repair once relinked" if behind else ""
    else:
        cars = subject.content.figure("most-cars") if subject.card.cars else 0
        dice = read_dice(shields.number)
        boxes, down = dice.highest + cars * shields.per_car, 0
        aside = f"Roll {number} and cross off the rest" if dice.count else number
    if shields.kind == "power":
        hint = f"It never returns. Flicker: roll for each hit; {_needs(subject, 'flicker')} slips through."
        track = tally(boxes, down)
    else:
        repair = _needs(subject, subject.content.shield_repair)
        hint = f"It returns on {repair} in the end phase; carry the rest over to the next turn."
        track = _turn_by_turn(boxes, down, max(subject.turn, 1))
    if subject.content.plays(NETEPIC_SHIELDS):
        weakest = subject.content.core["netepic-shield-modifier"]
        hint += f" Only a hit at {signed(weakest.value)}{weakest.mark('value')} or better drops one."
    hint = f"Cross one off for each hit that it stops. {hint}"
    return stack(heading(f"{shields.noun}s", aside), track, space(1), text(hint))


def _turn_by_turn(boxes: int, down: int, first_turn: int) -> Block:
    """A row of boxes for each turn, so that a shield that comes back needs no rubbing out."""

    def track(turn: int) -> Block:
        label = at_least(TICK_ROW, bold(f"Turn {turn}", lines=1), 0.5)
        return beside((TURN_LABEL, label), (Share(), tally(boxes, down if turn == first_turn else 0)), gap=2)

    def block(room: Room) -> list[Strip]:
        wide = TURN_LABEL + boxes * (TICK + 2.3) + GAP
        across = next((each for each in (3, 2) if each * wide <= room.width), 1)
        return grid([track(first_turn + turn) for turn in range(SHIELD_TURNS)], across, gap=2)(room)

    return block


def _needs(subject: Subject, figure_id: str) -> str:
    figure = subject.content.core[figure_id]
    return f"{'a 6' if figure.value == 6 else f'{figure.value}+'}{figure.mark('value')}"


def _heat_track(subject: Subject, shields: Shields) -> Block:
    limit, machine = subject.content.core["overheat"], subject.machine

    def turn(dice: int) -> Block:
        chance = chance_of_at_least(Dice(dice), limit.value)
        box = ticks([Tick(crossed=dice <= subject.heat_dice, number=str(dice))])
        odds = stack(text(str(Dice(dice)), lines=1), bold(percent(chance), lines=1))
        return inset(beside((12, at_least(16.8, box, 0.5)), (Share(), odds), gap=2), 2, 1)

    turns = beside(*((Share(), turn(n + 1)) for n in range(HEAT_TURNS)), gap=2, frame=RULE, radius=2)
    off = Tick("Shut down or lost", bool(machine and not machine.shields))
    hint = text(f"Flicker: {_needs(subject, 'flicker')} slips through.", lines=1, align="right")
    return stack(
        heading(shields.noun, f"Heat by turn: {limit.value}+{limit.mark('value')} overheats"),
        turns,
        space(1),
        beside((Share(), ticks([off])), (Share(), at_least(TICK_ROW, hint, 0.5))),
    )


def wound_track(subject: Subject) -> Block:
    """Twice as many boxes as it has wounds, since it can be hit while it lies collapsed."""
    wounds, taken = subject.card.wounds, subject.machine.wounds if subject.machine else 0
    if not wounds:
        return NOTHING
    hint = "Each unsaved hit is a wound. If a D6 then reaches the square’s number, roll on its table too."
    aside = f"It collapses at {wounds}{subject.card.mark('wounds')}"
    return stack(heading("Wounds", aside), tally(max(2 * wounds, taken), taken), space(1), text(hint))


def fire_track(subject: Subject) -> Block:
    if not subject.card.fire_table:
        return NOTHING
    burning = subject.machine.fires if subject.machine else 0
    hint = text("While any burns, roll on its Fire table in each end phase.")
    limits = _fire_limits(subject)
    return stack(
        heading("Fires", f"{burning} burning" if burning else "Roll in each end phase" if limits else ""),
        flames(FLAMES, burning),
        space(1),
        stack(bold("Until the next Fire roll:"), ticks(limits)) if limits else hint,
    )


def _fire_limits(subject: Subject) -> list[Tick]:
    """A box for each limit that lasts only until the next roll on the Fire Table."""
    limits = dict(_fire_limit(subject, each) for each in _possible(subject) if each.until_fire_roll)
    placed = subject.machine.marks if subject.machine else ()
    now = {mark.key for mark in placed if mark.until_fire_roll}
    return [Tick(label, key in now) for key, label in limits.items()]


def _fire_limit(subject: Subject, effect: Effect) -> tuple[str, str]:
    """The key of its mark, and the label of its box."""
    match effect.do:
        case "immobilise":
            return marks.IMMOBILE, "No moving"
        case "to-hit":
            return marks.TO_HIT_MODIFIER.of("fire"), f"{signed(effect.n)} to hit"
        case "disable":
            name = next(
                (each.name for each in subject.card.locations if each.id == effect.location), "weapon"
            )
            return marks.DISABLED.of(effect.location), f"No {name.lower()}"
        case "half-dice":
            return marks.HALF_DICE, "Half dice"
    return BOXES[effect.do]


def _possible(subject: Subject) -> list[Effect]:
    """All that its tables can do to it."""
    return effects(subject, *subject.content.tables_reached(*subject.card.tables))


def condition(subject: Subject) -> Block:
    """Boxes for the lasting harm that its tables can do, and lines for what a box cannot hold."""
    possible = {effect.do: effect for effect in _possible(subject) if not effect.until_fire_roll}
    boxes = [
        Tick(label, bool(subject.lasting(key)))
        for verb, (key, label) in BOXES.items()
        if verb in possible or subject.lasting(key)
    ]
    placed = subject.machine.marks if subject.machine else ()
    boxes += [
        Tick(label, any(mark.key.kind == kind and mark.key.details()[1] in (verb, "") for mark in placed))
        for verb, (kind, label) in BY_LOCATION.items()
        if verb in possible
    ]
    boxes += _halts(subject, set(possible))
    if "repeat-order" in possible:
        boxes.append(Tick("Same order next turn", subject.repeats_order))
    if roll := possible.get("roll-to-change-order"):
        boxes.append(Tick(f"{roll.n}+ to change order", subject.rolls_to_change_order))
    lines = [write_in(label) for verb, label in WRITTEN_IN.items() if verb in possible]
    return stack(ticks([*boxes, Tick("Destroyed", subject.lost(0))]), *lines)


def _halts(subject: Subject, possible: set[str]) -> Iterator[Tick]:
    mark = subject.lasting(marks.IMMOBILE)
    rooted = bool(mark and mark.value == marks.CANNOT_TURN)
    halted = bool(mark) and not rooted
    if halted or possible & {"immobilise", "turn-only"}:
        yield Tick("No moving: turn on the spot" if "turn-only" in possible else "Immobilised", halted)
    if rooted or possible & {"no-turning", "turn-only"}:
        yield Tick("No moving or turning", rooted)


def most_bonus(rolled: Table) -> int:
    """The highest bonus that rolls on a table can build up, as far as there is room for boxes."""
    reached = {0}
    for bonus in range(MOST_BONUS_BOXES):
        if bonus in reached:
            totals = range(rolled.roll.lowest + bonus, rolled.roll.highest + bonus + 1)
            rows = map(rolled.row, totals)
            reached |= {bonus + sum(each.n for each in row.effects if each.do == "bonus") for row in rows}
    return min(max(reached), MOST_BONUS_BOXES)


def damage_track(subject: Subject) -> Block:
    machine = subject.machine

    def row(location: Location) -> list[str | Block]:
        bonus = machine.bonus(location.id) if machine else 0
        rolled = subject.content.tables[location.table]
        most = most_bonus(rolled)
        boxes = ticks(Tick(crossed=n <= bonus, number=f"+{n}") for n in range(1, most + 1))
        destroys = [any(effect.do == "destroy-location" for effect in each.effects) for each in rolled.rows]
        gone = bool(machine and location.id in machine.wrecked)
        return [
            location.name if 0 <= bonus <= most else f"{location.name} {signed(bonus)}",
            "Spent by any roll" if all(destroys) and not most else boxes,
            ticks([Tick(crossed=gone)]) if any(destroys) or gone else NOTHING,
        ]

    rows = map(row, subject.card.locations)
    return stack(
        heading("Damage"),
        table([("Location", Share()), ("Bonus to later rolls", 64), ("Lost", 14)], rows, TICK_ROW),
    )
