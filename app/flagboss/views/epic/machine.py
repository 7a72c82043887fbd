"""Lays out a war machine's page: its picture, its tracks and its weapons."""

from dataclasses import replace
from typing import NamedTuple

from flagboss.rules.epic.battle.state import Machine
from flagboss.rules.epic.shooting.armament import Gun
from flagboss.rules.epic.turn.checklist import offers
from flagboss.views.epic.hulls import hulls
from flagboss.views.epic.location_tables import location_tables
from flagboss.views.epic.picture import picture, templates_of
from flagboss.views.epic.seat_view import EpicView
from flagboss.views.epic.tracks import tracks
from flagboss.views.epic.weapons import weapons
from flagboss.views.nodes import GAP, Button, Column, Flow, Grow, Node, Row
from flagboss.views.viewport import Viewport

TWO_COLUMNS = 560
"""From this width, the picture has a column of its own."""
BESIDE_PICTURE, BESIDE_WEAPONS = 272, 440
"""The least width for the tracks beside the picture, and for the weapons too."""
SHORT = 340
"""Below this height, the views' tabs stand beside the picture."""
WEAPONS_BELOW, SPARE_UNDER_PICTURE = 170, 150
HULL_WIDTH, ONE_LINE_HEADING = 330, 680


class Heading(NamedTuple):
    """The parts that head any unit's page. A machine's page puts each where it has room."""

    title: Node
    tools: Node
    counters: list[Button]
    notes: Node


def machine_page(
    seat: EpicView, machine: Machine, arms: list[Gun], room: Viewport, heading: Heading, by_hand: Node | None
) -> Node:
    """The picture comes first, so that nothing which comes and goes can move its squares."""
    state = Column(tracks(seat, machine, arms, gap=GAP), heading.notes, gap=2)
    volley = seat.odds.volley(machine) if seat.odds else None
    armoury = weapons(seat, machine, arms, offers(seat.battle, machine))
    rest = Column(location_tables(seat, machine), volley, armoury, gap=4)
    title, counters = Row(Grow(heading.title), heading.tools, top=True), Flow(heading.counters, gap=4)
    if by_hand or not templates_of(machine.card):
        if room.width >= room.scaled(ONE_LINE_HEADING):
            title, counters = (
                Row(Grow(heading.title), Row(heading.counters, gap=4), heading.tools, gap=14, top=True),
                Flow(),
            )
        return Column(title, by_hand, _in_profile(seat, machine, room, state), rest, counters, gap=4)
    if room.width < TWO_COLUMNS:
        shown, _ = picture(seat, machine, replace(room, height=room.height - 60), tabs_beside=True)
        return Column(title, shown, state, rest, counters, gap=4)
    if room.height < SHORT:
        shown, width = picture(
            seat, machine, replace(room, width=room.width - BESIDE_PICTURE), tabs_beside=True
        )
        top = _columns(shown, width, Column(heading.title, state, gap=2), room)
        return Column(top, Flow(heading.tools, heading.counters, gap=4), rest, gap=4)
    buttons = Flow(heading.counters, heading.tools, gap=4)
    if room.width > room.height * 1.45:
        beside = min(room.scaled(BESIDE_WEAPONS), room.width * 5 // 8)
        shown, width = picture(seat, machine, replace(room, width=room.width - beside), tabs_beside=False)
        if room.height - width > SPARE_UNDER_PICTURE:
            shown, buttons = Column(shown, buttons, gap=4), Flow()
        return _columns(shown, width, Column(heading.title, buttons, state, rest, gap=4), room)
    above = replace(room, width=room.width * 11 // 20, height=room.height - room.scaled(WEAPONS_BELOW))
    shown, width = picture(seat, machine, above, tabs_beside=False)
    return Column(_columns(shown, width, Column(heading.title, buttons, state, gap=4), room), rest, gap=4)


def _columns(left: Node, width: int, right: Node, room: Viewport) -> Node:
    return Row(Grow(left, width + 1), Grow(right, max(room.width - width - GAP - 1, 1)), top=True)


def _in_profile(seat: EpicView, machine: Machine, room: Viewport, state: Node) -> Node:
    """The machine beside its tracks if it is one hull, else below them."""
    if templates_of(machine.card):
        return Column(state, picture(seat, machine, room, tabs_beside=True)[0], gap=4)
    if machine.card.views:
        return state
    if len(machine.units) > 1 or room.width < TWO_COLUMNS:
        return Column(state, hulls(seat, machine, room), gap=4)
    width = min(room.height * 3 // 5, HULL_WIDTH) + 60
    return Row(hulls(seat, machine, replace(room, width=width)), Grow(state), gap=2 * GAP)
