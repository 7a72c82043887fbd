"""A screen that covers the battle in a browser, such as the rules. The window opens its own instead."""

from typing import NamedTuple

from flagboss.views.battle.seat_view import AnySeat
from flagboss.views.battle.taps import look
from flagboss.views.nodes import Button, Column, Field, Grow, Node, Row, Text, Typing

BACK = look(detour=None, search="")


class Detour(NamedTuple):
    title: str
    hint: str
    """In its empty search box."""
    body: Node
    foot: Node | None = None


def detour_bar(seat: AnySeat, detour: Detour) -> Node:
    """Goes at the foot of a phone, under the thumb. It tells of a question that the screen hides."""
    back = Button("Back", icon="back", name="Back to the battle", on_tap=BACK)
    search = Field(seat.search, name="Search", placeholder=detour.hint, on_change=Typing("search"))
    waiting = f"Waiting for you: {seat.request.title}" if seat.request else ""
    asked = Text(waiting, "compact", "accent", 2, icon="dice") if waiting else None
    return Column(detour.foot, asked, Row(back, Grow(search), gap=4), gap=4)


def detour_page(detour: Detour) -> Node:
    return Column(Text(detour.title, "title"), detour.body)
