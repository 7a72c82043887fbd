"""The dice tray: the question being asked, else the weapon in hand and what is due."""

from functools import partial

from flagboss.content.model.figures import signed
from flagboss.rules.epic.battle import by_hand
from flagboss.ui.battle import pads  # noqa: F401 (registers the pads)
from flagboss.ui.battle.armed import armed_panel
from flagboss.ui.battle.desk import Desk
from flagboss.ui.battle.to_do import short_list
from flagboss.ui.kit import Button, Column, Grid, Grow, Node, Row, Stepper, Text
from flagboss.ui.table.prompt import prompt

MOST_ABREAST, MOST_LINES = 3, 8
PADDING = 10
"""What a button needs beside its words, in letters."""
TITLE_WEIGHT = 2.4
"""A title is bold and has one line, where its text is small and has two."""


def tray(desk: Desk) -> Node:
    if desk.location:
        return _damage_table(desk, *desk.location)
    if request := desk.request:
        return prompt(desk, request)
    return Column(armed_panel(desk) if desk.armed else None, short_list(desk), gap=14)


def _damage_table(desk: Desk, who: str, location_id: str) -> Node:
    machine = desk.battle.machine(who)
    location, wrecked = machine.card.location(location_id), location_id in machine.wrecked
    table, where = desk.battle.content.tables[location.table], {"who": who, "location": location_id}

    def record(row: int) -> None:
        desk.does(by_hand.record_damage, who=who, location=location_id, row=row)()
        desk.location = None

    buttons = [
        Button(
            f"{row.range}  {row.title}",
            sub=row.text,
            left=True,
            lines=MOST_LINES,
            name=f"Record {row.title}",
            on_tap=partial(record, n),
        )
        for n, row in enumerate(table.rows)
    ]
    return Column(
        Row(
            Grow(Text(f"{location.name}{table.mark('rows')}", "heading", lines=2)),
            Stepper(
                "Bonus",
                signed(machine.bonus(location_id)),
                lambda by: desk.begin(by_hand.change_bonus.__name__, where | {"by": by}),
                grow=False,
            ),
            Button(
                icon="wrench",
                tone="danger",
                on=wrecked,
                name="Wrecked",
                on_tap=desk.does(by_hand.toggle_wrecked, **where),
            ),
            Button(icon="dice", name="Roll damage here", on_tap=desk.does(by_hand.damage_location, **where)),
            Button(icon="close", name="Close the table", flat=True, on_tap=desk.set(location=None)),
            gap=4,
        ),
        _results(buttons),
    )


def _results(buttons: list[Button]) -> Node:
    """A short table is one row, in which the wordier results are wider. A long one is a grid."""
    if len(buttons) > MOST_ABREAST:
        return Grid(buttons, least=120, most=4, gap=4)
    shares = (PADDING + max(len(each.sub), int(TITLE_WEIGHT * len(each.text))) for each in buttons)
    return Row(map(Grow, buttons, shares), gap=4, stretch=True)
