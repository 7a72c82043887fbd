"""The dice tray: the question being asked, else the weapon in hand and what is due."""

from flagboss.content.model.figures import signed
from flagboss.rules.epic.battle import by_hand
from flagboss.views.battle.frame import Frame
from flagboss.views.battle.prompt import prompt
from flagboss.views.battle.taps import does, look, several
from flagboss.views.epic import pads  # noqa: F401 (registers the pads)
from flagboss.views.epic.armed import armed_panel, ready_weapons
from flagboss.views.epic.seat_view import EpicView
from flagboss.views.epic.to_do import short_list
from flagboss.views.nodes import Button, Column, Grid, Grow, Node, Row, Tap, TapStepper, Text
from flagboss.views.viewport import NARROW

MOST_ABREAST, MOST_LINES = 3, 8
PADDING = 10
"""What a button needs beside its words, in letters."""
TITLE_WEIGHT = 2.4
"""A title is bold and has one line, where its text is small and has two."""


def tray(seat: EpicView) -> Node:
    if seat.location:
        return _damage_table(seat, *seat.location)
    if request := seat.request:
        return prompt(seat, request)
    if not seat.armed:
        rows, ready = Frame(seat.viewport).tray_rows, ready_weapons(seat)
        return Column(short_list(seat, max(rows - 1, 1)), ready, gap=4) if ready else short_list(seat, rows)
    # A weapon that is only offered leaves room for what is due next.
    return Column(armed_panel(seat), seat.offered and not seat.low and short_list(seat, rows=1), gap=2)


def _damage_table(seat: EpicView, who: str, location_id: str) -> Node:
    machine = seat.battle.machine(who)
    location, wrecked = machine.card.location(location_id), location_id in machine.wrecked
    table, where = seat.battle.content.tables[location.table], {"who": who, "location": location_id}

    def record(row: int) -> Tap:
        return several(
            does(by_hand.record_damage, who=who, location=location_id, row=row), look(location=None)
        )

    buttons = [
        Button(
            f"{row.range}  {row.title}",
            sub=row.text,
            left=True,
            lines=MOST_LINES,
            name=f"Record {row.title}",
            on_tap=record(n),
        )
        for n, row in enumerate(table.rows)
    ]
    title = Grow(Text(f"{location.name}{table.mark('rows')}", "heading", lines=2))
    tools = (
        TapStepper(
            "Bonus",
            signed(machine.bonus(location_id)),
            lambda amount: does(by_hand.change_bonus, who=who, location=location_id, amount=amount),
            grow=False,
        ),
        Button(
            icon="wrench",
            tone="danger",
            on=wrecked,
            name="Wrecked",
            on_tap=does(by_hand.toggle_wrecked, **where).expecting(wrecked),
        ),
        Button(icon="dice", name="Roll damage here", on_tap=does(by_hand.damage_location, **where)),
    )
    close = Button(icon="close", name="Close the table", flat=True, on_tap=look(location=None))
    if Frame(seat.viewport).handheld:
        return Column(Row(title, tools[1:], close, gap=4), buttons, tools[0], gap=4)
    return Column(Row(title, tools, close, gap=4), _results(buttons, seat.viewport.width >= NARROW))


def _results(buttons: list[Button], roomy: bool) -> Node:
    """A long table is a grid. A short one is a row, whose wordier results are wider if there is room."""
    if len(buttons) > MOST_ABREAST:
        return Grid(buttons, least=120, most=4, gap=4)
    shares = (PADDING + max(len(each.sub), int(TITLE_WEIGHT * len(each.text))) for each in buttons)
    return Row(map(Grow, buttons, shares) if roomy else map(Grow, buttons), gap=4, stretch=True)
