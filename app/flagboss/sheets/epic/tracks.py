"""What a pencil keeps count of on a datacard: shields, heat, fires and damage."""

from flagboss.content.datacards import Location, Shields
from flagboss.content.figures import Dice, read_dice, signed
from flagboss.content.library import NETEPIC_SHIELDS
from flagboss.content.tables import Effect
from flagboss.rules.dice import chance_of_at_least, percent
from flagboss.rules.epic import marks
from flagboss.sheets.blocks import (
    NOTHING,
    RULE,
    Block,
    Share,
    at_least,
    beside,
    bold,
    grid,
    inset,
    space,
    stack,
    text,
)
from flagboss.sheets.epic.subject import Subject
from flagboss.sheets.forms import TICK_ROW, Tick, flames, heading, table, tally, ticks, write_in

FLAMES = 8
BONUS_BOXES = 5
HEAT_TURNS = 6
WRITTEN_IN = {"slow": "Move lost", "half-dice": "Half dice", "disable": "Out of action"}
HANDICAPS = {
    "half-move": (marks.HALF_MOVE, "Half move"),
    "no-charge": (marks.NO_CHARGE, "No charging"),
    "immobilise": (marks.IMMOBILE, "Immobilised"),
    "rolled-orders": (marks.ROLLED_ORDERS, "Orders rolled"),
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
    else:
        hint = f"It returns on {_needs(subject, subject.content.shield_repair)} in the end phase."
    if subject.content.plays(NETEPIC_SHIELDS):
        weakest = subject.content.core["netepic-shield-modifier"]
        hint += f" Only a hit at {signed(weakest.value)}{weakest.mark('value')} or better drops one."
    hint = f"Cross one off for each hit that it stops. {hint}"
    return stack(heading(f"{shields.noun}s", aside), tally(boxes, down), space(1), text(hint))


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


def fire_track(subject: Subject) -> Block:
    if not subject.card.fire_table:
        return NOTHING
    burning = subject.machine.fires if subject.machine else 0
    hint = text("While any burns, roll on its Fire table in each end phase.")
    return stack(
        heading("Fires", f"{burning} burning" if burning else ""), flames(FLAMES, burning), space(1), hint
    )


def condition(subject: Subject) -> Block:
    possible = {
        effect.do for effect in effects(subject, *subject.content.tables_reached(*subject.card.tables))
    }
    boxes = [Tick(label, subject.marked(key)) for verb, (key, label) in HANDICAPS.items() if verb in possible]
    lines = [write_in(label) for verb, label in WRITTEN_IN.items() if verb in possible]
    return stack(
        grid([ticks([box]) for box in (*boxes, Tick("Destroyed", subject.lost(0)))], 2, gap=0), *lines
    )


def damage_track(subject: Subject) -> Block:
    machine = subject.machine

    def row(location: Location) -> list[str | Block]:
        bonus = machine.bonus(location.id) if machine else 0
        boxes = [Tick(crossed=n <= bonus, number=f"+{n}") for n in range(1, BONUS_BOXES + 1)]
        can_go = any(effect.do == "destroy-location" for effect in effects(subject, location.table))
        gone = bool(machine and location.id in machine.wrecked)
        name = location.name if 0 <= bonus <= BONUS_BOXES else f"{location.name} {signed(bonus)}"
        return [name, ticks(boxes), ticks([Tick(crossed=gone)]) if can_go or gone else NOTHING]

    rows = map(row, subject.card.locations)
    return stack(
        heading("Damage"),
        table([("Location", Share()), ("Bonus to later rolls", 64), ("Lost", 14)], rows, TICK_ROW),
    )
