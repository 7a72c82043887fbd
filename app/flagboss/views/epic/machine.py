"""Lays out a war machine's page: its picture, its tracks and its weapons."""

from dataclasses import replace
from typing import NamedTuple

from flagboss.rules.epic.battle.state import Machine
from flagboss.rules.epic.shooting.armament import Gun
from flagboss.rules.epic.turn.checklist import offers
from flagboss.views.battle.frame import Frame
from flagboss.views.epic.hulls import hulls
from flagboss.views.epic.location_tables import location_tables
from flagboss.views.epic.picture import Picture, least_width, picture, templates_key, templates_of
from flagboss.views.epic.seat_view import EpicView
from flagboss.views.epic.tracks import tracks
from flagboss.views.epic.weapons import weapons
from flagboss.views.nodes import GAP, TOUCH, Button, Column, Flow, Grow, Node, Row
from flagboss.views.viewport import Viewport

TWO_COLUMNS = 520
"""From this width, the picture has a column of its own."""
BESIDE_PICTURE, BESIDE_WEAPONS = 272, 440
"""The least width for the tracks beside the picture, and for the weapons too."""
SHORT = 340
"""Below this height, the views' tabs stand beside the picture."""
WEAPONS_BELOW, ALL_BUTTONS = 170, 430
"""The height of three rows of weapons, and the width of a unit's counters and tools in one row."""
BESIDE_TRAIN, CAR, TRAIN_BELOW = 6 * TOUCH + GAP, 100, 520
"""A train has its tracks beside it if that leaves each car this width, and the page is not this high."""
HULL_WIDTH, ONE_LINE_HEADING = 390, 680


class Heading(NamedTuple):
    """The parts that head any unit's page. A machine's page puts each where it has room."""

    title: Column
    """The name, then the figures and the order."""
    tools: Node
    counters: list[Button]
    notes: Node


def machine_page(
    seat: EpicView, machine: Machine, arms: list[Gun], room: Viewport, heading: Heading, by_hand: Node | None
) -> Node:
    """Nothing that comes and goes stands above a picture, where it would move the squares."""
    short = room.height < room.scaled(SHORT) and room.width >= TWO_COLUMNS
    counted = tracks(seat, machine, arms, gap=2 if short else GAP)
    state = Flow(counted, heading.notes)
    volley = seat.odds.volley(machine) if seat.odds else None
    armoury = weapons(seat, machine, arms, offers(seat.battle, machine))
    rest = Column(location_tables(seat, machine), volley, armoury, gap=4)
    if not by_hand and templates_of(machine.card):
        return Column(
            _pictured(seat, machine, room, heading, state, rest), templates_key(machine.card), gap=4
        )
    if short and not by_hand and len(machine.units) > 1:
        top = Row(Grow(heading.title, 2), Grow(counted, 5), top=True)
        buttons = Flow(heading.counters, heading.tools, gap=4)
        return Column(top, hulls(seat, machine, room), heading.notes, rest, buttons, gap=2)
    one_line = room.width >= room.scaled(ONE_LINE_HEADING)
    counters = Flow(heading.counters, gap=4)
    title = Row(Grow(heading.title), one_line and counters, heading.tools, top=True)
    return Column(
        title, by_hand, _in_profile(seat, machine, room, state), rest, not one_line and counters, gap=4
    )


def _pictured(
    seat: EpicView, machine: Machine, room: Viewport, heading: Heading, state: Node, rest: Node
) -> Node:
    """A machine with hit templates, in a pane that is narrow, short, wide or square."""
    buttons = Flow(heading.counters, heading.tools, gap=4)
    name, about = heading.title.children

    def fitted(width: int, height: int, tabs_beside: bool = False) -> Picture:
        return picture(seat, machine, replace(room, width=width, height=height), tabs_beside)

    def columns(left: Node, width: int, *right: Node) -> Node:
        beside = Grow(Column(right, gap=2), max(room.width - width - GAP - 1, 1))
        return Row(Grow(left, width + 1), beside, top=True)

    least = least_width(machine.card, room)
    if room.width < max(TWO_COLUMNS, least + 4 * TOUCH):
        shown = fitted(room.width, room.height - 3 * TOUCH, tabs_beside=least <= room.width)
        top = Row(Grow(name), heading.tools)
        return Column(top, shown.node, state, about, rest, Flow(heading.counters, gap=4), gap=4)
    if room.height < room.scaled(SHORT):
        shown = fitted(room.width - BESIDE_PICTURE, room.height, tabs_beside=True)
        beside = (name, state, about) if Frame(seat.viewport).cramped else (heading.title, state)
        return Column(columns(shown.node, shown.width, *beside), rest, buttons, gap=4)
    if room.width < room.height * 1.45:
        shown = fitted(room.width * 11 // 20, room.height - room.scaled(WEAPONS_BELOW))
        return Column(columns(shown.node, shown.width, heading.title, buttons, state), rest, gap=4)
    shown = fitted(room.width - min(room.scaled(BESIDE_WEAPONS), room.width * 5 // 8), room.height)
    rows = 1 if shown.width >= room.scaled(ALL_BUTTONS) else 2
    if room.height - shown.height >= rows * (TOUCH + 8):
        return columns(Column(shown.node, buttons, gap=4), shown.width, heading.title, state, rest)
    return columns(shown.node, shown.width, heading.title, buttons, state, rest)


def _in_profile(seat: EpicView, machine: Machine, room: Viewport, state: Node) -> Node:
    """The machine beside its tracks if it is one hull, else below them."""
    if templates_of(machine.card):
        tabs_fit = least_width(machine.card, room) <= room.width
        return Column(state, picture(seat, machine, room, tabs_beside=tabs_fit).node, gap=4)
    if machine.card.views:
        return state
    if len(machine.units) > 1:
        beside = replace(room, width=room.width - BESIDE_TRAIN)
        if beside.width >= CAR * len(machine.units) and room.height < room.scaled(TRAIN_BELOW):
            return Row(hulls(seat, machine, beside), Grow(state), top=True)
        parts = state, hulls(seat, machine, room)
        return Column(reversed(parts) if Frame(seat.viewport).handheld else parts, gap=4)
    width = min(room.height * 3 // 5 + 60, room.width * 2 // 5, HULL_WIDTH)
    return Row(hulls(seat, machine, replace(room, width=width)), Grow(state), gap=2 * GAP)
