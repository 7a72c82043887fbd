"""A machine's location tables. A tap on a band does what a tap on a template's square does."""

from flagboss.content.model.datacards import BANDS_ACROSS, MISS, View
from flagboss.rules.epic.battle.state import Machine
from flagboss.rules.epic.shooting.attack import Target
from flagboss.views.battle.taps import Point
from flagboss.views.epic.seat_view import EpicView
from flagboss.views.nodes import Button, Column, Grid, Node, section


def location_tables(seat: EpicView, machine: Machine) -> Node:
    return Column(_table(seat, machine, view) for view in machine.card.views if view.dice)


def _table(seat: EpicView, machine: Machine, view: View) -> Node:
    chance = seat.odds.shade(view, 0, 0)[0] if seat.odds else ""
    title = f"{view.name}{machine.card.view_mark(view)} · roll {view.dice} for each hit · {chance}"
    bands = (_band(seat, machine, view, place) for place in range(len(view.bands)))
    return section(title.removesuffix(" · "), Grid(bands, least=190, gap=4))


def _band(seat: EpicView, machine: Machine, view: View, place: int) -> Node:
    printed, location_id = view.bands[place]
    printed = printed.replace("-", "–")
    if location_id == MISS:
        return Button("Miss", tail=printed, enabled=False)
    location = machine.card.location(location_id)
    bonus, wrecked = machine.bonus(location_id), location_id in machine.wrecked
    armour = machine.armour_at(view.id, *divmod(place, BANDS_ACROSS))
    if not armour:
        state = "Destroyed: a miss" if wrecked else "Empty: a miss"
    elif wrecked:
        state = f"Destroyed: {armour.location.name}, save {armour.save}+"
    else:
        state = f"Save {armour.save}+ · damage +{bonus}" if bonus else f"Save {armour.save}+"
    return Button(
        location.name,
        sub=state,
        tail=printed,
        tone="fire" if bonus else seat.tone_of(machine),
        struck=wrecked,
        on=seat.location == (machine.id, location_id),
        lines=1,
        name=f"{view.name}, {location.name}, {printed}",
        on_tap=Point(Target(machine.id, 0, view.id, *divmod(place, BANDS_ACROSS))),
    )
