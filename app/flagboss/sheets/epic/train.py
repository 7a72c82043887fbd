"""A Land Train's engine and cars, in order, each with its own boxes."""

from flagboss.content.model.source_marks import marked_once
from flagboss.content.model.units import Unit
from flagboss.sheets.art import PICTURE_SIZE, picture
from flagboss.sheets.art.machines import EMPTY_CAR
from flagboss.sheets.drawing import placed, reweighted
from flagboss.sheets.epic.data_sheets import figure
from flagboss.sheets.epic.subject import Subject
from flagboss.sheets.layout.blocks import (
    Block,
    Room,
    Strip,
    bold,
    grid,
    height_of,
    inset,
    joined,
    space,
    stack,
    text,
)
from flagboss.sheets.layout.forms import Tick, heading, ticks

ACROSS = 4


def side_view(unit_id: str) -> Block:
    def block(room: Room) -> list[Strip]:
        scale = room.width / PICTURE_SIZE[0]
        art = reweighted(placed(picture(unit_id), scale=scale), min(1.4 / scale, 0.75))
        return [Strip(art, PICTURE_SIZE[1] * scale)]

    return block


def train_units(subject: Subject) -> list[Unit]:
    cars = subject.machine.spec.fit.cars if subject.machine else [car.unit for car in subject.card.cars]
    return [subject.unit, *(subject.content.units[each] for each in dict.fromkeys(cars))]


def train(subject: Subject) -> Block:
    if subject.machine:
        parts = [_part(subject, place, unit) for place, unit in enumerate(subject.machine.units)]
    else:
        places = range(1, subject.content.figure("most-cars") + 1)
        parts = [_part(subject, 0, subject.unit), *(_any_car(subject, place) for place in places)]
    across = len(parts) if len(parts) == ACROSS + 1 else ACROSS
    rows = (grid(parts[first : first + across], across, gap=0) for first in range(0, len(parts), across))
    return stack(
        heading("The train", "Cars behind a lost one are cut off until they relink"), stack(*rows, gap=4)
    )


def _part(subject: Subject, place: int, unit: Unit) -> Block:
    machine = subject.machine
    boxes = [Tick("Destroyed", subject.lost(place))]
    if place:
        boxes.append(
            Tick("Cut off", bool(machine and place in machine.standing and place not in machine.linked))
        )
    for weapon in (subject.content.weapons[each] for each in unit.weapons):
        spent = sum(gun.spent for gun in subject.guns if gun.model == place and gun.weapon.id == weapon.id)
        boxes += [Tick(f"{weapon.name} fired", shot < spent) for shot in range(weapon.shots)]
    title, armour, caf = marked_once(unit.name, [figure(unit, "save"), figure(unit, "caf")])
    name = bold(f"{place}. {title}" if place else title, 9, lines=1)
    save = text(f"Save {armour} · CAF {caf}", lines=1)
    return stack(side_view(unit.id), inset(stack(name, save, space(1), ticks(boxes)), 6, 1))


def _any_car(subject: Subject, place: int) -> Block:
    """The choice of car stands on the empty wagon."""
    kinds = grid([ticks([Tick(car.name)]) for car in subject.card.cars], 2, gap=0)

    def wagon(room: Room) -> list[Strip]:
        (art,) = side_view(EMPTY_CAR)(room)
        choice = inset(kinds, 14)(room)
        deck = art.height / 2
        top = max(deck - height_of(choice) - 2, 0)
        drop = max(height_of(choice) + 2 - deck, 0)
        return [Strip((*joined(choice, 0, top), *joined([art], 0, drop)), art.height + drop)]

    content = subject.content
    arms = (content.weapons[each] for car in subject.card.cars for each in content.units[car.unit].weapons)
    boxes = ticks(
        [Tick("Destroyed"), Tick("Cut off"), *(Tick(f"{each.name} fired") for each in arms if each.shots)]
    )
    return stack(wagon, inset(stack(bold(f"Car {place}", 9), space(1), boxes), 6, 1))
