"""The dice tray: the question being asked, else the weapon in hand and what is due."""

from collections.abc import Iterator
from functools import partial

from flagboss.content.figures import signed
from flagboss.rules.epic import by_hand, turn
from flagboss.rules.epic.checklist import Due
from flagboss.rules.epic.state import PHASES, SET_UP
from flagboss.ui.battle import pads  # noqa: F401 (registers the pads)
from flagboss.ui.battle.armed import armed_panel
from flagboss.ui.battle.counters import chips
from flagboss.ui.battle.desk import BOARDS, SCORE, Desk
from flagboss.ui.kit import Button, Column, Grid, Grow, Node, Row, Stepper, Text, section
from flagboss.ui.table.prompt import prompt


def tray(desk: Desk) -> Node:
    if desk.location:
        return _damage_table(desk, *desk.location)
    if request := desk.request:
        return prompt(desk, request)
    return Column(armed_panel(desk) if desk.armed else None, _checklist(desk), gap=14)


def _damage_table(desk: Desk, who: str, location_id: str) -> Node:
    machine = desk.battle.machine(who)
    location, wrecked = machine.card.location(location_id), location_id in machine.wrecked
    table, where = desk.battle.content.tables[location.table], {"who": who, "location": location_id}

    def record(row: int) -> None:
        desk.does(by_hand.record_damage, who=who, location=location_id, row=row)()
        desk.location = None

    rows = (
        Button(f"{row.range}  {row.title}", sub=row.text, left=True, lines=3, name=f"Record {row.title}",
               on_tap=partial(record, n))
        for n, row in enumerate(table.rows)
    )  # fmt: skip
    return Column(
        Row(
            Grow(Text(f"{location.name}{table.mark('rows')}", "heading", lines=2)),
            Stepper(
                "Bonus",
                signed(machine.bonus(location_id)),
                lambda by: desk.begin(by_hand.change_bonus.__name__, where | {"by": by}),
                grow=False,
            ),
            Button(icon="wrench", tone="danger", on=wrecked, name="Wrecked",
                   on_tap=desk.does(by_hand.toggle_wrecked, **where)),
            Button(icon="dice", name="Roll damage here", on_tap=desk.does(by_hand.damage_location, **where)),
            Button(icon="close", name="Close the table", flat=True, on_tap=desk.set(location=None)),
            gap=4,
        ),
        Grid(rows, least=120, most=min(len(table.rows), 4), gap=4),
    )  # fmt: skip


def _checklist(desk: Desk) -> Node:
    battle, dues = desk.battle, desk.due
    if battle.finished:
        return Button("See the result", icon="cup", on_tap=partial(desk.show, SCORE))
    now = Grid(_boards(desk), (_due(desk, due) for due in dues if not due.late), least=260, gap=4)
    late = Grid((_due(desk, due) for due in dues if due.late), least=260, gap=4)
    phase = PHASES[battle.phase] if battle.phases_on or battle.phase == SET_UP else "Now"
    idle = "Nothing is due. Tap a weapon to fire it, a square to record damage, or a stand to remove it."
    return Column(
        section(f"{phase}: to do", now)
        if now.children
        else not (desk.armed or dues) and Text(idle, tone="quiet"),
        late.children and section("Skipped", late),
        chips(battle),
    )


def _boards(desk: Desk) -> Iterator[Node]:
    battle = desk.battle
    what = {"orders": "Give orders", "movement": "Who has moved"}.get(battle.phase)
    for side in (0, 1) if what and battle.phases_on else ():
        yield Button(
            what or "",
            sub=battle.side_name(side),
            icon="flag",
            tone=desk.tone(side),
            on=desk.showing == BOARDS[side],
            left=True,
            lines=1,
            name=f"{what}: {battle.side_name(side)}",
            on_tap=partial(desk.show, BOARDS[side]),
        )


def _due(desk: Desk, due: Due) -> Node:
    job = due.job
    do = desk.does(turn.do_due, key=due.key) if job.action else desk.does_job(job)
    hint = " · ".join(filter(None, (due.late, job.hint)))
    tone = "fire" if due.late else "accent" if job.action else "quiet"
    return Row(
        Grow(
            Button(
                job.title,
                sub=hint,
                icon="next" if job.action else "info",
                tone=tone,
                left=True,
                lines=4,
                on_tap=do,
            )
        ),
        Button(
            icon="tick", flat=True, name=f"Tick off {job.title}", on_tap=desk.does(turn.tick_off, key=due.key)
        ),
        gap=0,
    )
