"""One war machine on one page."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain

from flagboss.content.model.library import Content
from flagboss.rules.core.words import many
from flagboss.sheets.epic import tracks
from flagboss.sheets.epic.data_sheets import data_sheets, dice_tables, figure, packed_tables, rule_notes
from flagboss.sheets.epic.subject import ServiceRecord, Subject
from flagboss.sheets.epic.templates import fire_arcs, hit_templates
from flagboss.sheets.epic.train import side_view, train, train_units
from flagboss.sheets.epic.weapons import weapon_table, weapons_shown
from flagboss.sheets.layout.blocks import (
    GAP,
    HEAVY,
    NOTHING,
    RULE,
    Block,
    Room,
    Share,
    Strip,
    Width,
    beside,
    bold,
    height_of,
    inset,
    remembered,
    rule,
    space,
    stack,
    text,
)
from flagboss.sheets.layout.booklet import Booklet, Section
from flagboss.sheets.layout.forms import WRITING_LINE, figures, heading, notes, tally, write_in

BETWEEN = 5
SIDE_COLUMN, FIRES_COLUMN = 130, 152
BATTLE_BOXES = 10
MOST_PASSENGER_BOXES = 60
ON_TRACKS = ("power-fields", "fires")
"""Rules that the tracks and tables already spell out."""


Parts = tuple[Block, Callable[[Block], Block], Block]
"""What stands above the special rules, what is laid out around them, and what stands below."""


def blank_card(content: Content, datacard_id: str) -> Booklet:
    subject = Subject(content, content.datacard_in_play(datacard_id))
    return Booklet(subject.title, (Section(subject.title, partial(_blank_page, subject), ""),))


def _blank_page(subject: Subject, height: float) -> Block:
    """Weapons are ticked, unless only writing them in keeps the card to one page."""

    def block(room: Room) -> list[Strip]:
        ticked = _page(subject, height)(room)
        if height_of(ticked) <= height:
            return ticked
        written = _page(replace(subject, written_in=True), height)(room)
        return written if height_of(written) <= height else ticked

    return block


def datacard(subject: Subject, under: str = "") -> Section:
    return Section(subject.title, lambda height: _page(subject, height), under)


def _page(subject: Subject, height: float) -> Block:
    """The special rules, then lines for notes, take what room the card itself leaves."""
    card = subject.card
    above, around, below = (_titan if card.views else _train if card.cars else _vehicle)(subject)

    def block(room: Room) -> list[Strip]:
        top = stack(_header(subject), _remarks(subject), above, gap=BETWEEN)(room)
        bottom = stack(space(BETWEEN), stack(below, _service_record(subject.record), gap=BETWEEN))(room)
        if subject.moment:
            # In mid-battle the service record gives way, if that keeps the card to one page.
            left = height - height_of(top) - BETWEEN - height_of(around(NOTHING)(room))
            shorter = stack(space(BETWEEN), below)(room)
            bottom = shorter if height_of(shorter) <= left < height_of(bottom) else bottom
        spare = height - height_of(top) - height_of(bottom)
        ways = (stack(space(BETWEEN), around(rules))(room) for rules in _rules(subject))
        fullest = next(ways)
        # A card that runs on to another page anyway has room for all its rules.
        middle = next((way for way in chain([fullest], ways) if height_of(way) <= spare), fullest)
        ruled = stack(space(BETWEEN), heading("Notes"))(room)
        lines = int((spare - height_of(middle) - height_of(ruled)) // (WRITING_LINE + RULE))
        ruled += stack(*[stack(space(WRITING_LINE), rule())] * lines)(room)
        return [*top, *middle, *bottom, *(ruled if lines > 0 else ())]

    return block


def _header(subject: Subject) -> Block:
    unit, machine = subject.unit, subject.machine
    boxes = [("Move", figure(unit, "move"), 2.5), ("CAF", figure(unit, "caf"), 1)]
    if not subject.card.views:
        boxes[:1] = [("Move", figure(unit, "move"), 1.6), ("Save", figure(unit, "save"), 1.7)]
    boxes += [("Points", subject.points, 1), ("VP", subject.vp, 0.8)]
    title = text(subject.card.name.upper(), 23, "stencil", lines=1)
    name = machine.name if machine and machine.name != subject.card.name else ""
    kaptin = machine.spec.fit.kaptin if machine else ""
    people = [write_in("Name", name), write_in(subject.content.race(unit.race).commander, kaptin)]
    long = max(len(name), len(kaptin)) > 80
    return stack(
        beside((Share(), title), (Share(), figures(boxes))),
        stack(*people) if long else beside(*((Share(), each) for each in people)),
    )


def _remarks(subject: Subject) -> Block:
    moment = [f"As it stands: {subject.moment}"] if subject.moment else []
    if not (words := " · ".join([*moment, *subject.remarks])):
        return NOTHING
    return beside((Share(), inset(bold(words, 8, lines=1), 4, 2)), frame=HEAVY, radius=2.5)


def _titan(subject: Subject) -> Parts:
    card = subject.card
    counts: list[tuple[Width, Block]] = [
        (Share(), stack(tracks.shield_track(subject), tracks.wound_track(subject)))
    ]
    if card.fire_table:
        counts.append((FIRES_COLUMN, tracks.fire_track(subject)))
    if card.mounts:
        counts.append((SIDE_COLUMN, fire_arcs(subject)))
    tables = subject.content.tables_reached(*card.tables)
    weapons = remembered(stack(weapon_table(subject), tracks.condition(subject), gap=3))
    damage = remembered(tracks.damage_track(subject))
    return (
        stack(hit_templates(subject), beside(*counts), gap=BETWEEN),
        lambda rules: beside((Share(), stack(weapons, rules, gap=BETWEEN)), (SIDE_COLUMN, damage)),
        stack(
            heading("Damage tables", "Roll, and add the location’s bonus and the weapon’s"),
            packed_tables(subject.content, tables, 3 if len(tables) in (3, 5, 6, 9) else 4),
        ),
    )


def _train(subject: Subject) -> Parts:
    sheets = stack(heading("Data sheets"), data_sheets(subject.content, train_units(subject)))
    return stack(train(subject), tracks.shield_track(subject), sheets, gap=BETWEEN), stack, NOTHING


def _vehicle(subject: Subject) -> Parts:
    card, carries = subject.card, subject.unit.carries
    counts = [tracks.shield_track(subject), tracks.fire_track(subject)]
    if carries:
        aside = f"Up to {figure(subject.unit, 'carries')} stands"
        counts.append(
            stack(heading("Passengers", aside), tally(min(carries, MOST_PASSENGER_BOXES), subject.passengers))
        )
    blast = f"When it dies, all within {figure(card, 'blast')}cm take a hit." if card.blast else ""
    counts.append(stack(heading("Condition"), tracks.condition(subject), text(blast)))
    escorts = [
        subject.content.units[unit]
        for each in subject.content.cards.values()
        if each.machines == (card.id,) and not each.leads
        for formation in each.formations
        for unit in formation.models
        if unit in subject.content.units
    ]
    barrage = any(weapon.fire_mode in ("barrage", "missiles") for weapon in weapons_shown(subject))
    tables = dice_tables(subject.content, [*card.tables, "barrage"] if barrage else card.tables, 1)
    above = stack(
        beside((Share(1.5), side_view(card.unit)), (Share(), stack(*counts, gap=GAP)), gap=2 * GAP),
        weapon_table(subject),
        stack(heading("Comes with"), data_sheets(subject.content, escorts)) if escorts else NOTHING,
        gap=GAP,
    )
    return (
        above,
        lambda rules: beside((Share(), rules), (170, tables)) if barrage or card.tables else rules,
        NOTHING,
    )


def _rules(subject: Subject) -> list[Block]:
    """The ways to show its special rules, from the fullest to none."""
    units = train_units(subject) if subject.card.cars else [subject.unit]
    arms = [subject.content.weapons[each] for unit in units for each in unit.weapons]
    ids = [rule for unit in units for rule in unit.rules if rule not in ON_TRACKS]
    ids = [rule for rule in ids if rule != "reactor" or subject.card.blast]
    ids += ["big-mob"] if subject.machine and subject.machine.spec.mob else []
    ids += [rule for weapon in (*weapons_shown(subject), *arms) for rule in weapon.rules]
    pairs = rule_notes(subject.content, ids)
    if subject.unit.note and not subject.card.cars:
        pairs.insert(0, ("Note" + subject.unit.mark("note"), subject.unit.note))
    if not pairs:
        return [NOTHING]

    def shown(count: int, size: float) -> Block:
        rest = ", ".join(name for name, _ in pairs[count:])
        aside = f"In the quick reference: {rest}" if rest else ""
        return stack(heading("Special rules", aside), notes(pairs[:count], size * 10.5, size))

    return [shown(len(pairs), 8.5), *(shown(count, 7) for count in range(len(pairs), 0, -1)), NOTHING]


def _service_record(record: ServiceRecord | None) -> Block:
    record = record or ServiceRecord()
    battles = stack(
        heading("Battles fought", many(record.battles, "battle") if record.battles > BATTLE_BOXES else ""),
        tally(BATTLE_BOXES, record.battles),
    )
    named = write_in("", ", ".join(record.kills), 9)
    kills = stack(heading("Titans killed", str(len(record.kills) or "Name them here")), named)
    return beside((140, battles), (Share(), kills))
