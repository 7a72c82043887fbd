"""A datacard's weapon rows: every choice on a blank card, and what is fitted on a filled one."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from flagboss.content.model.datacards import Mount, Option
from flagboss.content.model.source_marks import common_mark, marked_once
from flagboss.content.model.units import Weapon
from flagboss.rules.epic.battle import marks
from flagboss.sheets.epic.data_sheets import WEAPON_FIGURES, weapon_cells, weapon_figures, with_rounds
from flagboss.sheets.epic.subject import Subject
from flagboss.sheets.layout.blocks import NOTHING, Block, Share, Width, bold, space, stack, text
from flagboss.sheets.layout.forms import TICK_ROW, WRITING_LINE, Tick, heading, table, tally, ticks

if TYPE_CHECKING:
    from flagboss.rules.epic.shooting.armament import Gun

Row = list[str | Block]


def weapon_table(subject: Subject) -> Block:
    ticked = not subject.machine and not subject.written_in
    rows = list(_fitted(subject) if subject.machine else _choices(subject) if ticked else _blanks(subject))
    if not rows:
        return NOTHING
    place = "Tick where fitted" if ticked else "Mount"
    columns: list[tuple[str, Width]] = [(place, 70 if ticked else 50), ("Weapon", 70)]
    columns += [*WEAPON_FIGURES, ("Notes", Share())]
    if not subject.card.mounts:
        columns = [
            (title, Share(3 if title in ("Weapon", "Notes") else 1.4 if title == "Dice" else 1))
            for title, _ in columns[1:]
        ]
        rows = [row[1:] for row in rows]
    return stack(heading(f"Weapons{_table_mark(subject)}"), table(columns, rows, TICK_ROW))


def _blanks(subject: Subject) -> Iterator[Row]:
    for mount in subject.card.mounts:
        yield [mount.name, space(WRITING_LINE), "", "", "", "", ""]
    for weapon in weapons_shown(subject):
        yield from _rows(subject, NOTHING, weapon, None, [])


def _table_mark(subject: Subject) -> str:
    spare = subject.machine.spec.fit.spare if subject.machine else ()
    ids = (*(weapon.id for weapon in weapons_shown(subject)), *spare)
    weapons = with_rounds(subject.content, (each for each in ids if each in subject.content.weapons))
    return common_mark(each for weapon in weapons for each in weapon_figures(weapon))


def weapons_shown(subject: Subject) -> list[Weapon]:
    if subject.machine:
        return [gun.weapon for gun in subject.guns]
    ids = [option.weapon for mount in subject.card.mounts for option in mount.options]
    choices = [] if subject.written_in else ids
    return [subject.content.weapons[each] for each in dict.fromkeys([*choices, *subject.unit.weapons])]


def _choices(subject: Subject) -> Iterator[Row]:
    for weapon in weapons_shown(subject):
        places: list[tuple[Mount, Option]] = [
            (mount, option) for mount in subject.card.mounts if (option := mount.option(weapon.id))
        ]
        boxes = ticks(Tick(subject.short_name(mount)) for mount, _ in places)
        carried = {subject.content.weapons[option.carries].name for _, option in places if option.carries}
        extras = [f"with {name}" for name in sorted(carried)]
        if weapon.one_per_machine:
            extras.append("one at most")
        yield from _rows(subject, boxes, weapon, None, extras)


def _fitted(subject: Subject) -> Iterator[Row]:
    for gun in subject.guns:
        yield from _rows(subject, text(gun.place, lines=1), gun.weapon, gun, [])
    fitted = {gun.mount for gun in subject.guns}
    for mount in subject.card.mounts:
        if mount.id not in fitted:
            yield [mount.name, "Nothing fitted", "", "", "", "", ""]
    for spare in subject.machine.spec.fit.spare if subject.machine else ():
        yield from _rows(subject, text("No mount"), subject.content.weapons[spare], None, [])


def _rows(
    subject: Subject, place: Block, weapon: Weapon, gun: "Gun | None", extras: list[str]
) -> Iterator[Row]:
    status = gun.status.upper() if gun and subject.moment else ""
    mark = _table_mark(subject)
    title, *figures = [weapon.name, *[""] * 4] if weapon.rounds else weapon_cells(weapon, mark)
    name = stack(bold(title, lines=1), bold(status, lines=1))
    note = "; ".join(filter(None, (weapon.note, *extras)))
    remarks = text(note[:1].upper() + note[1:], lines=1)
    if weapon.shots:
        remarks = stack(remarks, tally(weapon.shots, gun.spent if gun else 0))
    if weapon.rounds:
        reloading = subject.machine.mark(marks.RELOADING.of(gun.key)) if subject.machine and gun else None
        reloading_until = f" until turn {reloading.until} ends" if reloading and reloading.until else ""
        remarks = ticks([Tick(f"Reloading{reloading_until}. {note}", bool(reloading))])
    yield [place, name, *figures, remarks]
    for shot in (subject.content.weapons[each] for each in weapon.rounds):
        title, *figures = marked_once(shot.name.removeprefix(f"{weapon.name}: "), weapon_figures(shot), mark)
        loaded = Tick(title, bool(gun and gun.fires_as.id == shot.id))
        yield [text("loaded with", align="right"), ticks([loaded]), *figures, shot.note]
