"""War machines without templates: a Land Train as a train, the others in profile under their shields."""

from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.battle.state import Machine
from flagboss.rules.epic.shooting.attack import Target
from flagboss.views.battle.taps import does
from flagboss.views.epic.seat_view import EpicView
from flagboss.views.nodes import TOUCH, Board, Box, Column, Dome, Hull, Node, Text
from flagboss.views.viewport import Viewport

MARGIN, BREAK = 14, 26


def hulls(seat: EpicView, machine: Machine, viewport: Viewport) -> Node:
    places = [place for place in range(len(machine.units)) if place not in machine.relinked & machine.lost]
    train, linked = len(machine.units) > 1, machine.linked
    room = viewport.width - 2 * MARGIN - (BREAK if train else 0)
    wide = max(
        min(room // len(places), max(viewport.height * 3 // 10, viewport.scaled(120)) if train else 360),
        TOUCH,
    )
    narrow = wide < viewport.scaled(108)
    tall = round(wide * Hull.ASPECT)
    if train:
        tall += (3 if narrow else 2) * viewport.line_height("small") + 4
    parts: list[tuple[Node, Box]] = []
    if machine.card.shields and linked:
        parts.append((Dome(machine.shields), (0, 0, len(linked) * wide + 2 * MARGIN, tall + 2 * MARGIN)))
    x = MARGIN
    for place in places:
        parts.append((_hull(seat, machine, place, narrow), (x, MARGIN, wide, tall)))
        x += wide
        if train and linked[-1:] == (place,) and place != places[-1]:
            x += BREAK
    aiming = seat.can_attack(machine)
    hint = "Tap the part that is fired at." if aiming else "Tap a part to destroy or restore it."
    # With large text, the line is better spent on the weapons.
    hinted = train and (aiming or viewport.text_scale <= 1)
    return Column(
        Board(x + MARGIN, tall + 2 * MARGIN, parts),
        hinted and Text(hint, "small", "quiet", align="centre"),
        gap=2,
    )


def small_hulls(seat: EpicView, machine: Machine, width: int, height: int) -> Node:
    """The machine under its shields, with no captions, standing in the middle of this room."""
    margin, cars = MARGIN * 2 // 3, len(machine.units)
    wide = max(min((width - 2 * margin) // cars, int((height - 2 * margin) / Hull.ASPECT)), 1)
    tall = round(wide * Hull.ASPECT)
    left, top = (width - cars * wide) // 2, height - tall - margin - 2
    parts: list[tuple[Node, Box]] = []
    if machine.card.shields and machine.linked:
        dome = (left - margin, top - margin, len(machine.linked) * wide + 2 * margin, tall + 2 * margin)
        parts.append((Dome(machine.shields), dome))
    for place, unit in enumerate(machine.units):
        hull = Hull(unit.id, "", seat.tone_of(machine), place in machine.lost, aimable=False)
        parts.append((hull, (left + place * wide, top, wide, tall)))
    return Board(width, height, parts)


def _hull(seat: EpicView, machine: Machine, place: int, narrow: bool) -> Hull:
    unit, lost = machine.units[place], place in machine.lost
    short = next((car.name for car in machine.card.cars if car.unit == unit.id), unit.name)
    label = f"{place}. {short}" if place else "Engine"
    train, aiming = len(machine.units) > 1, seat.can_attack(machine) and not lost
    toggle = does(by_hand.toggle_model, who=machine.id, model=place).expecting(lost) if train else None
    figures = ("\n" if narrow else " · ").join((f"Save {unit.save.partition(' ')[0]}", f"CAF {unit.caf}"))
    return Hull(
        unit.id,
        f"{label}\n{figures}" if train else "",
        seat.tone_of(machine),
        lost,
        aiming,
        name=("Fire at " if aiming else "") + (label if train else machine.name),
        on_tap=seat.attack(Target(machine.id, place)) if aiming else toggle,
    )
