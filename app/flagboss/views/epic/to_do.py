"""The checklist: its first few lines in the tray, and all of it on a page."""

from collections.abc import Iterator
from itertools import zip_longest

from flagboss.rules.core.actions import stored_name
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.state import PHASES, SET_UP
from flagboss.rules.epic.combat.fights import fight
from flagboss.rules.epic.shooting.attack import Shot
from flagboss.rules.epic.turn import sequence
from flagboss.rules.epic.turn.checklist import Due, whose
from flagboss.rules.epic.turn.orders import SHOOT, due_to_fire
from flagboss.views.battle.frame import Frame
from flagboss.views.battle.taps import does, several
from flagboss.views.epic.counters import chips
from flagboss.views.epic.seat_view import BOARDS, SCORE, TO_DO, EpicView, arm
from flagboss.views.nodes import Button, Column, Grid, Grow, Node, Row, Tap, Text, section

IDLE = "Nothing is due. Tap a weapon to fire it, a square to record damage, or a stand to remove it."


def short_list(seat: EpicView, rows: int) -> Node:
    """A seat's own lines come first: what the app can do, then what was skipped, then mere reminders."""
    battle = seat.battle
    if battle.finished:
        return Text(
            "The battle is over." + ("" if seat.showing == SCORE else " Tap the score for the result."),
            tone="quiet",
            icon="cup",
        )
    dues = sorted(
        _by_turns(seat),
        key=lambda due: (_theirs(seat, due), not _offering(seat, due), not due.job.action, bool(due.late)),
    )
    lines = _on_a_phone(seat, dues) if Frame(seat.viewport).handheld else _in_rows(seat, dues, rows)
    if not lines:
        return Column(not seat.armed and Text(IDLE, tone="quiet"), chips(battle.marks))
    # As a chip, the initiative would make the tray a row taller for most of every turn.
    initiative = battle.mark(marks.INITIATIVE)
    title = f"{_title(seat)} · {initiative.text}" if initiative else _title(seat)
    return Column(
        Column(Text(title, "label", "quiet", lines=1), Grid(lines, least=225, gap=4), gap=6),
        chips(mark for mark in battle.marks if mark is not initiative),
    )


def _in_rows(seat: EpicView, dues: list[Due], rows: int) -> list[Node]:
    lines: list[Node] = list(_boards(seat))
    room = max(rows * (1 if Frame(seat.viewport).narrow else 2) - len(lines), 1)
    shown = dues if len(dues) <= room else dues[: room - 1]
    lines += [_due(seat, due, whole=False) for due in shown]
    if len(shown) < len(dues):
        more = f"{len(dues) - len(shown)} more"
        lines.append(Button(more, icon="menu", left=True, name="Whole checklist", on_tap=seat.show(TO_DO)))
    return lines


def _on_a_phone(seat: EpicView, dues: list[Due]) -> list[Node]:
    """Only what is next, so that the page above keeps its room."""
    boards = [Grow(each) for each in _boards(seat) if not each.on]
    lines: list[Node] = [Row(boards, gap=4)] if boards else []
    if dues:
        more = len(dues) > 1 and Button(
            icon="menu", under=f"{len(dues) - 1} more", name="Whole checklist", on_tap=seat.show(TO_DO)
        )
        lines.append(Row(Grow(_due(seat, dues[0], whole=False)), more, gap=0))
    return lines


def _theirs(seat: EpicView, due: Due) -> bool:
    side = whose(seat.battle, due.job)
    return side is not None and not seat.sight.holds(side)


def _by_turns(seat: EpicView) -> list[Due]:
    """The sides' lines alternately, as they act, so that neither's are all out of sight."""
    by_side: dict[int | None, list[Due]] = {}
    for due in seat.due:
        by_side.setdefault(whose(seat.battle, due.job), []).append(due)
    return [due for row in zip_longest(*by_side.values()) for due in row if due]


def whole_list(seat: EpicView) -> Node:
    def lines(late: bool) -> Node | None:
        dues = [_due(seat, due, whole=True) for due in seat.due if bool(due.late) == late]
        return Grid(dues, least=340, gap=4) if dues else None

    return Column(
        Text(_title(seat), "title"),
        lines(late=False) or Text("Nothing is due in this phase.", tone="quiet"),
        section("Skipped", lines(late=True)),
    )


def _title(seat: EpicView) -> str:
    battle = seat.battle
    named = (battle.phases_on or battle.phase == SET_UP) and not Frame(seat.viewport).handheld
    return f"{PHASES[battle.phase]}: to do" if named else "To do"


def _boards(seat: EpicView) -> Iterator[Button]:
    battle = seat.battle
    what = {"orders": "Give orders", "movement": "Who has moved"}.get(battle.phase)
    own = (army for army in battle.setup.by_side if seat.sight.holds(battle.setup.forces[army].side))
    for army in own if what and battle.phases_on else ():
        yield Button(
            what or "",
            sub=battle.army_title(army),
            icon="flag",
            tone=battle.colours[army],
            on=seat.showing == BOARDS[army],
            left=True,
            lines=1,
            name=f"{what}: {battle.army_name(army)}",
            on_tap=seat.show(BOARDS[army]),
        )


def _doing(seat: EpicView, due: Due, whole: bool) -> Tap:
    """A unit that is due to shoot is shown with its first weapon in hand."""
    job, battle = due.job, seat.battle
    if job.action:
        return seat.does_job(job) if job.action == stored_name(fight) else does(sequence.do_due, key=due.key)
    if not job.who:
        return seat.show(TO_DO if job.hint and not whole else SCORE)
    guns = due_to_fire(battle, battle.pieces[job.who])
    return several(seat.turn_to(job.who), arm(Shot(job.who, next(iter(guns))) if guns else None))


def _ticks_off(seat: EpicView, due: Due) -> Tap:
    """A firer that is done with also puts down the weapon that it was offering."""
    tick = does(sequence.tick_off, key=due.key)
    return several(tick, arm(None)) if _offering(seat, due) else tick


def _offering(seat: EpicView, due: Due) -> bool:
    """Whether it is the line of a firer whose next weapon is on offer."""
    return seat.offered and isinstance(seat.armed, Shot) and seat.armed.firer == due.job.who


def _due(seat: EpicView, due: Due, whole: bool) -> Node:
    job = due.job
    side = whose(seat.battle, job)
    owner = "" if side is None else seat.side_name(side)
    # In the tray a line is short, so the unit and its job go one above the other.
    unit, _, deed = (job.title, "", "") if whole or not job.who else job.title.partition(": ")
    late = f"Skipped: {due.late.lower()}" if due.late else ""
    hint = " · ".join(filter(None, (deed[:1].upper() + deed[1:], late, owner, job.hint if whole else "")))
    icon = "next" if job.action else "target" if job.title.endswith(f": {SHOOT}") else "info"
    tone = "accent" if side is None else seat.tone(side)
    return Row(
        Grow(
            Button(
                unit,
                sub=hint,
                icon="warning" if due.late else icon,
                tone="fire" if due.late else tone,
                left=True,
                lines=0 if whole else 1 if hint else 2,
                name=job.title,
                on_tap=_doing(seat, due, whole),
            )
        ),
        Button(icon="tick", flat=True, name=f"Tick off {job.title}", on_tap=_ticks_off(seat, due)),
        gap=0,
    )
