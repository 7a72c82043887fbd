"""The quick reference: only the data sheets, special rules and tables that one army uses."""

from flagboss.content.model.figures import signed
from flagboss.content.model.library import Content
from flagboss.content.model.source_marks import common_mark
from flagboss.content.model.units import Weapon
from flagboss.rules.epic.battle.state import Machine, Piece
from flagboss.rules.epic.repair_cards.refit import card_names, known_cards
from flagboss.rules.epic.shooting.armament import guns
from flagboss.sheets.epic.data_sheets import (
    WEAPON_FIGURES,
    data_sheets,
    dice_tables,
    rule_notes,
    weapon_cells,
    weapon_figures,
    with_rounds,
)
from flagboss.sheets.layout.blocks import GAP, NOTHING, Block, Share, bold, remembered, stack, text
from flagboss.sheets.layout.booklet import Section
from flagboss.sheets.layout.fitting import as_large_as_fits, enlarged
from flagboss.sheets.layout.forms import figures, heading, notes, table

TABLES_OF_RULES = {
    "madboyz": ("mad-boyz", "rolled-orders"),
    "dreadnought": ("rolled-orders",),
    "big-mob": ("rolled-orders",),
    "overlord": ("overlord-hit",),
    "pulsa": ("pulsa-rokkit",),
    "traktor": ("traktor-kannon",),
    "weirdboy": ("weirdboy-bolts",),
}
SCALES = (1.4, 1.25, 1.1)
WIDEST_SHEETS = 1.1
"""Data sheets have too many columns to be enlarged more."""
MODIFIERS = ("soft-cover", "hard-cover", "fortified-cover", "side-armour", "rear-armour")


def quick_reference(content: Content, pieces: list[Piece], under: str = "") -> Section:
    return Section("Quick reference", lambda height: _reference(content, pieces, height), under)


def _reference(content: Content, pieces: list[Piece], height: float) -> Block:
    units = {(unit.id, card_names(unit)): unit for piece in pieces for unit in piece.units}.values()
    armed = [gun for piece in pieces for gun in guns(content, piece)]
    mounted = with_rounds(content, (gun.weapon.id for gun in armed if gun.mount))
    clans = [content.clans[each] for each in dict.fromkeys(piece.spec.clan for piece in pieces) if each]
    rules = [rule for unit in units for rule in unit.rules]
    rules += [rule for gun in armed for rule in gun.weapon.rules]
    if clans:
        rules.append("command-rule")
    rules += ["big-mob" for piece in pieces if isinstance(piece, Machine) and piece.spec.mob]
    fired = with_rounds(content, (gun.weapon.id for gun in armed))
    barrage = any("barrage" in f"{weapon.fire_mode} {weapon.dice}" for weapon in fired)
    tables = ["barrage"] if barrage else []
    tables += [each for rule in rules for each in TABLES_OF_RULES.get(rule, ())]
    modifiers = [
        (each.name, signed(each.value) + each.mark("value"), 1.0)
        for each in filter(None, map(content.core.get, MODIFIERS))
    ]
    repairs = known_cards(content, {card for piece in pieces for card in piece.spec.repairs})
    special = sorted([*rule_notes(content, rules), *((card.title, card.text) for card in repairs)])

    def part(title: str, wanted: object, block: Block) -> Block:
        return stack(heading(title), block) if wanted else NOTHING

    sheets = stack(
        part("Data sheets", units, data_sheets(content, units)),
        part("Mounted weapons", mounted, _weapons(mounted)),
        gap=GAP,
    )
    rest = stack(
        part("Out of command", clans, notes(((clan.name, clan.instinct) for clan in clans), 84, 7.5)),
        part("Special rules", special, notes(special, 84, 7.5)),
        part("Tables", tables, dice_tables(content, tables, 2)),
        gap=GAP,
    )
    wider = remembered(enlarged(sheets, WIDEST_SHEETS))

    def body(scale: float) -> Block:
        title = text("QUICK REFERENCE", 20, "stencil")
        return stack(
            title, figures(modifiers, 10), wider if scale > 1 else sheets, enlarged(rest, scale), gap=GAP
        )

    return as_large_as_fits(body, SCALES, height)


def _weapons(weapons: list[Weapon]) -> Block:
    mark = common_mark(each for weapon in weapons for each in weapon_figures(weapon))

    def row(weapon: Weapon) -> list[str | Block]:
        name, *cells = weapon_cells(weapon, mark)
        return [bold(name), *cells, weapon.note]

    columns = ((title, 52) for title, _ in WEAPON_FIGURES)
    return table([(f"Weapon{mark}", 104), *columns, ("Notes", Share())], map(row, weapons))
