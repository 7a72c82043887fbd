"""Data sheets, special rules and dice tables, as both the datacards and the quick reference show them."""

import re
from collections.abc import Iterable, Iterator

from flagboss.content.model.figures import Sourced
from flagboss.content.model.library import Content
from flagboss.content.model.source_marks import common_mark, marked_once
from flagboss.content.model.units import Unit, Weapon
from flagboss.rules.epic.repair_cards.refit import card_names
from flagboss.sheets.art import TOKEN_SIZE, token
from flagboss.sheets.drawing import Shape, placed, reweighted
from flagboss.sheets.layout.blocks import (
    RULE,
    Block,
    Room,
    Share,
    Strip,
    Width,
    beside,
    bold,
    drawn,
    grid,
    height_of,
    inset,
    remembered,
    stack,
    text,
)
from flagboss.sheets.layout.dice_table import dice_table
from flagboss.sheets.layout.forms import table

WEAPON_FIGURES: tuple[tuple[str, Width], ...] = (("Range", 30), ("Dice", 47), ("Hit", 21), ("Mod", 21))
TOKEN = 12
TALLEST_COLUMN = 300


def figure(entry: Sourced, name: str) -> str:
    """As printed, with a real minus sign and its source's mark."""
    value = getattr(entry, name)
    if value in ("-", "", None):
        return "–"
    return re.sub(r"^-(?=\d)", "−", str(value)) + entry.mark(name)


def weapon_figures(weapon: Weapon) -> list[str]:
    return [figure(weapon, name) for name in ("range", "dice", "to_hit", "save_mod")]


def unit_figures(unit: Unit) -> list[str]:
    return [figure(unit, name) for name in ("move", "save", "caf")]


def sheet_figures(content: Content, units: Iterable[Unit]) -> Iterator[str]:
    """Every figure of these data sheets, their weapons' too."""
    for unit in units:
        yield from unit_figures(unit)
        for weapon in with_rounds(content, unit.weapons):
            yield from weapon_figures(weapon)


def captioned(caption: str, printed: str, above: str = "") -> str:
    """ "Morale† 4+", or "Morale 4+" under a heading with that mark."""
    return " ".join(marked_once(caption, [printed], above))


def weapon_cells(weapon: Weapon, above: str) -> list[str]:
    """Its name and figures, under a heading with the mark `above`."""
    return marked_once(weapon.name, weapon_figures(weapon), above)


def with_rounds(content: Content, weapon_ids: Iterable[str]) -> list[Weapon]:
    """A gun that is loaded with one of several rounds is listed as those."""
    ids = (each for weapon in weapon_ids for each in content.weapons[weapon].rounds or (weapon,))
    return [content.weapons[each] for each in dict.fromkeys(ids)]


def glyph(unit: Unit, size: float = TOKEN) -> tuple[Shape, ...]:
    return reweighted(placed(token(unit), scale=size / TOKEN_SIZE), 0.9)


def with_token(unit: Unit, words: Block) -> Block:
    return beside((TOKEN, drawn(glyph(unit), TOKEN)), (Share(), inset(words, 0, 1.8)), gap=3)


def data_sheets(content: Content, units: Iterable[Unit]) -> Block:
    listed = list(units)
    machines = {card.unit for card in content.datacards.values()}
    machines |= {car.unit for card in content.datacards.values() for car in card.cars}
    mark = common_mark(sheet_figures(content, listed))
    arms: list[tuple[str, Width]] = [("Weapon", 82), *WEAPON_FIGURES, ("Notes", Share())]

    def weapon_row(cells: list[str]) -> Block:
        return beside(*((w, text(c, lines=1)) for (_, w), c in zip(arms, cells, strict=True)), gap=3)

    def row(unit: Unit) -> list[Block]:
        weapons = [[*weapon_cells(each, mark), each.note] for each in with_rounds(content, unit.weapons)]
        rules = [content.rules[each].name for each in unit.rules]
        remarks = [
            *rules,
            f"Carries {figure(unit, 'carries')}" if unit.carries else "",
            f"{figure(unit, 'wounds')} wounds" if unit.wounds > 1 else "",
            f"{figure(unit, 'void_shields')} shields" if unit.void_shields else "",
            unit.note,
        ]
        special = " · ".join(filter(None, remarks))
        rest = stack(*map(weapon_row, weapons), text(special and f"Special: {special}"))
        cards = card_names(unit)
        name, *profile = marked_once(unit.name, unit_figures(unit), mark)
        stats = (text(each, lines=2 if cards else 1) for each in profile)
        title = stack(bold(name), text(cards and f"with {cards}"))
        # A token is of a whole class, and would be the wrong picture for a machine.
        label = inset(title, 0, 1.8) if unit.id in machines else with_token(unit, title)
        return [label, *(inset(each, 0, 1.8) for each in (*stats, rest))]

    titles: list[tuple[str, Width]] = [(f"Data sheet{mark}", 98), ("Move", 58), ("Save", 40), ("CAF", 20)]
    return table([*titles, ("", Share())], map(row, listed), titles=[*titles, *arms])


def rule_notes(content: Content, rule_ids: Iterable[str]) -> list[tuple[str, str]]:
    rules = (content.rules[each] for each in dict.fromkeys(rule_ids) if each in content.rules)
    return [(each.name + each.mark("text"), each.text) for each in rules]


def dice_tables(content: Content, table_ids: Iterable[str], across: int) -> Block:
    tables = [dice_table(content.tables[each]) for each in dict.fromkeys(table_ids) if each in content.tables]
    return grid(tables, across, gap=4, frame=RULE, radius=2.5)


def packed_tables(content: Content, table_ids: Iterable[str], across: int) -> Block:
    """As `dice_tables`, but in columns of like height if that is shorter and still fits a page."""
    ids = [each for each in dict.fromkeys(table_ids) if each in content.tables]
    framed = [remembered(dice_tables(content, [each], 1)) for each in ids]

    def block(room: Room) -> list[Strip]:
        narrow = room.of((room.width - 4 * (across - 1)) / across)
        heights = [height_of(each(narrow)) for each in framed]
        columns: list[list[int]] = [[] for _ in range(across)]
        for place in sorted(range(len(ids)), key=heights.__getitem__, reverse=True):
            min(columns, key=lambda column: sum(heights[n] for n in column)).append(place)
        ordered = sorted(map(sorted, columns), key=lambda column: column or [len(ids)])
        stacks = ((Share(), stack(*(framed[n] for n in column), gap=2.4)) for column in ordered)
        packed, in_rows = beside(*stacks, gap=4)(room), dice_tables(content, ids, across)(room)
        return packed if height_of(packed) < min(height_of(in_rows), TALLEST_COLUMN) else in_rows

    return block
